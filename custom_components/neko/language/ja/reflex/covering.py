"""Cuts a question into a reader's own words, and the lexicon's small words around them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ..names.vocabulary import WordIndex, read_entries
from ..text.folding import Spelling
from .lexicon import Lexicon
from .words import ASKS_OUTRIGHT, Mood, Part

_SMALL = (Part.FILLER, Part.THEN, Part.ALSO)
_TELLING = ("tell", "read", "please")
_ASKING = (*ASKS_OUTRIGHT, Mood.ABILITY, Mood.QUESTION)


@dataclass(frozen=True, slots=True)
class WordCut:
    """Some letters, with the kind of their line in a word list and what they stand for."""

    kind: str
    start: int
    end: int
    value: Any = None


type Cutter = Callable[[Spelling, int], Iterable[WordCut]]


@cache
def word_list(path: Path) -> Cutter:
    """Return what finds the words of a list, valued by their labels. This blocks the first time."""
    index = WordIndex(
        (word, (line.kind, line.labels)) for line in read_entries(path) for word in line.words
    )

    def words(text: Spelling, start: int) -> Iterator[WordCut]:
        return (WordCut(kind, start, end, labels) for end, (kind, labels) in index.at(text, start))

    return words


def small_words(lexicon: Lexicon) -> Cutter:
    """Return what finds a `filler`, a `correction`, a word that `asks`, or one that `tells`."""

    def words(text: Spelling, start: int) -> Iterator[WordCut]:
        for token in lexicon.at(text, start):
            word = token.word
            if word.part is Part.CORRECTION:
                yield WordCut("correction", start, token.end)
            elif word.part in _SMALL:
                yield WordCut("filler", start, token.end)
            elif word.part is Part.ASK:
                yield WordCut("asks", start, token.end)
            elif word.part is Part.VERB and word.label in _TELLING and word.mood in _ASKING:
                yield WordCut("tells", start, token.end)

    return words


def known(cuts: Iterable[WordCut]) -> Cutter:
    """Return what finds cuts that have been made already."""
    by_start = {cut.start: (cut,) for cut in cuts}
    return lambda _, start: by_start.get(start, ())


def cover(text: Spelling, *cutters: Cutter) -> list[WordCut] | None:
    """Return the fewest cuts that leave nothing over. Of equals, the earlier cutter's are taken."""
    size = len(text.letters)
    best: dict[int, tuple[tuple[int, int], list[WordCut]]] = {0: ((0, 0), [])}
    for start in range(size):
        if start not in best:
            continue
        (count, ranks), before = best[start]
        for rank, cutter in enumerate(cutters):
            cost = (count + 1, ranks + rank)
            for cut in cutter(text, start):
                if cut.end not in best or cost < best[cut.end][0]:
                    best[cut.end] = (cost, [*before, cut])
    return best[size][1] if size in best else None


def corrected(cuts: Iterable[WordCut]) -> list[WordCut]:
    """Leave out what is taken back: the 明日 of 「明日、いや、あさって」."""
    kept: list[WordCut] = []
    correcting = False
    for cut in cuts:
        if cut.kind == "correction":
            correcting = True
            continue
        if correcting and cut.kind != "filler":
            correcting = False
            if same := [each for each in kept if each.kind == cut.kind]:
                kept.remove(same[-1])
        kept.append(cut)
    return kept
