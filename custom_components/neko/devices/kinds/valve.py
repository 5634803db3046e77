"""Valves for water and gas."""

from typing import ClassVar, override

from homeassistant.components.valve import ValveEntityFeature as Feature
from homeassistant.core import HomeAssistant, State

from ...store import Store
from ...types.commands import Action, Command
from ..kind import Opener
from ..levels import Level
from ..plans import Plan, one_service


class Valve(Opener):
    """Some take a position."""

    domains = ("valve",)
    by_feature: ClassVar = {
        Action.OPEN: Feature.OPEN,
        Action.CLOSE: Feature.CLOSE,
        Action.STOP: Feature.STOP,
        Action.CURTAIN: Feature.SET_POSITION,
    }
    level = Level(Action.CURTAIN, ("current_position",))
    services: ClassVar = {
        Action.OPEN: "open_valve",
        Action.CLOSE: "close_valve",
        Action.STOP: "stop_valve",
    }

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        if command.action is not Action.CURTAIN:
            return super().plan(hass, store, state, command)
        command, position = self.level.settle(state, command)
        return one_service(command, "set_valve_position", position=position)


KIND = Valve()
