"""Numbers, and the helpers that hold one."""

import math
from dataclasses import replace
from typing import ClassVar, override

from homeassistant.core import HomeAssistant, State

from ...language.household_outcomes import in_unit
from ...store import Store
from ...types.catalog import Device
from ...types.commands import Action, Command
from ...types.facts import Fact
from ..kind import DeviceKind
from ..levels import Level
from ..plans import Plan, one_service


class _OfState(Level):
    @override
    def read(self, state: State) -> float | None:
        try:
            return value if math.isfinite(value := float(state.state)) else None
        except ValueError:
            return None


class Number(DeviceKind):
    """Its state is its value."""

    domains = ("number", "input_number", "counter")
    always = (Action.SET,)
    level: ClassVar[Level] = _OfState(Action.SET, ())

    @override
    def fit(self, device: Device, command: Command) -> Command:
        """A model gives any temperature as an air conditioner's."""
        in_degrees = device.unit.startswith("°") or not device.unit
        if command.action is Action.AIRCON and in_degrees and not command.mode:
            command = replace(command, action=Action.SET)
        return super().fit(device, command)

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        given = state.attributes
        low = given.get("min", given.get("minimum", -math.inf))
        high = given.get("max", given.get("maximum", math.inf))
        if state.domain == "counter":  # it takes only multiples of its step
            value = self.level.on_notch(state, command, (low, high), given.get("step") or 1)
        else:
            value = self.level.on_notch(state, command, (low, high), given.get("step"), low)
        return one_service(Command(Action.SET, value), "set_value", value=value)

    @override
    def is_already(self, state: State, command: Command) -> bool:
        return self.level.read(state) == command.value

    @override
    def has_obeyed(self, before: State, now: State, plan: Plan) -> bool:
        return self.is_already(now, plan.command) or now.state != before.state

    @override
    def undo(self, before: State, command: Command) -> Command | None:
        return self.level.restoring(before)

    @override
    def is_active(self, state: State) -> bool:
        return False

    @override
    def describe(self, device: Device, state: State) -> Fact:
        if (value := self.level.read(state)) is None:
            return Fact("state.unreadable")
        return Fact("level.set", level=in_unit(device, value))


KIND = Number()
