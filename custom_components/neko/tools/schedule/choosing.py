"""Which items are meant."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import takewhile

from homeassistant.util import dt as dt_util

from ...language.ja.text.folding import spell
from ...schedule import Item, ItemKind
from ...schedule.occurrences import occurrences
from ...schedule.schedule import MAX_AHEAD
from ...types.timing import Every, Repeat
from ..context import Caller, ToolContext
from ..tool import Arguments
from .access import may_see
from .describe import is_here, places
from .device_rules import STOPPING


def fitting(context: ToolContext, caller: Caller, which: Arguments) -> list[Item]:
    """Return the items that fit all that `which` says, soonest first.

    It may have `ids`, or `that` for those last told of; a `kind`; `days`, the first and a count;
    `clocks`, in minutes of the day, or `hours`; `weekdays` or `repeats`; a `text`; `entity_ids`,
    and whether the call `stops` them; a `room`; and the `nth` of those.
    """
    kind = ItemKind(which["kind"]) if "kind" in which else None
    items = [each for each in context.schedule.items(kind) if may_see(caller, each)]
    if "ids" in which:
        return [each for each in items if each.id in which["ids"]]
    if which.get("that") and caller.about:
        told = [each for each in items if each.id in caller.about]
        items = told if told or which["that"] == "only" else items
    elif which.get("that") == "only":
        return []
    items = [each for each in items if _fits(context, each, which)]
    if "weekdays" in which:  # 「平日の」 is a single one only if none repeats
        items = [each for each in items if each.repeats] or items
    return items[which["nth"] :][:1] if "nth" in which else items


def nearest(context: ToolContext, caller: Caller, items: Sequence[Item]) -> list[Item]:
    """Leave out other rooms' alarms if this has any: 「全部消して」 must spare a child's."""
    alarms = [each for each in items if each.kind is ItemKind.ALARM]
    here = [each for each in alarms if is_here(context, each, caller)]
    return [each for each in items if each in here or each not in alarms or not here]


def times_within(context: ToolContext, item: Item, which: Arguments) -> list[datetime]:
    """Return when it is due on the `days`, or else when it is next due."""
    times = (dt_util.as_local(each.at) for each in occurrences(context.hass, item))
    if "days" not in which:
        return [first] if (first := next(times, None)) else []
    first_day = date.fromisoformat(which["days"][0])
    end = min(first_day + timedelta(which["days"][1]), (dt_util.now() + MAX_AHEAD).date())
    return [e for e in takewhile(lambda each: each.date() < end, times) if e.date() >= first_day]


def weekdays_of(item: Item) -> Sequence[int]:
    """Return the days of each week on which it comes round."""
    if not (item.timing and (repeat := item.timing.repeat)):
        return ()
    if repeat == Repeat(Every.DAY):
        return range(7)
    return repeat.weekdays or (item.timing.at.weekday(),) if repeat.every is Every.WEEK else ()


def _fits(context: ToolContext, item: Item, which: Arguments) -> bool:
    if which.keys() & {"days", "clocks", "hours"}:
        start, end = which.get("hours", (0, 24))
        minutes = [60 * each.hour + each.minute for each in times_within(context, item, which)]
        if not any(
            each in which.get("clocks", [each]) and (each // 60 - start) % 24 < end - start
            for each in minutes
        ):
            return False
    repeat = item.timing.repeat if item.timing else None
    if which.get("repeats") and not repeat:
        return False
    if "weekdays" in which:
        days = {each.weekday() for each in times_within(context, item, {})}
        if set(weekdays_of(item) or days).isdisjoint(which["weekdays"]):
            return False
    if "room" in which and which["room"] not in places(context, item.speakers).items:
        return False
    if "entity_ids" in which:
        worked = {each for call in item.calls for each in call.arguments["entity_ids"]}
        watched = () if item.timing else item.when.as_arguments()["entity_ids"]
        if worked.union(watched).isdisjoint(which["entity_ids"]):
            return False
    if "stops" in which and not any(
        (each.arguments["action"] in STOPPING) == which["stops"] for each in item.calls
    ):
        return False
    return "text" not in which or _is_about(item, which["text"])


def _is_about(item: Item, words: str) -> bool:
    said, text = spell(words).letters, spell(item.text).letters
    return bool(said and text) and (said in text or text in said)
