"""When something was on, open or at home. A restart or a lost connection is no change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from homeassistant.const import STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.util import dt as dt_util

from ...types.facts import Fact
from ...types.history import Inquiry, Interval
from .records import SLACK, EntityRecord
from .wording import length, moment, stretch

# How far back to look for the last change, until one is found.
_LOOK_BACK = (timedelta(1), timedelta(10), timedelta(92))
# The state before an interval tells whether its first entry is a change.
_RUN_UP = timedelta(1)
# These say nothing of which way it is. A removed entity's state is empty.
_NEITHER = frozenset({"", STATE_UNAVAILABLE, STATE_UNKNOWN, "jammed", "locking", "unlocking"})


@dataclass(frozen=True, slots=True)
class TwoStates:
    """Something that is active or not, and the words for each."""

    record: EntityRecord
    is_active: Callable[[str], bool | None]  # of a state
    words: tuple[str, str]  # the endings of `went.` and `was.`: at rest, and active
    zone: str = ""  # that the words name

    def went(self, active: bool) -> Fact:
        """Return the change to a state."""
        return Fact(f"went.{self.words[active]}", zone=self.zone)

    def was(self, active: bool) -> Fact:
        """Return the being in a state."""
        return Fact(f"was.{self.words[active]}", zone=self.zone)

    def is_now(self, active: bool) -> Fact:
        """Return the being in it still."""
        return Fact(f"is.{self.words[active]}", zone=self.zone)


@dataclass(frozen=True, slots=True)
class _Spell:
    start: datetime
    end: datetime
    active: bool
    is_change: bool  # it began with one


async def async_changes(
    thing: TwoStates, query: Inquiry, interval: Interval | None, active: bool | None
) -> list[Fact]:
    """Answer about becoming or being `active`, or about either. Raises `NoRecordError`."""
    if query is Inquiry.SINCE or (interval is None and query in (Inquiry.LAST, Inquiry.SUMMARY)):
        return await _async_latest(thing, active, since=query is Inquiry.SINCE)
    today = dt_util.start_of_local_day()
    interval = interval or Interval(today, today + timedelta(1))
    label, when = thing.record.label, stretch(interval)
    spells = await _async_spells(thing, Interval(interval.start - _RUN_UP, interval.end))
    if not (spells := [each for each in spells if each.end >= interval.start]):
        raise thing.record.empty(when)
    if interval.is_moment:
        return [Fact("history.was", device=label, when=when, was=thing.was(spells[-1].active))]
    told = _within(thing, query, interval, spells, active is not False)
    first = spells[0]
    if first.start > interval.start + SLACK or (first.start > interval.start and first.active):
        begins = Fact("history.begins_as", when=moment(first.start), was=thing.was(first.active))
        return [told] if first.is_change else [told, begins]
    return [told]


def _within(
    thing: TwoStates, query: Inquiry, interval: Interval, spells: Sequence[_Spell], active: bool
) -> Fact:
    label, when, went = thing.record.label, stretch(interval), thing.went(active)
    spells = [each for each in spells if each.active == active]
    times = [e.start for e in spells if e.is_change and interval.start <= e.start < interval.end]
    total = sum((each.end - max(each.start, interval.start) for each in spells), timedelta())
    # What was on from the day before was on, though it never came on.
    if total and (query is Inquiry.DURATION or (query is Inquiry.SUMMARY and not times)):
        was, span = thing.was(active), length(total)
        return Fact("history.lasted", device=label, when=when, was=was, length=span)
    if not times:
        return Fact("history.never", device=label, when=when, went=went)
    if query is Inquiry.FIRST:
        return Fact("history.first", device=label, went=went, when=moment(times[0]))
    last, count = moment(times[-1]), len(times)
    if query is Inquiry.LAST and count == 1:
        return Fact("history.once", device=label, went=went, when=last)
    if count == 1:
        return Fact("history.count_one", device=label, when=when, went=went, last=last)
    return Fact("history.count", device=label, when=when, went=went, count=count, last=last)


async def _async_latest(thing: TwoStates, active: bool | None, *, since: bool) -> list[Fact]:
    now, label = dt_util.utcnow(), thing.record.label
    for back in _LOOK_BACK:
        spells = await _async_spells(thing, Interval(now - back, now))
        wanted = (e for e in reversed(spells) if since or active in (None, e.active))
        if change := next((each for each in wanted if each.is_change), None):
            break
    if not spells:
        raise thing.record.empty(Fact("stretch.lately"))
    first = spells[0]
    if since and spells[-1].end >= now:
        start = (change or first).start
        key = "history.since" if change else "history.since_at_least"
        is_now, span = thing.is_now(spells[-1].active), length(now - start)
        return [Fact(key, device=label, when=moment(start), state=is_now, length=span)]
    if change:
        went = thing.went(change.active)
        told = [Fact("history.last", device=label, went=went, when=moment(change.start))]
    else:
        went = thing.went(not first.active if active is None else active)
        when = stretch(Interval(first.start, now))
        told = [Fact("history.never", device=label, when=when, went=went)]
        if first.active == active:
            told.append(Fact("history.begins_as", when=moment(first.start), was=thing.was(active)))
    return [*told, Fact("active.unknown", devices=label)] if since else told


async def _async_spells(thing: TwoStates, interval: Interval) -> list[_Spell]:
    """Return the stretches in which its state is known."""
    if (entries := await thing.record.async_entries(interval)) is None:
        raise thing.record.too_long()
    until = min(interval.end, dt_util.utcnow())
    spells: list[_Spell] = []
    times = pairwise((*(each.at for each in entries), until))
    for entry, (start, end) in zip(entries, times, strict=True):
        if entry.value not in _NEITHER and (active := thing.is_active(entry.value)) is not None:
            is_change = bool(spells) and spells[-1].active != active
            spells.append(_Spell(start, max(start, end), active, is_change))
    return spells
