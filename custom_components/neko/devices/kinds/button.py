"""Buttons."""

from typing import override

from homeassistant.core import HomeAssistant, State

from ...store import Store
from ...types.commands import Action, Command
from ..kind import Stateless
from ..plans import Plan, one_service


class Button(Stateless):
    """To turn one on is to press it."""

    domains = ("button", "input_button")
    always = (Action.ON, Action.PRESS)

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        return one_service(Command(Action.PRESS), "press")


KIND = Button()
