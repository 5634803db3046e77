"""Switches, plugs and Bots."""

from typing import ClassVar, override

from homeassistant.const import STATE_ON
from homeassistant.core import State

from ...language.ja.names.roles import is_lock_switch
from ...types.catalog import Device
from ...types.commands import Action, Command
from ...types.facts import Fact
from ..kind import Stateful


class Switch(Stateful):
    """It may be pressed, since a Bot is a switch over Bluetooth."""

    domains = ("switch", "input_boolean")
    always = (Action.ON, Action.OFF, Action.PRESS)
    services: ClassVar = {**Stateful.services, Action.PRESS: "turn_on"}

    @override
    def is_fleeting(self, command: Command) -> bool:
        """A relay may pulse."""
        return True

    @override
    def describe(self, device: Device, state: State) -> Fact:
        if not is_lock_switch(device):
            return super().describe(device, state)
        if device.on_unlocks:
            return Fact("state.unlocked" if state.state == STATE_ON else "state.locked")
        return Fact("state.either_way", position=Fact(f"switch.{state.state}"))


KIND = Switch()
