"""Reads out the exposed calendars."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any, override

from homeassistant.components import calendar, conversation
from homeassistant.components.homeassistant import async_should_expose
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import Context, HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util

from ..const import DOMAIN
from ..states import is_usable, name_of
from ..types.facts import Day, Fact, Listed, Value, clip
from ..types.results import Result, Status
from .context import Caller, ToolContext
from .tool import Arguments, Effect, Tool

MAX_EVENTS_READ = 6

type _Event = tuple[datetime, bool, str]  # its start, whether that has a time, and its title


class ReadAgenda(Tool):
    """Takes `days_ahead`, `days` and the `hours` of each. Of today it tells what is to come."""

    name = "agenda"
    usual_effect = Effect.READS

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        hass = context.hass
        if not (calendars := _exposed_calendars(hass)):
            return Result.failure(Status.UNAVAILABLE, Fact("agenda.no_calendar"))
        usable = [each for each in calendars if is_usable(hass, each)]
        unread = [name_of(hass, each) for each in calendars if each not in usable]
        sorry = (Fact("agenda.unread", calendars=Listed(unread)),) if unread else ()
        if not usable:
            return Result(Status.UNAVAILABLE, sorry)
        ahead, days, hours = arguments["days_ahead"], arguments["days"], arguments.get("hours")
        now = dt_util.now()
        first = dt_util.start_of_local_day(now.date() + timedelta(ahead))
        spans = [(max(first, now) if ahead >= 0 else first, first + timedelta(days))]
        if hours:
            spans = [
                (first + timedelta(day, hours=hours[0]), first + timedelta(day, hours=hours[1]))
                for day in range(days)
            ]
        found = [await _async_events(hass, caller.context, usable, *span) for span in spans]
        events = sorted({event for each in found for event in each})
        when = Fact("span.day", day=Day(first.date(), now.date())) if days == 1 else None
        if hours:
            when = Fact("span.hours", day=when, hours=hours_fact(hours))
        elif ahead == 0 and (days > 1 or not events):
            when = Fact("span.remaining", day=when)
        told = Listed([_event_fact(each, first, days > 1) for each in events], MAX_EVENTS_READ)
        fact = Fact("agenda.events", when=when, events=told)
        if not events:
            fact = Fact("agenda.empty", when=when or Fact("span.meanwhile"))
        rows = [{"start": start.isoformat(), "summary": title} for start, _, title in events]
        # Anybody can send an invitation.
        return Result(Status.DONE, (fact, *sorry), {"events": rows}, untrusted=bool(events))

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact("agenda.failed")


def hours_fact(hours: Sequence[int]) -> Fact:
    """Return a part of a day, which ends after 24 if it runs past midnight."""
    start, end = hours
    return Fact("hours.overnight" if end > 24 else "hours", start=start, end=end % 24 or 24)


def _exposed_calendars(hass: HomeAssistant) -> list[str]:
    registry = er.async_get(hass)
    return [
        entity_id
        for entity_id in hass.states.async_entity_ids(calendar.DOMAIN)
        if async_should_expose(hass, conversation.DOMAIN, entity_id)
        and not ((entry := registry.async_get(entity_id)) and entry.platform == DOMAIN)
    ]


def _event_fact(event: _Event, first: datetime, with_day: bool) -> Value:
    start, timed, title = event
    day = Day(max(start, first).date(), dt_util.now().date()) if with_day else None
    if timed and start >= first:
        return Fact("event.at", day=day, time=start.time(), title=title)
    return Fact("event.on", day=day, title=title) if day else title


async def _async_events(
    hass: HomeAssistant, context: Context, calendars: list[str], start: datetime, end: datetime
) -> list[_Event]:
    data = {ATTR_ENTITY_ID: calendars, "start_date_time": start, "end_date_time": end}
    response: Any = await hass.services.async_call(
        calendar.DOMAIN, "get_events", data, blocking=True, context=context, return_response=True
    )
    return [_read(event) for each in response.values() for event in each["events"]]


def _read(event: dict[str, str]) -> _Event:
    timed = "T" in event["start"]
    start = (
        dt_util.as_local(datetime.fromisoformat(event["start"]))
        if timed
        else dt_util.start_of_local_day(date.fromisoformat(event["start"]))
    )
    return start, timed, clip(event["summary"], 40)
