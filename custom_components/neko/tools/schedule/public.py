"""The schedule as an action and over MCP. It only leads to the inner tools, whose guards hold."""

from dataclasses import replace
from typing import Any, override

import probatio
from homeassistant.helpers import config_validation as cv
from homeassistant.util import dt as dt_util

from ...language.ja.reflex.schedule.times import describing, moving_to
from ...language.ja.time import Purpose, SaidTime, timing_of
from ...language.when import read_time
from ...schedule import ItemKind
from ...types.calls import Call
from ...types.commands import Action
from ...types.facts import Fact, clip
from ...types.results import Result, Status
from ...types.timing import Every, Repeat, Timing
from ..arguments import choice, number, text
from ..context import Caller, ToolContext
from ..control_device import CONTROLLED, ControlDevice, async_by_name, check_settings
from ..tool import Arguments, Effect, PublicTool, Resolved
from .add import MAX_TEXT_LENGTH
from .choosing import fitting
from .device_rules import STOPPING
from .storing import RefusalError

MAX_SNOOZE_MIN = 180
SETTINGS = ("value", "step", "temperature", "mode", "color", "option", "setting")

_DEVICE = {"name", "action", *SETTINGS}
_TIME = {"when", "repeat", "weekdays"}
_NARROWING = {"kind", "when", "text"}
_TAKES = {
    "add": {"kind", *_TIME, "text", "target", *_DEVICE},
    "list": _NARROWING,
    "cancel": {"id", *_NARROWING},
    "skip": {"id", *_NARROWING},
    "move": {"id", *_TIME},
    "snooze": {"minutes", "target"},
    "stop": {"target"},
}
_NEEDS = {"add": {"kind", "when"}, "move": {"id", "when"}}
_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_PURPOSES = {ItemKind.ALARM: Purpose.ALARM, ItemKind.REMINDER: Purpose.DAYTIME}


def _rule(value: str) -> str:
    try:
        return str(Repeat.read(value.upper()))
    except ValueError as err:
        raise probatio.Invalid("expected an RRULE of FREQ, INTERVAL, BYDAY and BYMONTHDAY") from err


class UseSchedule(PublicTool):
    """Every argument of an inner call is made here, and none is passed on as it came."""

    name = "schedule"
    description = (
        "Add, list, cancel, skip or move alarms, reminders and later device calls, "
        "or snooze or stop an alarm that is ringing."
    )
    schema = probatio.Schema(
        {
            probatio.Required("op"): choice(_TAKES),
            probatio.Optional("kind", description="call works a device"): choice(ItemKind),
            probatio.Optional(
                "when", description="ISO 8601, HH:MM, or Japanese or English words for a time"
            ): text(),
            probatio.Optional("repeat", description="An RRULE"): probatio.All(text(), _rule, str),
            probatio.Optional("weekdays"): probatio.All(
                cv.ensure_list, probatio.Length(max=len(_DAYS)), [choice(_DAYS)]
            ),
            probatio.Optional("text", description="What a reminder says"): text(MAX_TEXT_LENGTH),
            probatio.Optional("target", description="The room or satellite to sound in"): text(),
            probatio.Optional("id", description="Of an item that was added or listed"): text(),
            probatio.Optional("minutes", description="To snooze"): number(1, MAX_SNOOZE_MIN),
            probatio.Optional("name", description="A call's device"): text(),
            probatio.Optional("action"): choice(Action),
            **{key: each for key, each in ControlDevice.schema.schema.items() if key in SETTINGS},
        }
    )

    @override
    def check(self, arguments: Arguments) -> None:
        op, given = arguments["op"], {key for key, each in arguments.items() if each != []} - {"op"}
        takes, needs = _TAKES[op], _NEEDS.get(op, set())
        if op == "add" and arguments.get("kind") == ItemKind.CALL:
            takes, needs = takes - {"text", "target"}, needs | {"name", "action"}
        elif op == "add":
            takes = takes - _DEVICE
        if missing := needs - given:
            raise probatio.Invalid(f"{op} needs {', '.join(sorted(missing))}")
        if unused := given - takes:
            raise probatio.Invalid(f"{op} does not take {', '.join(sorted(unused))} here")
        if op in ("cancel", "skip") and given.isdisjoint({"id", "kind"}):
            raise probatio.Invalid(f"{op} needs id or kind")
        if {"repeat", "weekdays"} <= given:
            raise probatio.Invalid("give only one of repeat and weekdays")
        if "action" in given:
            check_settings(arguments)

    @override
    def effect(self, arguments: Arguments) -> Effect:
        return Effect.READS if arguments["op"] == "list" else Effect.COMMITS

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        try:
            match op := arguments["op"]:
                case "add":
                    return await _async_add(context, caller, arguments)
                case "snooze" | "stop":
                    bell = {"op": op, **_some(arguments, "target")}
                    if "minutes" in arguments:
                        bell["seconds"] = round(60 * arguments["minutes"])
                    return [Call("bell", bell)]
            return [Call("schedule_edit", _edit(context, caller, arguments))]
        except RefusalError as refused:
            return [refused.result]


