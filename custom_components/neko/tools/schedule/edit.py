"""Tells, cancels, skips and moves what is in the schedule."""

from collections.abc import Sequence
from dataclasses import replace
from typing import override

from homeassistant.util import dt as dt_util

from ...language.timings import day_and_time
from ...schedule import Item, ItemKind
from ...schedule.occurrences import from_after
from ...types.calls import Call
from ...types.facts import Fact, Listed
from ...types.results import Result, Status
from ..context import Caller, Right, ToolContext
from ..tool import Arguments, Effect, Resolved, Tool
from .access import async_may_change, has_strangers_words
from .choosing import fitting, nearest, times_within
from .describe import is_here, item_fact, item_row, time_fact
from .device_rules import async_may_heat, async_refusal
from .moving import moved, skipped, without_weekdays
from .storing import RefusalError, async_store

MAX_ITEMS_READ = 6
_NARROWING = {"days", "clocks", "hours", "weekdays", "repeats", "text", "entity_ids", "room", "ids"}


class EditSchedule(Tool):
    """The `op` is `list`, `cancel`, `skip` or `move`, for the items that `which` describes.

    Unless `every` is in it, that must be one item, or those of one day. With `days`, a repeating
    item loses or moves only those, and with `weekdays` those for good. With nothing to
    move, `or_add` is set instead. `restore` is the undoing of any of them.
    """

    name = "schedule_edit"

    @override
    def effect(self, arguments: Arguments) -> Effect:
        if arguments["op"] == "list":
            return Effect.READS
        return Effect.RISKS if arguments.get("heats") else Effect.COMMITS

    @override
    def right(self, arguments: Arguments) -> Right | None:
        return Right.HEATING if arguments.get("heats") else None

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        await context.home.async_catalog()
        op, which = arguments["op"], arguments.get("which", {})
        if op in ("list", "restore"):
            return None
        items = fitting(context, caller, which)
        # 「アラーム7時にして」 does not mean another room's.
        if "or_add" in arguments and not any(_is_meant(context, caller, which, e) for e in items):
            return [Call("schedule_add", arguments["or_add"])]
        if not items:
            return [Result.failure(Status.NOT_FOUND, _nothing(which))]
        if "ids" not in which:
            items = items if which.get("everywhere") else nearest(context, caller, items)
            whole_day = op != "move" and "days" in which and "kind" in which
            if len(items) > 1 and not (which.get("every") or whole_day):
                question = Fact("ask.which_item", items=_listed(context, caller, items))
                about, quotes = tuple(e.id for e in items), has_strangers_words(items)
                return [Result(Status.AMBIGUOUS, (question,), untrusted=quotes, about=about)]
        if not await async_may_change(context, caller, items):
            return [Result.failure(Status.DENIED, Fact("schedule.not_yours"))]
        exact = {key: which[key] for key in ("days", "weekdays") if key in which}
        checked = {**arguments, "which": {**exact, "ids": [each.id for each in items]}}
        if op == "move":  # whoever moves a call must be allowed to make it
            calls = [call for each in items for call in each.calls]
            if refusal := await async_refusal(context, caller, calls):
                return [refusal]
            checked |= {"heats": True} if await async_may_heat(context, calls) else {}
        return None if checked == arguments else [Call(self.name, checked)]

    @override
    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        ids = arguments.get("which", arguments)["ids"]
        items = [each for each in context.schedule.items() if each.id in ids]
        told = Listed([item_fact(context, each) for each in items])
        if arguments["op"] == "move":
            try:
                new = [moved(context, e, arguments["to"], arguments["which"])[-1] for e in items]
            except RefusalError:
                new = items  # the yes will be told why not
            return Fact("deed.schedule_move", items=Listed([item_fact(context, e) for e in new]))
        return Fact(f"deed.schedule_{arguments['op']}", items=told)

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        op, which = arguments["op"], arguments.get("which", {})
        if op == "restore":
            return await _async_restore(context, caller, arguments)
        items = fitting(context, caller, which)
        if op == "list":
            return _list(context, caller, which, items)
        try:
            if op == "move":
                return await _async_move(context, caller, arguments, items)
            return await _async_cancel(context, caller, items, which, skips=op == "skip")
        except RefusalError as refused:
            return refused.result


def _is_meant(context: ToolContext, caller: Caller, which: Arguments, item: Item) -> bool:
    return "room" in which or item.id in caller.about or is_here(context, item, caller)


