"""Answers a question about the past of some devices."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import override

from homeassistant.const import ATTR_UNIT_OF_MEASUREMENT
from homeassistant.core import State
from homeassistant.util import dt as dt_util

from ...devices.home import Home
from ...devices.kinds import KINDS
from ...language.ja.names.roles import is_lock_switch
from ...language.outcomes import with_room
from ...types.catalog import Device, Kind
from ...types.commands import Action
from ...types.facts import Fact, Listed, Value
from ...types.history import Inquiry, Interval
from ...types.results import Result, Status
from ..context import Caller, ToolContext
from ..permissions import async_may_read
from ..readings import subject_of
from ..tool import Arguments, Effect, Tool
from .changes import TwoStates, async_changes
from .records import EntityRecord, async_or_why_not
from .values import async_values, number

MAX_DEVICES = 12
MAX_TOLD = 4

_THERMOMETERS: dict[str, str] = {Kind.CLIMATE: "current_temperature", Kind.WEATHER: "temperature"}
_UNRECORDED = (Kind.BUTTON, Kind.SCENE, Kind.TODO)  # their states are no history of anything
_WORDS = {
    **dict.fromkeys(("door", "garage_door", "opening", "window"), ("closed", "open")),
    **dict.fromkeys(("motion", "occupancy", "presence", "moisture"), ("clear", "sensing")),
    **dict.fromkeys(("running", Kind.FAN, Kind.HUMIDIFIER), ("stopped", "running")),
    Kind.LOCK: ("locked", "unlocked"),
    Kind.VACUUM: ("stopped", "cleaning"),
}
_SHARED = ("when", "went")
_HVAC_MODES = {"fan": ("fan_only",), "auto": ("auto", "heat_cool")}
_BETWEEN_CLEANING = ("paused", "returning", "error")  # so that one run is counted once


class ReadHistory(Tool):
    """A call gives `entity_ids`, a `query`, and perhaps an `interval`, `active` and a `mode`."""

    name = "history"
    usual_effect = Effect.READS

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact("history.failed")

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        await context.home.async_catalog()
        if not (devices := context.home.devices(arguments["entity_ids"])):
            return Result.failure(Status.NOT_FOUND, Fact("not_found.any_more"))
        if len(devices) > MAX_DEVICES:
            return Result.of(Fact("history.too_many", count=MAX_DEVICES))
        may_read = await async_may_read(context.hass, caller)
        if not all(may_read(each.entity_id) for each in devices):
            return Result.failure(Status.DENIED, Fact("history.denied"))
        answers = [
            await async_or_why_not(partial(_async_answer, context.home, each, arguments))
            for each in devices
        ]
        facts = _fewer(answers)
        if any(each.assumed and each.actions for each in devices) and any(
            "went" in each.values or "was" in each.values or "state" in each.values
            for each in facts
        ):
            facts.append(Fact("history.assumed"))
        return Result(Status.DONE, tuple(facts))


async def _async_answer(home: Home, device: Device, arguments: Arguments) -> list[Fact]:
    query, interval = Inquiry(arguments["query"]), Interval.from_arguments(arguments)
    state = home.hass.states.get(device.entity_id)
    attributes = state.attributes if state else {}
    measured = arguments.get("measured") or not (query is Inquiry.SUMMARY or query.is_of_changes)
    attribute = _THERMOMETERS.get(device.kind, "") if measured or not device.actions else ""
    if device.kind is Kind.SENSOR or attribute:
        label = _thermometer(device) if attribute else subject_of(home, device)
        unit = "°C" if attribute else str(attributes.get(ATTR_UNIT_OF_MEASUREMENT) or "")
        present = number(attributes.get(attribute) if attribute else state and state.state)
        today = dt_util.start_of_local_day()
        interval = interval or Interval(today, today + timedelta(1))
        record = EntityRecord(home.hass, device.entity_id, label, attribute)
        if unit or present is not None:
            return await async_values(record, query, interval, unit, present)
    elif not measured and device.kind not in _UNRECORDED:
        thing = _two_states(home, device, arguments.get("mode", ""))
        # 「掃除終わった？」 asks whether it ran.
        ran = device.kind is Kind.VACUUM and query is Inquiry.SUMMARY
        return await async_changes(thing, query, interval, ran or arguments.get("active"))
    return [Fact("history.unsupported", device=home.label(device))]


def _thermometer(device: Device) -> Value:
    if device.kind is Kind.WEATHER:
        return Fact("history.outdoors")
    return Fact("history.measured_by", device=with_room(device))


def _two_states(home: Home, device: Device, mode: str) -> TwoStates:
    label: Value = home.label(device) if device.actions else with_room(device)
    mode = mode if device.kind is Kind.CLIMATE else ""

    def is_active(state: str) -> bool | None:
        if mode:
            return state in _HVAC_MODES.get(mode, (mode,))
        if device.kind is Kind.VACUUM and state in _BETWEEN_CLEANING:
            return None
        return KINDS[device.kind].is_active(State(device.entity_id, state))

    if mode:
        label = Fact("history.in_mode", device=label, mode=Fact(f"mode.{mode}"))
    return TwoStates(EntityRecord(home.hass, device.entity_id, label), is_active, _words(device))


def _words(device: Device) -> tuple[str, str]:
    if device.on_unlocks and is_lock_switch(device):
        return _WORDS[Kind.LOCK]
    if device.kind is Kind.COVER or (Action.OPEN in device.actions and device.kind != Kind.LOCK):
        return _WORDS["door"]
    sort = device.device_class if device.kind is Kind.BINARY_SENSOR else device.kind
    return _WORDS.get(sort or "", ("off", "on"))


def _fewer(answers: Sequence[Sequence[Fact]]) -> list[Fact]:
    """Tell first of those that changed, and of all that did not in one sentence."""
    facts: list[Fact] = []
    idle: list[list[Fact]] = []
    news = 0
    for first, *rest in answers:
        if first.key == "history.never" and not rest:
            alike = (g for g in idle if all(g[0].values[k] == first.values[k] for k in _SHARED))
            if (group := next(alike, None)) is None:
                idle.append(group := [])
            group.append(first)
        elif first not in facts and (news := news + 1) <= MAX_TOLD:
            facts += [first, *rest]
    if news > MAX_TOLD:
        facts.append(Fact("observe.more", count=news - MAX_TOLD))
    for group in idle:
        devices = Listed([each.values["device"] for each in group])
        when, went = (group[0].values[key] for key in _SHARED)
        facts.append(Fact("history.never", device=devices, when=when, went=went))
    return facts
