"""What a meter read: from its states, or from hourly statistics where those are gone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from homeassistant.util import dt as dt_util

from ...types.facts import Fact
from ...types.history import Inquiry, Interval
from .records import SLACK, EntityRecord, Recorded
from .wording import amount, moment, stretch

# Home Assistant's own rule: a total that falls by less has only wobbled.
_RESET_BELOW = 0.9


@dataclass(frozen=True, slots=True)
class Held:
    """A reading and how long it stood, or an hour of readings."""

    start: datetime
    seconds: float
    low: float
    high: float
    mean: float


def number(text: object) -> float | None:
    """Return a state's value, if it is a finite number."""
    try:
        value = float(str(text))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


async def async_values(
    record: EntityRecord, query: Inquiry, interval: Interval, unit: str, present: float | None
) -> list[Fact]:
    """Tell a reading, a range, an extreme or a mean. Raises `NoRecordError`."""
    held = await async_held(record, interval)
    label, when = record.label, stretch(interval)
    if interval.is_moment:
        then = held[-1].mean
        if query is not Inquiry.COMPARE or present is None:
            return [Fact("history.value", device=label, when=when, value=amount(then, unit))]
        rise = round(round(present, 1) - round(then, 1), 1)
        way = "higher" if rise > 0 else "lower" if rise else "same"
        now, was, by = (amount(each, unit) for each in (present, then, abs(rise)))
        return [Fact(f"history.compared.{way}", device=label, when=when, now=now, was=was, by=by)]
    lowest, highest = min(held, key=lambda e: e.low), max(held, key=lambda e: e.high)
    low, high = amount(lowest.low, unit), amount(highest.high, unit)
    seconds = sum(each.seconds for each in held)
    mean = amount(sum(e.mean * e.seconds for e in held) / seconds if seconds else lowest.low, unit)
    if query is Inquiry.LOWEST:
        told = Fact("history.lowest", device=label, when=when, value=low, at=moment(lowest.start))
    elif query is Inquiry.HIGHEST:
        at = moment(highest.start)
        told = Fact("history.highest", device=label, when=when, value=high, at=at)
    elif query is Inquiry.MEAN:
        told = Fact("history.mean", device=label, when=when, value=mean)
    elif low == high:
        told = Fact("history.steady", device=label, when=when, value=low)
    else:
        told = Fact("history.range", device=label, when=when, low=low, high=high, mean=mean)
    return [told, *gap_before(held[0].start, interval)]


def gap_before(first: datetime, interval: Interval) -> list[Fact]:
    """Say so if the record begins late."""
    return [Fact("history.begins", when=moment(first))] if first > interval.start + SLACK else []


async def async_held(record: EntityRecord, interval: Interval) -> list[Held]:
    """Return the readings of an interval, in order. Raises `NoRecordError`."""
    entries = await record.async_entries(interval)
    held = _held(entries or (), interval)
    if not _is_whole(entries, interval) and (
        hours := await record.async_hours(interval, "mean", "min", "max")
    ):
        rest = _after(hours[-1]["end"], interval)
        held = [
            Held(_time(row["start"]), row["end"] - row["start"], low, high, mean)
            for row in hours
            if (low := row["min"]) is not None
            and (high := row["max"]) is not None
            and (mean := row["mean"]) is not None
        ]
        held += _held(await record.async_entries(rest) or (), rest) if rest else ()
    if not held:
        raise record.too_long() if entries is None else record.empty(stretch(interval))
    return held


async def async_growth(
    record: EntityRecord, interval: Interval, *, resets: bool
) -> tuple[float, datetime]:
    """Return by how much a total grew, and from when that is known. Raises `NoRecordError`."""
    entries = await record.async_entries(interval)
    known = [(e.at, value) for e in entries or () if (value := number(e.value)) is not None]
    before = [each for each in known if each[0] <= interval.start]
    whole, known = bool(before), [*before[-1:], *known[len(before) :]]
    if not whole and (hours := await record.async_hours(interval, "change", "state")):
        rest = _after(hours[-1]["end"], interval)
        later = (await record.async_entries(rest) if rest else None) or ()
        values = [hours[-1].get("state"), *(number(each.value) for each in later)]
        grown = _growth([each for each in values if each is not None], resets=resets)
        return grown + sum(row["change"] or 0 for row in hours), _time(hours[0]["start"])
    if not whole and len(known) < 2:
        raise record.too_long() if entries is None else record.empty(stretch(interval))
    return _growth([value for _, value in known], resets=resets), known[0][0]


def _growth(values: Sequence[float], *, resets: bool) -> float:
    return sum(
        after if resets and after < _RESET_BELOW * before else after - before
        for before, after in pairwise(values)
    )


def _held(entries: Sequence[Recorded], interval: Interval) -> list[Held]:
    until = min(interval.end, dt_util.utcnow())
    if not interval.is_moment:
        entries = [each for each in entries if each.at < interval.end]
    times = pairwise((*(max(each.at, interval.start) for each in entries), until))
    return [
        Held(start, max(end - start, timedelta()).total_seconds(), value, value, value)
        for entry, (start, end) in zip(entries, times, strict=True)
        # One that was replaced as the interval began has no part in it.
        if (end > start or entry is entries[-1]) and (value := number(entry.value)) is not None
    ]


def _is_whole(entries: Sequence[Recorded] | None, interval: Interval) -> bool:
    return bool(entries and entries[0].at <= interval.start)


def _after(timestamp: float, interval: Interval) -> Interval | None:
    """Return what the statistics have not reached yet."""
    start = _time(timestamp)
    return Interval(start, interval.end) if start < min(interval.end, dt_util.utcnow()) else None


def _time(timestamp: float) -> datetime:
    return dt_util.utc_from_timestamp(timestamp)
