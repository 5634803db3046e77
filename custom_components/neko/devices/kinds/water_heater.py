"""Water heaters."""

from dataclasses import replace
from typing import ClassVar, override

from homeassistant.components.water_heater import WaterHeaterEntityFeature as Feature
from homeassistant.const import STATE_OFF, STATE_ON
from homeassistant.core import HomeAssistant, State

from ...language.household_outcomes import in_unit
from ...states import has_feature
from ...store import Store
from ...types.catalog import Device
from ...types.commands import Action, Command, Mode, Setting
from ...types.facts import Fact
from ...types.results import Status
from ..kind import Stateful
from ..levels import Level
from ..menus import Menu
from ..plans import Plan, RefusedError, one_service

_MODES = Menu(
    "operation_list", None, "set_operation_mode", "operation_mode", Feature.OPERATION_MODE
)


class WaterHeater(Stateful):
    """Its state is `off` or its mode. A temperature does not turn it on."""

    domains = ("water_heater",)
    by_feature: ClassVar = {
        Action.ON: Feature.ON_OFF | Feature.OPERATION_MODE,
        Action.OFF: Feature.ON_OFF | Feature.OPERATION_MODE,
        Action.SET: Feature.TARGET_TEMPERATURE,
    }
    level: ClassVar[Level] = Level(Action.SET, ("temperature",), near=0.5)
    menus: ClassVar = {Setting.PRESET: _MODES}

    @override
    def fit(self, device: Device, command: Command) -> Command:
        """A model gives any temperature as an air conditioner's."""
        heats = command.mode in (None, Mode.HEAT)
        if command.action is Action.AIRCON and command.has_amount and heats:
            command = replace(command, action=Action.SET, mode=None)
        return super().fit(device, command)

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        if command.action is Action.SET:
            low, high = state.attributes["min_temp"], state.attributes["max_temp"]
            notch = state.attributes.get("target_temp_step")
            degrees = self.level.on_notch(state, command, (low, high), notch)
            return one_service(Command(Action.SET, degrees), "set_temperature", temperature=degrees)
        if has_feature(state, Feature.ON_OFF):
            return super().plan(hass, store, state, command)
        stops = command.action is Action.OFF
        modes = [each for each in _MODES.options(state) if (each == STATE_OFF) == stops]
        if state.state in modes:
            modes = [state.state]
        if len(modes) != 1:  # which of several is not Neko's to choose
            raise RefusedError(Status.UNSUPPORTED, offered=tuple(modes))
        return Plan(Command(command.action), _MODES.steps(state, modes[0]))

    @override
    def is_already(self, state: State, command: Command) -> bool:
        if command.action is Action.SET:
            return self.level.read(state) == command.value
        return self.is_active(state) if command.action is Action.ON else state.state == STATE_OFF

    @override
    def has_obeyed(self, before: State, now: State, plan: Plan) -> bool:
        if plan.command.action is Action.SET:
            return self.level.has_reached(before, now, plan.command.value)
        return self.is_already(now, plan.command)

    @override
    def undo(self, before: State, command: Command) -> Command | None:
        if command.action is Action.SET:
            return self.level.restoring(before)
        if command.action is Action.OFF and before.state in _MODES.options(before):
            return Command(Action.SELECT, option=before.state, setting=Setting.PRESET)
        return super().undo(before, command)

    @override
    def describe(self, device: Device, state: State) -> Fact:
        power = STATE_OFF if state.state == STATE_OFF else STATE_ON
        if (degrees := self.level.read(state)) is None:
            return Fact(f"state.{power}")
        key = "state.aircon_stopped_at" if power == STATE_OFF else "state.heating_water"
        return Fact(key, setting=in_unit(device, degrees))


KIND = WaterHeater()
