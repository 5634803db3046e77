"""A device's present settings, in the units that people speak, and the arithmetic on them."""

import math
from contextlib import suppress

from homeassistant.const import STATE_OFF
from homeassistant.core import State

from ..types.commands import MAX_OFFSET, Action, Command
from ..types.outcomes import RefusedError, Status

# The attributes that may hold it, and the factor to percent or degrees.
_SOURCES: dict[Action, tuple[tuple[str, ...], float]] = {
    Action.AIRCON: (("temperature",), 1),
    Action.BRIGHTNESS: (("brightness",), 100 / 255),
    Action.CURTAIN: (("current_position", "current_tilt_position"), 1),
    Action.HUMIDITY: (("humidity",), 1),
    Action.SPEED: (("percentage",), 1),
    Action.VOLUME: (("volume_level",), 100),
}
LEVELS = frozenset(_SOURCES)


def level(state: State, action: Action) -> float | None:
    """Return the setting that `action` changes, if the device reports it."""
    if state.state == STATE_OFF and action in (Action.BRIGHTNESS, Action.SPEED):
        return 0
    if action is Action.AIRCON and state.attributes.get("max_temp") == 0:  # none in this mode
        return None
    keys, factor = _SOURCES[action]
    for key in keys:
        with suppress(KeyError, TypeError, ValueError):
            if math.isfinite(value := float(state.attributes[key])):
                return value if factor == 1 else round(value * factor)
    return None


def takes_degrees(state: State) -> bool:
    """Return whether an air conditioner's present mode takes a temperature, not an offset."""
    return bool(state.attributes.get("max_temp", math.inf) > MAX_OFFSET)


def set_temperature(state: State) -> float | None:
    """Return an air conditioner's setting, if that is a temperature."""
    return level(state, Action.AIRCON) if takes_degrees(state) else None


def target(state: State, command: Command, low: float, high: float) -> float:
    """Return the value asked for. A step stops at a limit; a value past one is refused."""
    if command.value is not None:
        if not low <= command.value <= high:
            raise RefusedError(Status.OUT_OF_RANGE, (low, high))
        return command.value
    if command.step is None:
        raise RefusedError(Status.NEEDS_VALUE)
    present = level(state, command.action)
    if present is None or (state.state == STATE_OFF and command.step < 0):
        raise RefusedError(Status.NO_BASELINE)
    value = min(high, max(low, present + command.step))
    if value == present and command.step:
        raise RefusedError(Status.OUT_OF_RANGE, (low, high))
    return value
