"""Fans and purifiers."""

import math
from dataclasses import replace
from typing import ClassVar, override

from homeassistant.components.fan import DIRECTION_FORWARD, DIRECTION_REVERSE, FanEntityFeature
from homeassistant.const import STATE_OFF, STATE_ON
from homeassistant.core import HomeAssistant, State

from ...language.ja.names.options import meaning_of
from ...store import Store
from ...types.catalog import Device
from ...types.commands import Action, Command, Setting
from ...types.facts import Fact
from ..kind import Stateful
from ..levels import Level
from ..menus import Menu, with_options
from ..plans import Plan, ServiceStep, one_service

MAX_NOTCHES = 10

_SPEED = Level(Action.SPEED, ("percentage",), zero_is_off=True)


class _Presets(Menu):
    @override
    def otherwise(self, state: State) -> Command | None:
        return _SPEED.restoring(state)


class _Notches(_Presets):
    """The numbers on the dial of a fan that has few speeds."""

    @override
    def is_of(self, state: State) -> bool:
        return super().is_of(state) and 1 < _speeds(state) <= MAX_NOTCHES

    @override
    def options(self, state: State) -> tuple[str, ...]:
        return tuple(str(each + 1) for each in range(_speeds(state)))

    @override
    def present(self, state: State) -> str | None:
        percent = _SPEED.read(state)
        return str(round(percent * _speeds(state) / 100)) if percent else None

    @override
    def steps(self, state: State, option: str) -> tuple[ServiceStep, ...]:
        return (ServiceStep(self.service, {self.field: int(option) * 100 // _speeds(state)}),)


def _speeds(state: State) -> int:
    return round(100 / float(state.attributes.get("percentage_step") or 1))


class _Oscillation(Menu):
    @override
    def options(self, state: State) -> tuple[str, ...]:
        return (STATE_ON, STATE_OFF)

    @override
    def present(self, state: State) -> str | None:
        swings = state.attributes.get(self.field)
        return None if swings is None else STATE_ON if swings else STATE_OFF

    @override
    def steps(self, state: State, option: str) -> tuple[ServiceStep, ...]:
        return (ServiceStep(self.service, {self.field: option == STATE_ON}),)


class _Direction(Menu):
    @override
    def options(self, state: State) -> tuple[str, ...]:
        return (DIRECTION_FORWARD, DIRECTION_REVERSE)


class Fan(Stateful):
    """Its speed has notches. One with no speed may have presets that are speeds."""

    domains = ("fan",)
    always = (Action.ON, Action.OFF)
    by_feature: ClassVar = {Action.SPEED: FanEntityFeature.SET_SPEED}
    level: ClassVar[Level] = _SPEED
    menus: ClassVar = {
        Setting.PRESET: _Presets(
            "preset_modes",
            "preset_mode",
            "set_preset_mode",
            "preset_mode",
            FanEntityFeature.PRESET_MODE,
            starts=True,
        ),
        Setting.FAN_SPEED: _Notches(
            "",
            "percentage",
            "set_percentage",
            "percentage",
            FanEntityFeature.SET_SPEED,
            starts=True,
        ),
        Setting.SWING: _Oscillation(
            "", "oscillating", "oscillate", "oscillating", FanEntityFeature.OSCILLATE
        ),
        Setting.DIRECTION: _Direction(
            "", "direction", "set_direction", "direction", FanEntityFeature.DIRECTION
        ),
    }

    @override
    def fit(self, device: Device, command: Command) -> Command:
        only_presets = Action.SELECT in device.actions and Action.SPEED not in device.actions
        if command.action is Action.SPEED and command.value != 0 and only_presets:
            command = replace(command, action=Action.SELECT, setting=Setting.PRESET)
        return super().fit(device, command)

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        if command.action is not Action.SPEED:
            return super().plan(hass, store, state, command)
        if command.step:
            # A three-speed fan would round a small step back to where it is.
            size = max(abs(command.step), int(state.attributes.get("percentage_step") or 1))
            command = replace(command, step=math.copysign(size, command.step))
        command, percentage = self.level.settle(state, command, low=1)
        return one_service(command, "set_percentage", percentage=percentage)

    @override
    def has_obeyed(self, before: State, now: State, plan: Plan) -> bool:
        wanted, present = plan.command.value, self.level.read(now)
        notch = now.attributes.get("percentage_step")
        if notch and wanted and present is not None and present == self.level.read(before):
            reached = round(present / notch) in (round(wanted / notch), math.ceil(wanted / notch))
            return now.state == STATE_ON and reached
        return super().has_obeyed(before, now, plan)

    @override
    def undo(self, before: State, command: Command) -> Command | None:
        """A speed ends a preset."""
        preset = self.menus[Setting.PRESET].present(before)
        by_hand = not preset or meaning_of(preset, Setting.PRESET) in ("normal", "manual")
        if command.action is Action.SPEED and before.state == STATE_ON and not by_hand:
            return Command(Action.SELECT, option=preset, setting=Setting.PRESET)
        return super().undo(before, command)

    @override
    def describe(self, device: Device, state: State) -> Fact:
        has_speed = Action.SPEED in device.actions
        told = super().describe(device, state) if has_speed else Fact(f"state.{state.state}")
        menus = dict(self.menus)
        del menus[Setting.FAN_SPEED]  # the percentage tells it
        return with_options(told, menus, state) if self.is_active(state) else told


KIND = Fan()
