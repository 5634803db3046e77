"""Robot vacuums. `tools/clean_rooms.py` sends one to chosen rooms."""

from dataclasses import replace
from typing import ClassVar, override

from homeassistant.components.vacuum import VacuumEntityFeature as Feature
from homeassistant.core import HomeAssistant, State

from ...states import has_feature
from ...store import Store
from ...types.catalog import Device
from ...types.commands import Action, Command, Setting
from ...types.facts import Fact
from ..kind import Stateful, States
from ..menus import Menu, with_options
from ..plans import Plan


class Vacuum(Stateful):
    """To turn one off is to stop it, or else to send it home."""

    domains = ("vacuum",)
    by_feature: ClassVar = {
        Action.ON: Feature.START,
        Action.OFF: Feature.STOP | Feature.RETURN_HOME,
        Action.STOP: Feature.STOP,
        Action.PAUSE: Feature.PAUSE,
        Action.DOCK: Feature.RETURN_HOME,
    }
    slow = True
    services: ClassVar = {
        Action.ON: "start",
        Action.STOP: "stop",
        Action.PAUSE: "pause",
        Action.DOCK: "return_to_base",
    }
    results: ClassVar[States] = {Action.ON: ("cleaning",), Action.DOCK: ("docked",)}
    contrary: ClassVar[States] = {
        Action.ON: ("docked", "idle", "paused", "returning"),
        Action.PAUSE: ("cleaning",),
        Action.STOP: ("cleaning",),
        Action.DOCK: ("cleaning", "idle", "paused"),
    }
    at_rest = ("docked", "idle")
    menus: ClassVar = {
        Setting.FAN_SPEED: Menu(
            "fan_speed_list", "fan_speed", "set_fan_speed", "fan_speed", Feature.FAN_SPEED
        )
    }

    @override
    def fit(self, device: Device, command: Command) -> Command:
        if command.action is Action.SPEED:
            command = replace(command, action=Action.SELECT, setting=Setting.FAN_SPEED)
        return super().fit(device, command)

    @override
    def describe(self, device: Device, state: State) -> Fact:
        told = super().describe(device, state)
        return with_options(told, self.menus, state) if state.state == "cleaning" else told

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        if command.action is Action.OFF:
            command = Command(Action.STOP if has_feature(state, Feature.STOP) else Action.DOCK)
        return super().plan(hass, store, state, command)

    @override
    def undo(self, before: State, command: Command) -> Command | None:
        return Command(Action.ON if before.state == "cleaning" else Action.DOCK)


KIND = Vacuum()
