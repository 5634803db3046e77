"""What is asked of the cat's own voice, in both languages, and what only sounds like it."""

import random
import re
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.language.ja.names.vocabulary import read_entries
from custom_components.neko.language.ja.text.folding import is_japanese
from custom_components.neko.language.languages import Languages
from custom_components.neko.tools.own_voice import OWN_VOICE_TOOLS
from custom_components.neko.types.catalog import Area, Catalog, Device, Kind
from custom_components.neko.types.commands import Action
from custom_components.neko.types.own_voice import Voicing
from custom_components.neko.types.parse import Situation, SpeechAct
from devkit.toolchain import ROOT

SOURCE = ROOT / "custom_components/neko"
NOON = datetime(2026, 12, 16, 12, tzinfo=UTC)
LIVING = Area("living", ("リビング",))
SWITCHED = frozenset({Action.ON, Action.OFF})
PLAYS = SWITCHED | {Action.VOLUME, Action.MUTE, Action.PAUSE, Action.PLAY}
DEVICES = (
    Device("light.living", Kind.LIGHT, ("照明",), area=LIVING, actions=SWITCHED),
    Device("climate.living", Kind.CLIMATE, ("エアコン",), area=LIVING, actions=SWITCHED),
    Device("media_player.tv", Kind.MEDIA_PLAYER, ("テレビ",), area=LIVING, actions=PLAYS),
)
TOOLS = {tool.name for tool in OWN_VOICE_TOOLS}


def corpus():
    text = re.sub("(?m)^#.*", "", Path(__file__).with_name("own_voice.txt").read_text())
    sections = (each.strip().partition("\n") for each in text.split("== ")[1:])
    return {meaning: re.split(r" \| |\n", lines) for meaning, _, lines in sections}


CORPUS = corpus()


@pytest.fixture(scope="module")
def read():
    names, languages = Names(Catalog((LIVING,), DEVICES)), Languages.load("cat", SOURCE)
    japanese, english = (e.parser(names, "ねこ") for e in (languages.japanese, languages.english))

    def parse(line, **more):
        flags = set(re.findall(r"\[(\w+)\] ", line))
        states = {"media_player.tv": "playing" if "tv" in flags else "off"}
        voicing = Voicing(
            "typed" not in flags, *(each in flags for each in ("spoke", "announcing", "hushed"))
        )
        situation = Situation(
            here=LIVING, today=NOON.date(), now=NOON, state=states.get, voicing=voicing, **more
        )
        for text in re.sub(r"\[\w+\] ", "", line).split(">"):
            parsed = (japanese if is_japanese(text) else english).parse(text, situation)
            situation = replace(situation, topic=parsed.topic)
        return parsed

    return parse


def describe(parse):
    if parse.act is SpeechAct.AGAIN:
        return "again"

    def value(key, each):
        if key == "until" and each:
            return f"{datetime.fromtimestamp(each, UTC):%-H:%M}"
        return each if isinstance(each, bool) else f"{each:g}"

    own = (
        " ".join([call.tool, *(f"{key}={value(key, e)}" for key, e in call.arguments.items())])
        for call in parse.calls
        if call.tool in TOOLS
    )
    return "; ".join(own) or "-"


@pytest.mark.parametrize("meaning", CORPUS)
def test_it_is_understood(read, meaning):
    """A known miss may be left to something else, but is never taken for another setting."""
    got = {line: describe(read(line.removeprefix("? "))) for line in CORPUS[meaning]}
    allowed = {line: (meaning, "-") if line.startswith("? ") else (meaning,) for line in got}
    assert {line: each for line, each in got.items() if each not in allowed[line]} == {}


def test_none_of_it_counts_without_the_name(read):
    for line in (each for some in CORPUS.values() for each in some):
        parse = read(line, overheard=True)
        assert parse.addressed or describe(parse) == "-", line


def test_any_run_of_its_words_is_read_without_fault_and_an_unknown_word_spoils_it(read):
    lines = read_entries(SOURCE / "language/ja/reflex/own_voice/words.txt")
    words = [random.Random(index).choice(line.written) for index, line in enumerate(lines)]
    words += ["して", "ないで", "3", "999999", "0", "1時間", "明日", "、", "？", "ねこの"]
    chance, understood = random.Random(15), 0
    for _ in range(60):
        text = "".join(chance.choices(words, k=chance.randint(1, 4)))
        understood += describe(read(f"[spoke] {text}")) != "-"
        assert describe(read(f"[spoke] {text}蒟蒻")) == "-", text
    assert understood
