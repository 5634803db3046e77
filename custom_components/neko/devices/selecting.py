"""Carries out `select`, for any kind that has menus."""

from dataclasses import replace
from typing import override

from homeassistant.const import STATE_OFF
from homeassistant.core import HomeAssistant, State

from ..language.ja.names.options import matching_option
from ..store import Store
from ..types.catalog import Device
from ..types.commands import Action, Command
from ..types.facts import Fact
from ..types.results import Status
from .kind import DeviceKind
from .kinds import KINDS
from .plans import Plan, RefusedError


def handler_of(device: Device, command: Command) -> DeviceKind:
    """Return what plans, checks and undoes a command."""
    kind = KINDS[device.kind]
    return _Selecting(kind) if command.action is Action.SELECT and kind.menus else kind


class _Selecting(DeviceKind):
    def __init__(self, kind: DeviceKind) -> None:
        self._kind = kind

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        offers = self._kind.offers(state)
        if command.setting:
            offers = {key: each for key, each in offers.items() if key is command.setting}
        if not offers:
            raise RefusedError(Status.UNSUPPORTED)
        if not command.option:
            raise RefusedError(Status.NEEDS_VALUE)
        for setting, options in offers.items():
            if (option := matching_option(command.option, setting, options)) is not None:
                chosen = replace(command, setting=setting, option=option)
                return Plan(chosen, self._kind.menus[setting].steps(state, option))
        offered = tuple(*offers.values()) if len(offers) == 1 else ()
        raise RefusedError(Status.UNSUPPORTED, offered=offered)

    @override
    def is_already(self, state: State, command: Command) -> bool:
        return state.state != STATE_OFF and self._present(state, command) == command.option

    @override
    def has_obeyed(self, before: State, now: State, plan: Plan) -> bool:
        return self._present(now, plan.command) in (None, plan.command.option)

    @override
    def undo(self, before: State, command: Command) -> Command | None:
        option = self._present(before, command)
        offered = self._kind.offers(before)[command.setting] if command.setting else ()
        return replace(command, option=option) if option in offered else None

    @override
    def is_active(self, state: State) -> bool:
        return self._kind.is_active(state)

    @override
    def describe(self, device: Device, state: State) -> Fact:
        return self._kind.describe(device, state)

    def _present(self, state: State, command: Command) -> str | None:
        return self._kind.menus[command.setting].present(state) if command.setting else None
