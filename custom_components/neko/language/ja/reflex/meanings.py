"""What the reflex can make of an utterance."""

from dataclasses import dataclass
from enum import Enum, auto

from ....types.calls import Call
from ....types.catalog import Area, Device
from ....types.commands import Command
from ....types.facts import Fact
from ....types.weather import Aspect


@dataclass(frozen=True, slots=True)
class Hours:
    """A part of a day. It ends after 24 if it runs past midnight."""

    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Control:
    """Give each of these devices the command."""

    devices: tuple[Device, ...]
    command: Command
    sweep: bool = (
        False  # 「全部」: skip those that are unavailable or already so, without complaint
    )
    rooms: frozenset[str] = frozenset()  # the places that a vacuum is to clean, if not all


@dataclass(frozen=True, slots=True)
class Read:
    """Tell the readings, or the states and settings, of these devices. Weather and lists too."""

    devices: tuple[Device, ...]
    room_temperature: bool = False  # what an air conditioner measures, not what it is set to


@dataclass(frozen=True, slots=True)
class ListActive:
    """Tell which of these devices are on, open or unlocked."""

    devices: tuple[Device, ...]
    ways_in: bool = False  # 戸締まり: they are locks, doors and windows


@dataclass(frozen=True, slots=True)
class Forecast:
    """Tell the forecast of a weather entity."""

    device: Device
    days_ahead: int
    hours: Hours | None = None
    days: int = 1
    about: Aspect = Aspect.ALL
    undated: bool = False  # no time was said


@dataclass(frozen=True, slots=True)
class Agenda:
    """Tell what the calendars hold for some days."""

    days_ahead: int
    days: int = 1
    hours: Hours | None = None  # of each of those days


@dataclass(frozen=True, slots=True)
class ClockIn:
    """Tell the time and the date in another place."""

    place: str
    zone: str


@dataclass(frozen=True, slots=True)
class StartTimer:
    """Start a timer."""

    seconds: int  # 0 if the speaker did not say
    another: int | None = None  # 「3分と5分のタイマー」
    name: str = ""
    target: str = ""  # a room, as it was said


@dataclass(frozen=True, slots=True)
class WhichTimer:
    """The timers that are meant. With nothing set, the only one."""

    lengths: tuple[int, ...] = ()  # seconds, as they were started
    every: bool = False
    everywhere: bool = False  # 「家中の」, and not only the speaker's own
    name: str = ""
    target: str = ""  # a room, as it was said
    elsewhere: bool = False  # 「他の部屋の」
    latest: bool = False  # 「やっぱり5分」 is for the one that was just spoken of


@dataclass(frozen=True, slots=True)
class CancelTimer:
    """Cancel timers."""

    which: WhichTimer


@dataclass(frozen=True, slots=True)
class PauseTimer:
    """Hold timers where they are."""

    which: WhichTimer


@dataclass(frozen=True, slots=True)
class ResumeTimer:
    """Let paused timers run on."""

    which: WhichTimer


@dataclass(frozen=True, slots=True)
class ExtendTimer:
    """Add time to timers, or take it off."""

    which: WhichTimer
    seconds: int  # 0 if the speaker did not say


@dataclass(frozen=True, slots=True)
class ChangeTimer:
    """Start timers afresh."""

    which: WhichTimer
    seconds: int | None  # 0 if the speaker did not say, and None for the same length again
    or_start: bool = False  # 「3分にして」 starts a timer where there is none


@dataclass(frozen=True, slots=True)
class TimerStatus:
    """Tell the time left."""

    which: WhichTimer = WhichTimer()


@dataclass(frozen=True, slots=True)
class EditList:
    """Change a to-do list, or send it."""

    device: Device
    op: str  # of the tool `todo`
    items: tuple[str, ...] = ()  # as written in the utterance
    offer: bool = False  # ask first


@dataclass(frozen=True, slots=True)
class Choose:
    """Several devices fit: ask which. The next utterance may complete the request.

    A lone candidate is in another room than the speaker, and a yes takes it.
    """

    candidates: tuple[Device, ...]


@dataclass(frozen=True, slots=True)
class Missing:
    """The home has no such device, or none in that room."""

    name: str  # as written in the utterance
    area: Area | None = None


@dataclass(frozen=True, slots=True)
class Use:
    """A call that is read as it stands."""

    call: Call
    changes: bool = True  # something, and does not only tell


@dataclass(frozen=True, slots=True)
class Say:
    """A question back, or a refusal, that needs no tool."""

    fact: Fact


class Simple(Enum):
    """Requests that carry nothing."""

    TIME = auto()
    DATE = auto()
    UNDO = auto()
    AGAIN = auto()  # say the last thing again
    LATER = auto()  # a command for another time, or on a condition
    OTHER_TIME = auto()  # a question about another time that no record answers
    ALL_BUT_A_ROOM = auto()  # 「寝室以外を掃除して」
    YES = auto()  # only while `Situation.confirming`
    NO = auto()  # likewise, or 「やっぱりいい」 in answer to `Choose`
    NOISE = auto()  # what recognisers write for silence: 「ご視聴ありがとうございました」


_TIMER_ORDERS = (StartTimer, CancelTimer, PauseTimer, ResumeTimer, ExtendTimer, ChangeTimer)
TIMER_REQUESTS = (*_TIMER_ORDERS, TimerStatus)
_ACTING = (Control, EditList, *_TIMER_ORDERS)

type TimerRequest = (
    StartTimer | CancelTimer | PauseTimer | ResumeTimer | ExtendTimer | ChangeTimer | TimerStatus
)

type Request = (
    Control
    | Read
    | ListActive
    | Forecast
    | Agenda
    | ClockIn
    | TimerRequest
    | EditList
    | Use
    | Say
    | Choose
    | Missing
    | Simple
)


def changes_something(request: Request) -> bool:
    """Tell whether a request works a device, or changes a timer, a list or the like."""
    return isinstance(request, _ACTING) or (isinstance(request, Use) and request.changes)
