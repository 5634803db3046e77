"""Cuts a sum or a conversion into its numbers and words."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ...names.vocabulary import WordLine, read_entries
from ...text.folding import Spelling, spell
from ...text.numbers import exact_numbers_at
from ..covering import Cutter, WordCut, corrected, cover, word_list

_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))")
# `spell` takes these for pauses, or drops them.
_SIGNS = str.maketrans("()/⁄-‐", "{}÷÷−−")
_LONG_DASH = re.compile("(?<=[0-9])ー(?=[0-9])")
_SUPERSCRIPT = re.compile("(?<=[0-9０-９)）])(?=[²³])")
_WORDS = Path(__file__).with_name("words.txt")


def sum_lines() -> tuple[WordLine, ...]:
    """Return the lines of `words.txt`. This blocks the first time."""
    return read_entries(_WORDS)


def sum_words() -> Cutter:
    """Return what finds the words of `words.txt`. This blocks the first time."""
    return word_list(_WORDS)


def cut_up(text: str, *small: Cutter) -> list[WordCut] | None:
    """Return its numbers and words, or `None` if it has any other."""
    text = unicodedata.normalize("NFKC", _SUPERSCRIPT.sub("^", text))
    spelling = spell(_LONG_DASH.sub("−", _THOUSANDS.sub("", text)).translate(_SIGNS))
    if not (cuts := cover(spelling, sum_words(), _numbers, *small)):
        return None
    # In 「にたすに」 and 「にかけるさん」, に is two.
    for at, cut in enumerate(cuts):
        if spelling.letters[cut.start : cut.end] == "に" and (
            not at or cuts[at - 1].kind in ("infix", "particle", "root", "parts")
        ):
            cuts[at] = replace(cut, kind="number", value=2)
    return corrected(cuts)


def _numbers(text: Spelling, start: int) -> Iterator[WordCut]:
    return (WordCut("number", start, end, value) for end, value in exact_numbers_at(text, start))


class Cuts:
    """Cuts, and how far they have been read."""

    def __init__(self, cuts: list[WordCut]) -> None:
        self.cuts = cuts
        self.at = 0

    def take(self, *wanted: str) -> list[WordCut]:
        """Pass over the next cuts if they are these, each given as `kind` or `kind label`."""
        found = self.cuts[self.at : self.at + len(wanted)]
        if len(found) < len(wanted) or not all(map(_is_a, found, wanted, strict=True)):
            return []
        self.at += len(wanted)
        return found

    def skip(self, *kinds: str) -> list[WordCut]:
        """Pass over as many as are of these kinds."""
        start = self.at
        while any(self.take(kind) for kind in kinds):
            pass
        return self.cuts[start : self.at]

    @property
    def done(self) -> bool:
        """Whether all have been read."""
        return self.at == len(self.cuts)


def _is_a(cut: WordCut, wanted: str) -> bool:
    """Return whether it is of a `kind`, or a `kind label`."""
    kind, _, label = wanted.partition(" ")
    return cut.kind == kind and (not label or label in cut.value)
