"""Reads questions about the past, electricity, batteries and people. None changes anything."""

from ..dialogue import Understanding
from ..readers import Sentence, read_by_first
from .batteries import read_batteries
from .electricity import read_electricity
from .past import read_past
from .people import read_people

__all__ = ["read_records"]

_WHICH_DEVICE = ("ask.which", "ask.this_one")


def read_records(sentence: Sentence) -> Understanding | None:
    """Return the call that answers it. Each reader begins with a cheap test."""
    asked = sentence.scope.situation.asked
    if asked and not asked.startswith(_WHICH_DEVICE):
        return None  # 「電気代」 may be what a reminder is to say
    return read_by_first((read_people, read_batteries, read_electricity, read_past), sentence)
