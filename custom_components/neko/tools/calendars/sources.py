"""The calendars that a caller may use, and their events.

Home Assistant's actions neither give an event's id nor repeat, change or delete one. So the
entities are called as its calendar panel calls them, after the same check of permissions.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from homeassistant.auth.permissions.const import POLICY_CONTROL
from homeassistant.components import conversation
from homeassistant.components.calendar import (
    DATA_COMPONENT,
    CalendarEntity,
    CalendarEntityFeature,
    CalendarEvent,
)
from homeassistant.components.homeassistant import async_should_expose
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import intent
from homeassistant.util import dt as dt_util

from ...const import DOMAIN
from ...error_log import log_fault
from ...language.ja.names.events import stands_for
from ...language.ja.text.folding import fold
from ...states import has_feature, is_usable, name_of
from ...types.facts import Fact, Listed, clip
from ...types.results import Result, Status
from ..context import Caller
from ..tool import Arguments

READ_TIMEOUT_S = 4
MAX_TITLE_SAID = 40
DAY = timedelta(1)


@dataclass(frozen=True, slots=True)
class Appointment:
    """One event, or one occurrence of a repeating event."""

    calendar: CalendarEntity
    event: CalendarEvent

    @property
    def start(self) -> datetime:
        """Return when it starts, by the home's clock."""
        return self.event.start_datetime_local

    @property
    def end(self) -> datetime:
        """Return when it is over."""
        return self.event.end_datetime_local

    @property
    def title(self) -> str:
        """Return as much of its title as is said."""
        return clip(self.event.summary, MAX_TITLE_SAID)

    @property
    def repeats(self) -> bool:
        """Whether it is one of a series."""
        return bool(self.event.rrule or self.event.recurrence_id)

    def as_row(self) -> dict[str, Any]:
        """Return it for an automation."""
        return {
            "start": self.start.isoformat(),
            "end": self.end.isoformat(),
            "all_day": self.event.all_day,
            "summary": self.title,
            "calendar": self.calendar.entity_id,
        }


async def async_calendars(
    hass: HomeAssistant, caller: Caller, name: str = ""
) -> list[CalendarEntity] | Result:
    """Return those with this name or id, or all; or else why there are none."""
    component = hass.data.get(DATA_COMPONENT)
    found = [
        each
        for each in (component.entities if component else ())
        if each.platform.platform_name != DOMAIN  # whose alarms are no events
        and async_should_expose(hass, conversation.DOMAIN, each.entity_id)
    ]
    if not found:
        return Result.failure(Status.UNAVAILABLE, Fact("agenda.no_calendar"))
    if name and not (found := called(hass, found, name)):
        return Result.failure(Status.NOT_FOUND, Fact("not_found.calendar", name=name))
    user_id = caller.context.user_id
    if user := await hass.auth.async_get_user(user_id) if user_id else None:
        found = [e for e in found if user.permissions.check_entity(e.entity_id, POLICY_CONTROL)]
    found.sort(key=lambda each: each.entity_id)
    return found or Result.failure(Status.DENIED, Fact("agenda.denied"))


def called(
    hass: HomeAssistant, calendars: Sequence[CalendarEntity], name: str
) -> list[CalendarEntity]:
    """Return those that have this very name, or else those whose name holds it."""
    registry, names = er.async_get(hass), {}
    for each in calendars:
        state, entry = hass.states.get(each.entity_id), registry.async_get(each.entity_id)
        aliases = intent.async_get_entity_aliases(hass, entry, state=state) if state else []
        names[each] = [name_of(hass, each.entity_id), *aliases]
    exact = [e for e in calendars if fold(name) in (e.entity_id, *map(fold, names[e]))]
    return exact or [e for e in calendars if any(stands_for(name, alias) for alias in names[e])]


def label(calendar: CalendarEntity) -> str:
    """Return what to call it."""
    return name_of(calendar.hass, calendar.entity_id)


def can(calendar: CalendarEntity, feature: CalendarEntityFeature) -> bool:
    """Return whether it takes such a change."""
    state = calendar.hass.states.get(calendar.entity_id)
    return state is not None and has_feature(state, feature)


async def async_read(
    calendars: Sequence[CalendarEntity], start: datetime, end: datetime
) -> tuple[list[Appointment], list[CalendarEntity]]:
    """Return the events in order, and the calendars that could not be read."""
    lists = await asyncio.gather(*(_async_events(each, start, end) for each in calendars))
    read = list(zip(calendars, lists, strict=True))
    found = [Appointment(calendar, each) for calendar, events in read for each in events or ()]
    found.sort(key=lambda each: (each.start, not each.event.all_day, each.event.summary))
    return found, [calendar for calendar, events in read if events is None]


async def _async_events(
    calendar: CalendarEntity, start: datetime, end: datetime
) -> list[CalendarEvent] | None:
    if not is_usable(calendar.hass, calendar.entity_id):
        return None
    try:
        async with asyncio.timeout(READ_TIMEOUT_S):
            return await calendar.async_get_events(calendar.hass, start, end)
    except Exception as err:  # noqa: BLE001  # integrations let their vendors' errors through
        log_fault("A calendar could not be read", err)
        return None


def apology(unread: Sequence[CalendarEntity]) -> tuple[Fact, ...]:
    """Return the sentence that names these calendars, if there are any."""
    return (Fact("agenda.unread", calendars=Listed([*map(label, unread)])),) if unread else ()


def days_asked(arguments: Arguments) -> tuple[datetime, datetime]:
    """Return the midnights around a call's `days_ahead` and `days`."""
    first = dt_util.start_of_local_day(dt_util.now().date() + DAY * arguments["days_ahead"])
    return first, first + DAY * arguments["days"]


def is_in_hours(each: Appointment, arguments: Arguments) -> bool:
    """Return whether it touches the `hours` of any of a call's days."""
    first, last = days_asked(arguments)
    opens, closes = (timedelta(hours=hour) for hour in arguments.get("hours", (0, 24)))
    day = max(first, dt_util.start_of_local_day(each.start) - DAY)
    while day < last and day + opens < max(each.end, each.start + timedelta.resolution):
        if each.start < day + closes:
            return True
        day += DAY
    return False


def local(text: str) -> date | datetime:
    """Read an ISO date, or a time, which without a zone is by the home's clock."""
    return (
        dt_util.as_local(datetime.fromisoformat(text)) if "T" in text else date.fromisoformat(text)
    )


def moment_of(when: date | datetime) -> datetime:
    """Return when a time or a day begins."""
    return when if isinstance(when, datetime) else dt_util.start_of_local_day(when)
