"""When something is due: at a time, again and again, or on a condition. All of it is JSON."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime
from enum import StrEnum, auto
from typing import Any, Self

from dateutil import rrule
from dateutil.relativedelta import relativedelta

WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
LAST = -1  # day of a month, or such weekday of it
MAX_INTERVAL = 100
_SHORTEST_MONTH = 28


class Every(StrEnum):
    """A rule's frequency, as RFC 5545 writes it."""

    DAY = "DAILY"
    WEEK = "WEEKLY"
    MONTH = "MONTHLY"
    YEAR = "YEARLY"


class Sun(StrEnum):
    """An event of the sun's, as Home Assistant names it."""

    SUNRISE = auto()
    SUNSET = auto()


@dataclass(frozen=True, slots=True)
class Repeat:
    """The rules that people say. What one leaves out is taken from its first day."""

    every: Every
    interval: int = 1
    weekdays: tuple[int, ...] = ()  # 0 is Monday
    nth: tuple[int, ...] = ()  # of those weekdays in a month
    days: tuple[int, ...] = ()  # of a month

    def __str__(self) -> str:
        """Return it as an RRULE."""
        weekdays = [f"{n}{WEEKDAYS[day]}" for n in self.nth or ("",) for day in self.weekdays]
        parts = {
            "FREQ": self.every,
            "INTERVAL": self.interval if self.interval > 1 else "",
            "BYDAY": ",".join(weekdays),
            "BYMONTHDAY": ",".join(map(str, self.days)),
        }
        return ";".join(f"{key}={value}" for key, value in parts.items() if value)

    @classmethod
    def read(cls, rule: str) -> Self:
        """Read an RRULE that has only these parts. Raises `ValueError` for any other."""
        parts = dict(each.split("=") for each in rule.removeprefix("RRULE:").split(";"))
        by_day, by_date = ([*filter(None, parts.pop(k, "").split(","))] for k in _LISTS)
        read = cls(
            Every(parts.pop("FREQ", "")),
            int(parts.pop("INTERVAL", 1)),
            tuple(sorted({WEEKDAYS.index(each[-2:]) for each in by_day})),
            tuple(sorted({int(each[:-2]) for each in by_day if each[:-2]})),
            tuple(sorted(set(map(int, by_date)))),
        )
        product = len(read.weekdays) * (len(read.nth) or 1)
        if parts or product != len(by_day) or not read.is_valid:
            raise ValueError("not a rule that can be kept")
        return read

    @property
    def is_valid(self) -> bool:
        """Whether its parts go together, so that it has a day every year or so."""
        monthly = self.every is Every.MONTH
        return (
            0 < self.interval <= MAX_INTERVAL
            and all(each == LAST or 0 < each <= 5 for each in self.nth)
            and all(each == LAST or 0 < each <= 31 for each in self.days)
            and (not self.weekdays or (monthly if self.nth else self.every is Every.WEEK))
            and (not self.nth or (bool(self.weekdays) and self.interval == 1))
            and (not self.days or (monthly and not self.weekdays))
        )

    def times(self, start: datetime) -> Iterator[datetime]:
        """Yield each time from this one on. A short month's last day stands in for its 31st."""
        days = self.days or ((start.day,) if self.every is Every.MONTH and not self.nth else ())
        rule = str(replace(self, days=days))
        if len(days) == 1 and days[0] > _SHORTEST_MONTH:
            nearest = replace(self, days=tuple(range(_SHORTEST_MONTH, days[0] + 1)))
            rule = f"{nearest};BYSETPOS=-1"
        return iter(rrule.rrulestr(rule, dtstart=start))

    def fixed(self, start: datetime) -> Self:
        """Return a rule that keeps its day of the month, even if it starts again in a short one."""
        is_open = self.every is Every.MONTH and not (self.days or self.nth)
        return replace(self, days=(start.day,)) if is_open and start.day > _SHORTEST_MONTH else self

    def before(self, start: datetime, day: date) -> datetime:
        """Return a start that is whole rounds earlier, and not after a day."""
        length, fewest_days = _ROUNDS[self.every]
        rounds = max(0, (start.date() - day).days) // (fewest_days * self.interval) + 1
        return start - length * (self.interval * rounds)


_LISTS = ("BYDAY", "BYMONTHDAY")
_ROUNDS = {
    Every.DAY: (relativedelta(days=1), 1),
    Every.WEEK: (relativedelta(weeks=1), 7),
    Every.MONTH: (relativedelta(months=1), _SHORTEST_MONTH),
    Every.YEAR: (relativedelta(years=1), 365),
}


@dataclass(frozen=True, slots=True)
class Timing:
    """A time. Without a zone it is by the home's clock, and so follows a change of its zone."""

    at: datetime  # or, if it repeats, the earliest that it can be
    repeat: Repeat | None = None
    sun: Sun | None = None  # then `at` gives only the day
    offset: int = 0  # seconds after the sun's event
    skipped: tuple[date, ...] = ()

    def times(self) -> Iterator[datetime]:
        """Yield each time as it is written, before the sun or a zone has a say."""
        found = self.repeat.times(self.at) if self.repeat else (self.at,)
        return (each for each in found if each.date() not in self.skipped)

    def as_arguments(self) -> dict[str, Any]:
        """Return it as JSON."""
        written = {
            "at": self.at.isoformat(timespec="seconds"),
            "repeat": self.repeat and str(self.repeat),
            "sun": self.sun and self.sun.value,
            "offset": self.offset,
            "skipped": [each.isoformat() for each in self.skipped],
        }
        return {key: value for key, value in written.items() if value}

    @classmethod
    def from_arguments(cls, given: Mapping[str, Any]) -> Self:
        """Read what `as_arguments` wrote."""
        return cls(
            datetime.fromisoformat(given["at"]),
            Repeat.read(given["repeat"]) if "repeat" in given else None,
            Sun(given["sun"]) if "sun" in given else None,
            given.get("offset", 0),
            tuple(map(date.fromisoformat, given.get("skipped", ()))),
        )


class Change(StrEnum):
    """What a condition waits for."""

    ABOVE = auto()
    BELOW = auto()
    FINISHES = auto()
    STARTS = auto()
    OPENS = auto()
    CLOSES = auto()
    ARRIVES = auto()
    LEAVES = auto()


@dataclass(frozen=True, slots=True)
class Condition:
    """A change in any one of some entities."""

    entity_ids: tuple[str, ...]
    change: Change
    limit: float | None = None  # for `ABOVE` and `BELOW`

    def as_arguments(self) -> dict[str, Any]:
        """Return it as JSON."""
        return asdict(self) | {"entity_ids": [*self.entity_ids], "change": self.change.value}

    @classmethod
    def from_arguments(cls, given: Mapping[str, Any]) -> Self:
        """Read what `as_arguments` wrote."""
        return cls((*given["entity_ids"],), Change(given["change"]), given.get("limit"))
