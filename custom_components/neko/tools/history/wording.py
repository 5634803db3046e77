"""Times and amounts of the past, as facts."""

from datetime import datetime, time, timedelta

from homeassistant.const import UnitOfTemperature
from homeassistant.util import dt as dt_util

from ...language.ja.names.electricity import YEN
from ...types.facts import Day, Fact, Value
from ...types.history import Interval

_DAY = timedelta(1)


def moment(at: datetime) -> Fact:
    """Return a day and a time, to the minute."""
    at = dt_util.as_local(at)
    return Fact("timing.once", day=_day(at), time=time(at.hour, at.minute))


def stretch(interval: Interval) -> Value:
    """Return a day, a month, some days, or the hours from one moment to another."""
    now = dt_util.now()
    start, end = dt_util.as_local(interval.start), dt_util.as_local(interval.end)
    if interval.is_moment:
        return moment(start)
    if start.time() != time.min or end.time() != time.min:
        if end >= now - timedelta(minutes=1):
            return Fact("stretch.since", start=moment(start))
        if start.date() == end.date():
            hours = Fact("hours.exact", start=start.time(), end=end.time())
            return Fact("when.hours", day=_day(start), hours=hours)
        return Fact("stretch.between", start=moment(start), end=moment(end))
    last = min(end - _DAY, now)
    if start.day == end.day == 1 and start.month == (end - _DAY).month:
        if end > now:
            return Fact("stretch.this_month")
        if (end.year, end.month) == (now.year, now.month):
            return Fact("stretch.last_month")
    if start.date() == last.date():
        return _day(start)
    return Fact("stretch.between", start=_day(start), end=_day(last))


def length(span: timedelta) -> Value:
    """Return it to the minute, unless it is shorter, and in days if it is long."""
    if span >= 2 * _DAY:
        return Fact("stretch.days", days=span.days)
    seconds = round(span.total_seconds())
    return timedelta(seconds=seconds if seconds < 60 else 60 * round(seconds / 60))


def amount(value: float, unit: str, *, exact: bool = False) -> Fact:
    """Return a reading as the present one is said. Only an `exact` price has parts of a yen."""
    shown = value if abs(value) >= 1 else f"{round(value, 2) + 0:g}"
    if unit in (UnitOfTemperature.CELSIUS, UnitOfTemperature.FAHRENHEIT):
        return Fact("amount.degrees", value=round(value, 1) + 0)
    if unit in YEN:
        return Fact("amount.yen", value=f"{value:g}" if exact else round(value))
    return Fact("amount.unit", value=shown, unit=unit)


def _day(at: datetime) -> Day:
    return Day(at.date(), dt_util.now().date())
