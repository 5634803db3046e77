"""What the reflex can make of an utterance."""

from dataclasses import dataclass
from enum import Enum, auto

from ..home.catalog import Area, Device
from ..home.commands import Command


@dataclass(frozen=True, slots=True)
class Control:
    """Give each of these devices the command."""

    devices: tuple[Device, ...]
    command: Command
    sweep: bool = (
        False  # 「全部」: skip those that are unavailable or already so, without complaint
    )


@dataclass(frozen=True, slots=True)
class Read:
    """Tell the readings, or the states and settings, of these devices. Weather and lists too."""

    devices: tuple[Device, ...]
    room_temperature: bool = False  # what an air conditioner measures, not what it is set to


@dataclass(frozen=True, slots=True)
class ListActive:
    """Tell which of these devices are on, open or unlocked."""

    devices: tuple[Device, ...]


@dataclass(frozen=True, slots=True)
class Forecast:
    """Tell the forecast of a weather entity."""

    device: Device
    days_ahead: int


@dataclass(frozen=True, slots=True)
class Agenda:
    """Tell what the calendars hold for some days."""

    days_ahead: int
    days: int = 1


@dataclass(frozen=True, slots=True)
class StartTimer:
    """Start one of Home Assistant's voice timers."""

    seconds: int


@dataclass(frozen=True, slots=True)
class EditList:
    """Add items to a to-do list, or take them off it."""

    device: Device
    items: tuple[str, ...]  # as written in the utterance
    remove: bool = False


@dataclass(frozen=True, slots=True)
class Choose:
    """Several devices fit: ask which. The next utterance may complete the request."""

    candidates: tuple[Device, ...]


@dataclass(frozen=True, slots=True)
class Missing:
    """The home has no such device, or none in that room."""

    name: str  # as written in the utterance
    area: Area | None = None


class Simple(Enum):
    """Requests that carry nothing."""

    TIME = auto()
    DATE = auto()
    CANCEL_TIMER = auto()
    TIMER_STATUS = auto()
    UNDO = auto()
    LATER = auto()  # a command for another time, or on a condition
    YES = auto()  # only while `Situation.confirming`
    NO = auto()  # likewise, or 「やっぱりいい」 in answer to `Choose`
    NOISE = auto()  # what recognisers write for silence: 「ご視聴ありがとうございました」


ACTING = (Control, EditList, StartTimer)

type Request = (
    Control
    | Read
    | ListActive
    | Forecast
    | Agenda
    | StartTimer
    | EditList
    | Choose
    | Missing
    | Simple
)
