"""Mends a word or two of a sentence whose other words are the speaker's own.

A reminder's message or an event's name is in no grammar, so such a sentence has no respelling. Only
the words that make it a request are listened for, and the rest stays as it was written. So are
the words that only a reader knows: a setting, an input, a unit.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from ..reflex.dialogue import ReadingContext, Understanding
from ..reflex.effort import TooMuchWorkError
from ..reflex.may_act import ends_asking
from ..reflex.meanings import Choose, Control, ListActive, Missing, Read, Simple, changes_something
from ..reflex.reflex import Reflex
from ..reflex.words import Mood, Part
from ..text.folding import spell
from .guards import is_mild, keeps_hedges
from .guessing import Guess
from .matching import Match
from .respelling import Hypothesis
from .sounds import HOMOPHONE

MAX_SPOTS = 6
MAX_TRIES = 12
SURE_DISTANCE = 0.6
_NEVER = (Choose, Missing, ListActive)


def mend(reflex: Reflex, heard: Hypothesis, situation: ReadingContext) -> Guess | None:
    """Return the reading that changes least, if a reader then accounts for all of it."""
    effort = reflex.effort()
    try:
        for spots in islice(_choices(heard.spots[:MAX_SPOTS]), MAX_TRIES):
            text = _with(heard.text, spots)
            found = reflex.understand_within(effort, text, situation, whole=True)
            if not found or not keeps_hedges(reflex, heard, text):
                continue
            limit = _sure_distance(found, text, spots)
            if limit is not None:
                sure = sum(each.distance for each in spots) <= limit
                return Guess(text, found, "" if sure else f"「{text.rstrip('、。?!,. ')}」")
    except TooMuchWorkError:
        pass
    return None


def _sure_distance(found: Understanding, text: str, spots: Sequence[Match]) -> float | None:
    """Return how far off the words may be without asking, or None if it must not be guessed."""
    requests = found.requests
    if any(isinstance(e, _NEVER) or (isinstance(e, Simple) and e != Simple.UNDO) for e in requests):
        return None
    own = [each for each in spots if each.word.part is Part.OWN]
    # An order that the clause grammar reads is guessed from the sound of all its words, unless
    # only a long homophone is in the way: 全党 for 全灯.
    exact = len(own) == len(spots) and all(e.distance <= HOMOPHONE and e.morae > 3 for e in own)
    of_devices = any(isinstance(each, Control | Read) for each in requests)
    if of_devices and not (exact or (own and not found.clauses)):
        return None
    if not (own and any(map(changes_something, requests))):
        return SURE_DISTANCE
    orders = all(each.word.mood is Mood.REQUEST for each in own) and ends_asking(spell(text))
    return HOMOPHONE if orders and not is_mild(found) else None


def _choices(spots: Sequence[Match]) -> Iterator[tuple[Match, ...]]:
    yield from ((each,) for each in spots)
    pairs = (tuple(sorted(each)) for each in combinations(spots, 2))
    yield from (pair for pair in pairs if pair[0].end <= pair[1].start)


def _with(text: str, spots: Sequence[Match]) -> str:
    for each in reversed(spots):
        text = text[: each.start] + each.text + text[each.end :]
    return text
