"""Compares a command with the state before it: is it needed, and what takes it back?"""

from homeassistant.components import light
from homeassistant.const import STATE_OFF, STATE_ON, STATE_UNKNOWN
from homeassistant.core import State

from ..types.catalog import Device, Kind
from ..types.commands import Action, Command
from .aircon import MODES
from .levels import LEVELS, level, set_temperature
from .readings import STATELESS

_RESULTS = {
    Action.ON: ("on", "playing", "paused", "cleaning"),
    Action.OFF: ("off",),
    Action.OPEN: ("open",),
    Action.CLOSE: ("closed",),
    Action.LOCK: ("locked",),
    Action.UNLOCK: ("unlocked",),
    Action.DOCK: ("docked",),
}
_PAIRS = (
    (Action.ON, Action.OFF),
    (Action.OPEN, Action.CLOSE),
    (Action.LOCK, Action.UNLOCK),
    (Action.MUTE, Action.UNMUTE),
    (Action.PLAY, Action.PAUSE),
    (Action.NEXT, Action.PREVIOUS),
)
_OPPOSITES = dict(_PAIRS) | {second: first for first, second in _PAIRS}


def is_already(device: Device, state: State, command: Command) -> bool:
    """Return whether the device itself reports what the command would bring about."""
    if device.kind is Kind.SCRIPT:  # which would not start a second time
        return state.state == STATE_ON and state.attributes.get("mode") == "single"
    if device.kind in STATELESS or device.assumed:
        return False
    if command.action is Action.OPEN and level(state, Action.CURTAIN) not in (None, 100):
        return False
    if device.kind is Kind.VACUUM and state.state == "paused":  # a paused player is still on
        return False
    return state.state in _RESULTS.get(command.action, ())


def inverse(device: Device, before: State, command: Command) -> Command | None:
    """Return the command that puts the device back, where there is one."""
    action = command.action
    if device.kind in STATELESS or is_already(device, before, command):
        return None
    if before.state == STATE_OFF:
        return Command(Action.OFF)
    if before.domain == Kind.CLIMATE and before.state != STATE_UNKNOWN:
        return Command(Action.AIRCON, set_temperature(before), mode=MODES.get(before.state))
    if before.domain == Kind.VACUUM:
        return Command(Action.ON if before.state == "cleaning" else Action.DOCK)
    if before.domain == Kind.COVER and level(before, Action.CURTAIN) is not None:
        action = Action.CURTAIN
    if command.color:
        return _color(before, command)
    if action in LEVELS:
        value = level(before, action)
        return None if value is None else Command(action, value)
    return Command(_OPPOSITES[action]) if action in _OPPOSITES else None


def _color(before: State, command: Command) -> Command | None:
    brightness = None if command.value is None else level(before, Action.BRIGHTNESS)
    if kelvin := before.attributes.get(light.ATTR_COLOR_TEMP_KELVIN):
        return Command(Action.COLOR, brightness, color=f"{kelvin}K")
    if rgb := before.attributes.get(light.ATTR_RGB_COLOR):
        return Command(Action.COLOR, brightness, color=f"#{bytes(rgb).hex()}")
    return None
