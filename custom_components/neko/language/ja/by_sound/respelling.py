"""Strings matched words into the sentences that a text may have been."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count

from ..reflex.lexicon import Lexicon
from ..text.folding import fold, spell
from ..text.morae import Reading
from .candidates import Role
from .keywords import spots_in
from .matching import Match, matches
from .pronunciations import Pronunciations
from .sounds import Sounds

MAX_LENGTH = 40  # characters. Few requests are half as long.
MAX_RESPELLINGS = 24
_MAX_STEPS = 600
_FARTHEST = 1.8  # in cost, behind the best
_CONTENT = (Role.NAME, Role.WORD, Role.UNIT, Role.NUMBER)
# What it costs a word to follow each role. Those that are not listed may follow anything.
_AFTER: dict[Role, dict[Role, float]] = {
    Role.ENDING: {Role.VERB: 0, Role.ENDING: 0.2},
    Role.UNIT: {Role.NUMBER: 0},
    Role.PARTICLE: dict.fromkeys((*_CONTENT, Role.UNKNOWN), 0.0)
    | dict.fromkeys((Role.PARTICLE, Role.VERB, Role.PAUSE), 0.5),
}
_ANYWHERE = dict.fromkeys(Role, 0.0) | {Role.NUMBER: 0.3}
_AFTER[Role.NAME] = _ANYWHERE | {Role.NAME: 0.2}


@dataclass(frozen=True, slots=True)
class Replacement:
    """A word put in the place of what was written."""

    match: Match
    start: int  # in the text as it was written
    end: int
    written: str


@dataclass(frozen=True, slots=True)
class Respelling:
    """A sentence that sounds like a text."""

    text: str
    cost: float
    words: tuple[Match, ...]
    changes: tuple[Replacement, ...]

    @property
    def distance(self) -> float:
        """Return how unlike the two sound."""
        return sum(change.match.distance for change in self.changes)


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """A transcript, and the sentences that sound like it, best first. It may be among them."""

    text: str
    readings: Sequence[Reading]
    respellings: Sequence[Respelling]
    written: Sequence[Match]  # the known words in it
    readable: bool  # the common ones cover all of it
    may_guess: bool  # only with a dictionary, which tells 貸して from a slip
    spots: Sequence[Match] = ()  # single words that could be mended, likeliest first


def hypothesis(
    lexicon: Lexicon, words: Pronunciations, text: str, readings: Sequence[Reading] | None
) -> Hypothesis:
    """Respell a text in NFKC, of up to `MAX_LENGTH` characters. No readings is no dictionary."""
    sounds = Sounds(text, readings or ())
    matched = matches(lexicon, words, sounds)
    written = [match for starting in matched for match in starting if not match.morae]
    found: dict[str, Respelling] = {}
    for cost, path in _paths(sounds, matched):
        respelt = "".join(match.text for match in path)
        if respelt not in found:
            found[respelt] = Respelling(respelt, cost, path, tuple(_changes(sounds, path)))
        if len(found) == MAX_RESPELLINGS:
            break
    readable = _covers(written, len(text)) and bool(lexicon.readings(spell(text)))
    may_guess = readings is not None
    spots = spots_in(sounds, chain(*matched), words.of_readers) if may_guess else ()
    respellings = list(found.values())
    return Hypothesis(text, readings or (), respellings, written, readable, may_guess, spots)


def _covers(written: Sequence[Match], length: int) -> bool:
    """Tell whether common words cover a text. Rare ones would cover almost any."""
    reached = {0}
    for match in written:  # in order of their starts
        rare = match.role is Role.UNKNOWN or (match.rarity and not match.word.noun)
        if match.start in reached and not rare:
            reached.add(match.end)
    return length in reached


def _paths(sounds: Sounds, found: list[list[Match]]) -> Iterator[tuple[float, tuple[Match, ...]]]:
    """Yield the ways through the text, cheapest first, by A* on the exact cost of the rest."""
    last = len(sounds.text)
    rest: list[dict[Role, float]] = [{} for _ in found]  # by the role that came before
    rest[last] = dict.fromkeys(Role, 0.0)
    for node in reversed(sounds.order[:-1]):
        cheapest: dict[Role, float] = {}
        for match in found[node]:
            cost = match.cost + rest[match.end].get(match.role, math.inf)
            cheapest[match.role] = min(cost, cheapest.get(match.role, cost))
        for role, cost in cheapest.items():
            for before, price in _AFTER.get(role, _ANYWHERE).items():
                rest[node][before] = min(cost + price, rest[node].get(before, math.inf))
    best, order = rest[0].get(Role.PAUSE, math.inf), count()
    queue: list[tuple[float, int, float, tuple[Match, ...]]] = [(best, 0, 0.0, ())]
    for _ in range(_MAX_STEPS):
        if not queue:
            return
        _, _, spent, path = heapq.heappop(queue)
        node, before = (path[-1].end, path[-1].role) if path else (0, Role.PAUSE)
        if node == last:
            yield spent, path
        for match in found[node]:
            cost = spent + match.cost + _AFTER.get(match.role, _ANYWHERE).get(before, math.inf)
            if (whole := cost + rest[match.end].get(match.role, math.inf)) <= best + _FARTHEST:
                # Of equals, the newest goes first, so that a path is finished before the next.
                heapq.heappush(queue, (round(whole, 6), -next(order), cost, (*path, match)))


def _changes(sounds: Sounds, path: Sequence[Match]) -> Iterator[Replacement]:
    for match in path:
        start, end = sounds.span(match.start, match.end)
        written = sounds.text[start:end]
        if match.morae and fold(written) != fold(match.text):
            yield Replacement(match, start, end, written)
