"""Humidifiers and dehumidifiers."""

from dataclasses import replace
from typing import ClassVar, override

from homeassistant.components.humidifier import HumidifierEntityFeature as Feature
from homeassistant.const import STATE_ON
from homeassistant.core import HomeAssistant, State

from ...store import Store
from ...types.catalog import Device
from ...types.commands import Action, Command, Setting
from ...types.facts import Fact
from ..kind import Stateful
from ..levels import Level
from ..menus import Menu, with_options
from ..plans import Plan, ServiceStep


class Humidifier(Stateful):
    """Giving one a target or a mode also turns it on."""

    domains = ("humidifier",)
    always = (Action.ON, Action.OFF, Action.HUMIDITY)
    level: ClassVar[Level] = Level(Action.HUMIDITY, ("humidity",))
    menus: ClassVar = {
        Setting.PRESET: Menu(
            "available_modes", "mode", "set_mode", "mode", Feature.MODES, starts=True
        )
    }

    @override
    def fit(self, device: Device, command: Command) -> Command:
        if command.action is Action.SPEED:
            command = replace(command, action=Action.SELECT, setting=Setting.PRESET)
        return super().fit(device, command)

    @override
    def describe(self, device: Device, state: State) -> Fact:
        told = super().describe(device, state)
        return with_options(told, self.menus, state) if self.is_active(state) else told

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        if command.action is not Action.HUMIDITY:
            return super().plan(hass, store, state, command)
        low, high = state.attributes["min_humidity"], state.attributes["max_humidity"]
        command, humidity = self.level.settle(state, command, low, high)
        turn_on = ServiceStep("turn_on", unless_state=STATE_ON)
        return Plan(command, (turn_on, ServiceStep("set_humidity", {"humidity": humidity})))


KIND = Humidifier()
