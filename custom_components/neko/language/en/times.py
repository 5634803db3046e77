"""Reads "tomorrow at 6:30 am", "every weekday at 7" or "in ten minutes"."""

import re
from collections.abc import Callable

from ...types.timing import Every, Sun
from ..ja.time import DayPart, SaidTime, joined
from .text import plain

MAX_LENGTH = 120

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august", "september"),
    *("october", "november", "december"),
)
_DAY = "|".join(_WEEKDAYS)
_UNITS = {"hour": 3600, "minute": 60, "second": 1}
_LENGTH = re.compile(rf"(?:(?:in|after) )?(?:\d{{1,4}} (?:{'|'.join(_UNITS)})s?(?: and)? ?)+")
_REWORDED = {
    r"\b([ap]) m\b": r"\1m",
    r"\bhalf an hour": "30 minutes",
    r"\ban hour and a half": "90 minutes",
    r"\b(?:an?|another) (hour|minute)\b": r"1 \1",
    r"\bhalf past (\d+)": r"\1:30",
    r"\b(?:a )?quarter past (\d+)": r"\1:15",
    r"^(.+) (?:later|from now)$": r"in \1",
}
_LINK = re.compile(r"(?:(?:at|on|in|the|for|and|around|about) )*")
_PLAIN = {
    "today": SaidTime(days=0),
    "tonight": SaidTime(days=0, part=DayPart.NIGHT),
    "tomorrow": SaidTime(days=1),
    "day after tomorrow": SaidTime(days=2),
    "every day|daily": SaidTime(every=Every.DAY),
    "(?:every )?weekdays?": SaidTime(every=Every.WEEK, weekdays=(0, 1, 2, 3, 4)),
    "every weekend|weekends": SaidTime(every=Every.WEEK, weekdays=(5, 6)),
    "noon": SaidTime(part=DayPart.NOON),
    "midnight": SaidTime(hour=0),
    "sunrise": SaidTime(sun=Sun.SUNRISE),
    "sunset": SaidTime(sun=Sun.SUNSET),
}


def _clock(found: re.Match[str]) -> SaidTime | None:
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    if half := found["half"]:
        hour = hour % 12 + 12 * (half == "pm") if 0 < hour <= 12 else 24
    exact = bool(half) or found["hour"].startswith("0")
    return SaidTime(hour=hour, minute=minute, exact=exact) if hour < 24 else None


def _weekdays(found: re.Match[str]) -> SaidTime:
    first, last = (
        _WEEKDAYS.index(each) for each in (found["first"], found["last"] or found["first"])
    )
    days = tuple(each % 7 for each in range(first, first + (last - first) % 7 + 1))
    return SaidTime(weekdays=days, every=Every.WEEK if found["every"] or found["plural"] else None)


def _part(found: re.Match[str]) -> SaidTime:
    every, days = Every.DAY if found[1] == "every" else None, 0 if found[1] == "this" else None
    return SaidTime(part=DayPart(found[2]), every=every, days=days)


def _date(found: re.Match[str]) -> SaidTime:
    return SaidTime(month=_MONTHS.index(found[1]) + 1, dates=(int(found[2]),))


def _piece(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?:{pattern}) ")


_PLAIN_PIECES = {_piece(words): said for words, said in _PLAIN.items()}
_PIECES: dict[re.Pattern[str], Callable[[re.Match[str]], SaidTime | None]] = {
    _piece(
        r"(?P<hour>\d\d?)(?:[:. ](?P<minute>[0-5]\d))?(?: oclock)?(?: (?P<half>[ap]m))?"
    ): _clock,
    _piece(
        f"(?P<every>every )?(?P<first>{_DAY})(?P<plural>s)?(?: (?:to|through) (?P<last>{_DAY}))?"
    ): _weekdays,
    _piece("(?:(every|this) )?(morning|afternoon|evening|night)"): _part,
    _piece(rf"({'|'.join(_MONTHS)}) (\d\d?)(?: (?:st|nd|rd|th))?"): _date,
}


def only_english_time(text: str) -> SaidTime | None:
    """Return the time, if every word has a part in it."""
    if len(text) > MAX_LENGTH:
        return None
    said = plain(text)
    for pattern, rewording in _REWORDED.items():
        said = re.sub(pattern, rewording, said)
    if _LENGTH.fullmatch(said):
        seconds = sum(int(n) * _UNITS[unit] for n, unit in re.findall(r"(\d+) (\w+?)s?\b", said))
        return SaidTime(seconds=seconds, after=not said[0].isdigit()) if seconds else None
    times, rest = [], f"{said} "
    while rest:
        if not (step := _next_piece(_LINK.sub("", rest, count=1))):
            return None
        times.append(step[0])
        rest = step[1]
    # "7 7" is no 7 o'clock, though the two agree.
    return joined(times) if sum(each.hour is not None for each in times) < 2 else None


def _next_piece(text: str) -> tuple[SaidTime, str] | None:
    for pattern, plain_time in _PLAIN_PIECES.items():
        if found := pattern.match(text):
            return plain_time, text[found.end() :]
    for pattern, read in _PIECES.items():
        if (found := pattern.match(text)) and (said := read(found)):
            return said, text[found.end() :]
    return None
