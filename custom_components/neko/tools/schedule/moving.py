"""What becomes of an item that is skipped for a day, or moved."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from homeassistant.util import dt as dt_util
from homeassistant.util.ulid import ulid_now

from ...schedule import Item
from ...types.facts import Fact
from ...types.results import Status
from ...types.timing import Every, Repeat, Timing
from ..context import ToolContext
from ..tool import Arguments
from .choosing import times_within, weekdays_of
from .storing import RefusalError, still_to_come

_DAY_MINUTES = 24 * 60


def skipped(item: Item, times: Sequence[datetime]) -> Item:
    """Return a repeating item without some of its times."""
    assert item.timing
    days = (*item.timing.skipped, *(each.date() for each in times))
    return replace(item, when=replace(item.timing, skipped=days))


def without_weekdays(item: Item, weekdays: Sequence[int]) -> Item | None:
    """Return a daily or weekly item less some days of the week, if that leaves any."""
    left = tuple(each for each in weekdays_of(item) if each not in weekdays)
    if not (left and item.timing and item.timing.repeat):
        return None
    repeat = replace(item.timing.repeat, every=Every.WEEK, weekdays=left)
    return replace(item, when=replace(item.timing, repeat=repeat))


def moved(context: ToolContext, item: Item, to: Arguments, which: Arguments) -> list[Item]:
    """Return the item at another time, after what stays of it if `which` picks some of its days.

    `to` has a whole `when`; or any of `clocks`, of which the nearest counts, a `day`, a `repeat`,
    and a `shift` in seconds.
    """
    if item.repeats and "days" in which and (only := times_within(context, item, which)[:1]):
        single = replace(item, id=ulid_now(), when=Timing(only[0].replace(tzinfo=None)))
        return [skipped(item, only), _moved(context, single, to)]
    if "weekdays" in which and (stays := without_weekdays(item, which["weekdays"])):
        part = without_weekdays(item, weekdays_of(stays)) or item
        return [stays, _moved(context, replace(part, id=ulid_now()), to)]
    return [_moved(context, item, to)]


def _moved(context: ToolContext, item: Item, to: Arguments) -> Item:
    timing, was = item.timing, context.schedule.next_time(item)
    if "when" in to:
        return replace(item, when=still_to_come(context, Timing.from_arguments(to["when"])))
    if not (timing and was):
        raise RefusalError(Status.UNSUPPORTED, Fact("schedule.has_no_time"))
    repeat = Repeat.read(to["repeat"]) if "repeat" in to else None if "day" in to else timing.repeat
    at = was.replace(tzinfo=None)
    if "clocks" in to:
        minutes = min(to["clocks"], key=lambda each: _apart(each, 60 * was.hour + was.minute))
        at = datetime.combine(at.date(), time()) + timedelta(minutes=minutes % _DAY_MINUTES)
        at = at if "day" in to else _same_night(at, was.replace(tzinfo=None), repeat)
    if "day" in to:
        at = datetime.combine(date.fromisoformat(to["day"]), at.time())
    elif repeat and repeat.interval == 1 and (repeat.weekdays or repeat.every is Every.DAY):
        at = datetime.combine(dt_util.now().date(), at.time())  # a later hour may yet come today
    shift = timedelta(seconds=to.get("shift", 0))
    if timing.sun and "clocks" not in to:
        day = datetime.combine(at.date(), time())
        new = replace(timing, at=day, repeat=repeat, offset=timing.offset + to.get("shift", 0))
    else:
        new = Timing(at + shift, repeat, skipped=timing.skipped if repeat else ())
    return replace(item, when=still_to_come(context, new), snoozed=False)


def _apart(one: int, other: int) -> int:
    return min((one - other) % _DAY_MINUTES, (other - one) % _DAY_MINUTES)


def _same_night(at: datetime, was: datetime, repeat: Repeat | None) -> datetime:
    """Keep 23:30 that becomes 0:30 an hour later, and not a day earlier."""
    if repeat or abs(at - was) < timedelta(hours=18):
        return at
    return at + timedelta(1 if at < was else -1)
