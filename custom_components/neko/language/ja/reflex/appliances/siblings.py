"""Abilities that an integration puts in another entity of the same appliance."""

from .....types.catalog import Device, Kind
from .....types.commands import Action, Command, Setting
from ...names.options import NIGHT_LIGHT, matching_option
from ...text.folding import spell
from ..meanings import Control
from ..targets import Scope
from .mentions import LINES

_SWITCHES = {line.labels[0]: line.words for line in LINES if line.kind == "switch"}


def swing_switches(scope: Scope, fan: Device, axis: str) -> list[Device]:
    """Return the switches that swing a fan one way, or any way."""
    words = _SWITCHES.get(axis) or tuple(word for each in _SWITCHES.values() for word in each)
    return [
        each
        for each in _siblings(scope, fan)
        if each.kind is Kind.SWITCH
        and any(spell(name).letters.endswith(words) for name in each.names)
    ]


def mode_switches(scope: Scope, device: Device, mode: str) -> list[Device]:
    """Return the switch for a mode, as an ECHONET Lite air conditioner has for 節電."""
    letters = spell(mode).letters
    return [
        each
        for each in _siblings(scope, device)
        if each.kind is Kind.SWITCH and any(spell(word).letters == letters for word in each.setting)
    ]


def night_light(scope: Scope, light: Device) -> list[Control]:
    """Return how to leave only a lamp's night light on, if that is an entity of its own."""
    for each in _siblings(scope, light):
        options = scope.situation.options(each.entity_id).get(Setting.OPTION, ())
        if matching_option(NIGHT_LIGHT, Setting.OPTION, options):
            select = Control((each,), Command(Action.SELECT, option=NIGHT_LIGHT))
            lit = scope.is_known_active(light)
            return [select] if lit else [Control((light,), Command(Action.ON)), select]
        if NIGHT_LIGHT in scope.names.sorts(each) and Action.ON in each.actions:
            lamp = Control((each,), Command(Action.ON))
            lit = scope.is_active(light) and each.kind in (Kind.LIGHT, Kind.SWITCH)
            return [Control((light,), Command(Action.OFF)), lamp] if lit else [lamp]
    return []


def _siblings(scope: Scope, device: Device) -> list[Device]:
    devices = scope.names.catalog.devices
    if device.hardware_id is None:  # Home Assistant names a part after its appliance
        start = f"{device.given_names[0]} "
        parts = (each for each in devices if each.setting and each.area == device.area)
        return [each for each in parts if each.given_names[0].startswith(start)]
    return [each for each in devices if each.hardware_id == device.hardware_id and each != device]
