"""The LED's colour at each moment."""

import math

from PIL import ImageColor

from ..state_machine import State
from ..status import Status

BREATH_S = 4.0
FLASH_S = 0.5
NIGHT_LEVEL = 0.08

Colour = tuple[float, float, float]

_COLOURS: dict[State, Colour] = {
    State.IDLE: (0, 0, 1),
    State.LISTENING: (0, 0.25, 1),
    State.RECORDING: (1, 0, 0),
    State.THINKING: (1, 0.6, 0),
    State.SPEAKING: (0, 1, 0),
}


def led_colour(status: Status, now: float) -> Colour:
    """Return red, green and blue, each from 0 to 1."""
    (red, green, blue), level = _COLOURS[status.look], 1.0
    if status.alert:
        red, green, blue = ImageColor.getrgb(status.alert)[:3]
        level = 1 / 255 if now % FLASH_S < FLASH_S / 2 else 0
    elif status.look is State.IDLE:
        level = 0.14 + 0.11 * math.sin(2 * math.pi * now / BREATH_S)
    if status.dim:
        level *= NIGHT_LEVEL
    return round(red * level, 2), round(green * level, 2), round(blue * level, 2)
