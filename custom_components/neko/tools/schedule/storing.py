"""Writes a change to the schedule, and keeps the call that takes it back."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from homeassistant.util import dt as dt_util

from ...language.timings import timing_fact
from ...schedule import Item, ItemKind, ScheduleUnwritableError
from ...schedule.occurrences import from_after
from ...schedule.schedule import MAX_AHEAD, MAX_ITEMS
from ...states import is_usable
from ...types.calls import Call
from ...types.facts import Fact, Value
from ...types.results import Result, Status
from ...types.timing import Timing
from ..context import ToolContext
from .access import has_strangers_words
from .describe import item_row, places


class RefusalError(Exception):
    """Nothing was changed."""

    def __init__(self, status: Status, fact: Fact) -> None:
        super().__init__(status)
        self.result = Result.failure(status, fact)


def still_to_come(context: ToolContext, timing: Timing, *, any_day: bool = False) -> Timing:
    """Return a timing from its next time on. With `any_day`, a past sunset is the next one."""
    now = dt_util.utcnow()
    if timing.at.tzinfo and not timing.repeat:  # 「10秒後」 may be over by the time of the yes
        timing = replace(timing, at=max(timing.at, now + timedelta(seconds=1)))
    rest = from_after(context.hass, timing, now)
    if not rest and any_day:
        rest = from_after(context.hass, replace(timing, at=timing.at + timedelta(1)), now)
    if not rest:
        time = timing_fact(timing, dt_util.as_local(timing.at), dt_util.now().date())
        raise RefusalError(Status.OUT_OF_RANGE, Fact("schedule.over", time=time))
    if dt_util.as_utc(rest.at) > now + MAX_AHEAD:
        years: Value = MAX_AHEAD.days // 366
        raise RefusalError(Status.OUT_OF_RANGE, Fact("schedule.too_far", years=years))
    return rest


async def async_store(
    context: ToolContext, new: Sequence[Item], old: Sequence[Item], *facts: Fact
) -> Result:
    """Put items in place of others, and only then return the facts that say so."""
    try:
        if not await context.schedule.async_put(new, instead_of=[each.id for each in old]):
            return Result.failure(Status.OUT_OF_RANGE, Fact("schedule.full", count=MAX_ITEMS))
    except ScheduleUnwritableError:
        return Result.failure(Status.FAILED, Fact("schedule.unwritable"))
    back = {"op": "restore", "ids": [e.id for e in new], "items": [e.as_json() for e in old]}
    return Result(
        Status.DONE,
        (*facts, *_away(context, [*new, *old])),
        {"items": [item_row(context, each) for each in new or old]},
        untrusted=has_strangers_words(old),
        undo=(Call("schedule_edit", back),),
        about=tuple(each.id for each in new),
    )


def _away(context: ToolContext, items: Sequence[Item]) -> list[Fact]:
    """A satellite that is away goes on with the alarms that it had."""
    speakers = (each for item in items if item.kind is ItemKind.ALARM for each in item.speakers)
    away = [each for each in speakers if not is_usable(context.hass, each)]
    return [Fact("schedule.away", place=places(context, away))] if away else []
