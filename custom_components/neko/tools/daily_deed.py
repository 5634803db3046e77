"""Logs a daily deed that somebody has told of, and says what the log holds of one."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from time import monotonic
from typing import override

from homeassistant.util import dt as dt_util

from ..memory import Activity
from ..memory.ledger import Ledger
from ..types.calls import Call
from ..types.facts import Day, Fact, Listed, clip
from ..types.results import Result, Status
from .activity import ActivityLog, as_fact, is_guessed
from .context import Caller, Right, ToolContext
from .tool import Arguments, Effect, Tool

MAX_TOLD = 4


class LogDailyDeed(Tool):
    """The deed has `names` in the activity log, and may be of a `sort`, such as the morning's.

    The `op` is `record`, with what was `said` and any time `at`; or `ask`, about the `days` from
    the `first`, or else about the last time.
    """

    name = "daily_deed"

    @override
    def effect(self, arguments: Arguments) -> Effect:
        return Effect.NOTES if arguments["op"] == "record" else Effect.READS

    @override
    def right(self, arguments: Arguments) -> Right | None:
        return None if arguments["op"] == "record" else Right.MEMORY

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        log, names = context.memory.activities, arguments["names"]
        if arguments["op"] == "ask":
            entries = [each for each in await log.async_named(names) if not is_guessed(each)]
            return Result(Status.DONE, _answer(entries, arguments))
        if not Ledger.of(context.hass).may_keep(caller.owner, monotonic()):
            return Result.failure(Status.NOT_ALLOWED, Fact("daily.off_record"))
        entry = await log.async_record_told(
            names[0],
            arguments["said"],
            ts=datetime.fromisoformat(arguments["at"]) if "at" in arguments else None,
            description=arguments["sort"] or None,
            location=caller.here.names[0] if caller.here else None,
        )
        undo = Call(ActivityLog.name, {"op": "delete", "id": entry.id})
        fact = Fact("activity.recorded", activity=_with_note(entry))
        return Result(Status.DONE, (fact,), undo=(undo,))


def _answer(entries: Sequence[Activity], arguments: Arguments) -> tuple[Fact, ...]:
    """Say only what is written. The log does not know what nobody told it."""
    deed, sort = arguments["names"][0], arguments["sort"]
    if not entries:
        return (Fact("daily.never", deed=deed),)
    last = Fact("daily.last", entry=_with_note(entries[0]))
    if "first" not in arguments:
        return (last,)
    first, days = date.fromisoformat(arguments["first"]), arguments["days"]
    found = [each for each in entries if first <= each.ts.date() < first + timedelta(days)]
    if not found:
        day = Day(first, dt_util.now().date())
        return Fact("daily.none" if days == 1 else "daily.none_then", day=day, deed=deed), last
    told = Fact("daily.found", entries=Listed([_with_note(e) for e in found[::-1]], MAX_TOLD))
    if sort and not any(sort in (each.description or "") for each in found):
        return told, Fact("daily.not_which", sort=sort)
    return (told,)


def _with_note(entry: Activity) -> Fact:
    note = Fact("aside", text=clip(entry.description, 30)) if entry.description else None
    return Fact("logged.noted", activity=as_fact(entry), note=note)
