"""Reads out the exposed calendars."""

from datetime import date, datetime, timedelta
from typing import Any

from homeassistant.components import calendar, conversation
from homeassistant.components.homeassistant import async_should_expose
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import Context, HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util

from ..const import DOMAIN
from ..language.ja.reflex.meanings import Agenda, Hours
from ..language.ja.text.days import tell_clock, tell_day
from ..language.ja.text.phrasing import clip, listing
from ..states import is_usable, name_of

MAX_EVENTS_READ = 6


def tell_when(days_ahead: int, hours: Hours | None) -> str:
    """Return 明日, or 明日の18時から24時."""
    now = dt_util.now()
    day = tell_day(now + timedelta(days_ahead), now)
    return f"{day}の{_tell_hours(hours)}" if hours else day


def _tell_hours(hours: Hours) -> str:
    return f"{hours.start}時から{f'翌{hours.end - 24}' if hours.end > 24 else hours.end}時"


async def async_tell_agenda(hass: HomeAssistant, context: Context, asked: Agenda) -> str:
    """Return what is planned from a day on. Of the whole of today, only what is still to come."""
    ahead, days, hours = asked.days_ahead, asked.days, asked.hours
    registry, now = er.async_get(hass), dt_util.now()
    calendars = [
        entity_id
        for entity_id in hass.states.async_entity_ids(calendar.DOMAIN)
        if async_should_expose(hass, conversation.DOMAIN, entity_id)
        and not ((entry := registry.async_get(entity_id)) and entry.platform == DOMAIN)
    ]
    if not calendars:
        return "吾輩に見えるカレンダーがない。カレンダーをアシストに公開してくれ。"
    unread = [name_of(hass, each) for each in calendars if not is_usable(hass, each)]
    sorry = f"{listing(unread)}は、読めなかった。" if unread else ""
    if len(unread) == len(calendars):
        return sorry
    first = dt_util.start_of_local_day(now.date() + timedelta(ahead))
    spans = [(max(first, now) if ahead >= 0 else first, first + timedelta(days))]
    if hours:
        spans = [
            (first + timedelta(day, hours=hours.start), first + timedelta(day, hours=hours.end))
            for day in range(days)
        ]
    usable = [each for each in calendars if is_usable(hass, each)]
    found = [await _async_events(hass, context, usable, *span) for span in spans]
    events = sorted({event for each in found for event in each})
    told = []
    for start, timed, summary in events:
        day = tell_day(max(start, first), now) if days > 1 else ""
        clock = f"{tell_clock(start)}から" if timed and start >= first else day and "の"
        told.append(day + clock + summary)
    when = "" if days > 1 else f"{tell_day(first, now)}の"
    if hours:
        when += f"{_tell_hours(hours)}の"
    elif ahead == 0 and (days > 1 or not told):
        when += "これからの"
    if not told:
        return f"{when or 'その間の'}予定はない。{sorry}"
    return f"{when}予定は、{listing(told, MAX_EVENTS_READ)}である。{sorry}"


async def _async_events(
    hass: HomeAssistant, context: Context, calendars: list[str], start: datetime, end: datetime
) -> list[tuple[datetime, bool, str]]:
    data = {ATTR_ENTITY_ID: calendars, "start_date_time": start, "end_date_time": end}
    response: Any = await hass.services.async_call(
        calendar.DOMAIN, "get_events", data, blocking=True, context=context, return_response=True
    )
    return [_read(event) for each in response.values() for event in each["events"]]


def _read(event: dict[str, str]) -> tuple[datetime, bool, str]:
    """Return its start, whether that has a time, and its title."""
    timed = "T" in event["start"]
    start = (
        dt_util.as_local(datetime.fromisoformat(event["start"]))
        if timed
        else dt_util.start_of_local_day(date.fromisoformat(event["start"]))
    )
    return start, timed, clip(event["summary"], 40)
