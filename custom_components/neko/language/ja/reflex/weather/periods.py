"""The days and hours that a question about the weather is for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from ...text.folding import Spelling
from ...text.numbers import numbers_at
from ...time import DayPart, SaidTime, joined, period_of
from ...time.periods import HOURS
from ..calendar.spans import clock_of
from ..covering import WordCut
from ..meanings import Hours

WEEK = 7

# As a forecast uses the words. A diary's afternoon lasts until midnight.
_HOURS = HOURS | {
    DayPart.MORNING: (5, 10),
    DayPart.FORENOON: (6, 12),
    DayPart.AFTERNOON: (12, 18),
}
_DAYS = re.compile("日間|日分")
_HOUR = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class ForecastSpan:
    """Some days, and perhaps a part of each."""

    days_ahead: int = 0
    days: int = 1
    hours: Hours | None = None


def counted_days(text: Spelling, start: int) -> Iterator[WordCut]:
    """Find 「3日間」."""
    for end, number in numbers_at(text, start):
        if number >= 1 and (found := _DAYS.match(text.letters, end)):
            yield WordCut("days", start, found.end(), int(number))


def span_of(
    text: Spelling, cuts: Sequence[WordCut], now: datetime, last: ForecastSpan
) -> ForecastSpan | None:
    """Return what its times say. A part of a day is of the day of the `last` question."""
    times: list[SaidTime] = [cut.value for cut in cuts if cut.kind == "time"]
    times = [replace(each, sun=None) for each in times]
    whole = joined(times)
    span = _span(whole, now, last) if whole else _from_and_to(times, now, last)
    if not span or span.days_ahead < 0:
        return None
    over = span.hours and span.hours.end <= now.hour and (span.days_ahead, span.days) == (0, 1)
    if over and not text.letters.startswith("から", times[-1].end if times else 0):
        return None  # 「今朝の気温は？」, at noon
    for cut in cuts:
        if cut.kind == "days" or (cut.kind == "week" and span.days == 1):
            span = replace(span, days=cut.value if cut.kind == "days" else WEEK)
    if len(times) == 1 and span.hours:
        if text.letters.startswith("から", times[0].end):
            return replace(span, hours=Hours(span.hours.start, max(span.hours.end, 24)))
        if text.letters.startswith("まで", times[0].end):
            return replace(span, hours=Hours(0, span.hours.end))
    elif len(times) == 1 and text.letters.startswith("まで", times[0].end):
        return ForecastSpan(0, span.days_ahead + span.days)
    return span


def _from_and_to(times: list[SaidTime], now: datetime, last: ForecastSpan) -> ForecastSpan | None:
    """Read 「今日と明日」 and 「3時から5時」."""
    if len(times) != 2 or not (first := _span(times[0], now, last)):
        return None
    if not (second := _span(times[1], now, first)):
        return None
    if first.hours and second.hours:
        end = second.hours.start if times[1].has_clock else second.hours.end
        end += 24 * (second.days_ahead - first.days_ahead)
        fits = first.hours.start < end <= first.hours.start + 24
        return replace(first, hours=Hours(first.hours.start, end)) if fits else None
    days = second.days_ahead + second.days - first.days_ahead
    return None if first.hours or second.hours or days < 1 else replace(first, days=days)


def _span(said: SaidTime, now: datetime, last: ForecastSpan) -> ForecastSpan | None:
    if said.is_length and said.after and said.seconds:
        then = now + timedelta(seconds=said.seconds)
        return ForecastSpan((then.date() - now.date()).days, hours=Hours(then.hour, then.hour + 1))
    if said.every or said.seconds or said.after or not (period := period_of(said, now.date())):
        return None
    span = ForecastSpan(*period.counted_from(now.date())) if said.has_day else last
    if said.hour is not None:
        if (clock := clock_of(said)) is None:
            return None
        hour = clock // _HOUR
        # At noon, 「8時」 is this evening's.
        if not (span.days_ahead or said.part or said.exact) and hour < now.hour <= hour + 12 < 24:
            hour += 12
        hours = (hour, hour + 1)
    elif said.part:
        hours = _HOURS[said.part]
    else:
        return replace(span, hours=None)
    over = not (said.has_day or span.days_ahead) and hours[1] <= now.hour
    return ForecastSpan(span.days_ahead + over, span.days, Hours(*hours))
