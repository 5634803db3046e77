"""Tells from a device's state whether it has done what it was sent."""

import math
from typing import Any

from homeassistant.components import light
from homeassistant.const import STATE_ON, STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.core import State
from homeassistant.util.color import color_RGB_to_hs

from ..types.catalog import KINDS, Kind
from ..types.commands import Action, Command
from .aircon import MODES
from .levels import LEVELS, level
from .plans import Plan

# The states that say it has not. Any other may be this device's way of saying that it has.
_CONTRARY: dict[tuple[Kind | None, Action], tuple[str, ...]] = {
    (None, Action.ON): ("off",),
    (None, Action.OFF): ("on",),
    (Kind.CLIMATE, Action.OFF): tuple(MODES),
    (Kind.LOCK, Action.LOCK): ("unlocked", "unlocking", "locking", "open", "opening"),
    (Kind.LOCK, Action.UNLOCK): ("locked", "locking", "unlocking"),
    (Kind.MEDIA_PLAYER, Action.ON): ("off", "standby"),
    (Kind.MEDIA_PLAYER, Action.OFF): ("on", "playing", "paused", "buffering"),
    (Kind.MEDIA_PLAYER, Action.PLAY): ("off", "standby", "idle", "paused"),
    (Kind.MEDIA_PLAYER, Action.PAUSE): ("playing",),
    (Kind.MEDIA_PLAYER, Action.STOP): ("playing",),
    (Kind.VACUUM, Action.ON): ("docked", "idle", "paused", "returning"),
    (Kind.VACUUM, Action.PAUSE): ("cleaning",),
    (Kind.VACUUM, Action.STOP): ("cleaning",),
    (Kind.VACUUM, Action.DOCK): ("cleaning", "idle", "paused"),
}
_POSITIONS = {Action.OPEN: 100, Action.CLOSE: 0}
# Devices round to notches of their own, which few of them declare.
_NEAR_PERCENT = {Action.VOLUME: 2, Action.BRIGHTNESS: 10}
_USUAL_NEAR_PERCENT = 5
_NEAR_DEGREES = 0.5
_NEAR_KELVIN = 500
_NEAR_HUE = 30
_PALE = 25  # the saturation under which hue means little


def has_obeyed(before: State, now: State, plan: Plan) -> bool:
    """Return whether nothing that the device reports speaks against the command."""
    kind, command = KINDS[now.domain], plan.command
    if now.state == STATE_UNAVAILABLE:  # as many a TV is when off
        return (kind, command.action) == (Kind.MEDIA_PLAYER, Action.OFF)
    if now.state == STATE_UNKNOWN:
        return before.state == STATE_UNKNOWN
    if command.action is Action.AIRCON:
        return MODES.get(now.state) is command.mode and _has_temperature(now, command.value)
    if kind is Kind.COVER:
        return _has_moved(before, now, command)
    if command.action in (Action.MUTE, Action.UNMUTE):
        return now.attributes.get("is_volume_muted") in (None, command.action is Action.MUTE)
    if command.action in LEVELS or command.action is Action.COLOR:
        return (
            (kind is Kind.MEDIA_PLAYER or now.state == STATE_ON)
            and _has_level(before, now, command.action, command.value)
            and _has_color(before, now, plan.calls[0].data)
        )
    usual = _CONTRARY.get((None, command.action), ())
    return now.state not in _CONTRARY.get((kind, command.action), usual)


def _has_temperature(now: State, wanted: float | None) -> bool:
    degrees = level(now, Action.AIRCON)
    return wanted is None or degrees is None or abs(degrees - wanted) <= _NEAR_DEGREES


def _has_level(before: State, now: State, action: Action, wanted: float | None) -> bool:
    if wanted is None or (present := level(now, action)) is None:
        return True
    if present != level(before, action):  # it may report while still on its way
        return True
    if notch := now.attributes.get("percentage_step"):  # a fan's speeds
        return round(present / notch) in (round(wanted / notch), math.ceil(wanted / notch))
    return abs(present - wanted) < _NEAR_PERCENT.get(action, _USUAL_NEAR_PERCENT)


def _has_moved(before: State, now: State, command: Command) -> bool:
    action = command.action
    if action is Action.STOP or now.state in ("opening", "closing"):
        return True
    if action in _POSITIONS and (now.state == "closed") == (action is Action.CLOSE):
        # Slats are open halfway, and closed at either end.
        if action is Action.CLOSE or now.attributes.get("current_position") is None:
            return True
    elif action in _POSITIONS and level(now, Action.CURTAIN) is None:
        return False
    return _has_level(before, now, Action.CURTAIN, _POSITIONS.get(action, command.value))


def _has_color(before: State, now: State, sent: dict[str, Any]) -> bool:
    shade = now.attributes.get(light.ATTR_HS_COLOR)
    if shade is None or shade != before.attributes.get(light.ATTR_HS_COLOR):
        return True
    if rgb := sent.get(light.ATTR_RGB_COLOR):
        hue, saturation = color_RGB_to_hs(*rgb)
        turn = abs(hue - shade[0])
        return bool(saturation < _PALE or min(turn, 360 - turn) <= _NEAR_HUE)
    wanted, kelvin = (each.get(light.ATTR_COLOR_TEMP_KELVIN) for each in (sent, now.attributes))
    return wanted is None or kelvin is None or abs(wanted - kelvin) <= _NEAR_KELVIN
