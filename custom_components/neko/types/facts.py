"""Things to be said, as data. A language has a phrase for each key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta

from .catalog import Label

MAX_LISTED = 4

type Value = str | float | Label | Fact | Listed | Day | date | time | timedelta | None


@dataclass(frozen=True, slots=True, init=False)
class Fact:
    """A key, and the values for its phrase. `a.b.c` falls back to the phrase `a.b`, then `a`."""

    key: str
    values: Mapping[str, Value]

    def __init__(self, key: str, /, **values: Value) -> None:
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "values", values)

    @property
    def asks(self) -> bool:
        """Whether it wants an answer."""
        return self.key.startswith("ask.")


@dataclass(frozen=True, slots=True)
class Listed:
    """Several things. A list that is longer than its limit is cut short, and counted."""

    items: Sequence[Value]
    limit: int = MAX_LISTED
    with_and: bool = True


@dataclass(frozen=True, slots=True)
class Day:
    """A day as it is named on another: yesterday, or 1 April."""

    day: date
    today: date


def clip(text: str, length: int) -> str:
    """Put a text on one line, of at most this length."""
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1] + "…"
