"""The stretch of time that a question is about, and what the forecast has for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from homeassistant.util import dt as dt_util

from ...language.timings import hours_fact
from ...types.facts import Day, Fact, Value
from .periods import DAY, HOUR, Outlook, WeatherPeriod

_NAMED_DAYS = 2  # up to あさって
_WEEK = 7


@dataclass(frozen=True, slots=True)
class Window:
    """Some periods of one day, and what to call them."""

    outlook: Outlook
    day: date
    when: Value
    periods: Sequence[WeatherPeriod]
    whole_day: bool = True
    instead_of: Value = None  # the hours that were asked about, if it has only the day

    @property
    def by_hour(self) -> bool:
        """Whether its periods can say when something begins."""
        return bool(self.periods) and self.periods[0] in self.outlook.hourly

    @property
    def has_now(self) -> bool:
        """Whether the weather outside the window just now has a bearing on it."""
        return bool(self.periods) and self.periods[0].start <= self.outlook.now + HOUR

    def finer(self) -> Window:
        """Return a whole day by the hour, if that can be had. Of today, that is what is left."""
        start = dt_util.start_of_local_day(self.day)
        if not self.whole_day or not (hours := self.outlook.by_hour(start, start + DAY)):
            return self
        when = Fact("when.rest") if self.day == self.outlook.now.date() else self.when
        return replace(self, periods=hours, when=when)


def day_words(day: date, today: date) -> Value:
    """Return a day as a forecast names it: within a week, by its weekday."""
    if _NAMED_DAYS < (day - today).days < _WEEK:
        return Fact("when.weekday", weekday=Fact(f"weekday.{day.weekday()}"))
    return Day(day, today)


def moment_words(at: datetime, day: date, today: date) -> Value:
    """Return an hour, with its day unless that is the `day` being spoken of."""
    clock = time(at.hour)
    return (
        clock if at.date() == day else Fact("when.at", day=day_words(at.date(), today), time=clock)
    )


def window_of(outlook: Outlook, day: date, hours: Sequence[float] | None) -> Window:
    """Return the finest periods for some hours, or the fewest for a day. There may be none."""
    named, midnight = day_words(day, outlook.now.date()), dt_util.start_of_local_day(day)
    start, end = (midnight + timedelta(hours=each) for each in hours or (0, 24))
    when = _hours_words(named, hours) if hours else named
    if hours and (periods := outlook.of_hours(start, end)):
        return Window(outlook, day, when, periods, whole_day=False)
    if periods := outlook.of_day(day):
        whole = Window(outlook, day, named, periods)
        all_day = Fact("when.all_day", day=named)
        return replace(whole, when=all_day, instead_of=when) if hours else whole
    if periods := outlook.some_hours(start, end):
        had = [(each - midnight) // HOUR for each in (periods[0].start, periods[-1].end)]
        when = _hours_words(named, had)
    return Window(outlook, day, when, periods, whole_day=False)


def _hours_words(day: Value, hours: Sequence[float]) -> Fact:
    start, end = hours
    if end - start == 1 and not start % 1 and start < 24:
        return Fact("when.at", day=day, time=time(int(start)))
    return Fact("when.hours", day=day, hours=hours_fact(hours))
