"""A clock for a whole process, and an event loop that moves it on instead of waiting."""

import asyncio
import mmap
import selectors
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, tzinfo
from functools import partial
from typing import Any

from .schedule_month_plan import START, Plan

LONGEST_LEAP_S = 900


class Clock:
    """True time, in memory that a forked child shares, so that it is known when one died."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._shared = memoryview(mmap.mmap(-1, 8)).cast("d")
        self.t = START

    @property
    def t(self) -> float:
        """Return true POSIX time."""
        return START + self._shared[0]

    @t.setter
    def t(self, t: float) -> None:
        self._shared[0] = t - START

    def steady(self) -> float:
        """Return seconds since the start."""
        return self._shared[0]

    def wall(self) -> float:
        """Return what the home's clock shows."""
        return self.t + self._plan.world(self.t).offset

    def advance(self, seconds: float) -> None:
        """Move on, and never by too little to be seen in a POSIX time."""
        self._shared[0] += seconds + 1e-5

    def install(self) -> None:
        """Become the process's. This must come before the rest of Home Assistant is imported."""
        time.time, time.monotonic = self.wall, self.steady
        time.monotonic_ns = lambda: int(self.steady() * 1e9)  # Home Assistant's timers go by this
        from homeassistant.util import dt

        def now(time_zone: tzinfo | None = None) -> datetime:
            return datetime.fromtimestamp(self.wall(), time_zone or dt.get_default_time_zone())

        dt.now, dt.utcnow = now, partial(now, UTC)


class _Selector(selectors.DefaultSelector):
    def __init__(self, clock: Clock) -> None:
        super().__init__()
        self.clock, self.jobs = clock, 0
        self.idle_for: Callable[[], float] = lambda: 0

    def select(self, timeout: float | None = None) -> Any:
        if self.jobs or not timeout:  # time stands still while a thread works
            return super().select(None if timeout else timeout)
        if not (ready := super().select(0)):
            self.clock.advance(max(timeout, min(self.idle_for(), LONGEST_LEAP_S)))
        return ready


class FastLoop(asyncio.SelectorEventLoop):
    """It goes from timer to timer, and leaps over as many seconds as are said to be idle."""

    def __init__(self, clock: Clock) -> None:
        self.waiting = _Selector(clock)
        super().__init__(self.waiting)

    @contextmanager
    def standing_still(self) -> Iterator[None]:
        """Stop the clock while another process works."""
        self.waiting.jobs += 1
        try:
            yield
        finally:
            self.waiting.jobs -= 1

    async def shutdown_default_executor(self, timeout: float | None = None) -> None:  # noqa: ASYNC109
        """Let the threads end in their own time."""
        with self.standing_still():
            await super().shutdown_default_executor(timeout)

    def run_in_executor[*Ts, T](
        self, executor: Any, func: Callable[[*Ts], T], *args: *Ts
    ) -> asyncio.Future[T]:
        """Count the jobs."""

        def done(_future: object) -> None:
            self.waiting.jobs -= 1

        future = super().run_in_executor(executor, func, *args)
        self.waiting.jobs += 1
        future.add_done_callback(done)
        return future