async def _async_add(context: ToolContext, caller: Caller, arguments: Arguments) -> Resolved:
    kind, said = ItemKind(arguments["kind"]), _said(arguments)
    ends = arguments.get("action") in STOPPING
    if kind is ItemKind.CALL and said.is_length and not (said.after or ends):
        raise _unreadable(arguments)  # to turn on 「30分」 is for that long, and not after it
    purpose = _PURPOSES.get(kind, Purpose.CLOSING if ends else Purpose.STARTING)
    add: dict[str, Any] = {
        "kind": kind.value,
        "when": _timing(arguments, said, purpose).as_arguments(),
    }
    add |= {"any_day": not said.has_day, **_some(arguments, "text", "target")}
    if kind is ItemKind.CALL:
        found = await async_by_name(context, caller, arguments["name"], arguments, CONTROLLED)
        # The answer to 「どの照明？」 would have it done at once.
        if failures := [replace(e, choice=None) for e in found if isinstance(e, Result)]:
            return failures
        add["calls"] = [dict(each.arguments) for each in found if isinstance(each, Call)]
    return [Call("schedule_add", add)]


def _edit(context: ToolContext, caller: Caller, arguments: Arguments) -> dict[str, Any]:
    op, now = arguments["op"], dt_util.now()
    which = _some(arguments, "kind", "text")
    if op != "move" and "when" in arguments:
        if not (narrowed := describing(_said(arguments), now)):
            raise _unreadable(arguments)
        which |= narrowed
    if "id" not in arguments:
        return {"op": op, "which": which}
    if not (items := [e for e in fitting(context, caller, which) if e.id == arguments["id"]]):
        raise RefusalError(Status.NO_ITEM, Fact("schedule.none_such", kind=Fact("item_kind.call")))
    edit = {"op": op, "which": {**_some(which, "days"), "ids": [items[0].id]}}
    if op != "move":
        return edit
    said = _said(arguments)
    if _repeat(arguments):
        timing = _timing(arguments, said, _PURPOSES.get(items[0].kind, Purpose.STARTING))
        return edit | {"to": {"when": timing.as_arguments()}}
    if not (to := moving_to(said, now)):
        raise _unreadable(arguments)
    return edit | {"to": to}


def _said(arguments: Arguments) -> SaidTime:
    if not (said := read_time(arguments["when"], dt_util.now())):
        raise _unreadable(arguments)
    return said


def _timing(arguments: Arguments, said: SaidTime, purpose: Purpose) -> Timing:
    repeat = _repeat(arguments)
    if repeat and (said.every or said.is_length):
        raise RefusalError(Status.UNSUPPORTED, Fact("schedule.two_rules"))
    if repeat and not said.has_day:  # so that a bare 7時 is not merely the nearest
        said = replace(said, every=Every.DAY)
    if not (timing := timing_of(said, dt_util.now(), purpose)):
        raise _unreadable(arguments)
    return replace(timing, repeat=repeat or timing.repeat)


def _repeat(arguments: Arguments) -> Repeat | None:
    if days := arguments.get("weekdays"):
        return Repeat(Every.WEEK, weekdays=tuple(sorted(set(map(_DAYS.index, days)))))
    return Repeat.read(arguments["repeat"]) if "repeat" in arguments else None


def _unreadable(arguments: Arguments) -> RefusalError:
    return RefusalError(Status.NO_TIME, Fact("schedule.no_time", name=clip(arguments["when"], 40)))


def _some(arguments: Arguments, *keys: str) -> dict[str, Any]:
    return {key: arguments[key] for key in keys if key in arguments}
