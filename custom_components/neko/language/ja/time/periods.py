"""The days and hours that a time stands for."""

from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta, weekday

from ....types.timing import LAST
from .said import DayPart, SaidTime

# From and to. One that runs past midnight ends after 24.
HOURS = {
    DayPart.MORNING: (4, 12),
    DayPart.FORENOON: (0, 12),
    DayPart.NOON: (12, 13),
    DayPart.MIDDAY: (11, 15),
    DayPart.AFTERNOON: (12, 24),
    DayPart.EVENING: (16, 19),
    DayPart.NIGHT: (18, 24),
    DayPart.LATE: (22, 28),
}
_WEEK = 7
_LEAP_YEARS_APART = 8


@dataclass(frozen=True, slots=True)
class Period:
    """Some days in a row."""

    first: date
    days: int = 1

    def counted_from(self, today: date) -> tuple[int, int]:
        """Return how far ahead it begins, and its days. Of this week, that is what is left."""
        ahead = (self.first - today).days
        return (0, ahead + self.days) if ahead < 0 < ahead + self.days else (ahead, self.days)


def hours_of(said: SaidTime) -> tuple[int, int] | None:
    """Return the part of a day that it names."""
    return HOURS[said.part] if said.part else None


def period_of(said: SaidTime, today: date, *, past: bool = False) -> Period | None:
    """Return the days that it names, or today; `None` if there are no such days.

    金曜 and 3月3日 are the next such, or in the `past` the last.
    """
    try:
        found = _period(said, today, -1 if past else 1)
    except ValueError, OverflowError:  # 2月30日
        return None
    # 「1月15日の金曜」 must be a Friday.
    agrees = not (said.weekdays and found) or found.first.weekday() in said.weekdays
    return found if agrees else None


def _period(said: SaidTime, today: date, way: int) -> Period | None:
    of_month = said.months is not None or said.month or said.dates or said.nth
    of_year = said.years is not None or said.year
    if len(said.dates) > 1 or len(said.nth) > 1:
        return None
    if said.days is not None:
        day = today + timedelta(said.days)
        fits = said.dates in ((), (day.day,)) and said.month in (None, day.month)
        return Period(day) if fits and said.weeks is None else None
    if said.same_day and not (said.month or said.dates or said.weekdays):
        return Period(today + relativedelta(years=said.years or 0, months=said.months or 0))
    if of_month:
        return None if said.weeks is not None else _in_month(said, today, way)
    if of_year:
        first = date(said.year or today.year + (said.years or 0), 1, 1)
        return Period(first, (first + relativedelta(years=1) - first).days)
    if said.weekdays or said.weeks is not None:
        return _in_week(said, today, way)
    return None if said.coming else Period(today)


def _in_week(said: SaidTime, today: date, way: int) -> Period | None:
    days = sorted(said.weekdays) or range(_WEEK)
    if days[-1] - days[0] >= len(days):  # 月曜と金曜
        return None
    first = today + timedelta(days[0] - today.weekday(), weeks=said.weeks or 0)
    if said.weeks is None and way < 0:
        first -= timedelta(_WEEK * (first > today))
    # On a Friday, 月曜 is next week's, and so is 今度の金曜.
    elif said.weeks is None and first + timedelta(0 if said.coming else len(days)) <= today:
        first += timedelta(_WEEK)
    return Period(first, len(days))


def _in_month(said: SaidTime, today: date, way: int) -> Period | None:
    """Try each month that it can be, nearest first."""
    start = today.replace(day=1, month=said.month or today.month, year=said.year or today.year)
    start += relativedelta(years=said.years or 0, months=said.months or 0)
    fixed = said.year or said.years is not None or said.months is not None
    step = relativedelta(years=way) if said.month else relativedelta(months=way)
    for count in range(1 if fixed else _LEAP_YEARS_APART + 1):
        if (found := _of(said, start + step * count)) and (
            fixed
            or (found.first <= today if way < 0 else found.first + timedelta(found.days) > today)
        ):
            return found
    return None


def _of(said: SaidTime, first: date) -> Period | None:
    last = first + relativedelta(day=31)
    if said.nth and len(said.weekdays) == 1:
        origin = last if said.nth[0] == LAST else first
        day = origin + relativedelta(weekday=weekday(*said.weekdays, *said.nth))
        return Period(day) if day <= last else None
    if said.dates:
        number = last.day if said.dates[0] == LAST else said.dates[0]
        return Period(first.replace(day=number)) if 0 < number <= last.day else None
    return None if said.weekdays else Period(first, last.day)
