"""Selects, and the helper that is one."""

from typing import ClassVar, override

from homeassistant.core import HomeAssistant, State

from ...language.ja.names.options import spoken_option
from ...store import Store
from ...types.catalog import Device
from ...types.commands import Action, Command, Setting
from ...types.facts import Fact
from ...types.results import Status
from ..kind import DeviceKind
from ..menus import Menu
from ..plans import Plan, RefusedError
from .sensor import MAX_TEXT_LENGTH

_OPTIONS = Menu("options", None, "select_option", "option")


class Select(DeviceKind):
    """The next option is chosen by its name, so that where it leads can be traced."""

    domains = ("select", "input_select")
    always = (Action.NEXT, Action.PREVIOUS)
    menus: ClassVar = {Setting.OPTION: _OPTIONS}

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        if state.state not in (options := _OPTIONS.options(state)):
            raise RefusedError(Status.UNSUPPORTED)
        place = options.index(state.state) + (1 if command.action is Action.NEXT else -1)
        option = options[place % len(options)]
        return Plan(_choosing(option), _OPTIONS.steps(state, option))

    @override
    def is_already(self, state: State, command: Command) -> bool:
        return state.state == command.option

    @override
    def has_obeyed(self, before: State, now: State, plan: Plan) -> bool:
        return self.is_already(now, plan.command)

    @override
    def undo(self, before: State, command: Command) -> Command | None:
        return _choosing(before.state)

    @override
    def is_active(self, state: State) -> bool:
        return False

    @override
    def describe(self, device: Device, state: State) -> Fact:
        option = state.state[:MAX_TEXT_LENGTH]
        return Fact("state.chosen", option=option, spoken=spoken_option(option, Setting.OPTION))


def _choosing(option: str) -> Command:
    return Command(Action.SELECT, option=option, setting=Setting.OPTION)


KIND = Select()
