"""Curtains, blinds, shutters and gates."""

from dataclasses import replace
from typing import ClassVar, override

from homeassistant.components.cover import CoverEntityFeature as Feature
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er

from ...states import has_feature
from ...store import Store
from ...types.catalog import Device
from ...types.commands import Action, Command, Setting
from ...types.facts import Fact
from ..kind import Opener
from ..levels import Level
from ..menus import Menu
from ..plans import Plan, ServiceStep, one_service

_TILT = Level(Action.TILT, ("current_tilt_position",))
# Over Bluetooth, a Blind Tilt is level at 50, and shut at both 0 and 100.
_LEVEL_HALFWAY = "switchbot"
_SLAT_SERVICES = {"level": "open_cover_tilt", "shut": "close_cover_tilt"}


class _Slats(Menu):
    """The device knows which angle is level, and Neko does not."""

    @override
    def options(self, state: State) -> tuple[str, ...]:
        return tuple(_SLAT_SERVICES)

    @override
    def present(self, state: State) -> str | None:
        return None

    @override
    def steps(self, state: State, option: str) -> tuple[ServiceStep, ...]:
        return (ServiceStep(_SLAT_SERVICES[option]),)

    @override
    def otherwise(self, state: State) -> Command | None:
        return _TILT.restoring(state)


class Cover(Opener):
    """One that only tilts, as SwitchBot's Blind Tilt does, is opened by tilting."""

    domains = ("cover",)
    by_feature: ClassVar = {
        Action.OPEN: Feature.OPEN | Feature.OPEN_TILT,
        Action.CLOSE: Feature.CLOSE | Feature.CLOSE_TILT,
        Action.STOP: Feature.STOP | Feature.STOP_TILT,
        Action.CURTAIN: Feature.SET_POSITION | Feature.SET_TILT_POSITION,
        Action.TILT: Feature.SET_TILT_POSITION,
    }
    level = Level(Action.CURTAIN, ("current_position", "current_tilt_position"))
    menus: ClassVar = {Setting.SLATS: _Slats("", None, "", "", Feature.OPEN_TILT)}

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        entry = er.async_get(hass).async_get(state.entity_id)
        folds = entry is not None and entry.platform == _LEVEL_HALFWAY and _only_tilts(state)
        if folds and command.action in (Action.CURTAIN, Action.TILT):
            command = _as_angle(state, command)
        if command.action is Action.TILT:
            command, angle = _TILT.settle(state, command)
            return one_service(command, "set_cover_tilt_position", tilt_position=angle)
        if command.action is Action.CURTAIN:
            command, position = self.level.settle(state, command)
            if has_feature(state, Feature.SET_POSITION):
                return one_service(command, "set_cover_position", position=position)
            return one_service(command, "set_cover_tilt_position", tilt_position=position)
        tilt = "" if has_feature(state, Feature[command.action.name]) else "_tilt"
        return one_service(Command(command.action), f"{command.action}_cover{tilt}")

    @override
    def has_obeyed(self, before: State, now: State, plan: Plan) -> bool:
        if plan.command.action is Action.TILT:
            return _TILT.has_reached(before, now, plan.command.value)
        return super().has_obeyed(before, now, plan)

    @override
    def undo(self, before: State, command: Command) -> Command | None:
        if command.action is Action.TILT:
            return _TILT.restoring(before)
        tilts = _only_tilts(before) and has_feature(before, Feature.SET_TILT_POSITION)
        return (_TILT.restoring(before) if tilts else None) or super().undo(before, command)

    @override
    def describe(self, device: Device, state: State) -> Fact:
        told, tilt = super().describe(device, state), _TILT.read(state)
        if tilt is None:
            return told
        if not _only_tilts(state):
            return Fact("with_tilt", state=told, tilt=tilt)
        if device.integration == _LEVEL_HALFWAY and self.is_active(state):
            return Fact("level.curtain", level=_openness(tilt), state=Fact(f"state.{state.state}"))
        return told


def _only_tilts(state: State) -> bool:
    return not has_feature(state, Feature.OPEN | Feature.SET_POSITION)


def _openness(tilt: float) -> float:
    return 100 - 2 * abs(tilt - 50)


def _as_angle(state: State, command: Command) -> Command:
    """Turn "more open" or "half open" into an angle, on the side that the slats lean to."""
    tilt = _TILT.read(state)
    if command.action is Action.TILT and command.value is not None:
        return command
    shown = {} if tilt is None else {_TILT.attributes[0]: _openness(tilt)}
    half = _TILT.target(State(state.entity_id, state.state, shown), command, 0, 100) / 2
    angle = 100 - half if tilt is not None and tilt > 50 else half
    return replace(command, action=Action.TILT, value=angle, step=None)


KIND = Cover()
