"""Turns a command into Home Assistant's service calls, for each kind of device."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from homeassistant.components import light
from homeassistant.components.climate import HVACMode
from homeassistant.components.cover import CoverEntityFeature
from homeassistant.components.media_player import MediaPlayerEntityFeature
from homeassistant.components.vacuum import VacuumEntityFeature
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er

from ..states import has_feature
from ..types.catalog import KINDS, Device, Kind
from ..types.commands import Action, Command, Mode
from ..types.outcomes import RefusedError, Status
from .aircon import ModeChooser, hvac_mode
from .colors import parse_color
from .fields import required_variables
from .levels import LEVELS, level, takes_degrees, target


@dataclass(frozen=True, slots=True)
class Call:
    """A service of the entity's own domain."""

    service: str
    data: dict[str, Any] = field(default_factory=dict)
    unless_state: str | None = None


@dataclass(frozen=True, slots=True)
class Plan:
    """The calls, and the command as they will carry it out."""

    command: Command
    calls: tuple[Call, ...]
    then: Callable[[State], Plan] | None = None  # plans the rest, from the state after the calls
    back: tuple[Call, ...] = ()  # what takes the calls back, should the rest be refused
    variables: dict[str, Any] | None = None  # to run a script with, in place of calls


_SERVICES = {
    Action.ON: "turn_on",
    Action.OFF: "turn_off",
    Action.LOCK: "lock",
    Action.UNLOCK: "unlock",
    Action.PLAY: "media_play",
    Action.PAUSE: "media_pause",
    Action.STOP: "media_stop",
    Action.NEXT: "media_next_track",
    Action.PREVIOUS: "media_previous_track",
}
# What an action means to a device that does not have it, best first.
_STAND_INS = {
    Action.ON: (Action.OPEN, Action.PLAY),
    Action.OFF: (Action.CLOSE, Action.STOP, Action.PAUSE),
    Action.OPEN: (Action.UNLOCK,),
    Action.CLOSE: (Action.LOCK,),
    Action.PLAY: (Action.ON,),
    Action.PRESS: (Action.ON,),
    Action.STOP: (Action.PAUSE, Action.OFF),
    Action.PAUSE: (Action.STOP,),
}
# What 「〜を30にして」 sets.
_MAIN_LEVEL = {
    Kind.CLIMATE: Action.AIRCON,
    Kind.COVER: Action.CURTAIN,
    Kind.FAN: Action.SPEED,
    Kind.HUMIDIFIER: Action.HUMIDITY,
    Kind.LIGHT: Action.BRIGHTNESS,
    Kind.MEDIA_PLAYER: Action.VOLUME,
}
# How far another mode's range may reach past the one shown: heating goes down to 10 degrees.
_DEGREES_BELOW = 8
_DEGREES_ABOVE = 3
# These have one range for all modes, and send mode and temperature in one infrared signal.
_ONE_SIGNAL = ("switchbot_cloud",)


def fit(device: Device, command: Command) -> Command:
    """Return the command in the device's own terms, or refuse it."""
    action = command.action
    if action is Action.ON and command.color:
        action = Action.COLOR
    elif action in (Action.ON, Action.OPEN) and _has_amount(command):
        if device.kind not in _MAIN_LEVEL and command.value != 100:
            raise RefusedError(Status.UNSUPPORTED)
        action = _MAIN_LEVEL.get(device.kind, action)
    if action is Action.CURTAIN and command.value in (0, 100):
        return fit(device, Command(Action.OPEN if command.value else Action.CLOSE))
    if action in (Action.BRIGHTNESS, Action.SPEED) and command.value == 0:
        return fit(device, Command(Action.OFF))
    for candidate in (action, *_STAND_INS.get(action, ())):
        if candidate in device.actions:
            return replace(command, action=candidate)
    raise RefusedError(Status.UNSUPPORTED)


