"""Asking a riddle and telling its answer, in any language."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ..types.calls import Call

ASKED = ("ask.riddle", "ask.riddle_hint")


@dataclass(frozen=True, slots=True)
class Riddle:
    """It is kept as the topic, for the guess and for 「もう一問」."""

    question: str
    answer: str  # as it is told
    initial: str  # its first sound or letter, for a hint
    right: str  # a pattern for a good guess, as the language's parser spells it

    def asking(self) -> Call:
        """Return the call that asks it."""
        return Call("play", {"game": "riddle", "riddle": self.question})

    def hinting(self) -> Call:
        """Return the call that asks again, with a hint."""
        return Call("play", {"game": "hint", "initial": self.initial})

    def answering(self, verdict: str) -> Call:
        """Return the call that tells the answer, after a guess `right` or `wrong`, or `none`."""
        return Call("play", {"game": "answer", "verdict": verdict, "answer": self.answer})


def next_riddle(riddles: Sequence[Riddle], last: object, now: datetime | None) -> Riddle:
    """Go through them in turn. The clock picks the first, so that a parse is repeatable."""
    if isinstance(last, Riddle) and last in riddles:
        return riddles[(riddles.index(last) + 1) % len(riddles)]
    return riddles[int(now.timestamp()) % len(riddles) if now else 0]
