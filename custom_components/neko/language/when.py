"""A time as an argument gives it: ISO 8601, a time of day, or words in either language."""

import re
import unicodedata
from dataclasses import replace
from datetime import date, datetime, time
from typing import Any

from .en.times import only_english_time
from .ja.time import Purpose, SaidTime, hours_of, only_time, period_of, timing_of

_DATE = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
_CLOCK = re.compile(r"\d\d:\d\d(?::\d\d)?", re.ASCII)


def read_time(text: str, now: datetime) -> SaidTime | None:
    """Return the time, if that is all of the text. `now` is in the home's zone."""
    text = unicodedata.normalize("NFKC", text).strip()
    try:
        if _DATE.fullmatch(text):
            return _on(date.fromisoformat(text), SaidTime())
        if _DATE.match(text):
            at = datetime.fromisoformat(text)
            at = at.astimezone(now.tzinfo) if at.tzinfo else at
            return _on(at.date(), _at(at.time()))
        if _CLOCK.fullmatch(text):
            return _at(time.fromisoformat(text))
    except ValueError, OverflowError:
        return None
    said = only_english_time(text) or only_time(text)
    return None if said and said.is_length and (said.seconds or 0) < 0 else said  # 30分前


def clocks_of(said: SaidTime, now: datetime) -> list[int]:
    """Return the minutes of the day that it can mean. A bare 7時 has two."""
    clock = SaidTime(days=2, part=said.part, hour=said.hour, minute=said.minute, exact=said.exact)
    timings = (timing_of(clock, now, each) for each in (Purpose.WAKING, Purpose.CLOSING))
    return sorted({60 * each.at.hour + each.at.minute for each in timings if each})


def narrowing(said: SaidTime, now: datetime) -> dict[str, Any] | None:
    """Return a time as what picks items of the schedule, if it can."""
    if said.sun or said.is_length:
        return None
    which: dict[str, Any] = {}
    if said.every or (len(said.weekdays) > 2 and not replace(said, weekdays=()).has_day):
        which = {"repeats": True, **({"weekdays": [*said.weekdays]} if said.weekdays else {})}
    elif said.has_day:
        if not (period := period_of(said, now.date())):
            return None
        which = {"days": [period.first.isoformat(), period.days]}
    if said.has_clock:
        return which | {"clocks": clocks_of(said, now)}
    return which | ({"hours": [*hours]} if (hours := hours_of(said)) else {})


def _at(clock: time) -> SaidTime:
    return SaidTime(hour=clock.hour, minute=clock.minute, seconds=clock.second or None, exact=True)


def _on(day: date, said: SaidTime) -> SaidTime:
    return replace(said, year=day.year, month=day.month, dates=(day.day,))
