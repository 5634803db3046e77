"""Time as people say it. `reading` finds the words, and `periods` and `moments` date them."""

from .moments import Purpose, last_moment, timing_of
from .periods import Period, hours_of, period_of
from .reading import find_times, only_time, without
from .said import DayPart, SaidTime, joined

__all__ = [
    "DayPart",
    "Period",
    "Purpose",
    "SaidTime",
    "find_times",
    "hours_of",
    "joined",
    "last_moment",
    "only_time",
    "period_of",
    "timing_of",
    "without",
]
