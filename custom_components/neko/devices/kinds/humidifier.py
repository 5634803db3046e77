"""Humidifiers and dehumidifiers."""

from typing import ClassVar, override

from homeassistant.const import STATE_ON
from homeassistant.core import HomeAssistant, State

from ...store import Store
from ...types.commands import Action, Command
from ..kind import Stateful
from ..levels import Level
from ..plans import Plan, ServiceStep


class Humidifier(Stateful):
    """Giving one a target also turns it on."""

    domains = ("humidifier",)
    always = (Action.ON, Action.OFF, Action.HUMIDITY)
    level: ClassVar[Level] = Level(Action.HUMIDITY, ("humidity",))

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        if command.action is not Action.HUMIDITY:
            return super().plan(hass, store, state, command)
        low, high = state.attributes["min_humidity"], state.attributes["max_humidity"]
        command, humidity = self.level.settle(state, command, low, high)
        turn_on = ServiceStep("turn_on", unless_state=STATE_ON)
        return Plan(command, (turn_on, ServiceStep("set_humidity", {"humidity": humidity})))


KIND = Humidifier()
