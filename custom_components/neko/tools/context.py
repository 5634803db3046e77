"""What tools work with, and for whom."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import Context, HomeAssistant

from ..const import LANGUAGE
from ..devices.alexa import Alexa
from ..devices.camera import Camera
from ..devices.causes import Causes
from ..devices.controller import Controller
from ..devices.entrances.reach import ReachFinder
from ..devices.home import Home
from ..language.languages import Languages
from ..memory import Memory
from ..options import Options
from ..satellite import Satellites
from ..satellite.announcer import Announcer
from ..satellite.face import Face
from ..satellite.own_voice import OwnVoice
from ..schedule import Schedule
from ..schedule.alarms import Alarms
from ..schedule.timers import Timers
from ..search import WebSearch
from ..social import Social
from ..types.calls import Call, Consent
from ..types.catalog import Area
from ..types.parse import Parse
from ..types.results import Outcome


class Right(StrEnum):
    """What not everybody may do."""

    MEMORY = auto()
    REMINDERS = auto()  # the words of the household's
    HEATING = auto()  # by the schedule
    POSTING = auto()
    TEACHING = auto()
    UNLOCKING = auto()
    TURNING = auto()  # the camera


@dataclass(frozen=True, slots=True)
class Caller:
    """Whoever makes a call: who and where they are, what they may do, and what they agree to."""

    context: Context
    on_late_failure: Callable[[Outcome], None] = field(repr=False)
    here: Area | None = None
    denied: frozenset[Right] = frozenset()
    consent: Consent = Consent.NONE
    has_read: frozenset[str] = frozenset()  # the sources of strangers' text, if it is a model
    device_id: str | None = None  # that was spoken to
    language: str = LANGUAGE
    owner: str = ""  # of the words, in memory
    scheduled: bool = False  # it is an item of the schedule that has come due
    deeds: Sequence[Outcome] = ()  # the last that they had done to devices
    undoing: Sequence[Call] = ()  # what takes back all else that was done with those
    about: Sequence[str] = ()  # the ids of what the last turn told of
    interprets: Parse | None = None  # if it is a model, the words that its calls must rest on


@dataclass(frozen=True, slots=True)
class ToolContext:
    """All that the tools can reach."""

    hass: HomeAssistant
    entry: ConfigEntry
    options: Options
    languages: Languages
    home: Home
    controller: Controller
    causes: Causes
    reach_finder: ReachFinder
    memory: Memory
    camera: Camera
    satellites: Satellites
    face: Face
    announcer: Announcer
    voice: OwnVoice
    schedule: Schedule
    alarms: Alarms
    timers: Timers
    alexa: Alexa
    social: Social
    search: WebSearch

    @property
    def own_name(self) -> str:
        """Return the names that the cat answers to, one to a line, with any taught one first."""
        return f"{self.home.lessons.name}\n{self.options.name}".lstrip()
