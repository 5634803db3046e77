"""The facts that tell of events."""

from collections.abc import Iterable
from datetime import date, datetime

from homeassistant.util import dt as dt_util

from ...language.timings import day_and_time, day_and_weekday, daytime, hours_fact
from ...types.facts import Day, Fact, Listed, Value
from ..tool import Arguments
from .sources import DAY, Appointment, days_asked

MAX_EVENTS_READ = 6


def when_fact(start: date | datetime) -> Value:
    """Return a day, or a day and a time."""
    today = dt_util.now().date()
    if isinstance(start, datetime):
        return day_and_time(dt_util.as_local(start), today)
    return day_and_weekday(start, today)


def last_moment(end: date | datetime) -> date | datetime:
    """Return an event's end as people say it: an all-day event's is its last day."""
    return end if isinstance(end, datetime) else end - DAY


def span_fact(start: date | datetime, end: date | datetime) -> Value:
    """Return from when to when."""
    last = last_moment(end)
    if last == start:
        return when_fact(start)
    until = when_fact(last)
    if isinstance(start, datetime) and isinstance(last, datetime) and last.date() == start.date():
        until = daytime(last.time())
    return Fact("event.span", start=when_fact(start), end=until)


def titled(start: date | datetime, title: str) -> Fact:
    """Return 「明日の午後3時の歯医者」."""
    return Fact("event.titled", when=when_fact(start), title=title)


def listed(events: Iterable[Appointment], first: datetime, *, with_day: bool) -> Listed:
    """Return the events of some days. One that several calendars have is told once."""
    once = {(each.start, each.title): each for each in events}
    return Listed([_entry(each, first, with_day) for each in once.values()], MAX_EVENTS_READ)


def period_fact(arguments: Arguments) -> Fact | None:
    """Return 「明日の」 or 「明日の15時から16時の」; of several whole days, nothing."""
    day = Day(days_asked(arguments)[0].date(), dt_util.now().date())
    when = Fact("span.day", day=day) if arguments["days"] == 1 else None
    if hours := arguments.get("hours"):
        return Fact("span.hours", day=when, hours=hours_fact(hours))
    return when


def _entry(each: Appointment, first: datetime, with_day: bool) -> Value:
    day = Day(max(each.start, first).date(), dt_util.now().date()) if with_day else None
    if not each.event.all_day and each.start >= first:
        return Fact("event.at", day=day, time=each.start.time(), title=each.title)
    return Fact("event.on", day=day, title=each.title) if day else each.title
