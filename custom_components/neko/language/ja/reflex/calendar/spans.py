"""The days and hours that a sentence gives an event, or looks for one in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from typing import Any

from .....types.timing import Every
from ...time import DayPart, Period, Purpose, SaidTime, hours_of, joined, period_of, timing_of
from .words import one_of

MAX_DAYS = 366
USUAL_LENGTH = timedelta(hours=1)

_HOUR = timedelta(hours=1)
_NOON = datetime(2000, 1, 1, 12)  # noqa: DTZ001  # any day will do
_UNTIL = re.compile(one_of("まで の間 にかけて より前"))
_ONWARD = re.compile(one_of("以降 以後 から先 より後"))


@dataclass(frozen=True, slots=True)
class SaidSpan:
    """「金曜の3時から5時まで」, or as much of that as was said."""

    start: SaidTime = SaidTime()  # noqa: RUF009
    end: SaidTime | None = None
    seconds: int = 0
    onward: bool = False

    @property
    def is_said(self) -> bool:
        """Whether there is anything to it."""
        return self != SaidSpan()

    def with_answer(self, answer: SaidSpan) -> SaidSpan:
        """Return it with a later turn's words. A new day keeps the hour, and the reverse."""
        if not answer.is_said:
            return self
        old, new = self.start, answer.start
        clock = new if new.has_clock or new.part else old
        start = replace(
            new if new.has_day or new.seconds else old,
            every=new.every or old.every,
            interval=new.interval or old.interval,
            part=new.part or (old.part if old.hour is None or clock is old else None),
            hour=clock.hour,
            minute=clock.minute,
            exact=clock.exact,
        )
        end = answer.end or (self.end if clock is old else None)
        return SaidSpan(start, end, answer.seconds or self.seconds, answer.onward)


def span_of(times: Sequence[SaidTime], gaps: Sequence[str]) -> SaidSpan | None:
    """Return the times of a sentence as one span, given the words after each."""
    starts: list[SaidTime] = []
    ends: list[SaidTime] = []
    seconds = 0
    for said, before, after in zip(times, ("?", *gaps), gaps, strict=False):
        follows = bool(starts) and before in ("から", "") and not joined((starts[-1], said))
        if said.sun or (said.after and not said.is_length) or (said.seconds or 0) < 0:
            return None
        if said.is_length and not said.after:
            seconds += said.seconds or 0
        else:
            (ends if follows or _UNTIL.match(after) else starts).append(said)
    if len(ends) > 1 or not (start := joined(starts)):
        return None
    end = ends[0] if ends else None
    if end and not starts and end.has_clock:  # 「明日の3時まで」
        start, end = _day_only(end), _clock_only(end)
    return SaidSpan(start, end, seconds, any(map(_ONWARD.match, gaps)))


def clock_of(said: SaidTime, purpose: Purpose = Purpose.DAYTIME) -> timedelta | None:
    """Return how long after midnight its hour is."""
    timing = said.has_clock and timing_of(replace(_clock_only(said), days=1), _NOON, purpose)
    return timing.at - datetime.combine(_NOON + timedelta(1), time()) if timing else None


def clocks_of(said: SaidTime) -> list[timedelta]:
    """Return both readings of a bare 8時, the earlier first."""
    both = (clock_of(said, each) for each in (Purpose.WAKING, Purpose.CLOSING))
    return sorted({each for each in both if each is not None})


def days_of(span: SaidSpan, today: date, *, past: bool = False) -> Period | None:
    """Return from its first day to its last."""
    start, end = span.start, span.end
    if start.every or not (period := period_of(start, today, past=past)):
        return None
    if not end or not end.has_day:
        return period
    counted = any(each is not None for each in (end.days, end.weeks, end.months, end.years))
    if not (last := period_of(end, today if counted else period.first)):
        return None
    days = (last.first - period.first).days + last.days
    return Period(period.first, days) if 0 < days <= MAX_DAYS else None