def _listed(context: ToolContext, caller: Caller, items: Sequence[Item]) -> Listed:
    return Listed([item_fact(context, each, caller) for each in items], MAX_ITEMS_READ)


def _nothing(which: Arguments) -> Fact:
    kind = which.get("kind", ItemKind.CALL)
    narrowed = which.keys() & _NARROWING or which.get("that") == "only"
    key = "schedule.none_such" if narrowed else "schedule.none"
    return Fact(key, kind=Fact(f"item_kind.{kind}"))


def _list(context: ToolContext, caller: Caller, which: Arguments, items: list[Item]) -> Result:
    if which.get("next"):
        items = nearest(context, caller, items)[:1]
    facts = [Fact("schedule.items", items=_listed(context, caller, items))]
    today = dt_util.now().date()
    for each in items[:MAX_ITEMS_READ]:
        if not (each.timing and (at := context.schedule.next_time(each))):
            continue
        time = day_and_time(at, today)
        # 「平日6時」 alone would hide that tomorrow's is skipped.
        skips = any(day >= today for day in each.timing.skipped)
        if which.get("next") and each.kind is ItemKind.ALARM and is_here(context, each, caller):
            facts = [Fact("schedule.next_alarm", time=time)]
        elif each.repeats and (skips or which.get("next")):
            key = "schedule.next_of" if len(items) > 1 else "schedule.next"
            facts.append(Fact(key, item=time_fact(context, each), time=time))
    if not items:  # the words may be no item's text: 「保留中のリマインダー」
        others = fitting(context, caller, {k: v for k, v in which.items() if k != "text"})
        rest = Fact("schedule.items", items=_listed(context, caller, others))
        facts, items = [_nothing(which), *([rest] if others else [])], others
    return Result(
        Status.DONE,
        tuple(facts),
        {"items": [item_row(context, each) for each in items]},
        untrusted=any(each.text for each in items),  # an automation may have written it
        about=tuple(each.id for each in items),
    )


async def _async_cancel(
    context: ToolContext, caller: Caller, items: list[Item], which: Arguments, *, skips: bool
) -> Result:
    if "weekdays" in which and not skips:
        fewer = [e for item in items if (e := without_weekdays(item, which["weekdays"]))]
        if fewer:
            dropped = [each for each in items if each.id not in {e.id for e in fewer}]
            told = [Fact("schedule.cancelled", items=_listed(context, caller, dropped))]
            left = Fact("schedule.moved", items=_listed(context, caller, fewer))
            return await async_store(context, fewer, items, *told[: len(dropped)], left)
    kept: list[Item] = []
    gone = [each for each in items if not (each.repeats and (skips or "days" in which))]
    facts = [Fact("schedule.cancelled", items=_listed(context, caller, gone))] if gone else []
    today = dt_util.now().date()
    for item in (each for each in items if each not in gone):
        times = times_within(context, item, which)
        kept.append(rest := skipped(item, times))
        days, kind = Listed([day_and_time(e, today) for e in times]), Fact(f"item_kind.{item.kind}")
        facts.append(Fact("schedule.skipped", times=days, kind=kind))
        if len(items) == 1 and (at := context.schedule.next_time(rest)):
            facts.append(Fact("schedule.next", time=day_and_time(at, today)))
    return await async_store(context, kept, items, *facts)


async def _async_move(
    context: ToolContext, caller: Caller, arguments: Arguments, items: list[Item]
) -> Result:
    outcomes = [moved(context, each, arguments["to"], arguments["which"]) for each in items]
    new, told = [item for each in outcomes for item in each], [each[-1] for each in outcomes]
    fact = Fact("schedule.moved", items=_listed(context, caller, told))
    result = await async_store(context, new, items, fact)
    return replace(result, about=tuple(each.id for each in told)) if result.about else result


async def _async_restore(context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
    """What has come due meanwhile is not brought back, so that it cannot fire twice."""
    now, back = dt_util.utcnow(), []
    for item in map(Item.from_json, arguments["items"]):
        when = from_after(context.hass, item.timing, now) if item.timing else item.when
        back += [replace(item, when=when, armed=())] if when else []
    present = [each for each in context.schedule.items() if each.id in arguments["ids"]]
    if not (back or present):
        return Result.failure(Status.UNSUPPORTED, Fact("undo.cannot_that"))
    key = "schedule.restored" if back else "schedule.cancelled"
    fact = Fact(key, items=_listed(context, caller, back or present))
    result = await async_store(context, back, present, fact)
    return replace(result, untrusted=has_strangers_words(back or present))
