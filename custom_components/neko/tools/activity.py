"""Keeps the log of what the household does."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any, override

import probatio
from homeassistant.util import dt as dt_util

from ..language.ja.prompts import DESCRIPTIONS
from ..language.ja.text.activities import WORDS, activity_key, with_keys
from ..memory import Activities, Activity
from ..types.facts import Day, Fact, clip
from ..types.results import Result, Status
from .arguments import choice, moment, number, text, timestamp, whole_number
from .context import Caller, Right, ToolContext
from .tool import Arguments, Effect, PublicTool

DEFAULT_LIMIT = 20
MAX_LIMIT = 1000
MAX_TOLD = 6
ASSUMED_DURATION_MIN = 120
FROM_CAMERA = "camera"  # as `evidence`, marks a description that a picture could have dictated
FROM_SENSORS = "sensors"

_FIELDS = (
    *("ts", "activity", "description", "location"),
    *("duration_min", "mood", "evidence", "confidence"),
)
_NEEDS = {"record": "activity", "search": "query", "get": "id", "update": "id", "delete": "id"}
_FILTERS = ("activity", "location", "mood")
_LISTING = (*_FILTERS, "query", "start", "end", "limit")
_TAKES = {
    "record": _FIELDS,
    "list": _LISTING,
    "search": _LISTING,
    "get": ("id",),
    "update": ("id", *_FIELDS),
    "delete": ("id",),
}
_EFFECTS = {"record": Effect.NOTES, "update": Effect.COMMITS, "delete": Effect.COMMITS}


class ActivityLog(PublicTool):
    """Records, reads, changes and deletes activities."""

    name = "activity"
    description = DESCRIPTIONS[name]
    schema = probatio.Schema(
        {
            probatio.Required("op"): choice(_TAKES),
            probatio.Optional("activity"): text(100),
            probatio.Optional("duration_min"): whole_number(0, 7 * 24 * 60),
            probatio.Optional("query"): text(),
            probatio.Optional("id"): whole_number(1, 2**53),
            probatio.Optional("description"): text(1000),
            probatio.Optional("ts"): timestamp(),
            probatio.Optional("location"): text(),
            probatio.Optional("mood"): text(),
            probatio.Optional("evidence"): text(1000),
            probatio.Optional("confidence"): number(0, 1),
            probatio.Optional("start"): timestamp(),
            probatio.Optional("end"): timestamp(),
            probatio.Optional("limit"): whole_number(1, MAX_LIMIT),
        }
    )
    usual_effect = Effect.COMMITS

    @override
    def check(self, arguments: Arguments) -> None:
        op = arguments["op"]
        if (needed := _NEEDS.get(op)) and needed not in arguments:
            raise probatio.Invalid(f"{op} needs {needed}")
        if op == "update" and arguments.keys().isdisjoint(_FIELDS):
            raise probatio.Invalid("update needs a field to change")
        # A small model fills the arguments that it does not need with zeros.
        if unused := {key for key in arguments if arguments[key]} - {"op", *_TAKES[op]}:
            raise probatio.Invalid(f"{op} does not take {', '.join(sorted(unused))}")
        start, end = _period(arguments)
        if start and end and start >= end:
            raise probatio.Invalid("start must be before end")

    @override
    def effect(self, arguments: Arguments) -> Effect:
        return _EFFECTS.get(arguments["op"], Effect.READS)

    @override
    def right(self, arguments: Arguments) -> Right | None:
        """Anybody may record."""
        return None if arguments["op"] == "record" else Right.MEMORY

    @override
    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        return Fact(f"deed.activity_{arguments['op']}", id=arguments["id"])

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        log, limit = context.memory.activities, arguments.get("limit", DEFAULT_LIMIT)
        start, end = _period(arguments)
        fields = {name: arguments[name] for name in _FIELDS if name in arguments}
        for name, read in (("activity", activity_key), ("ts", moment)):
            if name in fields:
                fields[name] = read(fields[name])
        having = {name: fields[name] for name in _FILTERS if name in fields}
        match arguments["op"]:
            case "record":
                if caller.here:
                    fields.setdefault("location", caller.here.names[0])
                return _one(await log.async_record(**fields), "activity.recorded")
            case "list" | "search" if "query" in arguments:
                query = with_keys(arguments["query"])
                return _many(await log.async_search(query, limit, start, end, having))
            case "list":
                return _many(await log.async_list(start, end, limit, having))
            case op:
                return await _async_by_id(log, op, arguments["id"], fields)


def as_fact(entry: Activity) -> Fact:
    """Return 「今日9時から30分の仕事」."""
    known = entry.activity in WORDS
    return Fact(
        "logged.lasting" if entry.duration_min else "logged",
        day=Day(entry.ts.date(), dt_util.now().date()),
        time=entry.ts.time(),
        length=timedelta(minutes=entry.duration_min or 0),
        activity=Fact(f"pastime.{entry.activity}") if known else clip(entry.activity, 30),
    )


def end_of(entry: Activity) -> datetime:
    """Return when it ends, or is taken to."""
    assumed = 1 if entry.is_told else ASSUMED_DURATION_MIN
    length = timedelta(minutes=entry.duration_min or assumed)
    return dt_util.as_local(dt_util.as_utc(entry.ts) + length)  # the clocks may change meanwhile


def is_guessed(entry: Activity) -> bool:
    """Return whether the cat made it up from what it saw."""
    return entry.evidence in (FROM_CAMERA, FROM_SENSORS)


def is_going_on(entry: Activity) -> bool:
    """Return whether it is happening now, unless a later one has begun."""
    return entry.ts <= dt_util.utcnow() < end_of(entry)


def _period(arguments: Arguments) -> list[datetime | None]:
    return [moment(arguments[key]) if key in arguments else None for key in ("start", "end")]


async def _async_by_id(log: Activities, op: str, key: int, fields: Arguments) -> Result:
    entry = await (log.async_update(key, **fields) if op == "update" else log.async_get(key))
    if entry is None:
        return Result.failure(Status.NO_ACTIVITY, Fact("activity.no_such", id=key))
    if op == "get":
        data = {"activity": _row(entry)}
        return Result(Status.DONE, (_line(entry),), data, untrusted=entry.evidence == FROM_CAMERA)
    if op == "update":
        return _one(entry, "activity.updated")
    await log.async_delete(key)
    return _one(entry, "activity.deleted")


def _row(entry: Activity) -> dict[str, Any]:
    return asdict(entry) | {"ts": entry.ts.isoformat(timespec="seconds")}


def _line(entry: Activity) -> Fact:
    note = Fact("aside", text=clip(entry.description, 30)) if entry.description else None
    return Fact("activity.entry", id=entry.id, activity=as_fact(entry), note=note)


def _one(entry: Activity, key: str) -> Result:
    return Result.of(Fact(key, activity=as_fact(entry)), activity=_row(entry))


def _many(entries: Sequence[Activity]) -> Result:
    told = entries[:MAX_TOLD]
    more = [Fact("activity.more")] if len(entries) > MAX_TOLD else []
    return Result(
        Status.DONE,
        (*map(_line, told), *more) or (Fact("activity.none"),),
        {"activities": list(map(_row, entries))},
        untrusted=any(each.evidence == FROM_CAMERA for each in told),
    )
