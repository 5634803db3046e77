"""What came of a call. There is no prose here: a language words it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, Self

from .calls import Call, HeldCall
from .catalog import Device, Label
from .commands import Command
from .facts import Fact
from .parse import Topic


class Status(StrEnum):
    """How a call ended. An action raises any but the first three as `tool_<status>`."""

    DONE = auto()
    ALREADY = auto()
    UNDERWAY = auto()  # sent, and not answered yet

    NEEDS_APPROVAL = auto()  # of a call that nobody has plainly asked for
    NEEDS_CONSENT = auto()  # to what opens an entrance, or may
    NEEDS_PIN = auto()
    NO_PIN = auto()  # it would need the PIN, and the owner has set none
    FORBIDDEN = auto()  # by Neko's options, or its own rules
    NOT_BY_CHAT = auto()  # which never opens an entrance, whatever the options
    DENIED = auto()  # by the user's permissions for an entity
    NOT_ALLOWED = auto()  # by the caller's rights

    NOT_FOUND = auto()
    AMBIGUOUS = auto()
    UNSUPPORTED = auto()
    OUT_OF_RANGE = auto()
    NEEDS_VALUE = auto()
    NEEDS_CODE = auto()  # an alarm panel's own
    NO_BASELINE = auto()  # a change from a value that is not known, or while it is off
    UNAVAILABLE = auto()
    FAILED = auto()
    TIMEOUT = auto()

    NO_MEMORY = auto()
    NO_ACTIVITY = auto()
    NO_ITEM = auto()  # of the schedule, with that id
    NO_TIME = auto()  # can be read in what was given as one
    NO_CAMERA = auto()
    CAMERA_PRIVATE = auto()
    CAMERA_FIXED = auto()
    CAMERA_FAILED = auto()
    CAMERA_UNREAD = auto()
    NO_SPEAKER = auto()
    NO_SCREEN = auto()
    NO_ROUTINE = auto()
    UNDELIVERED = auto()
    NO_ACCOUNT = auto()
    NOT_POSTED = auto()
    SEARCH_OFF = auto()
    SEARCH_FAILED = auto()

    @property
    def ok(self) -> bool:
        """Whether things are, or are about to be, as asked."""
        return self in (Status.DONE, Status.ALREADY, Status.UNDERWAY)

    @property
    def waits(self) -> bool:
        """Whether the right answer to a question would let it go ahead."""
        return self in (Status.NEEDS_APPROVAL, Status.NEEDS_CONSENT, Status.NEEDS_PIN)


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of one device's command."""

    device: Device
    label: Label
    command: Command  # with a step turned into its value, and the mode that was chosen
    status: Status
    limits: tuple[float, float] | None = None  # for `OUT_OF_RANGE`
    undo: Call | None = None
    unseen: bool = False  # it was stopped because Neko cannot tell where it leads
    disarms: bool = False  # it was stopped for an alarm panel, and opens no door
    missing: tuple[str, ...] = ()  # a script's required fields, for `NEEDS_VALUE`
    swept: bool = False  # one of "all", so not worth telling if it was already so
    offered: tuple[str, ...] = ()  # in place of an option that it lacks


@dataclass(frozen=True, slots=True)
class Result:
    """What a tool did or saw."""

    status: Status
    facts: tuple[Fact | Outcome, ...]
    data: Mapping[str, Any] = field(default_factory=dict)  # for automations; may hold facts
    held: tuple[HeldCall, ...] = ()
    choice: Topic | None = None  # a command that lacks only its device
    untrusted: bool = False  # it holds a stranger's words
    private: bool = False  # it quotes what is to be forgotten
    undo: tuple[Call, ...] = ()  # of what it changed, other than devices
    then: tuple[Call, ...] = ()  # what may only be run now that this has gone well
    about: tuple[str, ...] = ()  # the ids of what it told of, for 「それ取り消して」

    @classmethod
    def of(cls, fact: Fact | Outcome, /, **data: Any) -> Self:
        """Return a success."""
        return cls(Status.DONE, (fact,), data)

    @classmethod
    def failure(cls, status: Status, fact: Fact | None = None) -> Self:
        """Return a failure. One with nothing to add has a phrase named after it."""
        return cls(status, (fact or Fact(f"error.{status}"),))

    @classmethod
    def joined(cls, results: Sequence[Result]) -> Self:
        """Return several as one, which fails as the first that failed."""
        data: dict[str, Any] = {}
        for key, value in (item for each in results for item in each.data.items()):
            if isinstance(value, list):
                data.setdefault(key, []).extend(value)
            else:
                data[key] = value
        return cls(
            next((each.status for each in results if not each.status.ok), Status.DONE),
            tuple(fact for each in results for fact in each.facts),
            data,
            tuple(held for each in results for held in each.held),
            next((each.choice for each in reversed(results) if each.choice), None),
            any(each.untrusted for each in results),
            any(each.private for each in results),
            tuple(call for each in reversed(results) for call in each.undo),
            about=tuple(key for each in results for key in each.about),
        )

    @property
    def outcomes(self) -> list[Outcome]:
        """Return what became of each device, with the call that undoes it."""
        return [each for each in self.facts if isinstance(each, Outcome)]
