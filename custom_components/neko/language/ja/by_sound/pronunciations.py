"""How each candidate word is pronounced, as trees of morae."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from ..text.morae import LENGTH_COST, Reading, confusion, is_kana, omission
from .candidates import Candidate, Candidates, Role, sense
from .sounds import HOMOPHONE, UNUSUAL_COST, Sounds

MAX_PRONUNCIATIONS = 64  # of one word
# How much of a word may be misheard: this for each mora, and no more than the second in all.
SLACK, MOST_SLACK = 0.4, 2.4
# A word is given up once its start is this far off, plus the second for each mora.
_FIRST_SLACK, _SLACK_GROWTH = 0.5, 0.3
_SHORT = (Role.PARTICLE, Role.NUMBER, Role.UNIT, Role.ENDING)  # no other word is one mora


@dataclass(slots=True, eq=False)
class Branch:
    """A node in a tree of pronunciations."""

    depth: int = 0
    limit: float = 0  # the greatest distance at which any word below is still possible
    children: dict[str, Branch] = field(default_factory=dict)
    words: list[tuple[Candidate, float]] = field(default_factory=list)  # each with its limit
    _ways: dict[str, list[tuple[float, float, Branch]]] = field(default_factory=dict)

    def ways(self, heard: str) -> list[tuple[float, float, Branch]]:
        """Return where a heard mora may lead, also past a mora that went unheard.

        Each way has the greatest distance so far that allows it, and they are in that order.
        """
        if (known := self._ways.get(heard)) is None:
            known = []
            for mora, child in self.children.items():
                if (cost := confusion(heard, mora)) <= child.limit:
                    known.append((child.limit - cost, cost, child))
                    known += [
                        (min(child.limit - cost, after.limit - total), total, after)
                        for unheard, after in child.children.items()
                        if (total := cost + omission(unheard)) <= after.limit
                    ]
                if not self.depth:  # the word's first mora went unheard
                    known += [
                        (after.limit - total, total, after)
                        for second, after in child.children.items()
                        if (total := omission(mora) + confusion(heard, second)) <= after.limit
                    ]
            known.sort(key=lambda way: -way[0])
            self._ways[heard] = known
        return known


class Pronunciations:
    """Verbs have a tree of their own, since less of them may be guessed."""

    def __init__(self, candidates: Candidates, readings: Mapping[str, Sequence[Reading]]) -> None:
        """Without a dictionary's readings, words are taken only for their homophones."""
        self.names, self.rare = candidates.names, candidates.rare
        self.verbs, self.others = Branch(), Branch()
        # Of two spellings with one sound, the one with kanji is the easier to read.
        for word in sorted(candidates.words, key=lambda w: (all(map(is_kana, w.text)), w.rarity)):
            if not (readings or _suits_the_table(word)):
                continue
            sounds = Sounds(word.text, readings.get(word.text, ()), is_word=True)
            ways = sounds.pronunciations(2 * UNUSUAL_COST if word.own else 0)
            for morae in dict.fromkeys(islice(ways, MAX_PRONUNCIATIONS)):
                limit = min(SLACK * len(morae), MOST_SLACK) + 2 * UNUSUAL_COST
                if word.role is Role.SMALL:  # nothing else in the sentence would show it wrong
                    limit = _FIRST_SLACK
                short = len(morae) < 3 or word.role is Role.NUMBER
                if word.exact or not readings or (short and word.role is Role.NAME):
                    limit = 0.9 * LENGTH_COST if short else HOMOPHONE
                if short and word.rarity and word.role in (Role.NAME, Role.WORD):
                    limit = 0  # 赤 and 錠 can be found in almost anything
                if len(morae) > 1 or word.role in _SHORT:
                    self._add(word, morae, limit)

    def _add(self, word: Candidate, morae: tuple[str, ...], limit: float) -> None:
        branch = self.verbs if word.role in (Role.VERB, Role.ENDING) else self.others
        for mora in morae:
            branch = branch.children.setdefault(mora, Branch(branch.depth + 1))
            branch.limit = max(
                branch.limit, min(limit, _FIRST_SLACK + _SLACK_GROWTH * branch.depth)
            )
        if not any(
            sense(other.word) == sense(word.word) and other.rarity <= word.rarity and most >= limit
            for other, most in branch.words
        ):
            branch.words.append((word, limit))


def _suits_the_table(word: Candidate) -> bool:
    """Tell whether Neko's own table will do: it would read 止めて as しめて, and 勢い as せいい."""
    kanji = [not is_kana(letter) for letter in word.text]
    return word.own or not any(kanji) or (len(kanji) > 1 and all(kanji[:2]))
