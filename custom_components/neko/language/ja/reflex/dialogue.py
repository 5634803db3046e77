"""What the reflex is told of the moment, and what it carries from turn to turn."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime

from ....types.catalog import Area, Device
from ....types.commands import Action, Command
from ....types.own_voice import Voicing
from ....types.parse import Offers, RunningTimers
from .clause import Clause
from .meanings import Request
from .words import Mood

ANY_TIME = datetime(2000, 1, 1, 12, tzinfo=UTC)  # for telling only what sort of thing is asked
# An answer may say these again: 「寝室のをつけて」.
_VERBS = (Action.ON, Action.OFF, Action.OPEN, Action.CLOSE, Action.STOP, Action.LOCK)


@dataclass(frozen=True, slots=True)
class Dialogue:
    """What the last turn was about."""

    devices: tuple[Device, ...] = ()
    clause: Clause | None = None  # what was said of them, for 「寝室も」 and 「湿度は？」
    waiting: tuple[Clause, ...] = ()  # until one of the devices is chosen for the first
    single: bool = False  # the turn was this one order, so undoing the turn undoes only that
    subject: object = None  # if it was not about devices: what its reader needs for a follow-up

    @property
    def acted(self) -> bool:
        """Tell whether the last turn worked a device."""
        return bool(self.devices) and not (
            self.waiting or (self.clause and self.clause.is_question)
        )

    @classmethod
    def about(cls, devices: Iterable[Device]) -> Dialogue:
        """Return the dialogue after something other than the reflex worked these devices."""
        return cls(tuple(devices))

    @classmethod
    def choosing(cls, candidates: Iterable[Device], command: Command) -> Dialogue:
        """Return the dialogue after Neko asked which of these a model's command is for."""
        verb = command.action.value if command.action in _VERBS else "set"
        clause = Clause(verb=verb, mood=Mood.REQUEST, command=command)
        return cls(tuple(candidates), waiting=(clause,))


@dataclass(frozen=True, slots=True)
class ReadingContext:
    """Where and when something is said."""

    here: Area | None
    state: Callable[[str], str | None]  # by entity id
    dialogue: Dialogue | None = None
    confirming: bool = False  # Neko has just asked for a yes or a no
    today: date | None = None  # without it, 「金曜の予定は？」 goes to the model
    guessed: str = ""  # Neko has just asked whether this is what was said
    now: datetime | None = None  # in the home's zone
    ringing: bool = False  # an alarm, in this room
    asked: str = ""  # the key of the question that Neko has just asked
    people: tuple[str, ...] = field(default=(), kw_only=True)  # all their names
    can_search: bool = field(default=False, kw_only=True)  # a model can, on the web
    voicing: Voicing = field(default=Voicing(), kw_only=True)
    timers: RunningTimers = field(default=RunningTimers(), kw_only=True)
    items: Callable[[str], Sequence[str]] = field(default=lambda _: (), kw_only=True)  # of a list
    recipients: Callable[[], Sequence[str]] = field(default=tuple, kw_only=True)  # with a phone
    options: Callable[[str], Offers] = field(default=lambda _: {}, kw_only=True)  # of a device


@dataclass(frozen=True, slots=True)
class Understanding:
    """What to do, in order, and the dialogue to hand back on the next turn."""

    requests: tuple[Request, ...]
    dialogue: Dialogue
    # As they were said, if the grammar read every word; none if an opening was passed over.
    clauses: tuple[Clause, ...] = field(default=(), compare=False)
