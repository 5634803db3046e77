"""What a satellite says of itself."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, Self

import probatio

from .wire import ProtocolError


class SatelliteState(StrEnum):
    """What it is doing. It is `LISTENING` whenever it is at rest with the microphone open."""

    IDLE = auto()
    LISTENING = auto()
    RECORDING = auto()
    THINKING = auto()
    SPEAKING = auto()


class ListeningMode(StrEnum):
    """What makes speech a request."""

    ATTENTIVE = auto()
    OPEN = auto()
    NAME = auto()
    WAKE_WORD = auto()
    BUTTON = auto()


class Expression(StrEnum):
    """The cat's faces."""

    IDLE = auto()
    LISTENING = auto()
    THINKING = auto()
    TALKING = auto()
    HAPPY = auto()
    SAD = auto()
    SLEEPING = auto()


class NoticeKind(StrEnum):
    """How a notice should be taken."""

    INFO = auto()
    SUCCESS = auto()
    WARNING = auto()
    ERROR = auto()


@dataclass(frozen=True, slots=True)
class AlarmTime:
    """One time for a satellite to ring. It rings once for each key."""

    key: str
    at: float  # POSIX time
    clock: str = ""  # as the LCD shows it
    label: str = ""


_PERCENT = probatio.All(int, probatio.Range(0, 100))
_LABEL = probatio.All(str, probatio.Length(1, 255))
_SNOOZE = probatio.Schema(
    {"key": _LABEL, "at": probatio.All(probatio.Coerce(float), probatio.Range(0, 2**33))},
    required=True,
    extra=probatio.REMOVE_EXTRA,
)
_SCHEMA = probatio.Schema(
    {
        "state": probatio.Coerce(SatelliteState),
        "expression": probatio.Coerce(Expression),
        "mode": probatio.Coerce(ListeningMode),
        **dict.fromkeys(("expecting", "ringing", "muted", "microphone_fault"), bool),
        "speaker_fault": bool,
        **dict.fromkeys(("volume", "sensitivity"), _PERCENT),
        "wake_word": _LABEL,
        "wake_words": {_LABEL: _LABEL},
        "alarm": probatio.Any(None, _LABEL),
        "rung": probatio.All([_LABEL], probatio.Length(max=256), probatio.Coerce(tuple)),
        "snooze": probatio.Any(None, probatio.All(_SNOOZE, lambda given: AlarmTime(**given))),
    },
    extra=probatio.REMOVE_EXTRA,
)


@dataclass(frozen=True, slots=True)
class SatelliteReport:
    """The data of `neko.status`."""

    state: SatelliteState = SatelliteState.IDLE
    expression: Expression = Expression.IDLE
    expecting: bool = False  # it has asked something, and waits for the answer
    ringing: bool = False
    microphone_fault: bool = False
    speaker_fault: bool = False
    mode: ListeningMode = ListeningMode.ATTENTIVE
    muted: bool = False
    volume: int = 100  # percent
    sensitivity: int = 50  # percent
    wake_word: str = ""
    wake_words: dict[str, str] = field(default_factory=dict)  # each one's phrase, by id
    alarm: str | None = None  # the key of the one that is ringing
    rung: tuple[str, ...] | None = None  # the last keys that it rang for, if it keeps alarms
    snooze: AlarmTime | None = None  # by the button, until Home Assistant has taken it over

    @classmethod
    def from_data(cls, data: Any) -> Self:
        """Check what came over the wire. Raises `ProtocolError`."""
        try:
            return cls(**_SCHEMA(data))
        except probatio.Invalid as err:
            raise ProtocolError(f"A status made no sense at {err.path}") from err
