"""Looks for events by their name and their time.

A search may give a `name`, a `calendar`, `days_ahead` and `days` with the `hours` of each, and
the hours at which it `starts`. With no days, it is of the year around today.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from homeassistant.components.calendar import CalendarEntity
from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from ...language.ja.names.events import rubbish_kinds, stands_for
from ...types.facts import Fact
from ...types.results import Result, Status
from ..context import Caller
from ..tool import Arguments
from .sources import (
    DAY,
    Appointment,
    apology,
    async_calendars,
    async_read,
    called,
    days_asked,
    is_in_hours,
    label,
)

YEAR = timedelta(366)


@dataclass(frozen=True, slots=True)
class FoundEvents:
    """What a search came to, in order of time."""

    fitting: list[Appointment]  # with no days given, those that are not over
    others: list[
        Appointment
    ]  # of that name: from the days given on, or with none, those that are over
    apology: tuple[Fact, ...]


async def async_search(
    hass: HomeAssistant, caller: Caller, arguments: Arguments, *, to_tell: bool = False
) -> FoundEvents | Result:
    """Return the events. If they are only `to_tell`, a name may also be a calendar's."""
    calendars = await async_calendars(hass, caller, arguments.get("calendar", ""))
    if isinstance(calendars, Result):
        return calendars
    now, name, dated = dt_util.now(), arguments.get("name", ""), "days" in arguments
    start, end = days_asked(arguments) if dated else (now, now + YEAR)
    if to_tell and name:
        start, end = (start, max(end, now + YEAR)) if dated else (now - YEAR, end)
    events, unread = await async_read(calendars, start, end + DAY)
    if len(unread) == len(calendars):
        return Result(Status.UNAVAILABLE, apology(unread))
    if name:
        labels = {each: label(each) for each in calendars}
        whole = called(hass, calendars, name) if to_tell and not rubbish_kinds(name) else []
        # A year may have thousands.
        events = await hass.async_add_executor_job(_named, events, name, labels, whole)
    if dated:
        fitting = [e for e in events if is_in_hours(e, arguments) and _starts(e, arguments)]
        others = [e for e in events if e.start >= max(start, now)]
    else:
        fitting = [each for each in events if each.end > now and _starts(each, arguments)]
        others = [each for each in events if each.end <= now]
    return FoundEvents(fitting, others, apology(unread))


def nth_coming(events: Sequence[Appointment], nth: int, *, begun: bool) -> list[Appointment]:
    """Return the next one for 0, or none. One that has `begun` may count."""
    now = dt_util.now()
    return [each for each in events if begun or each.start >= now][nth : nth + 1]


def _named(
    events: Sequence[Appointment],
    name: str,
    labels: dict[CalendarEntity, str],
    whole: Sequence[CalendarEntity],
) -> list[Appointment]:
    titles = {(each.title, each.calendar) for each in events}
    fit = {key for key in titles if key[1] in whole or stands_for(name, key[0], labels[key[1]])}
    return [each for each in events if (each.title, each.calendar) in fit]


def _starts(each: Appointment, arguments: Arguments) -> bool:
    if "starts" not in arguments:
        return True
    minutes = {round(hour * 60) % (24 * 60) for hour in arguments["starts"]}
    return not each.event.all_day and each.start.hour * 60 + each.start.minute in minutes
