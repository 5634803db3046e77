"""What Home Assistant may say at any time, checked and typed."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

import voluptuous as vol
from wyoming.event import Event

from ..alarms.times import ALARM_TIMES, AlarmTime, number
from ..errors import ProtocolError
from ..preferences import FIELDS, FLAG, whole_number
from ..status import Expression, Notice, NoticeKind
from ..trouble import Loss, Trouble
from .messages import clean_text

MAX_TIMER_S = 366 * 24 * 3600
LATEST_NOW = 2**32


@dataclass(frozen=True)
class SetPreferences:
    """Change these preferences."""

    changes: dict[str, Any]


@dataclass(frozen=True)
class SetExpression:
    """Show this face through the next speech."""

    expression: Expression


@dataclass(frozen=True)
class ShowNotice:
    """Show this notice."""

    notice: Notice


@dataclass(frozen=True)
class ShowTrouble:
    """Show this trouble, or none, until told otherwise."""

    trouble: Trouble | None


@dataclass(frozen=True)
class SetRinging:
    """Start the timer's bell, or stop whatever is ringing."""

    ringing: bool


@dataclass(frozen=True)
class SetTimer:
    """A timer has started or changed."""

    key: str
    name: str | None
    seconds: int
    running: bool


@dataclass(frozen=True)
class EndTimer:
    """A timer has finished, or was cancelled."""

    key: str
    finished: bool


@dataclass(frozen=True)
class SetAlarms:
    """These are all the alarms, and this is the POSIX time."""

    now: float
    alarms: tuple[AlarmTime, ...]


class Verdict(StrEnum):
    """What was said over the cat."""

    STOP = auto()
    REQUEST = auto()
    ANSWER = auto()
    ECHO = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Judged:
    """An interjection has been recognised."""

    interjection: int
    verdict: Verdict


BellCommand = SetRinging | SetTimer | EndTimer | SetAlarms
Command = SetPreferences | SetExpression | ShowNotice | ShowTrouble | Judged | BellCommand

_TIMER = {
    "id": clean_text,
    "total_seconds": whole_number(0, MAX_TIMER_S),
    vol.Optional("name", default=None): vol.Maybe(clean_text),
    vol.Optional("is_active", default=True): FLAG,
}
_TROUBLE = vol.All(
    vol.Schema(
        {"loss": vol.Coerce(Loss), "starting": FLAG, "has_repair": FLAG},
        required=True,
        extra=vol.REMOVE_EXTRA,
    ),
    lambda data: Trouble(**data),
)


def _set_timer(data: dict[str, Any]) -> Command:
    return SetTimer(data["id"], data["name"], data["total_seconds"], data["is_active"])


_COMMANDS: dict[str, tuple[dict[Any, Any], Callable[[dict[str, Any]], Command]]] = {
    "neko.set": ({vol.Optional(key): check for key, check in FIELDS.items()}, SetPreferences),
    "neko.expression": ({"expression": vol.Coerce(Expression)}, lambda data: SetExpression(**data)),
    "neko.notice": (
        {"kind": vol.Coerce(NoticeKind), "summary": clean_text, "led": FLAG},
        lambda data: ShowNotice(Notice(**data)),
    ),
    "neko.trouble": ({"trouble": vol.Maybe(_TROUBLE)}, lambda data: ShowTrouble(**data)),
    "neko.verdict": (
        {"interjection": int, "verdict": vol.Coerce(Verdict)},
        lambda data: Judged(**data),
    ),
    "neko.ring": ({"ringing": FLAG}, lambda data: SetRinging(**data)),
    "neko.alarms": (
        {"now": number(0, LATEST_NOW), "alarms": ALARM_TIMES},
        lambda data: SetAlarms(**data),
    ),
    "timer-started": (_TIMER, _set_timer),
    "timer-updated": (_TIMER, _set_timer),
    "timer-cancelled": ({"id": clean_text}, lambda data: EndTimer(data["id"], finished=False)),
    "timer-finished": ({"id": clean_text}, lambda data: EndTimer(data["id"], finished=True)),
}


def unwrap(event: Event) -> tuple[str, Any]:
    """Return an event's name and data. A `user-event` has its own inside."""
    if event.type == "user-event":
        return str(event.data.get("name")), event.data.get("data") or {}
    return event.type, event.data


def decode_command(event: Event) -> Command | None:
    """Return the command in an event, if it is one."""
    name, data = unwrap(event)
    if name not in _COMMANDS:
        return None
    fields, build = _COMMANDS[name]
    try:
        return build(vol.Schema(fields, required=True, extra=vol.REMOVE_EXTRA)(data))
    except vol.Invalid as err:
        key = err.path[0] if err.path else "data"
        raise ProtocolError(f"{name} has a bad or missing `{key}`") from err
