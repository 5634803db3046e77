"""Every way that a text could be pronounced, as a graph of morae."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..names.kanji import letter_readings
from ..text.folding import fold, spell
from ..text.morae import Reading, beats, morae

UNUSUAL_COST = 0.08
HOMOPHONE = 0.29  # a distance that only spelling makes: a long vowel, an unusual reading
_NOT_KANA = re.compile("[^ぁ-ゖァ-ヶー]")
_PARTICLES = {"ha": "wa", "he": "e"}


class MoraEdge(NamedTuple):
    """A mora that leads to another node. Punctuation has none."""

    to: int
    mora: str
    cost: float = 0


class Sounds:
    """Node `n` is before the text's character `n`. Later nodes are inside a kanji's reading."""

    def __init__(self, text: str, readings: Sequence[Reading], *, is_word: bool = False) -> None:
        """The text is in NFKC. With no readings, Neko's own short table of kanji serves."""
        self.text = text
        self.steps: list[list[MoraEdge]] = [[] for _ in range(len(text) + 1)]
        self.order: list[int] = []  # every node, after all that lead to it
        self.positions = list(range(len(text) + 1))  # of the character that each node is in
        spoken = self._spoken(readings, is_word and not readings)
        plain = {start: rest for start, *rest in beats(_NOT_KANA.sub("_", text))}
        for start, letter in enumerate(text):
            self.order.append(start)
            if not _NOT_KANA.match(letter):
                self._add_kana(start, *plain.get(start, (start + 1, ":", None)))
            elif not spell(letter).letters:
                self.steps[start].append(MoraEdge(start + 1, ""))
            elif not letter.isalpha():
                self.steps[start].append(MoraEdge(start + 1, letter))
            for (end, sounds), cost in spoken.get(start, {}).items():
                self._add_reading(start, end, sounds, cost)
        self.order.append(len(text))

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Return the characters that lie between two nodes, wholly or in part."""
        return self.positions[start], self.positions[end] + (end > len(self.text))

    def written(self, start: int, end: int) -> str:
        """Return the text between two nodes."""
        return self.text[slice(*self.span(start, end))]

    def pronunciations(self, dearest: float, node: int = 0) -> Iterator[tuple[str, ...]]:
        """Yield the ways to say the whole text that cost no more than this."""
        if node == len(self.text):
            yield ()
        for to, mora, cost in self.steps[node]:
            if cost <= dearest:
                for rest in self.pronunciations(dearest - cost, to):
                    yield (mora, *rest) if mora else rest

    def _spoken(
        self, readings: Sequence[Reading], is_word: bool
    ) -> dict[int, dict[tuple[int, tuple[str, ...]], float]]:
        other = UNUSUAL_COST if readings else 0
        found: dict[int, dict[tuple[int, tuple[str, ...]], float]] = {}
        own = [
            Reading(start, start + 1, kana)
            for start, letter in enumerate(self.text)
            for kana in letter_readings(fold(letter), voiced=start > 0 and is_word)
        ]
        for start, end, kana, usual, _ in sorted((*readings, *own), key=lambda r: not r.usual):
            if 0 <= start < end <= len(self.text) and _NOT_KANA.search(self.text, start, end):
                found.setdefault(start, {}).setdefault((end, morae(kana)), 0 if usual else other)
        return found

    def _add_kana(self, start: int, end: int, sound: str, long: str | None) -> None:
        steps = self.steps[start]
        if sound == ":":  # after a kanji, whose vowel is not known here
            steps.append(MoraEdge(end, "a:"))
            return
        steps += [MoraEdge(end, long)] if long else []
        steps.append(MoraEdge(end, sound, UNUSUAL_COST if long else 0))
        if sound in _PARTICLES and self.text[start] <= "ゖ":
            steps.append(MoraEdge(end, _PARTICLES[sound], UNUSUAL_COST))

    def _add_reading(self, node: int, end: int, sounds: tuple[str, ...], cost: float) -> None:
        start = node
        for mora in sounds[:-1]:
            self.steps[node].append(MoraEdge(node := len(self.steps), mora, cost))
            self.steps.append([])
            self.order.append(node)
            self.positions.append(start)
            cost = 0
        if sounds:
            self.steps[node].append(MoraEdge(end, sounds[-1], cost))
