"""What a device can be told to do."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum, auto
from typing import Any, Self

# In auto or dry, some air conditioners take -2 to 2 from a temperature of their own choosing.
MAX_OFFSET = 5


class Action(StrEnum):
    """The `action` of `control_device`."""

    ON = "on"  # also runs a scene or script, presses a button and starts a vacuum
    OFF = "off"
    BRIGHTNESS = "brightness"
    COLOR = "color"
    CURTAIN = "curtain"  # a position, for anything that opens: 100 is open
    TILT = "tilt"  # of slats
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
    SEARCH = "search"  # for what the option names, and play it
    SEEK = "seek"  # in seconds
    CHANNEL = "channel"  # a number, a step, or a station as the option
    DOCK = "dock"
    PRESS = "press"
    LOCK = "lock"
    UNLOCK = "unlock"
    SET = "set"  # a number, or a water heater's temperature
    SELECT = "select"  # one of the options that it offers by name


class Setting(StrEnum):
    """What a device offers options for."""

    FAN_SPEED = auto()
    SWING = auto()
    SWING_SIDEWAYS = auto()
    DIRECTION = auto()
    PRESET = auto()  # also a humidifier's mode, or a water heater's
    EFFECT = auto()
    SLATS = auto()
    SOURCE = auto()
    SOUND_MODE = auto()
    SHUFFLE = auto()
    REPEAT = auto()
    OPTION = auto()  # of a select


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
    value: float | None = None  # degrees for `aircon`, the device's unit for `set`, or percent
    step: float | None = None  # a signed change from the present value, in the same unit
    mode: Mode | None = None
    color: str | None = None  # a Japanese or CSS name, `#rrggbb`, or kelvin as `2700K`
    fields: Mapping[str, Any] | None = field(default=None, hash=False)  # for a script
    option: str | None = None  # for `select`: as the device names it, or as a person would
    setting: Setting | None = None  # that the option is for, where that was said
    presses: int | None = None  # of a key, if they were counted: 「3つ上げて」, 「2曲飛ばして」

    @property
    def has_amount(self) -> bool:
        """Whether it gives a value or a step."""
        return self.value is not None or self.step is not None

    def as_arguments(self) -> dict[str, Any]:
        """Return it as JSON."""
        settings = asdict(self)
        fields = settings.pop("fields")
        return ({"fields": fields} if fields else {}) | {
            key: str(each) if isinstance(each, str) else int(each) if each % 1 == 0 else each
            for key, each in settings.items()
            if each is not None
        }

    @classmethod
    def from_arguments(cls, arguments: Mapping[str, Any]) -> Self:
        """Read what `as_arguments` wrote."""
        mode = Mode(arguments["mode"]) if "mode" in arguments else None
        value, step, color = map(arguments.get, ("value", "step", "color"))
        setting = Setting(arguments["setting"]) if "setting" in arguments else None
        fields, option = arguments.get("fields"), arguments.get("option")
        action, presses = Action(arguments["action"]), arguments.get("presses")
        return cls(action, value, step, mode, color, fields, option, setting, presses)
