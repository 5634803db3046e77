"""Nouns for rooms and devices, and the word lists they are read from. No Home Assistant imports."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..text.folding import Pause, Spelling, spell
from ..text.numbers import splits_number


@dataclass(frozen=True, slots=True)
class WordLine:
    """One line of a word list: `kind labels: words`."""

    kind: str
    labels: tuple[str, ...]
    words: tuple[str, ...]  # spelt as `spell` does
    written: tuple[str, ...]  # the same words, as the list has them
    stretched: frozenset[str]  # those too short to tell without their ー: カラー is not から


@cache
def read_entries(path: Path) -> tuple[WordLine, ...]:
    """Read a word list. This blocks the first time."""
    entries = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            head, words = line.split(":")
            kind, *labels = head.split()
            spelt = {spell(word).letters: word for word in words.split()}
            stretched = {bare for bare, word in spelt.items() if len(bare) < min(3, len(word))}
            entries.append(
                WordLine(kind, (*labels,), (*spelt,), (*spelt.values(),), frozenset(stretched))
            )
    return tuple(entries)


def vocabulary(*kinds: str) -> list[WordLine]:
    """Return the lines of these kinds from `vocabulary.txt`."""
    entries = read_entries(Path(__file__).with_suffix(".txt"))
    return [entry for entry in entries if entry.kind in kinds]


class WordIndex[T]:
    """Finds the words that start at a place in a text. A word may have several meanings."""

    def __init__(self, words: Iterable[tuple[str, T]] = ()) -> None:
        self._meanings: dict[str, tuple[T, ...]] = {}  # the start of a word may have none
        for word, meaning in words:
            self.add(word, meaning)

    def copy(self) -> WordIndex[T]:
        """Return an index that more words may be added to, without changing this one."""
        other: WordIndex[T] = WordIndex()
        other._meanings = self._meanings.copy()
        return other

    def add(self, word: str, meaning: T) -> None:
        """Give a word one more meaning."""
        if meaning not in (meanings := self._meanings.get(word, ())):
            self._meanings[word] = (*meanings, meaning)
        while (word := word[:-1]) and word not in self._meanings:
            self._meanings[word] = ()

    def at(self, text: Spelling, start: int) -> Iterator[tuple[int, T]]:
        """Yield the end and meaning of each word, shortest first. Words may hold spaces."""
        for end in range(start + 1, len(text.letters) + 1):
            if (meanings := self._meanings.get(text.letters[start:end])) is None:
                return
            if meanings and not splits_number(text, end):
                for meaning in meanings:
                    yield end, meaning
            if text.pauses[end] > Pause.SPACE:
                return


@dataclass(frozen=True, slots=True)
class Noun:
    """What a name, or a part of one, says about a device.

    Synonyms have the same tags, so 「台所の電気」 and 「キッチンライト」 differ only in `letters`.
    """

    letters: str = ""  # as spelt, without the place
    tags: frozenset[str] = frozenset()
    head: frozenset[str] = frozenset()  # the tags of the word that says what it is
    places: frozenset[str] | None = None  # ids of areas, and of rooms that are not areas
    wide: bool = False  # the place is a whole floor, or the house

    def __add__(self, other: Noun) -> Noun:
        """Compound two nouns. Japanese is head-final: a 「テレビ裏ライト」 is not a TV."""
        if self.places is None or other.places is None:
            place = other if self.places is None else self
            places, wide = place.places, place.wide
        else:
            places, wide = self.places & other.places, self.wide and other.wide
        tags = self.tags | other.tags
        return Noun(self.letters + other.letters, tags, other.head or self.head, places, wide)


def label(number: int) -> Noun:
    """Return the noun for the 2 of ライト2."""
    return Noun(str(number), frozenset({f"#{number}"}))
