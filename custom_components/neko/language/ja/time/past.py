"""The stretch of the past that a time stands for, when a record is asked for."""

from dataclasses import replace
from datetime import datetime, time, timedelta

from ....types.history import Interval
from .moments import DAY, USUAL_HOURS, last_moment
from .periods import HOURS, period_of
from .said import DayPart, SaidTime

# Last night lasts until people get up, and its lowest temperature is at dawn.
_HOURS = HOURS | {DayPart.NIGHT: (18, 30), DayPart.LATE: (22, 29), DayPart.MIDDAY: (10, 16)}
_FIRST_YEAR = 1971  # a timestamp must not be negative


def past_interval(said: SaidTime, now: datetime) -> Interval | None:
    """Return the latest that it can be, or `None` if that has not begun."""
    if said.every or said.coming or said.after or said.sun:
        return None
    if said.part is DayPart.NOON and said.hour is None:
        said = replace(said, hour=12)
    try:
        if said.has_clock or said.seconds:
            moment = last_moment(said, now)
            found = Interval(moment, moment) if moment else None
        else:
            found = _days_or_hours(said, now)
    except OverflowError:
        return None
    return found if found and found.start.year >= _FIRST_YEAR and found.start <= now else None


def comparable_moment(said: SaidTime, now: datetime) -> Interval | None:
    """Return the moment that 「昨日より」 holds the present against: this time on that day."""
    if not (found := past_interval(said, now)) or found.is_moment:
        return found
    day = found.start.date()
    if said.part:
        clock = time(USUAL_HOURS[said.part])
    else:
        clock, days = now.time(), (found.end - found.start).days
        day = day if days == 1 else now.date() - timedelta(days)
    moment = datetime.combine(day, clock, now.tzinfo)
    return Interval(moment, moment) if moment < now else None


def _days_or_hours(said: SaidTime, now: datetime) -> Interval | None:
    if not (period := period_of(said, now.date(), past=True)) or (said.part and period.days > 1):
        return None
    midnight = datetime.combine(period.first, time(), now.tzinfo)
    hours = _HOURS[said.part] if said.part else (0, 24 * period.days)
    start, end = (midnight + timedelta(hours=each) for each in hours)
    # 「今日の夜中」, said in the morning, is the one that is over.
    # So is 「今朝」, said after midnight.
    may_be_over = said.days == 0 and said.part in (DayPart.LATE, DayPart.MORNING)
    if start > now and (may_be_over or not said.has_day):
        return Interval(start - DAY, end - DAY)
    return Interval(start, end)
