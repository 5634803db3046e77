"""The reply filter and the reader of calls written as text, as pure functions."""

import json
import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.neko.model.functions import FUNCTIONS
from custom_components.neko.model.leaked_calls import MAX_LEAK_LENGTH, is_call, read_calls
from custom_components.neko.model.stream_filter import MAX_LENGTH, MAX_SENTENCES, ReplyFilter

seeded = settings(max_examples=200, derandomize=True, deadline=None, database=None)

PIECES = (
    *("うむ。", "吾輩は猫である", "、", "。", "！", "？", "\n", "\n\n", " ", "23.4度", ". ", "Yes"),
    *("「", "」", "（", "）", "(", ")", "[", "]", "{", "}", '"', "'", ":", "=", ",", "<", ">"),
    *("<|channel>thought\n", "<channel|>", "<think>", "</think>", "thought\n", "skip", "<turn|>"),
    *("<|turn>model\n", "<|turn>user\n", "<|tool_call>", "<tool_call|>", "<|tool_response>"),
    *('<|"|>', "call:", "control_device", "observe", "HassTurnOn", "SwitchBot", "name", "action"),
    *("on", "```", "```json\n", "**", "*", "- ", "1. ", "# ", "_", "🐈", "👨‍👩‍👧", "\\n", "\x00"),
)
streams = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join)
names = st.text("照明寝室のライト2エアコンab", min_size=1, max_size=12)
arguments = st.fixed_dictionaries(
    {"name": names, "action": st.sampled_from(["on", "off", "brightness"])},
    optional={"value": st.integers(0, 100).map(str), "color": st.sampled_from(["赤", "電球色"])},
)


def pairs(fields, form, between):
    return between.join(form.format(key, value) for key, value in fields.items())


SHAPES = {
    "python": lambda a: f"control_device({pairs(a, '{}={!r}', ', ')})",
    "wide": lambda a: f"control_device（{pairs(a, '{}＝「{}」', '、')}）",
    "native": lambda a: f"<|tool_call>call:control_device{{{pairs(a, '{}:<|"|>{}<|"|>', ',')}}}",
    "one line": lambda a: f"control_device {pairs(a, '{}: {}', ' ')}",
    "many lines": lambda a: f"control_device\n{pairs(a, '{}: {}', '\n')}",
    "list": lambda a: f"control_device:\n{pairs(a, '- {}: {}', '\n')}",
    "json": lambda a: json.dumps({"name": "control_device", "arguments": a}),
    "fenced": lambda a: f"```json\n{json.dumps({'control_device': a}, indent=1)}\n```",
}
BRACKETED = ("python", "wide", "native", "json")


def run(*pieces):
    reply = ReplyFilter()
    sentences = [sentence for piece in pieces for sentence in reply.feed(piece)] + reply.finish()
    return sentences, reply.leak, reply.skipped


def spoken(text):
    return "".join(run(text)[0])


@seeded
@given(streams, st.lists(st.integers(0, 300)))
def test_the_output_does_not_depend_on_how_the_stream_is_cut(text, cuts):
    pieces = [text[start:end] for start, end in pairwise([0, *sorted(cuts), None])]
    assert run(*pieces) == run(*text) == run(text)


@seeded
@given(streams)
def test_no_markup_token_or_call_is_ever_spoken(text):
    for sentence in run(text)[0]:
        assert not re.search(r"[|`*{}🐈\x00]|think>|(?<!\w)control_device", sentence, re.ASCII)


@pytest.mark.parametrize("shape", SHAPES)
@settings(seeded, max_examples=30)
@given(arguments, st.sampled_from(["", "よかろう。", "よかろう。\n"]))
def test_a_written_call_is_read_back_whole_and_not_spoken(shape, fields, before):
    sentences, leak, _ = run(before + SHAPES[shape](fields))
    assert sentences == ([before.strip()] if before else [])
    assert read_calls(leak) == [("control_device", fields)]


@pytest.mark.parametrize("shape", BRACKETED)
@settings(seeded, max_examples=10)
@given(arguments)
def test_a_call_that_is_cut_off_is_never_valid(shape, fields):
    text = SHAPES[shape](fields)
    for end in range(len(text)):
        assert all(not found for _, found in read_calls(text[:end]))


@seeded
@given(streams | st.text())
def test_any_text_gives_calls_of_nekos_own_tools_or_none(text):
    for name, found in read_calls(text):
        assert name in FUNCTIONS
        assert isinstance(found, dict)


