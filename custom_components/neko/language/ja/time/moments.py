"""The one moment, or the rule, that a time stands for. A bare 7時 goes by what it is for."""

from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from enum import IntEnum

from ....types.timing import Every, Repeat, Timing
from .periods import period_of
from .said import DayPart, SaidTime

DAY = timedelta(1)
SOON = timedelta(hours=3)
SMALL_HOURS_END = 4  # until then, people still call the coming day 明日
# For a part of a day with no hour. A day alone is its morning.
USUAL_HOURS = {
    DayPart.MORNING: 7,
    DayPart.FORENOON: 9,
    DayPart.NOON: 12,
    DayPart.MIDDAY: 12,
    DayPart.AFTERNOON: 14,
    DayPart.EVENING: 17,
    DayPart.NIGHT: 20,
    DayPart.LATE: 23,
}
_NAP_HOURS = range(11, 19)


class Purpose(IntEnum):
    """What a time is for. Its value is the earliest bare hour that is taken for the morning."""

    WAKING = 1
    ALARM = 4
    STARTING = 5  # a device
    DAYTIME = 7  # a reminder or an appointment
    CLOSING = 12  # for the night


def timing_of(said: SaidTime, now: datetime, purpose: Purpose) -> Timing | None:
    """Return when it is, which may be over; `None` if it is no one time. `now` is the home's."""
    if said.is_length and said.seconds:
        return Timing(
            (now.astimezone(UTC) + timedelta(seconds=said.seconds)).replace(microsecond=0)
        )
    if (said.minute or 0) >= 60 or (said.seconds and not said.has_clock):
        return None
    wall = now.replace(tzinfo=None)
    try:
        if repeat := _repeat(said):
            return _repeating(said, repeat, wall, purpose)
        return None if said.every else _once(said, wall, purpose)
    except OverflowError:
        return None


def last_moment(said: SaidTime, now: datetime) -> datetime | None:
    """Return the latest moment up to `now` that 8時, 昨日の夜9時 or 30分前 can be."""
    if said.is_length and said.seconds:
        moment = now.astimezone(UTC) + timedelta(seconds=said.seconds)
        return moment.astimezone(now.tzinfo) if said.seconds < 0 else None
    period = period_of(said, now.date(), past=True)
    if said.every or said.hour is None or (said.minute or 0) >= 60 or not period or period.days > 1:
        return None
    days = [period.first] if said.has_day else [period.first - DAY, period.first]
    moments = (
        _midnight(day).replace(tzinfo=now.tzinfo) + clock
        for day in days
        for clock in _readings(said)
    )
    return max((each for each in moments if each <= now), default=None)


