"""What tools work with, and for whom."""

from dataclasses import dataclass
from enum import Enum, auto

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from ..devices.alexa import Alexa
from ..devices.caller import Caller
from ..devices.camera import Camera
from ..devices.house import House
from ..memory import Memory
from ..satellite.announcer import Announcer
from ..search import WebSearch
from ..social import Social


class Right(Enum):
    """What not everybody may do."""

    MEMORY = auto()
    POSTING = auto()
    UNLOCKING = auto()
    TURNING = auto()  # the camera


@dataclass(frozen=True, slots=True)
class Asker(Caller):
    """Whoever calls a tool."""

    denied: frozenset[Right] = frozenset()
    approves: bool = False  # of this very call: they wrote it, or heard it read back and said yes


@dataclass(frozen=True, slots=True)
class Kit:
    """The cat's reach."""

    hass: HomeAssistant
    entry: ConfigEntry
    house: House
    memory: Memory
    eyes: Camera
    announcer: Announcer
    alexa: Alexa
    social: Social
    search: WebSearch