@seeded
@given(st.text("吾輩は猫である、。！？「」ー0123456789度 \n"))
def test_plain_japanese_is_never_a_call(text):
    assert not is_call(text)
    assert read_calls(text) == []


@pytest.mark.parametrize(
    "text",
    [
        '{"a":' * 700,
        "[" * 3000 + "{",
        "control_device(" * 200,
        "control_device(name='照明', action='on')" + " " * MAX_LEAK_LENGTH,
    ],
    ids=["objects", "lists", "names", "long"],
)
def test_deep_or_long_text_gives_no_call(text):
    assert read_calls(text) == []


def test_an_argument_that_is_none_is_left_out():
    leak = "control_device(name='照明', action='on', color=None)"
    assert read_calls(leak) == [("control_device", {"name": "照明", "action": "on"})]


def test_a_sentence_is_released_by_its_last_character():
    reply = ReplyFilter()
    assert reply.feed("うむ") == []
    assert reply.feed("。") == ["うむ。"]


@pytest.mark.parametrize(
    "text",
    [
        "<|channel>thought\n挨拶だ。<channel|>うむ。",
        "thought\n挨拶だ。<channel|>うむ。",
        "thought\nThe user greets me. I should reply.\nうむ。",
        "Thinking Process:\n1. 挨拶である。\n2. Reply.\n\nうむ。",
        "<think>\n長い。考え。\n</think>\nうむ。<end_of_turn>",
        "うむ。<think>まだ考え中",
        "[THINK]考え。[/THINK]うむ。",
        "うむ(>_<)(笑)^^。",
        "<|turn>model\nうむ。<turn|>\n<|turn>user\nありがとう。",
        "model\nうむ。<0x0A>",
        "吾輩: うむ。",
        "[リビング、朝]うむ。",
        "（あくびをする）うむ。（しっぽを振る）",
        "*伸びをする* うむ。",
        "うむ(=^・ω・^=)。🐈",
        "## **うむ**。\\n",
        "```\nうむ。\n```",
        "[うむ](https://example.org/)。",
    ],
)
def test_only_the_words_are_left(text):
    assert spoken(text) == "うむ。"


@pytest.mark.parametrize(
    "text",
    [
        "SwitchBot(型番: X)である。",
        "f(x=2) は 4 である。",
        "1 < 2 であり 3 > 2 である。",
        "気温は23.4℃、広さは20㎡である。",
        "「行こう！」と言ったのである。",
        "東京（とうきょう）である。",
        "スキップは楽しいぞ。",
        "https://example.org/a_b?x=1 を見よ。",
        "name: ポチ",
        "Skip the coffee tonight.",
        "I observe humans. I remember (vaguely) that activity.",
    ],
)
def test_words_that_look_like_something_else_are_kept(text):
    assert run(text)[1:] == ("", False)
    assert spoken(text) == text


@pytest.mark.parametrize("piece", ["あ", "あ。", "```あ"])
def test_a_reply_without_end_is_cut_off_however_it_arrives(piece):
    reply, chunk = ReplyFilter(), piece * 9000
    sentences = reply.feed(chunk) + reply.finish()
    assert reply.cut_off
    assert 0 < len(sentences) <= MAX_SENTENCES
    assert len("".join(sentences)) <= MAX_LENGTH
    assert run(chunk[:7], chunk[7:7000], chunk[7000:])[0] == sentences


@pytest.mark.parametrize("start", ["<think>", "thought\n"])
def test_a_long_thought_does_not_count_against_the_answer(start):
    assert spoken(f"{start}{'考え。' * 9000}</think>うむ。") == "うむ。"


def test_a_product_keeps_its_sign():
    assert spoken("3*4は12である。") == "3×4は12である。"


@pytest.mark.parametrize(
    "text",
    [
        *("turn_on(照明)", "light.turn_on 照明", "name: 照明\naction: on", "observe\ntarget: room"),
        *("observe", "remember 本が好き", "control device 照明 on", "ｏｂｓｅｒｖｅ（ｒｏｏｍ）"),
    ],
)
def test_calls_in_other_shapes_are_not_spoken(text):
    assert run(text) == ([], text, False)


@pytest.mark.parametrize(
    "text",
    [
        "skip",
        "(skip)",
        "「SKIP」",
        "skipである。",
        "skip（テレビの音）",
        "<skip>",
        "skip skip",
        "SKIP - not for me",
        "skip、テレビである",
    ],
)
def test_skip_is_known_in_its_forms(text):
    assert run(text) == ([], "", True)
