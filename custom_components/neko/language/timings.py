"""Chooses the phrases that say when something is due."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from ..types.facts import Day, Fact, Listed, Value
from ..types.timing import LAST, Every, Repeat, Timing

_NAMED_DAYS = 2  # up to あさって
_DAYTIMES = {4: "forenoon", 11: "morning", 12: "forenoon", 13: "noon", 16: "afternoon"}
_DAYTIMES |= {19: "evening", 24: "night"}  # each by the hour at which it is over


def daytime(clock: time) -> Fact:
    """Return a time of day in a way that cannot be twelve hours out."""
    part = next(name for end, name in _DAYTIMES.items() if clock.hour < end)
    dial = clock.replace(hour=clock.hour - 12) if clock.hour > 12 else clock
    return Fact(f"daytime.{part}", time=clock, dial=dial)


def day_and_time(at: datetime, today: date, clock: Value = None) -> Fact:
    """Return one moment. A day that has no name of its own gets its weekday."""
    day, clock = Day(at.date(), today), clock or daytime(at.time())
    if abs((at.date() - today).days) <= _NAMED_DAYS:
        return Fact("timing.once", day=day, time=clock)
    return Fact("timing.dated", day=day, weekday=_weekday(at.weekday()), time=clock)


def day_and_weekday(day: date, today: date) -> Value:
    """Return a day, with its weekday unless it has a name of its own."""
    if abs((day - today).days) <= _NAMED_DAYS:
        return Day(day, today)
    return Fact("timing.day", day=Day(day, today), weekday=_weekday(day.weekday()))


def hours_fact(hours: Sequence[float]) -> Fact:
    """Return a part of a day, which ends after 24 if it runs past midnight."""
    start, end = hours
    if start % 1 or end % 1:
        first, last = (time(*divmod(round(each * 60) % (24 * 60), 60)) for each in hours)
        return Fact("hours.exact", start=first, end=last)
    return Fact("hours.overnight" if end > 24 else "hours", start=start, end=end % 24 or 24)


def timing_fact(timing: Timing, first: datetime, today: date, clock: Value = None) -> Fact:
    """Return a timing, given when it is next due by the home's clock."""
    clock = clock or (_sun(timing) if timing.sun else daytime(first.time()))
    if not (repeat := timing.repeat):
        return day_and_time(first, today, clock)
    match repeat.every:
        case Every.DAY:
            days: Value = None
        case Every.WEEK:
            days = _weekdays(repeat.weekdays or (timing.at.weekday(),))
        case Every.MONTH:
            days = _days_of_month(repeat, timing.at)
        case Every.YEAR:
            days = Fact("month_and_date", month=timing.at.month, date=timing.at.day)
    unit = repeat.every.name.lower() + "s" * (repeat.interval > 1)
    return Fact(f"timing.every.{unit}", count=repeat.interval, days=days, time=clock)


def _sun(timing: Timing) -> Fact:
    sun, length = Fact(f"sun.{timing.sun}"), timedelta(seconds=abs(timing.offset))
    if not length:
        return sun
    return Fact("sun.after" if timing.offset > 0 else "sun.before", sun=sun, length=length)


def _weekday(day: int) -> Fact:
    return Fact(f"weekday.{day}")


def _weekdays(days: tuple[int, ...]) -> Value:
    if len(days) > 3 and days[-1] - days[0] == len(days) - 1:
        return Fact("weekdays", first=_weekday(days[0]), last=_weekday(days[-1]))
    return Listed(list(map(_weekday, days)), 7)


def _days_of_month(repeat: Repeat, start: datetime) -> Listed:
    days = [
        Fact("nth_weekday.last" if nth == LAST else "nth_weekday", nth=nth, weekday=_weekday(day))
        for nth in repeat.nth
        for day in repeat.weekdays
    ] or [
        Fact("date_of_month.last" if day == LAST else "date_of_month", date=day)
        for day in repeat.days or (start.day,)
    ]
    return Listed(days, len(days))
