"""Scripts."""

from typing import override

from homeassistant.const import STATE_ON
from homeassistant.core import HomeAssistant, State

from ...store import Store
from ...types.catalog import Device
from ...types.commands import Action, Command
from ...types.facts import Fact
from ..kind import Stateless
from ..plans import Plan
from ..script_fields import script_variables


class Script(Stateless):
    """It is run with what is given for its fields or their defaults, and followed to its end."""

    domains = ("script",)
    always = (Action.ON,)
    resends = False

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        variables = script_variables(hass, state.entity_id, command.fields or {})
        return Plan(Command(Action.ON, fields=command.fields), (), variables=variables)

    @override
    def is_already(self, state: State, command: Command) -> bool:
        """It would not start a second time."""
        return state.state == STATE_ON and state.attributes.get("mode") == "single"

    @override
    def describe(self, device: Device, state: State) -> Fact:
        return Fact(f"state.{state.state}")


KIND = Script()
