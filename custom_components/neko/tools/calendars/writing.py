"""Carries out a deletion or a move, on events that have been chosen."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from homeassistant.components.calendar import CalendarEntityFeature
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.loader import IntegrationNotLoaded, async_get_loaded_integration

from ...error_log import log_fault
from ...types.calls import Call
from ...types.facts import Fact, Listed, clip
from ...types.results import Result, Status
from ..context import Caller
from ..tool import Arguments
from .search import YEAR
from .sources import (
    DAY,
    MAX_TITLE_SAID,
    Appointment,
    async_calendars,
    async_read,
    can,
    local,
    moment_of,
)
from .wording import titled, when_fact

MAX_DELETED = 10
CREATE, DELETE = CalendarEntityFeature.CREATE_EVENT, CalendarEntityFeature.DELETE_EVENT
UPDATE = CalendarEntityFeature.UPDATE_EVENT


def takes(each: Appointment, feature: CalendarEntityFeature) -> bool:
    """Without its own id, a change to one of a series would be to all of it."""
    named = each.event.uid and (each.event.recurrence_id or not each.event.rrule)
    return bool(named) and can(each.calendar, feature)


def can_be_put_back(each: Appointment) -> bool:
    """A service in the cloud keeps guests and alerts, which Home Assistant does not pass on."""
    with suppress(IntegrationNotLoaded):
        source = async_get_loaded_integration(
            each.calendar.hass, each.calendar.platform.platform_name
        )
        if (source.iot_class or "").startswith("cloud"):
            return False
    return can(each.calendar, CREATE) and not each.repeats


def reference(each: Appointment) -> dict[str, Any]:
    """Return what an exact call holds of an event."""
    event = each.event
    found = {"calendar": each.calendar.entity_id, "start": event.start.isoformat()}
    return found | {"summary": event.summary, "uid": event.uid}


def told_events(references: Sequence[Arguments]) -> Listed:
    """Return those events as they are said."""

    def one(given: Arguments) -> Fact:
        event = titled(local(given["start"]), clip(given["summary"], MAX_TITLE_SAID))
        return Fact("event.and_later", event=event) if "series" in given else event

    return Listed([*map(one, references)], MAX_DELETED)


async def async_again(hass: HomeAssistant, caller: Caller, given: Arguments) -> Appointment | None:
    """Find it again: while Neko waited for a yes, it may have changed or been hidden."""
    if isinstance(calendars := await async_calendars(hass, caller, given["calendar"]), Result):
        return None
    start = local(given["start"])
    events, unread = await async_read(calendars, moment_of(start), moment_of(start) + DAY)
    if unread:
        raise HomeAssistantError("The calendar could not be read")
    same = (
        each
        for each in events
        if (each.event.start, each.event.summary) == (start, given["summary"])
        and each.event.uid
        and given.get("uid") in (None, each.event.uid)
        and ("uid" in given or each.repeats == ("series" in given))
    )
    return next(same, None)


def _details(each: Appointment) -> dict[str, Any]:
    event = each.event
    given = {"description": event.description, "location": event.location}
    return {"summary": event.summary} | {key: value for key, value in given.items() if value}


async def async_delete(events: Sequence[Appointment], references: Sequence[Arguments]) -> Result:
    """Delete them in turn, and tell how far that went."""
    done = 0
    try:
        for each, given in zip(events, references, strict=True):
            series = given.get("series")
            await each.calendar.async_delete_event(
                str(each.event.uid),
                recurrence_id=None if series == "whole" else each.event.recurrence_id,
                recurrence_range="THISANDFUTURE" if series == "rest" else None,
            )
            if series == "rest":
                await _async_delete_strays(each)
            done += 1
    except HomeAssistantError as err:
        if not done:
            raise
        log_fault("A calendar deleted only some events", err)
    undo = tuple(
        Call(
            "event_add",
            {"entity_id": each.calendar.entity_id, "restoring": True, **_details(each)}
            | {"start": each.event.start.isoformat(), "end": each.event.end.isoformat()},
        )
        for each in events[:done]
    )
    whole = all(map(can_be_put_back, events))
    facts = [Fact("event.deleted", events=told_events(references[:done]))]
    facts += [Fact("event.rest_unchanged")] if done < len(events) else []
    rows = {"events": [each.as_row() for each in events[:done]]}
    status = Status.DONE if done == len(events) else Status.FAILED
    return Result(status, tuple(facts), rows, untrusted=True, undo=undo if whole else ())


async def _async_delete_strays(first: Appointment) -> None:
    """An occurrence that was once moved outlives its series in the local calendar."""
    left, _ = await async_read([first.calendar], first.start, first.start + YEAR)
    for each in left:
        if each.event.uid == first.event.uid and each.start >= first.start:
            await each.calendar.async_delete_event(
                str(each.event.uid), recurrence_id=each.event.recurrence_id
            )


async def async_move(each: Appointment, arguments: Arguments) -> Result:
    """Give it a call's `start` and `end`."""
    calendar, event = each.calendar, each.event
    start, end = local(arguments["start"]), local(arguments["end"])
    fields = {"dtstart": start, "dtend": end, **_details(each)}
    moved = {"calendar": calendar.entity_id, "start": arguments["start"], "summary": event.summary}
    times = {"start": event.start.isoformat(), "end": event.end.isoformat()}
    if updates := takes(each, UPDATE):
        await calendar.async_update_event(str(event.uid), fields, recurrence_id=event.recurrence_id)
        moved["uid"] = event.uid
    else:  # in this order, a failure leaves two and not none
        await calendar.async_create_event(**fields)
        try:
            await calendar.async_delete_event(str(event.uid), recurrence_id=event.recurrence_id)
        except HomeAssistantError as err:
            log_fault("A calendar kept an event that was moved", err)
            return Result.failure(Status.FAILED, Fact("event.twice"))
    back = Call("event_edit", {"op": "move", "events": [moved], **times})
    told = Fact("event.moved", title=each.title, when=when_fact(start))
    undo = (back,) if updates or can_be_put_back(each) else ()
    return Result(Status.DONE, (told,), untrusted=True, undo=undo)
