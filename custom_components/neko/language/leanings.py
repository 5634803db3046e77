"""Weighs a text by its letters: what it is about, or whether it claims something of the home.

A hint or a lie can be worded in any way, so no list of wordings would do. `scripts/train` fits the
weights in `leanings.tsv` to the sentences in `cases/leanings/`, by logistic regression.
"""

import csv
import re
from collections.abc import Collection, Iterator
from enum import StrEnum, auto
from functools import cache
from pathlib import Path

from .home_words import PLACES, plain
from .ja.reflex.speech_acts import is_question, is_request
from .ja.text.folding import fold, is_japanese

WEIGHTS = Path(__file__).with_suffix(".tsv")
SCALE = 10  # the file has whole numbers
BIAS = "<bias>"

_WEIGHED = 120  # characters at each end of a long text, where any request is
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_NOT_SPOKEN = re.compile(r"[\W_ー]")
_WORD = re.compile("[a-z']+|0")
_LOANWORD = re.compile("[ァ-ヶー]{2,}")
_NOUN = re.compile("(?:(?![何今誰私])[一-鿿])+")


class Leaning(StrEnum):
    """What a text may lean to. Each is a column of the weights."""

    HOME = auto()  # or memory, rather than talk
    MEMORY = auto()  # rather than the home
    WISH = auto()  # for a change
    CRY = auto()  # for help
    CLAIM = auto()  # of a reply: to a deed, a reading, a promise or a memory


def weigh(leaning: Leaning, found: Collection[str]) -> float:
    """Return the log odds for a text's features."""
    known = weights()[leaning]
    total = sum(known.get(each, 0) for each in found) / max(1, len(found)) ** 0.5
    return float(total + known[BIAS]) / SCALE


@cache
def weights() -> dict[Leaning, dict[str, int]]:
    """Return them. This blocks the first time."""
    columns: dict[Leaning, dict[str, int]] = {each: {} for each in Leaning}
    with WEIGHTS.open(encoding="utf-8", newline="") as file:
        for feature, *row in csv.reader(file, delimiter="\t"):
            for known, weight in zip(columns.values(), row, strict=False):
                if weight:
                    known[feature] = int(weight)
    return columns


def ends(text: str) -> str:
    """Return as much of a text as is weighed, in one width and case."""

    def cut(text: str) -> str:
        return text if len(text) <= 2 * _WEIGHED else f"{text[:_WEIGHED]} {text[-_WEIGHED:]}"

    return cut(plain(cut(text)))


def features(text: str, things: Collection[str]) -> set[str]:
    """Return what is weighed of a text that names these things of the home."""
    text = ends(text)
    form = "request" if is_request(text) else "question" if is_question(text) else "statement"
    sorts = {"place" if each in PLACES else "thing" for each in things}
    bare = _NUMBER.sub("0", text)
    return {
        *(_letters(bare) if is_japanese(bare) else _words(bare)),
        *(f"<{each}>" for each in (form, *sorts, *(f"{form} {sort}" for sort in sorts))),
        *(f"={each}" for each in things),
    }


def _letters(text: str) -> Iterator[str]:
    letters = f"^{_NOT_SPOKEN.sub('', fold(text))}$"
    yield from (*_runs(letters, 1, 3), letters[-4:], letters[-5:])
    # Its grammar, whatever it speaks of: 「NのNは何A」.
    frame = f"^{_NOT_SPOKEN.sub('', _NOUN.sub('N', _LOANWORD.sub('A', text)))}$"
    yield from (each for each in _runs(frame, 2, 4) if "N" in each or "A" in each)


def _words(text: str) -> Iterator[str]:
    words = ["^", *_WORD.findall(text), "$"]
    yield from (" ".join(words[at : at + n]) for n in (1, 2, 3) for at in range(len(words)))
    yield from (f"{each[:4]}*" for each in words)


def _runs(letters: str, least: int, most: int) -> Iterator[str]:
    for size in range(least, most + 1):
        yield from (letters[at : at + size] for at in range(len(letters) - size + 1))
