"""An item as facts to be said, and as data for automations and the card."""

from collections.abc import Sequence
from datetime import timedelta
from functools import reduce
from typing import Any

from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util

from ...language.ja.names.spoken_names import spoken_appliance
from ...language.outcomes import deeds_of
from ...language.timings import timing_fact
from ...schedule import Item, ItemKind
from ...states import name_of
from ...types.calls import Call
from ...types.catalog import Kind
from ...types.commands import Command
from ...types.facts import Fact, Listed, Value
from ...types.results import Outcome, Status
from ...types.timing import Change, Condition
from ..context import Caller, ToolContext
from ..readings import subject_of

_SHINING = (Kind.LIGHT, Kind.MEDIA_PLAYER)
_SHORT_COUNTDOWN = timedelta(hours=3)


def time_fact(context: ToolContext, item: Item) -> Fact:
    """Return 「明日の朝7時」, for an item that has a time."""
    assert item.timing
    first = context.schedule.next_time(item) or dt_util.as_local(item.timing.at)
    return timing_fact(item.timing, first, dt_util.now().date())


def when_fact(context: ToolContext, item: Item) -> Fact:
    """Return 「明日の朝7時に」 or 「洗濯機が終わったら」."""
    if isinstance(item.when, Condition):
        return Fact("timing.if", change=change_fact(context, item.when))
    return Fact("timing.at", time=time_fact(context, item))


def when_now(context: ToolContext, item: Item) -> Fact:
    """Return when it is due, to be said at once: a short countdown is 「30分後に」."""
    at = context.schedule.next_time(item)
    if not (at and item.counts_down and (left := at - dt_util.utcnow()) < _SHORT_COUNTDOWN):
        return when_fact(context, item)
    step = 60 if left > timedelta(seconds=290) else 5  # as the turn has taken a moment
    length = timedelta(seconds=max(round(left.total_seconds() / step) * step, 1))
    return Fact("timing.at", time=Fact("timing.after", length=length))


def change_fact(context: ToolContext, condition: Condition) -> Fact:
    """Return what a condition waits for."""
    first, *others = condition.entity_ids
    device, state = context.home.device(first), context.hass.states.get(first)
    name: Value = subject_of(context.home, device) if device else name_of(context.hass, first)
    if device and device.hardware and condition.limit is None:  # not its power meter's name
        name = spoken_appliance(device.hardware, device.area) or name
    unit = state.attributes.get("unit_of_measurement", "°C") if state else ""
    limit = Fact("amount.unit", value=condition.limit, unit=str(unit))
    if str(unit).startswith("°"):
        limit = Fact("amount.degrees", value=condition.limit)
    if device and device.kind in _SHINING and condition.change in (Change.STARTS, Change.FINISHES):
        lit = condition.change is Change.STARTS
        return Fact("comes_on", name=name) if lit else Fact("goes_off", name=name)
    return Fact(
        f"change.{condition.change}", name=Fact("somebody") if others else name, limit=limit
    )


def deed_fact(context: ToolContext, calls: Sequence[Call]) -> Fact:
    """Return what some calls are to do."""
    outcomes = [
        Outcome(device, context.home.label(device), command, Status.DONE)
        for call in calls
        for command in [Command.from_arguments(call.arguments)]
        for device in context.home.devices(call.arguments["entity_ids"])
    ]
    deeds = deeds_of(outcomes) or [Fact("deed.unexposed")]
    return reduce(lambda first, second: Fact("deeds", first=first, second=second), deeds)


def item_fact(context: ToolContext, item: Item, caller: Caller | None = None) -> Fact:
    """Return an item as a noun. An alarm that rings elsewhere says where."""
    when = when_now(context, item) if caller else when_fact(context, item)
    if item.kind is ItemKind.CALL:
        return Fact("item.call", when=when, deed=deed_fact(context, item.calls))
    if item.kind is ItemKind.REMINDER:
        key = "item.reminder" if item.text else "item.notice"
        return Fact(key, when=when, text=item.text)
    key = "item.snooze" if item.snoozed else "item.named_alarm" if item.text else "item.alarm"
    alarm = Fact(key, time=time_fact(context, item), text=item.text)
    if item.speakers and not (caller and is_here(context, item, caller)):
        return Fact("item.elsewhere", item=alarm, place=places(context, item.speakers))
    return alarm


def is_here(context: ToolContext, item: Item, caller: Caller) -> bool:
    """Return whether it rings or is said where the caller is."""
    if not item.speakers:
        return item.asker.device_id == caller.device_id
    registry = er.async_get(context.hass)
    return any(
        (caller.device_id and entry.device_id == caller.device_id)
        or (caller.here and er.async_get_effective_area_id(context.hass, entry) == caller.here.id)
        for entry in filter(None, map(registry.async_get, item.speakers))
    )


def places(context: ToolContext, speakers: Sequence[str]) -> Listed:
    """Return the rooms of some speakers, or else their names."""
    hass, names = context.hass, []
    for speaker in speakers:
        entry = er.async_get(hass).async_get(speaker)
        area_id = entry and er.async_get_effective_area_id(hass, entry)
        area = ar.async_get(hass).async_get_area(area_id) if area_id else None
        names.append(area.name if area else name_of(hass, speaker))
    return Listed(list(dict.fromkeys(names)))


def item_row(context: ToolContext, item: Item) -> dict[str, Any]:
    """Return an item as data. A language words its `summary`."""
    at, timing = context.schedule.next_time(item), item.timing
    return {
        "id": item.id,
        "kind": item.kind.value,
        "summary": item_fact(context, item),
        "next": at and at.isoformat(timespec="seconds"),
        "repeat": str(timing.repeat) if timing and timing.repeat else None,
        "sun": timing.sun.value if timing and timing.sun else None,
        "condition": None if timing else item.when.as_arguments(),
        "text": item.text,
        "calls": [dict(each.arguments) for each in item.calls],
        "speakers": list(item.speakers),
    }
