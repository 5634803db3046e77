"""Asking a riddle and telling its answer, in any language."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ..types.calls import Call

ASKED = "ask.riddle"


@dataclass(frozen=True, slots=True)
class Riddle:
    """It is kept as the topic, for the guess and for 「もう一問」."""

    question: str
    answer: str  # as it is told
    right: str  # a pattern for a good guess, as the language's parser spells it

    def asking(self) -> Call:
        """Return the call that asks it."""
        return Call("play", {"game": "riddle", "riddle": self.question})

    def answering(self, verdict: str) -> Call:
        """Return the call that tells the answer, after a guess `right` or `wrong`, or `none`."""
        return Call("play", {"game": "answer", "verdict": verdict, "answer": self.answer})


def next_riddle(riddles: Sequence[Riddle], last: object, now: datetime | None) -> Riddle:
    """Go through them in turn, from one that the clock picks, so that a parse has no chance in it."""
    if isinstance(last, Riddle) and last in riddles:
        return riddles[(riddles.index(last) + 1) % len(riddles)]
    return riddles[int(now.timestamp()) % len(riddles) if now else 0]
