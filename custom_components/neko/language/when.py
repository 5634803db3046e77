"""A time as an argument gives it: ISO 8601, a time of day, or words in either language."""

import re
import unicodedata
from dataclasses import replace
from datetime import date, datetime, time

from .en.times import only_english_time
from .ja.time import SaidTime, only_time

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


def _at(clock: time) -> SaidTime:
    return SaidTime(hour=clock.hour, minute=clock.minute, seconds=clock.second or None, exact=True)


def _on(day: date, said: SaidTime) -> SaidTime:
    return replace(said, year=day.year, month=day.month, dates=(day.day,))
