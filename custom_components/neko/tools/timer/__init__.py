"""Timers and the stopwatch."""

from .describe import async_cancel_timer, timer_rows
from .stopwatch import Stopwatch
from .timer import Timer

__all__ = ["Stopwatch", "Timer", "async_cancel_timer", "timer_rows"]
