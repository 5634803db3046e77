"""Finds the words for settings and options in a sentence."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from weakref import WeakKeyDictionary

from .....types.catalog import Device, Kind
from .....types.commands import Action, Setting
from ...names.names import Names
from ...names.options import option_words
from ...names.vocabulary import WordIndex, read_entries
from ...text.folding import Spelling, spell
from ..clause import Clause
from ..parser import parse
from ..readers import Sentence, Span
from .wishes import SettingTalk

KINDS = (Kind.CLIMATE, Kind.FAN, Kind.HUMIDIFIER, Kind.LIGHT, Kind.VACUUM, Kind.COVER)
MAX_MODE_NAME = 12

LINES = read_entries(Path(__file__).with_name("words.txt"))
_LEFT_OUT = {word for line in LINES if line.kind == "grammar" for word in line.words}
_SETTINGS = WordIndex(
    (word, f"{line.kind}:{line.labels[0]}")
    for line in LINES
    if line.kind in ("about", "axis")
    for word in line.words
)
_MODE = re.compile("もど|運転")
# Without one of these after it, 強 or 花粉 is only a word in some other talk.
_CHOSEN = re.compile(
    "[にでへがを]|もど|運転|$|お|[つ付点][けい]|消|けし|切|止|やめ|解除|し[てと]|向|させ|だけ|[くぐ]らい"
)
_WIND = re.compile("風|かぜ|えあこん|ぶらいんど")
_ASKS = re.compile("何|なに|どんな|いい|良い|好き|同じ|違う|別|前|次|いつも")
_ENDS_A_NAME = "をはのにも"
_CHOOSES = re.compile("に|で|もど")

_with_options: WeakKeyDictionary[Names, list[Device]] = WeakKeyDictionary()


def _options(*settings: Setting) -> WordIndex[str]:
    spelt = {spell(word).letters: word for each in settings for word in option_words(each)}
    return WordIndex((key, word) for key, word in spelt.items() if key not in _LEFT_OUT)


_OPTIONS = _options(Setting.FAN_SPEED, Setting.PRESET, Setting.EFFECT, Setting.DIRECTION)
_ANGLES = _options(Setting.SWING, Setting.SWING_SIDEWAYS, Setting.SLATS)


def mentions(sentence: Sentence) -> set[Span]:
    """Return them, labelled `about:vane`, `axis:vertical`, and `option:エコ` or `mode:エコ`."""
    text = sentence.text
    letters = text.letters
    spans = set(_found(_SETTINGS, text))
    goes_on = isinstance(sentence.scope.dialogue.subject, SettingTalk)
    angles = _found(_ANGLES, text) if spans or goes_on or _WIND.search(letters) else ()
    ends = set()
    for start, end, option in chain(_found(_OPTIONS, text), angles, _offered(sentence)):
        if mode := _MODE.match(letters, end):
            spans.add((start, mode.end(), f"mode:{option}"))
            ends.add(end)
        elif text.pauses[end] or _CHOSEN.match(letters, end):
            spans.add((start, end, f"option:{option}"))
    for mode in re.finditer("もど", letters):
        if mode.start() not in ends and text.written(*mode.span()).endswith(("ード", "ーど")):
            start = _start_of_name(text, mode.start())
            if (name := text.written(start, mode.start())) and not _ASKS.search(name):
                spans.add((start, mode.end(), f"unknown:{name}"))
    return spans if any(not label.startswith("axis") for _, _, label in spans) else set()


def plain_clauses(sentence: Sentence) -> list[Clause]:
    """Return the ways to read it as one clause, which may be repeated: 「寒い寒い」."""
    readings = sentence.lexicon.readings(sentence.text, 0, sentence.scope.effort)
    parses = (parse(sentence.text, reading) for reading in readings)
    return [each[0] for each in parses if each and all(map(each[0].__eq__, each))]


def _found(index: WordIndex[str], text: Spelling) -> Iterator[Span]:
    for start in range(len(text.letters)):
        for end, label in index.at(text, start):
            yield start, end, label


def _offered(sentence: Sentence) -> Iterator[Span]:
    """Yield the options that an integration has named in Japanese."""
    scope, letters = sentence.scope, sentence.text.letters
    if not _CHOOSES.search(letters):
        return
    if (devices := _with_options.get(scope.names)) is None:
        devices = _with_options[scope.names] = [
            each
            for each in scope.names.catalog.devices
            if each.kind in KINDS and Action.SELECT in each.actions
        ]
    offers = (scope.situation.options(device.entity_id) for device in devices)
    for option in {e for each in offers for some in each.values() for e in some if not e.isascii()}:
        word = spell(option).letters.removesuffix("もど")
        if word and word not in _LEFT_OUT and (start := letters.find(word)) >= 0:
            yield start, start + len(word), option


def _start_of_name(text: Spelling, end: int) -> int:
    start = end
    while (
        start > max(0, end - MAX_MODE_NAME) and text.written(start - 1, start) not in _ENDS_A_NAME
    ):
        start -= 1
        if text.pauses[start]:
            break
    return start
