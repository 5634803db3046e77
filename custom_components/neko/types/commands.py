"""What a device can be told to do. No Home Assistant imports."""

from dataclasses import dataclass
from enum import StrEnum

# In auto or dry, some air conditioners take -2 to 2 from a temperature of their own choosing.
MAX_OFFSET = 5


class Action(StrEnum):
    """The `action` of `control_device`."""

    ON = "on"  # also runs a scene or script, presses a button and starts a vacuum
    OFF = "off"
    BRIGHTNESS = "brightness"
    COLOR = "color"
    CURTAIN = "curtain"  # a position, for any cover: 100 is open
    OPEN = "open"
    CLOSE = "close"
    AIRCON = "aircon"
    SPEED = "speed"
    HUMIDITY = "humidity"
    VOLUME = "volume"
    MUTE = "mute"
    UNMUTE = "unmute"
    PLAY = "play"
    PAUSE = "pause"
    STOP = "stop"
    NEXT = "next"
    PREVIOUS = "previous"
    DOCK = "dock"
    PRESS = "press"
    LOCK = "lock"
    UNLOCK = "unlock"


class Mode(StrEnum):
    """An air conditioner's mode, as on its remote control."""

    COOL = "cool"
    HEAT = "heat"
    DRY = "dry"
    FAN = "fan"
    AUTO = "auto"


@dataclass(frozen=True, slots=True)
class Command:
    """One order. Values are as spoken: the device's range is checked when it is carried out."""

    action: Action
    value: float | None = None  # degrees for `aircon`, otherwise percent
    step: float | None = None  # a signed change from the present value, in the same unit
    mode: Mode | None = None
    color: str | None = None  # a Japanese or CSS name, `#rrggbb`, or kelvin as `2700K`
