"""What has been said of an event so far, and the call or the question that it comes to."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

from .....types.calls import Call
from .....types.facts import Fact
from ...names.events import is_an_event, is_in_the_evening
from ...time import DayPart, SaidTime, period_of
from ..dialogue import Dialogue, Understanding
from ..meanings import Request, Say, Use
from .spans import SaidSpan, as_event, as_search, clock_of, clocks_of, lacks_day, lacks_hour

_EVENING_TOO = range(7, 10)  # the bare hours to which an evening's event stays in the evening


@dataclass(frozen=True, slots=True)
class EventTalk:
    """It is handed back on the next turn, which may add to it."""

    op: str  # add, cancel, move or ask
    name: str = ""
    span: SaidSpan = SaidSpan()  # noqa: RUF009
    calendar: str = ""
    tell: str = ""  # of a question: free, until, end or place
    nth: int | None = None  # among those that fit: 0 for the next, and -1 for the last
    past: bool = False
    every: bool = False
    unsure: bool = False  # that a change was asked for
    to: SaidTime | None = None  # of a move; a length moves it by so much


@dataclass(frozen=True, slots=True)
class CalendarReading:
    """With a `probe`, it holds only if that call finds an event."""

    understanding: Understanding
    probe: Call | None = None


def understood(talk: EventTalk, now: datetime, *, certain: bool = True) -> CalendarReading | None:
    """Return what it asks for, or None if its times make no sense."""
    request = _addition(talk, now) if talk.op == "add" else _search(talk, now.date())
    if not request:
        return None
    understanding = Understanding((request,), Dialogue(subject=talk))
    if certain:
        return CalendarReading(understanding)
    if not talk.name:
        return None
    # 「明日は学校？」 is not about next month's 学校説明会, but 「明日は歯医者？」 is about any.
    anywhen = SaidSpan() if is_an_event(talk.name) else talk.span
    if (where := as_search(anywhen, now.date(), named=True, past=talk.past)) is None:
        return None
    placed = {"tell": "place"} if talk.tell == "place" else {}
    probe = Call("event_find", {"name": talk.name, "probe": True, **where, **placed})
    return CalendarReading(understanding, probe)


def _addition(talk: EventTalk, now: datetime) -> Request | None:
    if not talk.name:
        return Say(Fact("ask.event_name"))
    if lacks_day(talk.span):
        return Say(Fact("ask.event_day", title=talk.name))
    if lacks_hour(talk.span):
        return Say(Fact("ask.event_hour", title=talk.name))
    span, start = talk.span, talk.span.start
    if start.hour in _EVENING_TOO and not start.part and is_in_the_evening(talk.name):
        span = replace(span, start=replace(start, part=DayPart.NIGHT))
    if not (when := as_event(span, now)):
        return None
    return Use(Call("event_add", _given(summary=talk.name, calendar=talk.calendar) | when))


def _search(talk: EventTalk, today: date) -> Request | None:
    listing = talk.op == "ask" and not talk.name and talk.nth is None and talk.tell in ("", "free")
    if (where := as_search(talk.span, today, named=not listing, past=talk.past)) is None:
        return None
    where |= _given(calendar=talk.calendar, name=talk.name, nth=talk.nth)
    if listing:
        days = {"days_ahead": 0, "days": 1} | where | _given(free=talk.tell == "free")
        return Use(Call("agenda", days), changes=False)
    if talk.op == "ask":
        return Use(
            Call("event_find", where | _given(tell=talk.tell, past=talk.past)), changes=False
        )
    if not (talk.name or talk.span.is_said or talk.nth is not None):
        return Say(Fact("event.not_all") if talk.every else Fact("ask.event_meant"))
    where |= _given(every=talk.every, unsure=talk.unsure)
    if talk.op == "cancel":
        return Use(Call("event_edit", {"op": "delete", **where}))
    if not (to := talk.to and _destination(talk.to, today)):
        return Say(Fact("ask.event_moved"))
    return Use(Call("event_edit", {"op": "move", **where, "to": to}))


def _destination(said: SaidTime, today: date) -> dict[str, Any] | None:
    if said.is_length:
        return None if said.after else {"seconds": said.seconds}
    period = period_of(said, today)
    if not period or period.days > 1 or said.every or (said.part and not said.has_clock):
        return None
    found: dict[str, Any] = {"day": str(period.first)} if said.has_day else {}
    if said.has_clock:
        clocks = clocks_of(said) if said.hour in _EVENING_TOO else [clock_of(said)]
        found["minutes"] = [each.total_seconds() // 60 for each in clocks if each is not None]
    return found if all(found.values()) else None


def _given(**arguments: Any) -> dict[str, Any]:
    return {k: v for k, v in arguments.items() if v is not None and v is not False and v != ""}
