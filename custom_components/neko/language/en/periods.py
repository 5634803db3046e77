"""Reads "tonight", "Saturday morning" or "next week" as the days and hours of a call."""

import re
from datetime import date
from typing import Any

from .text import plain

_WEEK = 7
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_NEAR_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1, "day after tomorrow": 2}
# The first weekday of each, and its length.
_SPANS = {"week": (0, _WEEK), "weekend": (5, 2), **{d: (n, 1) for n, d in enumerate(_WEEKDAYS)}}
_HOURS = {"morning": (6, 12), "afternoon": (12, 18), "evening": (18, 24), "night": (18, 24)}
_FILLER = re.compile(r"\b(?:for|on|in|at|over|the|rest of)\b")
_PERIOD = re.compile(
    f"(?:(?P<near>{'|'.join(_NEAR_DAYS)}) |(?:(?P<week>this|next) week )?"
    f"(?:(?P<which>this coming|this|coming|next) )?(?P<span>{'|'.join(_SPANS)}) "
    f"(?:(?P<week_last>this|next) week )?|this (?=.))?(?:(?P<part>{'|'.join(_HOURS)}) )?"
)


def read_english_period(text: str, today: date) -> dict[str, Any] | None:
    """Return `days_ahead`, `days` and perhaps `hours`, if every word has a part in them."""
    words = _FILLER.sub("", plain(text)).replace("tonight", "this night").split()
    if not words or not (found := _PERIOD.fullmatch(" ".join(words) + " ")):
        return None
    ahead, days = _NEAR_DAYS.get(found["near"], 0), 1
    if found["span"]:
        first, days = _SPANS[found["span"]]
        ahead = first - today.weekday()
        if week := found["week"] or found["week_last"]:
            ahead += _WEEK * (week == "next")
        elif found["which"] == "next":  # "next Friday" is the first after today
            ahead += _WEEK * (days > 1 or ahead <= 0)
        elif ahead + days <= 0:
            ahead += _WEEK
        if ahead < 0 < ahead + days:  # what is left of it
            ahead, days = 0, ahead + days
    hours = {"hours": [*_HOURS[found["part"]]]} if found["part"] else {}
    return {"days_ahead": ahead, "days": days, **hours}
