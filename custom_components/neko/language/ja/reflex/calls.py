"""Turns what the grammar has read into calls, and into facts that need no tool."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ....types.calls import Call, device_call
from ....types.catalog import Device
from ....types.facts import Fact
from ...outcomes import ask_which
from . import meanings as m

_CALLS = {
    m.Simple.TIME: Call("clock", {"tell": "time"}),
    m.Simple.DATE: Call("clock", {"tell": "date"}),
    m.Simple.UNDO: Call("undo"),
}
_REFUSALS = {
    m.Simple.LATER: Fact("cannot.later"),
    m.Simple.OTHER_TIME: Fact("cannot.other_times"),
    m.Simple.ALL_BUT_A_ROOM: Fact("cannot.spare_a_room"),
}
_TIMER_OPERATIONS = {
    m.StartTimer: "start",
    m.CancelTimer: "cancel",
    m.PauseTimer: "pause",
    m.ResumeTimer: "resume",
    m.ExtendTimer: "extend",
    m.ChangeTimer: "change",
    m.TimerStatus: "status",
}
# Undoing comes first, or putting back a group would also put back the member that is meant
# instead. Devices come next, so that they are waited for together and read afterwards.
_EARLY = {"undo": 0, "control_device": 1}


def as_calls(meanings: Sequence[m.Request]) -> tuple[tuple[Call, ...], tuple[Fact, ...]]:
    """Return the calls in the order to run them, and what is to be said without one."""
    calls = sorted(filter(None, map(_call, meanings)), key=lambda call: _EARLY.get(call.tool, 2))
    return tuple(calls), tuple(filter(None, map(_fact, meanings)))


def _call(meaning: m.Request) -> Call | None:
    match meaning:
        case m.Control(devices, _, _, rooms) if rooms:
            return Call("clean_rooms", {"entity_id": devices[0].entity_id, "rooms": sorted(rooms)})
        case m.Control(devices, command, sweep):
            return device_call(devices, command, **({"swept": True} if sweep else {}))
        case m.Read(devices, room_temperature):
            return _observe(devices, tell="room_temperature" if room_temperature else "states")
        case m.ListActive(devices, ways_in):
            return _observe(devices, tell="open" if ways_in else "active")
        case m.Forecast(device):
            asked = {"about": meaning.about.value, "undated": meaning.undated}
            period = period_arguments(meaning)
            return Call("forecast", {"entity_id": device.entity_id, **period, **asked})
        case m.Agenda():
            return Call("agenda", period_arguments(meaning))
        case m.ClockIn(place, zone):
            return Call("clock", {"place": place, "zone": zone})
        case m.EditList(device, op, items, offer):
            edit = {"op": op, "entity_id": device.entity_id, "items": [*items]}
            return Call("todo", edit | ({"offer": True} if offer else {}))
        case m.Use(call):
            return call
        case m.Simple():
            return _CALLS.get(meaning)
        case m.Choose() | m.Missing() | m.Say():
            return None
    return _timer_call(meaning)


def _timer_call(meaning: m.TimerRequest) -> Call:
    details = asdict(meaning)
    which = details.pop("which", {})
    lengths = {"lengths": list(which["lengths"])} if which else {}
    return Call("timer", {"op": _TIMER_OPERATIONS[type(meaning)], **details, **which, **lengths})


def period_arguments(meaning: m.Agenda | m.Forecast) -> dict[str, Any]:
    """Return the days and hours that are asked about."""
    hours = {"hours": [meaning.hours.start, meaning.hours.end]} if meaning.hours else {}
    return {"days_ahead": meaning.days_ahead, "days": meaning.days, **hours}


def _observe(devices: Sequence[Device], tell: str) -> Call:
    return Call("observe", {"entity_ids": [each.entity_id for each in devices], "tell": tell})


def _fact(meaning: m.Request) -> Fact | None:
    match meaning:
        case m.Say(fact):
            return fact
        case m.Choose(candidates):
            return ask_which(candidates)
        case m.Missing(name, area) if area:
            return Fact("not_found.in_room", name=name, room=area.names[0])
        case m.Missing(name):
            return Fact("not_found", name=name)
        case m.Simple():
            return _REFUSALS.get(meaning)
    return None
