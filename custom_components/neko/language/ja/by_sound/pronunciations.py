"""How each candidate word is pronounced, as trees of morae."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from operator import itemgetter

from ..text.morae import LENGTH_COST, Reading, confusion, is_kana, omission
from .candidates import Candidate, Candidates, Role, sense
from .sounds import HOMOPHONE, UNUSUAL_COST, Sounds

MAX_PRONUNCIATIONS = 64  # of one word
# How much of a word may be misheard: this for each mora, and no more than the second in all.
SLACK, MOST_SLACK = 0.4, 2.4
# A word is given up once its start is this far off, plus the second for each mora.
_FIRST_SLACK, _SLACK_GROWTH = 0.5, 0.3
_SHORT = (Role.PARTICLE, Role.NUMBER, Role.UNIT, Role.ENDING)  # no other word is one mora
_SHORTEST_ALONE = 3  # morae
_SLACK_ALONE, _MOST_SLACK_ALONE = 0.25, 1.2
_MAX_KEPT = 65536  # words
_GROWN_AT_ONCE = 3  # morae. Nearly every text reaches all of the tree down to here.

# A word, and one way to say it with the greatest distance at which that is still the word.
type _Spoken = tuple[Candidate, tuple[str, ...], float]


class Branch:
    """A node in a tree of pronunciations. It grows when it is first reached, as few ever are."""

    def __init__(self, spoken: list[_Spoken], depth: int = 0) -> None:
        self.depth = depth
        # The greatest distance at which any word below is still possible.
        most = max(map(itemgetter(2), spoken)) if depth else 0
        self.limit = min(most, _FIRST_SLACK + _SLACK_GROWTH * depth)
        self._spoken = spoken
        self._ways: dict[str, list[tuple[float, float, Branch]]] = {}

    @cached_property
    def children(self) -> dict[str, Branch]:
        """Return the branch for each mora that may come next."""
        depth = self.depth
        onward: defaultdict[str, list[_Spoken]] = defaultdict(list)
        for each in self._spoken:
            if len(morae := each[1]) > depth:
                onward[morae[depth]].append(each)
        return {mora: Branch(spoken, depth + 1) for mora, spoken in onward.items()}

    @cached_property
    def words(self) -> list[tuple[Candidate, float]]:
        """Return the words that end here, each with its limit."""
        words: list[tuple[Candidate, float]] = []
        for word, morae, limit in self._spoken:
            if len(morae) == self.depth and not any(
                sense(other.word) == sense(word.word)
                and other.rarity <= word.rarity
                and most >= limit
                for other, most in words
            ):
                words.append((word, limit))
        return words

    def grow(self, depth: int) -> None:
        """Make the branches down to a depth now, so that no turn waits for them."""
        for child in self.children.values() if self.depth < depth else ():
            child.grow(depth)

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
        verbs: list[_Spoken] = []
        others: list[_Spoken] = []
        # Of two spellings with one sound, the one with kanji is the easier to read.
        for word in sorted(candidates.words, key=lambda w: (all(map(is_kana, w.text)), w.rarity)):
            spoken = _pronounce(word, tuple(readings.get(word.text, ())) if readings else None)
            (verbs if word.role in (Role.VERB, Role.ENDING) else others).extend(spoken)
        self.verbs, self.others = Branch(verbs), Branch(others)
        self.of_readers = Branch(
            [
                (word, morae, _limit_alone(len(morae)))
                for word in (candidates.of_readers if readings else ())
                for _, morae, _ in _pronounce(word, tuple(readings.get(word.text, ())))
                if len(morae) >= _SHORTEST_ALONE or word.role is Role.UNIT
            ]
        )
        self.verbs.grow(_GROWN_AT_ONCE)
        self.others.grow(_GROWN_AT_ONCE)


@lru_cache(maxsize=_MAX_KEPT)
def _pronounce(word: Candidate, readings: tuple[Reading, ...] | None) -> tuple[_Spoken, ...]:
    """Return the ways to say a word. No readings is no dictionary."""
    if readings is None and not _suits_the_table(word):
        return ()
    sounds = Sounds(word.text, readings or (), is_word=True)
    ways = sounds.pronunciations(2 * UNUSUAL_COST if word.own else 0)
    return tuple(
        (word, morae, _limit(word, len(morae), may_guess=readings is not None))
        for morae in dict.fromkeys(islice(ways, MAX_PRONUNCIATIONS))
        if len(morae) > 1 or word.role in _SHORT
    )


def _limit(word: Candidate, morae: int, *, may_guess: bool) -> float:
    short = morae < 3 or word.role is Role.NUMBER
    if short and word.rarity and word.role in (Role.NAME, Role.WORD):
        return 0  # 赤 and 錠 can be found in almost anything
    if word.exact or not may_guess or (short and word.role is Role.NAME):
        return 0.9 * LENGTH_COST if short else HOMOPHONE
    if word.role is Role.SMALL:  # nothing else in the sentence would show it wrong
        return _FIRST_SLACK
    return min(SLACK * morae, MOST_SLACK) + 2 * UNUSUAL_COST


def _limit_alone(morae: int) -> float:
    """Return the limit for a word that is listened for whatever stands around it."""
    if morae < _SHORTEST_ALONE:
        return HOMOPHONE
    return min(_SLACK_ALONE * (morae - 1), _MOST_SLACK_ALONE)


def _suits_the_table(word: Candidate) -> bool:
    """Tell whether Neko's own table will do: it would read 止めて as しめて, and 勢い as せいい."""
    kanji = [not is_kana(letter) for letter in word.text]
    return word.own or not any(kanji) or (len(kanji) > 1 and all(kanji[:2]))