def make_plan(hass: HomeAssistant, state: State, command: Command, modes: ModeChooser) -> Plan:
    """Plan a command that `fit` returned."""
    kind = KINDS[state.domain]
    if kind is Kind.CLIMATE:
        entry = er.async_get(hass).async_get(state.entity_id)
        return _aircon(state, command, modes, at_once=bool(entry and entry.platform in _ONE_SIGNAL))
    if kind is Kind.SCRIPT and command.action is Action.ON:
        return Plan(Command(Action.ON), (), variables=required_variables(hass, state.entity_id))
    return _PLANNERS.get(kind, _plain)(state, command)


def _has_amount(command: Command) -> bool:
    return command.value is not None or command.step is not None


def _one(command: Command, service: str, **data: Any) -> Plan:
    return Plan(command, (Call(service, data),))


def _settle(
    state: State, command: Command, low: float = 0, high: float = 100
) -> tuple[Command, int]:
    value = round(target(state, command, low, high))
    return replace(command, value=value, step=None), value


def _plain(_state: State, command: Command) -> Plan:
    return _one(Command(command.action), _SERVICES[command.action])


def _button(_state: State, _command: Command) -> Plan:
    return _one(Command(Action.PRESS), "press")


def _switch(state: State, command: Command) -> Plan:
    if command.action is Action.PRESS:
        return _one(Command(Action.PRESS), "turn_on")
    return _plain(state, command)


def _light(state: State, command: Command) -> Plan:
    data: dict[str, Any] = {}
    if command.action is Action.COLOR or (command.action is Action.BRIGHTNESS and command.color):
        data = _color(state, command.color)
    if command.action is Action.BRIGHTNESS or (data and _has_amount(command)):
        command, percent = _settle(state, replace(command, action=Action.BRIGHTNESS), low=1)
        # Rounded up, since SwitchBot's cloud rounds down: `brightness_pct` 30 would arrive as 29.
        data[light.ATTR_BRIGHTNESS] = math.ceil(percent * 255 / 100)
    return _one(command, "turn_on", **data) if data else _plain(state, command)


def _color(state: State, name: str | None) -> dict[str, Any]:
    if not name:
        raise RefusedError(Status.NEEDS_VALUE)
    color = parse_color(name)
    modes = state.attributes.get(light.ATTR_SUPPORTED_COLOR_MODES)
    if isinstance(color, tuple) and light.color_supported(modes):
        return {light.ATTR_RGB_COLOR: color}
    if isinstance(color, int) and (
        light.color_temp_supported(modes) or light.color_supported(modes)
    ):
        low = state.attributes.get(light.ATTR_MIN_COLOR_TEMP_KELVIN, light.DEFAULT_MIN_KELVIN)
        high = state.attributes.get(light.ATTR_MAX_COLOR_TEMP_KELVIN, light.DEFAULT_MAX_KELVIN)
        # 電球色 is the lamp's warmest white, but a number past its range is a mistake.
        if name[0].isdigit() and not low <= color <= high:
            raise RefusedError(Status.OUT_OF_RANGE, (low, high))
        return {light.ATTR_COLOR_TEMP_KELVIN: min(high, max(low, color))}
    raise RefusedError(Status.UNSUPPORTED)


def _aircon(state: State, command: Command, modes: ModeChooser, *, at_once: bool = False) -> Plan:
    if command.action is Action.OFF:
        return _one(Command(Action.OFF), "set_hvac_mode", hvac_mode=HVACMode.OFF)
    mode = command.mode or modes.choose(state)
    if mode is None or (hvac := hvac_mode(state, mode)) is None:
        raise RefusedError(Status.UNSUPPORTED)
    switch = _one(Command(Action.AIRCON, mode=mode), "set_hvac_mode", hvac_mode=hvac)
    if not _has_amount(command):
        return switch
    if command.value is None and command.mode is None and state.state == HVACMode.OFF:
        raise RefusedError(Status.NO_BASELINE)
    if at_once or state.state == hvac or _is_hopeless(state, command.value):
        return _temperature(command, mode, state)
    # The range and the setting belong to the mode, so they are read again once it has changed.
    back = (Call("set_hvac_mode", {"hvac_mode": state.state}),)
    return replace(
        switch,
        then=partial(_in_new_mode, command, mode, modes),
        back=back if state.state in HVACMode else (),
    )


