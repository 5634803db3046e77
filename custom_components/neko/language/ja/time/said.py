"""A time as it was said, before it is held against the clock."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum, auto
from typing import Any

from ....types.timing import Every, Sun


class DayPart(StrEnum):
    """A part of a day."""

    MORNING = auto()
    FORENOON = auto()
    NOON = auto()
    MIDDAY = auto()
    AFTERNOON = auto()
    EVENING = auto()
    NIGHT = auto()
    LATE = auto()


@dataclass(frozen=True, slots=True)
class SaidTime:
    """What is not said is `None` or empty."""

    # From this day, week, month and year:
    days: int | None = None
    weeks: int | None = None
    months: int | None = None
    years: int | None = None
    same_day: bool = False  # 1か月後 is one day, and 来月 is not
    coming: bool = False  # 今度の

    year: int | None = None
    month: int | None = None
    dates: tuple[int, ...] = ()
    weekdays: tuple[int, ...] = ()
    nth: tuple[int, ...] = ()

    every: Every | None = None
    interval: int | None = None

    part: DayPart | None = None
    hour: int | None = None  # as said, so that 7 may be in the evening
    minute: int | None = None
    exact: bool = False  # 07:00, which is not
    sun: Sun | None = None

    seconds: int | None = None  # a length, which is negative for 30分前
    after: bool = False  # 後, 経ったら, になったら

    # Where it stands in the letters of its text.
    start: int = field(default=0, compare=False)
    end: int = field(default=0, compare=False)

    @property
    def has_day(self) -> bool:
        """Whether it says on which day or days."""
        counted = (self.days, self.weeks, self.months, self.years, self.year, self.month)
        return any(each is not None for each in counted) or bool(self.dates or self.weekdays)

    @property
    def has_clock(self) -> bool:
        """Whether it names one moment of a day."""
        return self.hour is not None or bool(self.sun) or self.part is DayPart.NOON

    @property
    def is_length(self) -> bool:
        """Whether it is only 30分, or 30分後."""
        return bool(self.seconds) and self == SaidTime(seconds=self.seconds, after=self.after)

    def plus(self, more: Mapping[str, Any]) -> SaidTime | None:
        """Return it with more fields, unless one contradicts it."""
        changes = dict(more)
        if self.hour is not None and "hour" in more:  # 「6時と6時半」
            return None
        if {self.every, more.get("every")} == {Every.DAY, Every.WEEK}:  # 「毎週月曜は毎朝」
            return replace(self, every=None).plus({**more, "every": Every.WEEK})
        if self.part and more.get("part") in _WITHIN.get(self.part, ()):  # 「今夜の夜中」
            return replace(self, part=None).plus(more)
        for name, value in more.items():
            if isinstance(held := getattr(self, name), tuple):
                changes[name] = tuple(dict.fromkeys((*held, *value)))
            elif held is not None and held is not False and held != value:
                return None
        return replace(self, **changes)


_WITHIN = {
    DayPart.NIGHT: (DayPart.LATE, DayPart.AFTERNOON),
    DayPart.MORNING: (DayPart.FORENOON,),
    DayPart.LATE: (DayPart.FORENOON,),
    DayPart.EVENING: (DayPart.AFTERNOON,),
    DayPart.MIDDAY: (DayPart.AFTERNOON, DayPart.NOON),
}


def joined(times: Iterable[SaidTime]) -> SaidTime | None:
    """Return 「明日は…6時に」 as one time, or `None` if they are two."""
    whole: SaidTime | None = SaidTime()
    for each in times:
        given = {
            name: value
            for name, default in ((f.name, f.default) for f in fields(each) if f.compare)
            if (value := getattr(each, name)) is not default and value != ()
        }
        whole = whole and whole.plus(given)
    return whole
