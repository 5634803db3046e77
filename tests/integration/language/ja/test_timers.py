"""Timers by name and by room, one with no length yet, and the stopwatch."""

import random
import re
from pathlib import Path

import pytest

from custom_components.neko.language.ja.names.timer_names import best_named
from custom_components.neko.language.ja.reflex import ReadingContext
from custom_components.neko.language.ja.reflex.calls import as_calls
from custom_components.neko.language.ja.reflex.dialogue import ANY_TIME
from custom_components.neko.language.ja.reflex.meanings import Simple
from custom_components.neko.language.ja.reflex.needs_no_name import is_plain
from custom_components.neko.language.ja.text.folding import spell
from custom_components.neko.types.parse import RunningTimers


def rows():
    running = ()
    for line in Path(__file__).with_name("timers.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("@"):
            running = tuple(line.split()[1:])
        elif " | " in line and not line.startswith("#"):
            yield running, *line.split(" | ")


def describe(call):
    given = call.arguments
    if call.tool == "stopwatch":
        return f"stopwatch {given['op']}"
    room = given.get("target") and f"in {given['target']}"
    return " ".join(map(str, filter(None, (*map(given.get, ("op", "seconds", "name")), room))))


def context(running=(), dialogue=None, asked=""):
    return ReadingContext(
        None,
        lambda _: None,
        dialogue,
        today=ANY_TIME.date(),
        now=ANY_TIME,
        asked=asked,
        timers=RunningTimers(running),
    )


def asked_for(reflex, turns, running=()):
    dialogue, heard = None, ""
    for joint, turn in re.findall("(?:^| ([→?]) )(.+?)(?= [→?] |$)", turns):
        unmeasured = re.fullmatch(r"start(?! \d).*", heard)
        asked = "ask.which_timer" if joint == "?" else "ask.timer_length" if unmeasured else ""
        found = reflex.understand(turn, context(running, dialogue, asked))
        dialogue, calls = found and found.dialogue, as_calls(found.requests)[0] if found else ()
        heard = "; ".join(describe(each) for each in calls if each.tool in ("timer", "stopwatch"))
    return heard or "-"


def test_the_question_for_a_length_can_be_called_off(reflex):
    found = reflex.understand("やっぱいい", context(asked="ask.timer_length"))
    assert found.requests == (Simple.NO,)


def test_what_is_said(reflex):
    heard = [(said, asked_for(reflex, said, running), meant) for running, said, meant in rows()]
    assert [each for each in heard if each[1] != each[2]] == []


@pytest.mark.parametrize(
    ("said", "acted_on"),
    [
        ("パスタのタイマー8分", True),
        ("カップ麺3分", False),
        ("パスタあと何分", False),
        ("タイマーかけて", False),
        ("花子タイマー5分かけて", False),
        ("ストップウォッチスタート", False),
    ],
)
def test_overheard(reflex, said, acted_on):
    found = reflex.understand(said, context(("パスタ",)), whole=True)
    assert is_plain(reflex.names, spell(said).letters, found, follows_up=False) == acted_on


@pytest.mark.parametrize(
    ("said", "names", "meant"),
    [
        ("たまご", "卵 パスタ", "卵"),
        ("玉子", "タマゴ", "タマゴ"),
        ("卵", "ゆでたまご パスタ", "ゆでたまご"),
        ("卵", "ゆで卵 卵", "卵"),
        ("茹で玉子", "ゆで卵 温泉卵", "ゆで卵"),
        ("こうちゃ", "紅茶", "紅茶"),
        ("風呂", "おふろ", "おふろ"),
        ("パン", "フライパン", ""),
        ("うどん", "そば", ""),
        ("Eggs", "boiled_eggs eggs", "eggs"),
    ],
)
def test_one_name_however_it_is_written(said, names, meant):
    assert best_named(said, names.split()) == meant.split()


def test_any_jumble_gives_only_a_name_that_was_said_and_a_negation_nothing(reflex):
    chance = random.Random(13)
    words = "パスタ 卵 角煮 の 用 を タイマー 8分 三秒 かけて 止めて あと 何分 、 ？ ー ﾀｲﾏｰ ㌖"
    pieces = f"{words} タマ 名前は ストップウォッチ ゼロに 経った 寝室 エアコン".split()
    for _ in range(400):
        said = "".join(chance.choices(pieces, k=chance.randint(1, 6)))
        found = reflex.understand(said, context(("パスタ", "")))
        for call in as_calls(found.requests)[0] if found else ():
            if call.tool == "timer":
                assert spell(call.arguments["name"]).letters in spell(said).letters
        if "て" not in said and "、" not in said and "？" not in said:
            assert asked_for(reflex, f"{said}止めないで", ("パスタ",)) == "-", said