def clocks_of(said: SaidTime) -> list[int]:
    """Return each minute of a day that it can mean."""
    return [each.seconds // 60 for each in _readings(said)]


def _repeat(said: SaidTime) -> Repeat | None:
    """平日, 月水金 and 第2水曜 come round by themselves, unless a week or a month is named."""
    placed = said.coming or replace(said, weekdays=(), dates=()).has_day
    several = len(said.weekdays) > 1 or len(said.dates) > 1 or said.nth
    every = said.every
    if every is Every.YEAR:
        return Repeat(every, said.interval or 1) if said.dates and said.month else None
    if not every and (placed or not several):
        return None
    if said.nth or said.dates:
        every = Every.MONTH
    elif said.weekdays:
        every = Every.WEEK if every is not Every.MONTH else None
    if every is None:
        return None
    lists = (tuple(sorted(each)) for each in (said.weekdays, said.nth, said.dates))
    repeat = Repeat(every, said.interval or 1, *lists)
    return repeat if repeat.is_valid else None


def _repeating(said: SaidTime, repeat: Repeat, now: datetime, purpose: Purpose) -> Timing | None:
    """「明日から毎朝」 and 「来週から平日は」 say when it begins."""
    begins = said if repeat.every is Every.YEAR else replace(said, weekdays=(), nth=(), dates=())
    if not (period := period_of(replace(begins, coming=False), now.date())):
        return None
    clock = _clock(said, purpose)
    if (carried := clock.days) and repeat.weekdays and not repeat.nth:  # 「金曜の夜中の1時」
        weekdays = sorted((day + carried) % 7 for day in repeat.weekdays)
        repeat = replace(repeat, weekdays=tuple(weekdays))
    start = _midnight(max(period.first, now.date())) + clock % DAY
    if said.sun:
        return Timing(start, repeat, said.sun, said.seconds or 0)
    # Every other week is counted from the first that is still to come.
    times = replace(repeat, interval=1).times(start)
    return Timing(next(each for each in times if each > now), repeat)


def _once(said: SaidTime, now: datetime, purpose: Purpose) -> Timing | None:
    if not said.has_day:
        if said.coming and not said.part:
            return None
        if said.sun:  # the schedule knows whether today's is over
            return Timing(_midnight(now.date()), None, said.sun, said.seconds or 0)
        return Timing(_next(said, now, purpose)) if said.has_clock or said.part else None
    clock, today = _clock(said, purpose), now.date()
    if now.hour < SMALL_HOURS_END and said.days is not None:
        # It is still last night: 明日の朝 is in a few hours, and so is 今夜2時.
        tomorrow = said.days in (1, 2) and clock >= timedelta(hours=SMALL_HOURS_END)
        tonight = said.days == 0 and _midnight(today - DAY) + clock > now
        today -= DAY * (tomorrow or tonight)
    if said.months and not (said.dates or said.nth or said.same_day) and said.months > 0:
        return None
    period = period_of(said, today)
    if not period or period.days > 2:  # of 今週末, the Saturday
        return None
    if said.sun:
        return Timing(_midnight(period.first), None, said.sun, said.seconds or 0)
    at = _midnight(period.first) + clock
    if period.first == now.date() and said.days == 0 and len(both := _readings(said)) > 1:
        ahead = [each for each in (at, *(_midnight(today) + c for c in both)) if each > now]
        return Timing(ahead[0] if ahead else at)
    if at <= now and said.days is None and said.weeks is None:  # 「金曜の朝」, on Friday at noon
        period = period_of(said, period.first + DAY) or period
        at = _midnight(period.first) + clock
    return Timing(at)


def _next(said: SaidTime, now: datetime, purpose: Purpose) -> datetime:
    """Return the sensible one of the next 7時s."""

    def coming(clock: timedelta) -> datetime:
        at = _midnight(now.date()) + clock % DAY
        return at if at > now else at + DAY

    usual, nearest = coming(_clock(said, purpose)), min(map(coming, _readings(said)))
    soon = nearest - now <= SOON
    if purpose is Purpose.WAKING:
        napping = now.hour in _NAP_HOURS and nearest.date() == now.date()
        early = nearest.hour <= 15  # nobody asks at noon to be woken at 3 in the night
        return nearest if (napping and soon) or early else usual
    if purpose is Purpose.ALARM:
        return nearest if soon else usual
    asleep = 0 < nearest.hour < (5 if purpose is Purpose.STARTING else 6)
    return usual if asleep and not soon and purpose is not Purpose.CLOSING else nearest


def _readings(said: SaidTime) -> list[timedelta]:
    """Return how long after midnight it can be: a bare 7時 has two readings."""
    part, hour = said.part, said.hour
    if hour is None:
        hours = [0 if said.sun else USUAL_HOURS[part or DayPart.MORNING]]
    elif hour > 12 or said.exact:
        hours = [hour]
    elif part is DayPart.LATE or (part is DayPart.NIGHT and hour % 12 < 5):
        hours = [hour % 12 + (24 if hour % 12 < 6 else 12)]
    elif part in (DayPart.MORNING, DayPart.FORENOON):
        hours = [hour % 12 if part is DayPart.FORENOON else hour]
    elif part:
        hours = [hour if part is DayPart.MIDDAY and hour >= 9 else hour % 12 + 12]
    else:
        hours = [24] if hour == 0 else [hour, hour + 12]
    more = timedelta(minutes=said.minute or 0, seconds=0 if said.sun else said.seconds or 0)
    return [timedelta(hours=each) + more for each in hours]


def _clock(said: SaidTime, purpose: Purpose) -> timedelta:
    first, *later = _readings(said)
    evening = (said.hour or 0) < purpose or purpose is Purpose.CLOSING
    return later[0] if later and evening else first


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time())
