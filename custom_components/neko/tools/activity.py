"""The tool that keeps the log of what the household does."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any

import probatio
from homeassistant.util import dt as dt_util

from ..language.ja.text.activities import activity_key, activity_word, with_keys
from ..language.ja.text.days import tell_clock, tell_day
from ..language.ja.text.phrasing import clip, duration, remark
from ..memory import Activities, Activity
from .base import Arguments, Effect, Result, Tool
from .kit import Asker, Kit, Right
from .parameter import Parameter

DEFAULT_LIMIT = 20
MAX_LIMIT = 1000
MAX_TOLD = 6
ASSUMED_DURATION_MIN = 120
FROM_CAMERA = "camera"  # as `evidence`, marks a description that a picture could have dictated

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


def tell_activity(entry: Activity) -> str:
    """Return 「今日9時から30分の仕事」."""
    when = tell_day(entry.ts, dt_util.now()) + tell_clock(entry.ts)
    length = f"から{duration(entry.duration_min * 60)}" if entry.duration_min else ""
    return f"{when}{length}の{clip(activity_word(entry.activity), 30)}"


def end_of(entry: Activity) -> datetime:
    """Return when it ends, or is taken to."""
    length = timedelta(minutes=entry.duration_min or ASSUMED_DURATION_MIN)
    return dt_util.as_local(dt_util.as_utc(entry.ts) + length)  # the clocks may change meanwhile


def is_going_on(entry: Activity) -> bool:
    """Return whether it is happening now, unless a later one has begun."""
    return entry.ts <= dt_util.utcnow() < end_of(entry)


class ActivityLog(Tool):
    """Records, reads, changes and deletes activities."""

    name = "activity"
    description = "住人の行動の記録"
    parameters = (
        Parameter(
            "op",
            str,
            choices=("record", "list", "search", "get", "update", "delete"),
            required=True,
        ),
        Parameter("activity", str, max_length=100),
        Parameter("duration_min", int, limits=(0, 7 * 24 * 60)),
        Parameter("query", str),
        Parameter("id", int, limits=(1, 2**53)),
        Parameter("description", str, prompted=False, max_length=1000),
        Parameter("ts", datetime, prompted=False),
        Parameter("location", str, prompted=False),
        Parameter("mood", str, prompted=False),
        Parameter("evidence", str, prompted=False, max_length=1000),
        Parameter("confidence", float, prompted=False, limits=(0, 1)),
        Parameter("start", datetime, prompted=False),
        Parameter("end", datetime, prompted=False),
        Parameter("limit", int, prompted=False, limits=(1, MAX_LIMIT)),
    )
    usual_effect = Effect.COMMITS

    def clean(self, arguments: Any) -> Arguments:
        """Also require what the operation needs, and refuse what it would ignore."""
        cleaned = super().clean(arguments)
        if (needed := _NEEDS.get(cleaned["op"])) and needed not in cleaned:
            raise probatio.Invalid(f"{cleaned['op']} needs {needed}")
        if cleaned["op"] == "update" and cleaned.keys().isdisjoint(_FIELDS):
            raise probatio.Invalid("update needs a field to change")
        # A small model fills the arguments that it does not need with zeros.
        if unused := {key for key in cleaned if cleaned[key]} - {"op", *_TAKES[cleaned["op"]]}:
            raise probatio.Invalid(f"{cleaned['op']} does not take {', '.join(sorted(unused))}")
        if "start" in cleaned and "end" in cleaned and cleaned["start"] >= cleaned["end"]:
            raise probatio.Invalid("start must be before end")
        return cleaned

    def effect(self, arguments: Arguments) -> Effect:
        """Return what the operation does."""
        return _EFFECTS.get(arguments["op"], Effect.READS)

    def right(self, arguments: Arguments) -> Right | None:
        """Let anybody record."""
        return None if arguments["op"] == "record" else Right.MEMORY

    def proposal(self, arguments: Arguments) -> str:
        """Return a change or a deletion in words."""
        return f"{arguments['id']}番の記録を{'消して' if arguments['op'] == 'delete' else '直して'}"

    async def async_run(self, kit: Kit, asker: Asker, arguments: Arguments) -> Result:
        """Do the operation."""
        log, limit = kit.memory.activities, arguments.get("limit", DEFAULT_LIMIT)
        start, end = arguments.get("start"), arguments.get("end")
        fields = {name: arguments[name] for name in _FIELDS if name in arguments}
        if "activity" in fields:
            fields["activity"] = activity_key(fields["activity"])
        having = {name: fields[name] for name in _FILTERS if name in fields}
        match arguments["op"]:
            case "record":
                if asker.here:
                    fields.setdefault("location", asker.here.names[0])
                entry = await log.async_record(**fields)
                return _one(entry, remark(f"{tell_activity(entry)}を記録した"))
            case "list" | "search" if "query" in arguments:
                query = with_keys(arguments["query"])
                return _many(await log.async_search(query, limit, start, end, having))
            case "list":
                return _many(await log.async_list(start, end, limit, having))
            case op:
                return await _async_by_id(log, op, arguments["id"], fields)


async def _async_by_id(log: Activities, op: str, number: int, fields: Arguments) -> Result:
    entry = await (log.async_update(number, **fields) if op == "update" else log.async_get(number))
    if entry is None:
        return Result(f"{number}番の記録はない。", error="no_activity")
    if op == "get":
        return _one(entry, _line(entry), untrusted=entry.evidence == FROM_CAMERA)
    if op == "update":
        return _one(entry, remark(f"記録を、{tell_activity(entry)}に直した"))
    await log.async_delete(number)
    return _one(entry, remark(f"{tell_activity(entry)}の記録を消した"))


def _row(entry: Activity) -> dict[str, Any]:
    return asdict(entry) | {"ts": entry.ts.isoformat(timespec="seconds")}


def _line(entry: Activity) -> str:
    note = f"（{clip(entry.description, 30)}）" if entry.description else ""
    return f"{entry.id}番は{tell_activity(entry)}{note}。"


def _one(entry: Activity, speech: str, *, untrusted: bool = False) -> Result:
    return Result(speech, {"activity": _row(entry)}, untrusted=untrusted)


def _many(entries: Sequence[Activity]) -> Result:
    told = entries[:MAX_TOLD]
    more = "ほかにもある。" if len(entries) > MAX_TOLD else ""
    return Result(
        "".join(map(_line, told)) + more or "そのような記録はない。",
        {"activities": list(map(_row, entries))},
        untrusted=any(each.evidence == FROM_CAMERA for each in told),
    )


ACTIVITY = ActivityLog()
