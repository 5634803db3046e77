"""The calls that the schedule's grammar makes, and what it keeps for the next turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from .....types.calls import Call
from .....types.facts import Fact
from .....types.timing import Timing
from ...time import Purpose, SaidTime, timing_of
from ..dialogue import Dialogue, Understanding
from ..meanings import Say, Use

type Details = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Told:
    """Items have just been set, changed or listed, so 「取り消して」 has something to mean."""

    changed: bool = True
    kind: str = ""
    edit: Details = field(default_factory=dict)  # for which the cat may have asked "which?"
    timing: Timing | None = None  # of what was set, unless it began at once
    time: SaidTime | None = None  # as that was said
    order: Understanding | None = None  # which 「エアコンも」 and 「26度で」 go on with
    how: Postponed | None = None


@dataclass(frozen=True, slots=True)
class Postponed:
    """What is to become of an order, once its devices are known."""

    when: SaidTime | Details  # a time, or a condition
    until: SaidTime | None = None
    replaces: bool = False
    after: Timing | None = None  # counted from this: 「6時につけて2時間後に消して」
    amends: bool = False  # it takes the place of the one just set


@dataclass(frozen=True, slots=True)
class Unfinished:
    """A request that lacks its time or its message, which the cat has asked for."""

    words: str
    lacks_message: bool = False


def when_of(said: SaidTime, now: datetime, purpose: Purpose) -> dict[str, Any] | None:
    """Return the arguments that say when an item is due."""
    timing = timing_of(said, now, purpose)
    return due_at(timing, said) if timing else None


def due_at(timing: Timing, said: SaidTime) -> dict[str, Any]:
    """Return a timing as arguments. A sunset with no day is the next one."""
    any_day = {"any_day": True} if said.sun and not said.has_day else {}
    return {"when": timing.as_arguments(), **any_day}


def adding(kind: str, *items: Details, **told: Any) -> Understanding:
    """Return the request to set these. The rest is for `Told`."""
    when = items[-1]["when"]
    timing = Timing.from_arguments(when) if "at" in when and "now" not in items[-1] else None
    calls = tuple(Use(Call("schedule_add", {"kind": kind, **each})) for each in items)
    return Understanding(calls, Dialogue(subject=Told(kind=kind, timing=timing, **told)))


def editing(op: str, which: Details, **more: Any) -> Understanding:
    """Return the request to tell of items, or to change them."""
    arguments, changes = {"op": op, "which": which, **more}, op != "list"
    told = Told(changes, which.get("kind", ""), arguments)
    return Understanding((Use(Call("schedule_edit", arguments), changes),), Dialogue(subject=told))


def asking(question: Fact, unfinished: Unfinished) -> Understanding:
    """Return a question back."""
    return Understanding((Say(question),), Dialogue(subject=unfinished))
