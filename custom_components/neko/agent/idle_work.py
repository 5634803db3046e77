"""Runs background work for the model only while nobody is waiting for it."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from time import monotonic
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.event import async_call_later

QUIET_S = 1.0


class IdleWork:
    """One job, run once after any number of requests, when it has been quiet for a moment."""

    def __init__(
        self, hass: HomeAssistant, entry: ConfigEntry, job: Callable[[], Awaitable[None]]
    ) -> None:
        self._hass = hass
        self._entry = entry
        self._job = job
        self._wanted = False
        self._busy = 0
        self._cancel_timer: CALLBACK_TYPE | None = None
        self._task: asyncio.Task[None] | None = None
        self._guests: set[asyncio.Task[Any]] = set()
        self.last_used = monotonic()
        self.last_asked = self.last_used  # which leaves out talk that was only overheard
        entry.async_on_unload(self._async_shut_down)

    @property
    def is_busy(self) -> bool:
        """Whether somebody is waiting for the server."""
        return self._busy > 0

    @property
    def is_at_rest(self) -> bool:
        """Whether the server has nothing to do, for anybody or in the background."""
        return not (self._busy or self._task or self._guests)

    @callback
    def async_admit(self, task: asyncio.Task[Any]) -> None:
        """Cancel a task as soon as anybody else wants the server."""
        self._guests.add(task)
        task.add_done_callback(self._guests.discard)

    @callback
    def async_request(self) -> None:
        """Ask for the job to be run."""
        self._wanted = True
        self._async_arm()

    @contextmanager
    def busy(self, *, interrupt: bool, overheard: bool = False) -> Iterator[None]:
        """Hold the job back. `interrupt` also stops a running one, to be run again afterwards."""
        self._busy += 1
        self._async_disarm()
        for guest in self._guests:
            guest.cancel()
        if interrupt and self._task and self._task.cancel():
            self._wanted = True
        try:
            yield
        finally:
            self._busy -= 1
            self.last_used = monotonic()
            if not overheard:
                self.last_asked = self.last_used
            self._async_arm()

    @callback
    def _async_arm(self) -> None:
        if self._wanted and not (self._busy or self._cancel_timer or self._task):
            self._cancel_timer = async_call_later(self._hass, QUIET_S, self._async_begin)

    @callback
    def _async_disarm(self) -> None:
        if self._cancel_timer:
            self._cancel_timer()
            self._cancel_timer = None

    @callback
    def _async_begin(self, _now: datetime) -> None:
        self._cancel_timer, self._wanted = None, False

        async def run() -> None:
            await self._job()

        self._task = self._entry.async_create_background_task(self._hass, run(), "neko idle work")
        self._task.add_done_callback(self._async_ended)

    @callback
    def _async_ended(self, _task: asyncio.Task[None]) -> None:
        self._task = None
        self._async_arm()

    @callback
    def _async_shut_down(self) -> None:
        self._busy += 1
        self._async_disarm()