def _is_hopeless(state: State, degrees: float | None) -> bool:
    low, high = state.attributes["min_temp"], state.attributes["max_temp"]
    return (
        degrees is not None
        and takes_degrees(state)
        and not low - _DEGREES_BELOW <= degrees <= high + _DEGREES_ABOVE
    )


def _in_new_mode(command: Command, mode: Mode, modes: ModeChooser, state: State) -> Plan:
    if command.mode is None and command.value is not None and not takes_degrees(state):
        # Neko chose the mode, and it turns out to take no temperature.
        return _aircon(state, replace(command, mode=modes.choose_for(state, command.value)), modes)
    return _temperature(command, mode, state)


def _temperature(command: Command, mode: Mode, state: State) -> Plan:
    low, high = state.attributes["min_temp"], state.attributes["max_temp"]
    if low == high and not takes_degrees(state):
        raise RefusedError(Status.OUT_OF_RANGE, (low, high))
    notch = state.attributes.get("target_temp_step") or 0.5
    degrees = round(round(target(state, command, low, high) / notch) * notch, 1)
    # With the mode, since a bare temperature leaves some off.
    data = {"temperature": degrees, "hvac_mode": hvac_mode(state, mode)}
    return _one(Command(Action.AIRCON, degrees, mode=mode), "set_temperature", **data)


def _cover(state: State, command: Command) -> Plan:
    if command.action is Action.CURTAIN:
        command, position = _settle(state, command)
        if has_feature(state, CoverEntityFeature.SET_POSITION):
            return _one(command, "set_cover_position", position=position)
        return _one(command, "set_cover_tilt_position", tilt_position=position)
    slides = has_feature(state, CoverEntityFeature[command.action.name])
    return _one(Command(command.action), f"{command.action}_cover{'' if slides else '_tilt'}")


def _fan(state: State, command: Command) -> Plan:
    if command.action not in LEVELS:
        return _plain(state, command)
    if command.step:
        # A three-speed fan would round a small step back to where it is.
        notch = int(state.attributes.get("percentage_step") or 1)
        size = max(abs(command.step), notch)
        command = replace(command, step=size if command.step > 0 else -size)
    command, percentage = _settle(state, command, low=1)
    return _one(command, "set_percentage", percentage=percentage)


def _humidifier(state: State, command: Command) -> Plan:
    if command.action not in LEVELS:
        return _plain(state, command)
    command, humidity = _settle(
        state, command, state.attributes["min_humidity"], state.attributes["max_humidity"]
    )
    return Plan(
        command, (Call("turn_on", unless_state="on"), Call("set_humidity", {"humidity": humidity}))
    )


def _media_player(state: State, command: Command) -> Plan:
    if command.action in (Action.MUTE, Action.UNMUTE):
        muted = command.action is Action.MUTE
        return _one(Command(command.action), "volume_mute", is_volume_muted=muted)
    if command.action not in LEVELS:
        return _plain(state, command)
    absolute = has_feature(state, MediaPlayerEntityFeature.VOLUME_SET)
    if command.value is None and command.step and not (absolute and level(state, command.action)):
        return _one(command, "volume_up" if command.step > 0 else "volume_down")
    if not absolute:
        raise RefusedError(Status.UNSUPPORTED)
    command, volume = _settle(state, command)
    return _one(command, "volume_set", volume_level=volume / 100)


def _vacuum(state: State, command: Command) -> Plan:
    action = command.action
    if action is Action.OFF:
        action = Action.STOP if has_feature(state, VacuumEntityFeature.STOP) else Action.DOCK
    service = {Action.ON: "start", Action.DOCK: "return_to_base"}.get(action, action)
    return _one(Command(action), service)


_PLANNERS: dict[Kind, Callable[[State, Command], Plan]] = {
    Kind.BUTTON: _button,
    Kind.COVER: _cover,
    Kind.FAN: _fan,
    Kind.HUMIDIFIER: _humidifier,
    Kind.LIGHT: _light,
    Kind.MEDIA_PLAYER: _media_player,
    Kind.SWITCH: _switch,
    Kind.VACUUM: _vacuum,
}
