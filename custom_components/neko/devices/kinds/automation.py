"""Automations."""

from typing import override

from homeassistant.core import HomeAssistant, State

from ...store import Store
from ...types.catalog import Device
from ...types.commands import Action, Command
from ...types.facts import Fact
from ..kind import Stateful
from ..plans import Plan, ServiceStep


class Automation(Stateful):
    """`on` enables one, and `press` runs its actions now."""

    domains = ("automation",)
    always = (Action.ON, Action.OFF, Action.PRESS)

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        if command.action is not Action.PRESS:
            return super().plan(hass, store, state, command)
        # The call lasts as long as the run, which a timeout would cut short.
        return Plan(Command(Action.PRESS), (ServiceStep("trigger", blocking=False),))

    @override
    def undo(self, before: State, command: Command) -> Command | None:
        return None if command.action is Action.PRESS else super().undo(before, command)

    @override
    def is_active(self, state: State) -> bool:
        """It is not something that was left on."""
        return False

    @override
    def describe(self, device: Device, state: State) -> Fact:
        return Fact(f"state.automation.{state.state}")


KIND = Automation()
