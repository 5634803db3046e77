"""Reading a closed turn's replies."""

import json
import random

import pytest

from custom_components.neko.language.ja.recall.hints import meant_by
from custom_components.neko.model.choices import calls_in, word_in

LETTERS = "照明aZ0 ,:{}[]'、。-"


def value(rng, depth=0):
    sorts = [
        lambda: "".join(rng.choices(LETTERS, k=rng.randrange(8))),
        lambda: rng.choice((0, -3, 23.5, True, False)),
        lambda: [value(rng, depth + 1) for _ in range(rng.randrange(3))],
        lambda: arguments(rng, depth + 1),
    ]
    return rng.choice(sorts[: 2 if depth > 1 else 4])()


def arguments(rng, depth=0):
    return {key: value(rng, depth) for key in rng.sample(("name", "a_1", "Id"), rng.randrange(4))}


def as_gemma(given):
    if isinstance(given, dict):
        return "{" + ",".join(f"{key}:{as_gemma(each)}" for key, each in given.items()) + "}"
    if isinstance(given, list):
        return "[" + ",".join(map(as_gemma, given)) + "]"
    return f'<|"|>{given}<|"|>' if isinstance(given, str) else json.dumps(given)


def test_any_calls_are_read_back_from_each_syntax():
    rng = random.Random(1)
    for _ in range(300):
        calls = [(name, arguments(rng)) for name in ("observe", "files__read-1")]
        tools = dict(calls)
        native = "".join(f"<|tool_call>call:{n}{as_gemma(given)}<tool_call|>" for n, given in calls)
        objects = [json.dumps({"name": name, "arguments": given}) for name, given in calls]
        tagged = "\n".join(f"<tool_call>\n{each}\n</tool_call>" for each in objects)
        assert calls_in(native, tools) == calls_in(tagged, tools) == calls
        assert calls_in(objects[0], tools) == calls[:1]
        assert calls_in(native, ["observe"]) == []
        assert calls_in(native[: rng.randrange(len(native))], tools) in ([], calls[:1])


@pytest.mark.parametrize(
    ("text", "word"),
    [("Cannot.", "cannot"), ("ask_room", "ask room"), ("I cannot fly.", ""), ("ask why", "")],
)
def test_a_word_counts_only_by_itself(text, word):
    assert word_in(text) == word


@pytest.mark.parametrize(
    ("question", "answer", "index"),
    [
        ("わんこは何て呼んでたっけ", "ポチである。", 0),
        ("にゃんこの名前は？", "たまである。", 1),
        ("娘が食べられないものは？", "卵だ。", 2),
        ("Where is the spare key?", "It is in the shed.", 3),
        ("娘は何歳？", "3歳である。", None),
        ("犬の誕生日は？", "犬の誕生日は知らぬ。", None),
    ],
)
def test_an_answer_points_to_the_statement_that_it_rests_on(question, answer, index):
    statements = ["犬の名前はポチ", "猫の名前はたま", "娘は卵アレルギー", "My key is in the shed"]
    statements.append("息子の部屋は13号室")
    assert meant_by(answer, question, statements) == (None if index is None else statements[index])
