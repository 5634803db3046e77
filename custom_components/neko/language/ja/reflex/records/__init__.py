"""Reads questions about the past, electricity, batteries and people. None changes anything."""

from ..dialogue import Understanding
from ..readers import Sentence
from .batteries import read_batteries
from .electricity import read_electricity
from .past import read_past
from .people import read_people

__all__ = ["read_records"]


def read_records(sentence: Sentence) -> Understanding | None:
    """Return the call that answers it. Each reader begins with a cheap test."""
    readers = (read_people, read_batteries, read_electricity, read_past)
    return next(filter(None, (reader(sentence) for reader in readers)), None)
