"""Puts an event into a calendar."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, override

from homeassistant.components.calendar import CalendarEntity, CalendarEntityFeature
from homeassistant.util import dt as dt_util

from ...devices.entrances.ways_in import Reach
from ...language.ja.names.events import suitability
from ...language.ja.text.folding import fold
from ...language.timings import timing_fact
from ...states import is_usable, name_of
from ...types.calls import Call
from ...types.facts import Fact, Listed, Value, clip
from ...types.results import Result, Status
from ...types.timing import Repeat, Timing
from ..context import Caller, ToolContext
from ..tool import Arguments, Resolved, Tool
from .sources import MAX_TITLE_SAID, async_calendars, async_read, can, label, local, moment_of
from .wording import span_fact


class AddEvent(Tool):
    """Takes `summary`, `start` and `end`, and perhaps `repeat`, `description` and `location`.

    A call may name a `calendar`. One that has its `entity_id` is exact. One that is `restoring`
    a deleted event has a stranger's words.
    """

    name = "event_add"

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        name = arguments.get("entity_id") or arguments.get("calendar", "")
        calendars = await async_calendars(context.hass, caller, name)
        if isinstance(calendars, Result):
            return [calendars]
        if not (writable := [e for e in calendars if can(e, CalendarEntityFeature.CREATE_EVENT)]):
            return [read_only(calendars)]
        chosen = max(writable, key=lambda each: suitability(label(each), arguments["summary"]))
        if not is_usable(context.hass, chosen.entity_id):
            return [Result.failure(Status.UNAVAILABLE, self.failure(arguments))]
        exact = Call(self.name, {**arguments, "entity_id": chosen.entity_id})
        return None if "entity_id" in arguments else [exact]

    @override
    def reach(self, context: ToolContext, arguments: Arguments) -> Reach:
        return context.reach_finder.list_reach(arguments["entity_id"])

    @override
    def subject(self, context: ToolContext, arguments: Arguments) -> str:
        return name_of(context.hass, arguments["entity_id"])

    @override
    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        calendar = self.subject(context, arguments)
        return Fact("deed.event_add", event=_event(arguments), calendar=calendar)

    @override
    def stopped(
        self, context: ToolContext, arguments: Arguments, status: Status, *, unseen: bool
    ) -> Result:
        result = super().stopped(context, arguments, status, unseen=unseen)
        return replace(result, untrusted="restoring" in arguments)

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        calendars = await async_calendars(context.hass, caller, arguments["entity_id"])
        if isinstance(calendars, Result):
            return calendars
        calendar, event, summary = calendars[0], _event(arguments), arguments["summary"]
        start, end = local(arguments["start"]), local(arguments["end"])
        data = {key: arguments[key] for key in ("summary", "start", "end")}
        data["calendar"] = calendar.entity_id
        present, _ = await async_read(calendars, moment_of(start), moment_of(end))
        if not arguments.get("restoring") and any(
            (each.event.start, fold(each.event.summary)) == (start, fold(summary))
            and (each.repeats or "repeat" not in arguments)
            for each in present
        ):
            there = Fact("event.there", event=event, calendar=label(calendar))
            return Result(Status.ALREADY, (there,), data)
        fields: dict[str, Any] = {"dtstart": start, "dtend": end, "summary": summary}
        fields |= {key: arguments[key] for key in ("description", "location") if key in arguments}
        fields |= {"rrule": arguments["repeat"]} if "repeat" in arguments else {}
        calendar.async_set_context(caller.context)
        await calendar.async_create_event(**fields)
        added = {"calendar": calendar.entity_id, "start": arguments["start"], "summary": summary}
        scope = {"series": "whole"} if "repeat" in arguments else {}
        back = Call("event_edit", {"op": "delete", "events": [added | scope]})
        return Result(
            Status.DONE,
            (Fact("event.added", event=event, calendar=label(calendar)),),
            data,
            untrusted=bool(arguments.get("restoring")),
            undo=(back,) if can(calendar, CalendarEntityFeature.DELETE_EVENT) else (),
        )

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact("event.unchanged")


def read_only(calendars: Sequence[CalendarEntity]) -> Result:
    """Return the refusal for calendars that do not take a change."""
    names = Listed(list(dict.fromkeys(map(label, calendars))))
    return Result.failure(Status.UNSUPPORTED, Fact("event.read_only", calendars=names))


def _event(arguments: Arguments) -> Fact:
    start, end = local(arguments["start"]), local(arguments["end"])
    when: Value = span_fact(start, end)
    if "repeat" in arguments:
        first, clock = moment_of(start), None if isinstance(start, datetime) else Fact("all_day")
        timing = Timing(first, Repeat.read(arguments["repeat"]))
        when = timing_fact(timing, first, dt_util.now().date(), clock)
    return Fact("event.titled", when=when, title=clip(arguments["summary"], MAX_TITLE_SAID))
