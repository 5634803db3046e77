"""Scenes."""

from typing import override

from homeassistant.core import HomeAssistant, State

from ...store import Store
from ...types.commands import Action, Command
from ..kind import Stateless
from ..plans import Plan, one_service


class Scene(Stateless):
    """It can only be applied."""

    domains = ("scene",)
    always = (Action.ON,)

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        return one_service(Command(Action.ON), "turn_on")


KIND = Scene()
