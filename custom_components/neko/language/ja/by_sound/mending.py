"""Mends a word or two of a sentence whose other words are the speaker's own.

A reminder's message or an event's name is in no grammar, so such a sentence has no respelling. Only
the words that make it a request are listened for, and the rest stays as it was written.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from ..reflex.dialogue import ReadingContext
from ..reflex.effort import TooMuchWorkError
from ..reflex.meanings import Choose, Control, ListActive, Missing, Read, Simple
from ..reflex.reflex import Reflex
from .guards import keeps_hedges
from .guessing import Guess
from .matching import Match
from .respelling import Hypothesis

MAX_SPOTS = 6
MAX_TRIES = 12
SURE_DISTANCE = 0.6
# An order for now is guessed only from the sound of all its words.
_OF_DEVICES = (Control, Choose, Missing, Read, ListActive)


def mend(reflex: Reflex, heard: Hypothesis, situation: ReadingContext) -> Guess | None:
    """Return the reading that changes least, if a reader then accounts for all of it."""
    effort = reflex.effort()
    try:
        for spots in islice(_choices(heard.spots[:MAX_SPOTS]), MAX_TRIES):
            text = _with(heard.text, spots)
            found = reflex.understand_within(effort, text, situation, whole=True)
            if not found or not keeps_hedges(reflex, heard, text):
                continue
            if not any(
                isinstance(each, _OF_DEVICES) or (isinstance(each, Simple) and each != Simple.UNDO)
                for each in found.requests
            ):
                sure = sum(each.distance for each in spots) <= SURE_DISTANCE
                return Guess(text, found, "" if sure else f"「{text.rstrip('、。?!,. ')}」")
    except TooMuchWorkError:
        pass
    return None


def _choices(spots: Sequence[Match]) -> Iterator[tuple[Match, ...]]:
    yield from ((each,) for each in spots)
    pairs = (tuple(sorted(each)) for each in combinations(spots, 2))
    yield from (pair for pair in pairs if pair[0].end <= pair[1].start)


def _with(text: str, spots: Sequence[Match]) -> str:
    for each in reversed(spots):
        text = text[: each.start] + each.text + text[each.end :]
    return text
