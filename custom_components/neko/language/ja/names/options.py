"""What people call a device's options, which its integration names in its own way."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from ....types.commands import Setting
from ..text.folding import is_japanese, spell
from ..text.numbers import numbers_at
from .vocabulary import WordLine, read_entries

STRENGTHS = (
    *("quiet", "minimum", "breeze", "low", "medium_low", "medium", "normal", "medium_high"),
    *("high", "very_high", "powerful", "maximum"),
)
NIGHT_LIGHT = "night_light"
FULL_LIGHT = "full_light"
POSITIONS = ("bottom", "lower_middle", "middle", "upper_middle", "top")
_ORDERS = {Setting.FAN_SPEED: STRENGTHS, Setting.PRESET: STRENGTHS, Setting.SWING: POSITIONS}
# How far up any ladder these are, and then how far up one whose rungs are only numbered.
_ENDS = {"minimum": 0.0, "maximum": 1.0, "bottom": 0.0, "top": 1.0}
_ON_A_DIAL = _ENDS | {"low": 0.0, "medium": 0.5, "middle": 0.5, "high": 1.0}
_THREE_SPEEDS = ["low", "medium", "high"]
_CLOSING = re.compile(r"(?<=.)(?:もど|運転|mode)$")
_NUMBERED = re.compile(r"(?:level|speed|lv|fan|position|れべる|風量)?(.{1,4}?)(?:段階|段|番|速)?")

_LINES = read_entries(Path(__file__).with_suffix(".txt"))


def _lines(setting: Setting) -> Iterator[WordLine]:
    return (line for line in _LINES if line.kind == "any" or setting in line.kind.split(","))


# Reversed, so that an earlier line wins.
_WORDS = {
    setting: {word: line for line in reversed([*_lines(setting)]) for word in line.words}
    for setting in Setting
}


def option_words(setting: Setting, most: int | None = None) -> Iterator[str]:
    """Yield the Japanese words for a setting's options, as written: `most` for each option."""
    return (word for line in _lines(setting) for word in line.written[:most] if is_japanese(word))


def meaning_of(option: str, setting: Setting) -> str | None:
    """Return the meaning that `options.txt` gives an option, or a word for one."""
    line = _line(option, setting)
    return line.labels[0] if line else None


def matching_option(said: str, setting: Setting, options: Sequence[str]) -> str | None:
    """Return the one option that some words mean, and never one that is only near."""
    if said in options:
        return said
    for key in (_letters, _bare, _number):
        wanted = key(said)
        if wanted and (same := [each for each in options if key(each) == wanted]):
            return same[0]
    rungs = ladder(setting, options)
    if number := _number(said):
        three = [meaning_of(each, setting) for each in rungs] == _THREE_SPEEDS
        return rungs[number - 1] if three and number <= len(rungs) else None
    if (line := _line(said, setting)) is None:
        return None
    for meaning in line.labels:
        if same := [each for each in options if meaning_of(each, setting) == meaning]:
            return same[0]
    if dial := [each for each in rungs if _number(each)]:
        rungs = rungs if line.labels[0] in _ENDS else tuple(dial)
    share = (_ON_A_DIAL if dial else _ENDS).get(line.labels[0])
    return rungs[int(share * (len(rungs) - 1))] if rungs and share is not None else None


def ladder(setting: Setting, options: Sequence[str]) -> tuple[str, ...]:
    """Return the options that have an order, weakest or lowest first. 自動 is not among them."""
    if (order := _ORDERS.get(setting)) is None:
        return ()
    named = {
        each: order.index(meaning)
        for each in options
        if (meaning := meaning_of(each, setting)) in order
    }
    rungs = sorted(named, key=named.__getitem__)
    numbers = {each: number for each in options if (number := _number(each))}
    if numbers:
        # A vane's first position is its highest.
        dial = sorted(numbers, key=numbers.__getitem__, reverse=setting is Setting.SWING)
        below = [each for each in rungs if named[each] < len(order) // 2]
        rungs = [*below, *dial, *rungs[len(below) :]]
    return tuple(rungs) if len(rungs) > 1 else ()


def spoken_option(option: str, setting: Setting | None) -> str:
    """Return an option as it is said in Japanese: 静音 for `quiet`, and 2 for `level_2`."""
    if is_japanese(option):
        return option
    lines = (_line(option, each) for each in ((setting,) if setting else Setting))
    if line := next(filter(None, lines), None):
        return line.written[0]
    number = _number(option)
    return str(number) if number else option.replace("_", " ")


def _line(option: str, setting: Setting) -> WordLine | None:
    words = _WORDS[setting]
    return words.get(_letters(option)) or words.get(_bare(option))


@lru_cache(maxsize=1024)
def _letters(option: str) -> str:
    return spell(option).letters


def _bare(option: str) -> str:
    return _CLOSING.sub("", _letters(option))


@lru_cache(maxsize=1024)
def _number(option: str) -> int | None:
    """Return the 2 of `2`, `level_2` and レベル二."""
    if not (match := _NUMBERED.fullmatch(_bare(option))):
        return None
    digits = spell(match[1])
    whole = (value for end, value in numbers_at(digits, 0) if end == len(digits.letters))
    return next((int(value) for value in whole if value >= 1 and value % 1 == 0), None)
