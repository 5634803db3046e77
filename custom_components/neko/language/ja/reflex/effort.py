"""A limit on the work of understanding one utterance, which a satellite has done on the event loop.

Work is counted and not timed, so that the same words always get the same answer. A unit is about a
microsecond on a desktop. Requests take a small part of the limit: only such as 「電気、」 forty
times, or many orders at once for thousands of devices, reach it.
"""

from typing import Self

LIMIT = 18_000
BRIEF_LIMIT = LIMIT // 4  # for a second look, beside the parse
# What each of these costs, each time that it is looked at.
TOKEN = 10  # a word that is found in a text
PATH = 1  # a way to cut the text so far, which that word is added to
LETTER = 25  # of a part of the text that all the readers are given afresh
WORD = 12  # in parsing one way to cut it
TARGET = 100  # in finding what a clause means for one of its nouns
DEVICE = 3


class TooMuchWorkError(Exception):
    """The reflex gives this utterance up."""


class Effort:
    """What is left of the limit."""

    def __init__(self, units: int) -> None:
        self._left = units

    @classmethod
    def in_home_of(cls, devices: int) -> Self:
        """However large the home, one order for all of it must fit."""
        return cls(max(LIMIT, LIMIT // 2 + DEVICE * devices))

    def spend(self, units: int) -> None:
        """Count work that is about to be done."""
        self._left -= units
        if self._left < 0:
            raise TooMuchWorkError
