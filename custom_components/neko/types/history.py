"""What can be asked of the home's past."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from typing import Any, Self


class Inquiry(StrEnum):
    """What is wanted of a record."""

    SUMMARY = auto()  # a meter's range, or whether a device was on
    LOWEST = auto()
    HIGHEST = auto()
    MEAN = auto()
    COMPARE = auto()  # a moment with the present

    LAST = auto()  # change
    FIRST = auto()
    SINCE = auto()
    DURATION = auto()
    COUNT = auto()

    @property
    def is_of_changes(self) -> bool:
        """Whether only something that is on or off can answer it."""
        return self in (Inquiry.LAST, Inquiry.FIRST, Inquiry.SINCE, Inquiry.DURATION, Inquiry.COUNT)


class Electric(StrEnum):
    """What is wanted of an electricity meter."""

    USED = auto()
    SOLD = auto()
    GENERATED = auto()
    COST = auto()
    POWER = auto()


@dataclass(frozen=True, slots=True)
class Interval:
    """From `start` up to `end`, which may be still to come. A moment ends where it starts."""

    start: datetime
    end: datetime

    @classmethod
    def from_arguments(cls, arguments: Any) -> Self | None:
        """Return a call's `interval`, if it has one."""
        given = arguments.get("interval")
        return cls(*map(datetime.fromisoformat, given)) if given else None

    def as_arguments(self) -> dict[str, Any]:
        """Return it as a call holds it."""
        return {"interval": [self.start.isoformat(), self.end.isoformat()]}

    @property
    def is_moment(self) -> bool:
        """Whether it has no length."""
        return self.start == self.end
