"""Timers as words, and as rows for the card and for actions."""

import math
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_CONTROL
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er

from ...devices.entity_reading import async_area_id
from ...ha_internals.timers import TIMER_LIST
from ...schedule.countdown import Countdown
from ...types.facts import Fact, Listed, Value
from ..context import Caller, ToolContext


def span(seconds: float) -> timedelta:
    """Return whole seconds, as a countdown shows them."""
    return timedelta(seconds=max(0, math.ceil(seconds)))


def rooms_of(context: ToolContext, timer: Countdown) -> list[ar.AreaEntry]:
    """Return where it rings."""
    hass, areas = context.hass, ar.async_get(context.hass)
    speakers = timer.speakers or context.timers.bells.satellites_of(timer.device_id)
    ids = dict.fromkeys(async_area_id(hass, each, timer.device_id) for each in [*speakers] or [""])
    return [area for each in ids if each and (area := areas.async_get_area(each))]


def is_here(context: ToolContext, caller: Caller, timer: Countdown) -> bool:
    """Return whether it rings where the caller is."""
    if caller.device_id and caller.device_id == timer.device_id:
        return True
    return any(caller.here and each.id == caller.here.id for each in rooms_of(context, timer))


def may_control(context: ToolContext, user: User | None, device_id: str | None) -> bool:
    """Return whether a user may work a device's timers, which an entity may hold."""
    if not (user and device_id):
        return True
    entries = er.async_entries_for_device(er.async_get(context.hass), device_id)
    lists = (each.entity_id for each in entries if each.domain == TIMER_LIST)
    return all(user.permissions.check_entity(each, POLICY_CONTROL) for each in lists)


def label(context: ToolContext, caller: Caller, timer: Countdown) -> Value:
    """Return its name or else its length, and its room if that is another."""
    called: Value = timer.name or span(timer.length)
    rooms = [] if is_here(context, caller, timer) else rooms_of(context, timer)
    return Fact("timer_in", timer=called, place=rooms[0].name) if len(rooms) == 1 else called


def labels(context: ToolContext, caller: Caller, timers: Sequence[Countdown]) -> Listed:
    """Return each label once."""
    every = [label(context, caller, each) for each in timers]
    return Listed([each for index, each in enumerate(every) if each not in every[:index]])


def timer_row(context: ToolContext, timer: Countdown) -> dict[str, Any]:
    """Return one as data."""
    return {
        "id": timer.id,
        "name": timer.name,
        "seconds": timer.length,
        "seconds_left": int(span(timer.left).total_seconds()),
        "paused": timer.paused,
        "room": ", ".join(each.name for each in rooms_of(context, timer)) or None,
    }


def timer_rows(context: ToolContext, user: User | None = None) -> list[dict[str, Any]]:
    """Return the timers that a user may work, soonest first."""
    timers = sorted(context.timers.all(), key=lambda each: each.left)
    return [timer_row(context, e) for e in timers if may_control(context, user, e.device_id)]
