"""The present states of devices, as results."""

from collections.abc import Sequence
from typing import Any

from homeassistant.const import ATTR_UNIT_OF_MEASUREMENT, STATE_OFF

from ..devices.home import Home
from ..devices.kinds import KINDS
from ..language.ja.names.roles import (
    AIR_MEASURES,
    is_lock_switch,
    measure_of,
    measures_its_room,
    names_its_measure,
)
from ..language.ja.text.folding import is_japanese
from ..language.option_words import chosen, setting_word
from ..language.outcomes import with_room
from ..states import is_known
from ..types.catalog import Device, Kind, Label
from ..types.commands import Action, Setting
from ..types.facts import Fact, Listed, Value
from ..types.results import Result, Status

# A Pi reads about two of these a second. The response of the action has them all.
MAX_TOLD = 24
MAX_ACTIVE_LISTED = 8

_OPENINGS = ("door", "window", "opening", "garage_door", "lock")


def read(home: Home, devices: Sequence[Device]) -> Result:
    """Tell how each device stands."""
    rows = [_row(home, device) for device in devices]
    facts = [row["description"] for row in rows[:MAX_TOLD]]
    more = [Fact("observe.more", count=len(rows) - MAX_TOLD)] if len(rows) > MAX_TOLD else []
    return Result(Status.DONE, (*facts, *more), {"devices": rows})


def read_room_temperatures(home: Home, devices: Sequence[Device]) -> Result:
    """Tell what an air conditioner measures, and not what it is set to."""

    def tell(device: Device) -> Fact:
        if device.kind is not Kind.CLIMATE:
            return _reading(home, device)
        state = home.hass.states.get(device.entity_id)
        degrees = state.attributes.get("current_temperature") if state else None
        key = "observe.no_thermometer" if degrees is None else "observe.room_temperature"
        return Fact(key, device=home.label(device), degrees=degrees)

    return Result(Status.DONE, tuple(map(tell, devices)))


def read_options(home: Home, devices: Sequence[Device], setting: Setting) -> Result:
    """Tell which option of one setting each device is using, or that it is off."""

    def tell(device: Device) -> Fact:
        state, label = home.hass.states.get(device.entity_id), home.label(device)
        if state is None or not is_known(state) or state.state == STATE_OFF:
            return _reading(home, device)
        menu = KINDS[device.kind].menus.get(setting)
        if menu and menu.is_of(state) and (option := menu.present(state)):
            return Fact("option_in_use", device=label, chosen=chosen(device.kind, setting, option))
        return Fact("option_unknown", device=label, setting=setting_word(device.kind, setting))

    return Result(Status.DONE, tuple(map(tell, devices)))


def read_active(home: Home, devices: Sequence[Device], *, ways_in: bool) -> Result:
    """Tell which devices are on, open or unlocked."""
    groups: dict[str, list[Label]] = {}
    unknown, at_rest = [], []
    for device in devices:
        either_way = is_lock_switch(device) and not device.on_unlocks
        if either_way or not is_known(home.hass.states.get(device.entity_id)):
            unknown.append(home.label(device))
        elif home.is_active(device):
            groups.setdefault("open" if ways_in else _activity(device), []).append(
                with_room(device)
            )
        else:
            at_rest.append(home.label(device))
    facts = [
        Fact(f"active.{activity}", devices=Listed(labels, MAX_ACTIVE_LISTED))
        for activity, labels in groups.items()
    ]
    if not facts and at_rest and ways_in:
        # By name, since a window with no sensor may still be open.
        facts.append(Fact("active.all_closed", devices=Listed(at_rest)))
    elif not facts and at_rest:
        activities = set(map(_activity, devices))
        facts.append(Fact(f"none_active.{activities.pop() if len(activities) == 1 else 'on'}"))
    if unknown:
        facts.append(Fact("active.unknown", devices=Listed(unknown)))
    return Result(Status.DONE, tuple(facts))


def _activity(device: Device) -> str:
    opens = not device.actions.isdisjoint((Action.OPEN, Action.UNLOCK)) or device.kind is Kind.COVER
    if opens or device.device_class in _OPENINGS or is_lock_switch(device):
        return "open"
    return "running" if device.kind is Kind.VACUUM else "on"


def _row(home: Home, device: Device) -> dict[str, Any]:
    state = home.hass.states.get(device.entity_id)
    return {
        "entity_id": device.entity_id,
        "name": device.given_names[0],
        "area": device.area.names[0] if device.area else None,
        "state": state.state if state else None,
        "unit": state.attributes.get(ATTR_UNIT_OF_MEASUREMENT) if state else None,
        "description": _reading(home, device),
    }


def _reading(home: Home, device: Device) -> Fact:
    return Fact("reading", device=subject_of(home, device), state=home.describe(device))


def subject_of(home: Home, device: Device) -> Value:
    """「温湿度計 温度」 is 「寝室の温度」, if it is the room's only thermometer."""
    if device.kind is not Kind.SENSOR or (
        device.device_class in AIR_MEASURES and not measures_its_room(device)
    ):
        return home.label(device)
    if device.area and home.is_only_one(device) and names_its_measure(device):
        if not is_japanese(device.given_names[0]):  # which English replies keep
            return Label(measure_of(device), device.area.names[0], with_room(device.as_given()))
        return Fact("label", room=device.area.names[0], name=Fact(f"measure.{device.device_class}"))
    return with_room(device)
