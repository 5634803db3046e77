"""Keeps a recogniser in memory only while it is wanted."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from ..status import State, Status
from .recognizer import Recognizer

POLL_INTERVAL_S = 0.2


class RecognizerLoader:
    """Runs a recogniser while it is needed or borrowed, and for a while after a loan."""

    def __init__(self, recognizer: Recognizer, is_needed: Callable[[], bool]) -> None:
        self.recognizer = recognizer
        self._is_needed = is_needed
        self._running = False
        self._borrowers = 0
        self._kept_until = 0.0

    @property
    def status(self) -> Status:
        """The recogniser's status, or whether it is about to be run."""
        if self._running:
            return self.recognizer.status
        return Status(State.STARTING if self._is_wanted() else State.IDLE)

    async def run(self) -> None:
        """Load and free the recogniser, for ever."""
        while True:
            await _until(self._is_wanted)
            async with asyncio.TaskGroup() as tasks:
                task = tasks.create_task(self._run_recognizer())
                await _until(lambda: not self._is_wanted())
                self._running = False
                task.cancel()

    @asynccontextmanager
    async def borrow(self, keep_s: float) -> AsyncIterator[Recognizer]:
        """Yield the recogniser, waiting while it loads but not while it downloads."""
        self._borrowers += 1
        try:
            await _until(lambda: self.status.state is not State.STARTING)
            self.status.require_ready(f"Speech recognition by {self.recognizer.backend}")
            yield self.recognizer
        finally:
            self._borrowers -= 1
            self._kept_until = max(self._kept_until, time.monotonic() + keep_s)

    async def _run_recognizer(self) -> None:
        self._running = True
        await self.recognizer.run()

    def _is_wanted(self) -> bool:
        return self._is_needed() or self._borrowers > 0 or time.monotonic() < self._kept_until


async def _until(condition: Callable[[], bool]) -> None:
    while not condition():  # noqa: ASYNC110 - it depends on the clock and on other parts
        await asyncio.sleep(POLL_INTERVAL_S)
