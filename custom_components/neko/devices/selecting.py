"""Carries out `select`, for any kind that has menus."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import override

from homeassistant.const import STATE_OFF
from homeassistant.core import HomeAssistant, State

from ..language.ja.names.options import ladder, matching_option
from ..store import Store
from ..types.catalog import Device
from ..types.commands import Action, Command
from ..types.facts import Fact
from ..types.results import Status
from .kind import DeviceKind
from .kinds import KINDS
from .plans import Plan, RefusedError

_PERCENT_A_RUNG = 20  # one step of a fan that has percentages


def handler_of(device: Device, command: Command) -> DeviceKind:
    """Return what plans, checks and undoes a command."""
    kind = KINDS[device.kind]
    by_menu = command.action is Action.SELECT and kind.menus and not kind.selects_itself(command)
    return _Selecting(kind) if by_menu else kind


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
        offered = tuple(*offers.values()) if len(offers) == 1 else ()
        for setting, options in offers.items():
            if command.option:
                option = matching_option(command.option, setting, options)
            elif command.has_amount:
                present = self._kind.menus[setting].present(state)
                option = _rung(ladder(setting, options), present, command)
            else:
                raise RefusedError(Status.NEEDS_VALUE, offered=offered)
            if option is not None:
                chosen = Command(Action.SELECT, setting=setting, option=option)
                return Plan(chosen, self._kind.menus[setting].steps(state, option))
        raise RefusedError(Status.UNSUPPORTED, offered=offered)

    @override
    def is_already(self, state: State, command: Command) -> bool:
        return state.state != STATE_OFF and self._present(state, command) == command.option

    @override
    def has_obeyed(self, before: State, now: State, plan: Plan) -> bool:
        return self._present(now, plan.command) in (None, plan.command.option)

    @override
    def undo(self, before: State, command: Command) -> Command | None:
        if command.setting is None:
            return None
        menu = self._kind.menus[command.setting]
        if menu.starts and before.state == STATE_OFF:
            return Command(Action.OFF)
        if (option := menu.present(before)) in menu.options(before):
            return replace(command, option=option)
        return menu.otherwise(before)

    @override
    def is_active(self, state: State) -> bool:
        return self._kind.is_active(state)

    @override
    def describe(self, device: Device, state: State) -> Fact:
        return self._kind.describe(device, state)

    def _present(self, state: State, command: Command) -> str | None:
        return self._kind.menus[command.setting].present(state) if command.setting else None


def _rung(rungs: Sequence[str], present: str | None, command: Command) -> str | None:
    """Return the option that a percentage or a step leads to. A small step counts options."""
    if not rungs:
        return None
    if command.value is not None:
        if not 0 < command.value <= 100:
            raise RefusedError(Status.OUT_OF_RANGE, (1, 100))
        return rungs[int(max(0, command.value - 1) * len(rungs) / 100)]
    step = command.step or 0
    size = math.ceil(abs(step) / (_PERCENT_A_RUNG if abs(step) >= 10 else 1))
    # 自動 has no place among them, so a step from it starts in the middle.
    start = rungs.index(present) if present in rungs else (len(rungs) - 1) / 2
    goal = math.floor(start) + size if step > 0 else math.ceil(start) - size
    if (option := rungs[min(len(rungs) - 1, max(0, goal))]) == present:
        raise RefusedError(Status.OUT_OF_RANGE, (1, len(rungs)))
    return option
