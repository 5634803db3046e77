"""Messages and lost phones, against the bare reflex. The examples are model-labelled."""

import random
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from custom_components.neko.language.ja.reflex import ReadingContext
from custom_components.neko.language.ja.reflex.meanings import Say, Simple, Use
from custom_components.neko.language.ja.reflex.needs_no_name import is_plain
from custom_components.neko.language.ja.text.folding import spell

from .conftest import AREAS

NOW = datetime(2026, 12, 23, 21, tzinfo=ZoneInfo("Asia/Tokyo"))
PHONES = ("パパのスマホ", "パパ", "ママ", "Pixel 8", "さくらのiPhone", "さくら", "山田 健太")
TOOLS = ("announce", "send_message", "ring_phone", "schedule_add")
QUESTIONS = {"TEXT": "ask.message_text", "OK": "ask.confirm", "PHONE": "ask.which_phone"}
LINES = Path(__file__).with_name("messages.txt").read_text(encoding="utf-8").splitlines()
ROWS = [line.split(" => ") for line in LINES if " => " in line and not line.startswith("#")]


def read(reflex, turns):
    understanding, asked = None, ""
    for turn in turns.split(" > "):
        if turn in QUESTIONS:
            asked = QUESTIONS[turn]
            continue
        situation = ReadingContext(
            AREAS["living"],
            lambda _: None,
            understanding and understanding.dialogue,
            asked == "ask.confirm",
            NOW.date(),
            now=NOW,
            asked=asked,
            recipients=lambda: PHONES,
        )
        understanding = reflex.understand(turn, situation)
        requests = understanding.requests if understanding else ()
        asked = next((each.fact.key for each in requests if isinstance(each, Say)), "")
    return understanding


def describe(understanding):
    told = []
    for each in understanding.requests if understanding else ():
        if isinstance(each, Use) and each.call.tool in TOOLS:
            given = each.call.arguments
            words = [f"{key}={given[key]}" for key in ("target", "app", "text") if key in given]
            told.append(" ".join([each.call.tool, *words, *["offer"] * ("offer" in given)]))
        elif isinstance(each, Say) and "message" in each.fact.key:
            told.append(each.fact.key)
        elif each in (Simple.YES, Simple.NO):
            told.append(each.name.lower())
    return "; ".join(told) or "-"


def test_sentences(reflex):
    heard = [(said, describe(read(reflex, said)), wanted) for said, wanted in ROWS]
    assert [each for each in heard if each[1] != each[2]] == []


def test_none_is_done_when_overheard(reflex, names):
    for said, wanted in ROWS:
        if wanted.startswith(TOOLS) and " > " not in said:
            assert not is_plain(names, spell(said).letters, read(reflex, said), follows_up=True)


@pytest.mark.parametrize("seed", [1, 2])
def test_any_words_go_as_they_were_said_and_no_scrap_breaks_the_reader(reflex, seed):
    rng = random.Random(seed)
    parts = ["ご飯", "もう", "電気消して", "7時", "だよ", "パン", "はやく", "ありがとう", "買って"]
    scraps = [*parts, "パパに", "2階", "って", "と", "伝えて", "LINE", "、", "？", "スマホ", "違う"]
    for _ in range(60):
        words = "".join(rng.choices(parts, k=rng.randint(1, 4)))
        for order in (f"ママに{words}って送って", f"{words}ってママに伝えて"):
            assert describe(read(reflex, order)) == f"send_message target=ママ text={words}", order
        before = rng.choice(["", "アナウンスして > TEXT > ", "ママに卵って送って > OK > "])
        read(reflex, before + "".join(rng.choices(scraps, k=rng.randint(1, 6))))
