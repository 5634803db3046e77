"""Deletes events, and moves one."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import override

from ...devices.entrances.ways_in import Reach
from ...language.ja.names.events import is_written_in
from ...language.ja.text.folding import fold
from ...states import name_of
from ...types.calls import Call
from ...types.facts import Fact, Listed
from ...types.results import Result, Status
from ..context import Caller, ToolContext
from ..tool import Arguments, Effect, Resolved, Tool
from .add import read_only
from .find import nothing_found
from .search import async_search, nth_coming
from .sources import (
    Appointment,
    can,
    local,
)
from .wording import titled, when_fact
from .writing import (
    CREATE,
    DELETE,
    MAX_DELETED,
    UPDATE,
    async_again,
    async_delete,
    async_move,
    can_be_put_back,
    reference,
    takes,
    told_events,
)

_EVENING = 17
_USUAL_LENGTH = timedelta(hours=1)


class EditEvents(Tool):
    """The `op` is `delete`, or `move` with `to`: a `day`, `minutes` of the day, or `seconds`.

    A search may be for the `nth` or for `every` one. An exact call has the `events` that it found,
    a move's `start` and `end`, and whether it is `lasting`: unsure, or not to be undone whole.
    """

    name = "event_edit"
    timeout_s = 30

    @override
    def effect(self, arguments: Arguments) -> Effect:
        return Effect.RISKS if arguments.get("lasting") else Effect.COMMITS

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        if "events" in arguments:
            return None
        found = await async_search(context.hass, caller, arguments)
        if isinstance(found, Result):
            return [found]
        if not (events := _meant(found.fitting, arguments)):
            return [Result(Status.NOT_FOUND, (nothing_found(arguments), *found.apology))]
        exact = (
            _deletion(events, arguments)
            if arguments["op"] == "delete"
            else _move(events, arguments)
        )
        return [exact if isinstance(exact, Result) else Call(self.name, exact)]

    @override
    def reach(self, context: ToolContext, arguments: Arguments) -> Reach:
        return max(context.reach_finder.list_reach(e["calendar"]) for e in arguments["events"])

    @override
    def subject(self, context: ToolContext, arguments: Arguments) -> str:
        return name_of(context.hass, arguments["events"][0]["calendar"])

    @override
    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        events = told_events(arguments["events"])
        if arguments["op"] == "delete":
            return Fact("deed.event_delete", events=events)
        when = when_fact(local(arguments["start"]))
        return Fact("deed.event_move", events=events, when=when)

    @override
    def stopped(
        self, context: ToolContext, arguments: Arguments, status: Status, *, unseen: bool
    ) -> Result:
        return replace(super().stopped(context, arguments, status, unseen=unseen), untrusted=True)

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        found = [await async_again(context.hass, caller, each) for each in arguments["events"]]
        events = [each for each in found if each]
        if len(events) < len(found):
            return Result.failure(Status.NOT_FOUND, Fact("event.gone"))
        for each in events:
            each.calendar.async_set_context(caller.context)
        if arguments["op"] == "move":
            return await async_move(events[0], arguments)
        return await async_delete(events, arguments["events"])

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact("event.unchanged")


def _meant(events: list[Appointment], arguments: Arguments) -> list[Appointment]:
    name = arguments.get("name", "")
    if "nth" in arguments:
        return nth_coming(events, max(arguments["nth"], 0), begun=bool(name) or "days" in arguments)
    exact = [each for each in events if fold(each.title) == fold(name)]
    return exact if exact and "days" in arguments and not arguments.get("every") else events


def _which(events: Sequence[Appointment]) -> Result:
    told = Listed([titled(each.event.start, each.title) for each in events])
    return Result(Status.AMBIGUOUS, (Fact("ask.event_which", events=told),), untrusted=True)


def _deletion(events: list[Appointment], arguments: Arguments) -> Arguments | Result:
    if not (deletable := [each for each in events if takes(each, DELETE)]):
        return read_only([each.calendar for each in events])
    if len(deletable) > 1 and not arguments.get("every"):
        return _which(deletable)
    series: dict[object, Arguments] = {}
    for each in deletable:
        # With no days given, 「全部」 is for all that is left of a series.
        rest = each.repeats and arguments.get("every") and "days" not in arguments
        key = (each.calendar, each.event.uid, None if rest else each.start)
        series.setdefault(key, reference(each) | ({"series": "rest"} if rest else {}))
    if len(series) > MAX_DELETED:
        return Result.failure(Status.OUT_OF_RANGE, Fact("event.too_many", limit=MAX_DELETED))
    plain = len(events) == 1 and _is_sure(events[0], arguments) and can_be_put_back(events[0])
    return {"op": "delete", "events": [*series.values()], "lasting": not plain}


def _move(events: list[Appointment], arguments: Arguments) -> Arguments | Result:
    each, to = events[0], arguments["to"]
    if len(events) > 1:
        return _which(events)
    updates = takes(each, UPDATE)
    if not (updates or (takes(each, DELETE) and can(each.calendar, CREATE))):
        return read_only([each.calendar])
    day = date.fromisoformat(to["day"]) if "day" in to else each.start.date()
    length, shift = each.end - each.start, timedelta(seconds=to.get("seconds", 0))
    start: date | datetime = datetime.combine(day, each.start.time()) + shift
    if minutes := to.get("minutes"):
        clock = timedelta(minutes=minutes[-1 if each.start.hour >= _EVENING else 0])
        start = datetime.combine(day, time()) + clock
        length = _USUAL_LENGTH if each.event.all_day else length
    elif each.event.all_day and shift:
        return Result.failure(Status.UNSUPPORTED, Fact("event.no_hour"))
    elif each.event.all_day:
        start = day
    plain = _is_sure(each, arguments) and (updates or can_be_put_back(each))
    times = {"start": start.isoformat(), "end": (start + length).isoformat()}
    return {"op": "move", "events": [reference(each)], **times, "lasting": not plain}


def _is_sure(each: Appointment, arguments: Arguments) -> bool:
    """Tell whether it was plainly asked for, and by its own name."""
    name = arguments.get("name")
    return bool(name and is_written_in(name, each.title)) and not arguments.get("unsure")
