"""How common kanji are read, for when there is no dictionary. No Home Assistant imports."""

import math
import unicodedata
from functools import cache, lru_cache
from itertools import product
from pathlib import Path

from ..text.folding import spell
from .vocabulary import read_entries

MAX_READINGS = 256


def kana_readings(letters: str) -> list[str]:
    """Return each way that a word could be read, right or wrong: 本棚 is ほんたな or ほんだな."""
    choices = [_spelt_readings(one, voiced=index > 0) for index, one in enumerate(letters)]
    if len(letters) < 2 or math.prod(map(len, choices)) > MAX_READINGS:
        return []
    return [word for word in map("".join, product(*choices)) if word != letters]


@lru_cache(maxsize=8192)
def letter_readings(letter: str, *, voiced: bool) -> tuple[str, ...]:
    """Return the readings of a kanji, a digit or an initial. In a word, たな may be だな."""
    readings = _table().get(letter, ())
    others = filter(None, map(_voiced, readings)) if voiced and not letter.isascii() else ()
    return (*readings, *others)


@lru_cache(maxsize=8192)
def _spelt_readings(letter: str, *, voiced: bool) -> list[str]:
    return [spell(kana).letters for kana in letter_readings(letter, voiced=voiced)] or [letter]


@cache
def _table() -> dict[str, tuple[str, ...]]:
    entries = read_entries(Path(__file__).with_suffix(".txt"))
    table = {entry.labels[0]: entry.written for entry in entries}
    for entry in read_entries(Path(__file__).with_name("sounds.txt")):
        for letter in entry.words:
            table[letter] = tuple(dict.fromkeys((*table.get(letter, ()), *entry.labels)))
    return table


def _voiced(reading: str) -> str | None:
    voiced = unicodedata.normalize("NFC", f"{reading[0]}\u3099{reading[1:]}")
    return spell(voiced).letters if len(voiced) == len(reading) else None