def as_search(
    span: SaidSpan, today: date, *, named: bool, past: bool = False
) -> dict[str, Any] | None:
    """Return where to look, as a call's arguments. A `named` event at 3時 may be on any day."""
    start, found = span.start, dict[str, Any]()
    if start.seconds or (span.seconds and not start.has_clock):
        return None
    if start.has_day or (span.is_said and not named) or span.end:
        if not (period := days_of(span, today, past=past)):
            return None
        found["days_ahead"], found["days"] = period.counted_from(today)
    if span.onward and not (start.has_clock or start.part):
        return found | {"days": MAX_DAYS}
    begins = clock_of(start)
    if start.has_clock and begins is None:
        return None
    if named and start.has_clock and not (span.end or span.onward):
        return found | {"starts": [each / _HOUR for each in clocks_of(start)]}
    hours: Sequence[float] | None = hours_of(start)
    if span.end and span.end.has_clock:
        begins = begins or timedelta(hours=hours[0] if hours else 0)
        if found["days"] > 1 or (ends := _end_clock(span.end, begins)) is None:
            return None
        hours = (begins / _HOUR, ends / _HOUR)
    elif begins is not None:
        hours = (begins / _HOUR, (begins + (timedelta(seconds=span.seconds) or _HOUR)) / _HOUR)
    if hours and span.onward:
        hours = (hours[0], max(hours[1], 24))
    if hours:
        found = {"days_ahead": 0, "days": 1} | found | {"hours": [*hours]}
    return found


def lacks_day(span: SaidSpan) -> bool:
    """Tell whether a new event has no time, or only 来週 or 毎月."""
    start = span.start
    if start.every:
        return not (start.weekdays or start.dates or start.every is Every.DAY)
    if not start.has_day:
        return not (start.has_clock or start.seconds)
    return not (start.days is not None or start.dates or start.weekdays)


def lacks_hour(span: SaidSpan) -> bool:
    """Tell whether it is in the evening, say, but at no hour."""
    return not span.start.has_clock and span.start.part not in (None, DayPart.MIDDAY)


def as_event(span: SaidSpan, now: datetime) -> dict[str, str] | None:
    """Return a new event's `start`, `end` and `repeat`. An all-day event ends on the day after."""
    said, until = span.start, span.end
    timed = said.has_clock or said.part or said.seconds
    if said.every or timed:
        if not said.every and (said.weekdays or said.dates):  # 第2水曜 is not every one
            if not (period := period_of(said, now.date())) or period.days > 1:
                return None
            if said.nth:
                said = replace(_clock_only(said), days=(period.first - now.date()).days)
        if not (timing := timing_of(said, now, Purpose.DAYTIME)):
            return None
        start = (
            timing.at.astimezone(now.tzinfo).replace(tzinfo=None) if said.is_length else timing.at
        )
        repeat = {"repeat": str(timing.repeat)} if timing.repeat else {}
        end = _end(span, start, now.date()) if timed else start + timedelta(1)
        if not end or (repeat and until and until.has_day):
            return None
        first, last = (start, end) if timed else (start.date(), end.date())
        return {"start": first.isoformat(), "end": last.isoformat(), **repeat}
    if span.seconds or (until and not until.has_day) or not (period := days_of(span, now.date())):
        return None
    return {"start": str(period.first), "end": str(period.first + timedelta(period.days))}


def _end(span: SaidSpan, start: datetime, today: date) -> datetime | None:
    if not span.end:
        return start + (timedelta(seconds=span.seconds) or USUAL_LENGTH)
    if not (period := days_of(span, today) if span.end.has_day else Period(start.date())):
        return None
    midnight = datetime.combine(period.first + timedelta(period.days - 1), time())
    clock = _end_clock(span.end, start - midnight) if period.days == 1 else clock_of(span.end)
    return None if clock is None else midnight + clock


def _end_clock(said: SaidTime, begins: timedelta) -> timedelta | None:
    """Return the first 2時 after the start, which may be past midnight."""
    clocks = [each + timedelta(days) for days in (0, 1) for each in clocks_of(said)]
    return min((each for each in clocks if each > begins), default=None)


def _clock_only(said: SaidTime) -> SaidTime:
    return SaidTime(part=said.part, hour=said.hour, minute=said.minute, exact=said.exact)


def _day_only(said: SaidTime) -> SaidTime:
    return replace(said, part=None, hour=None, minute=None, exact=False)
