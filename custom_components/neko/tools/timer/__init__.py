"""Timers and the stopwatch."""

from .describe import timer_rows
from .stopwatch import Stopwatch
from .timer import Timer

__all__ = ["Stopwatch", "Timer", "timer_rows"]
