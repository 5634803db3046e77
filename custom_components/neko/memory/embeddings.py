"""Keeps the engine's vectors in step with the file, and searches them."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from itertools import islice

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback

from ..const import LOGGER
from ..server.coordinator import ServerCoordinator
from ..server.errors import ServerError
from ..server.status import ServerPart
from ..server.vectors import MAX_AMONG, VectorIndex
from . import exchanges
from .database import Database, MemoryUnavailableError
from .recall import Query

NEIGHBOURS = 100
# The embedding model shares a Pi's cores with the chat model, so it works in short spells,
# rests as long as it has worked, and keeps out of a turn.
BATCH = 8
TURN_S = 60.0
QUIET_S = 2.0
FIRST_RETRY_S = 5.0
LAST_RETRY_S = 300.0
DELETE_PATIENCE_S = 3


class Embeddings:
    """Nothing here fails: without the engine, recall is by keyword."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        coordinator: ServerCoordinator,
        database: Database,
    ) -> None:
        self._hass = hass
        self._entry = entry
        self._coordinator = coordinator
        self._database = database
        self._index = VectorIndex(coordinator.server)
        self._pending: dict[str, None] = {}  # keys to embed; the last goes first
        self._comparisons: list[asyncio.Event] = [asyncio.Event()]  # wanted, and not yet made
        self._instance: str | None = None
        self._woken = False
        self._not_before = 0.0
        self._retry_s = FIRST_RETRY_S
        self._stop_listening: CALLBACK_TYPE | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None

    @callback
    def async_start(self) -> None:
        """Begin catching up."""
        self._stop_listening = self._coordinator.async_add_listener(self._async_wake)
        self._async_wake()

    async def async_stop(self) -> None:
        """Stop. What is left is found again at the next start."""
        if self._stop_listening:
            self._stop_listening()
            self._stop_listening = None
        if self._timer:
            self._timer.cancel()
        if self._task and self._task.cancel():
            await asyncio.wait([self._task])

    @callback
    def async_turn_began(self) -> None:
        """Leave the cores to the chat model."""
        self._not_before = time.monotonic() + TURN_S

    @callback
    def async_turn_ended(self, key: str | None) -> None:
        """Embed the new exchange once it is quiet."""
        if key:
            self._pending[key] = None
        self._not_before = time.monotonic() + QUIET_S
        self._async_wake()

    @callback
    def async_compare(self) -> asyncio.Event:
        """Have the index compared with the file. The event is set when it holds nothing more."""
        self._comparisons.append(done := asyncio.Event())
        self._async_wake()
        return done

    async def async_prune(self) -> None:
        """Delete the vectors of forgotten text: now if the engine answers, else on its return."""
        done = self.async_compare()
        if self._part:
            with suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), DELETE_PATIENCE_S)

    async def async_near(self, query: Query, patience_s: float) -> dict[str, float]:
        """Return similarities by key, or nothing if the engine does not answer in time."""
        if not (self._part and query.words):
            return {}
        try:
            async with asyncio.timeout(patience_s):
                among: list[str] = []
                if period := query.period:
                    among = await self._database.async_read(
                        partial(exchanges.vector_keys, period=period)
                    )
                return await self._index.async_search(query.subject, NEIGHBOURS, among[-MAX_AMONG:])
        except (ServerError, TimeoutError) as err:
            LOGGER.debug("Recalling by keyword alone: %r", err)
            return {}

    @property
    def _part(self) -> ServerPart | None:
        status = self._coordinator.data
        return status.embeddings if status and self._coordinator.last_update_success else None

    @callback
    def _async_wake(self) -> None:
        self._woken = True
        if self._stop_listening and (not self._task or self._task.done()):
            if self._timer:
                self._timer.cancel()
            self._task = self._entry.async_create_background_task(
                self._hass, self._async_run(), "neko vectors", eager_start=False
            )

    async def _async_run(self) -> None:
        pause = None
        while self._woken:
            self._woken = False
            # A restart may have brought another model, or lost the index.
            if self._part and self._part.instance != self._instance:
                self._instance = self._part.instance
                self._comparisons.append(asyncio.Event())
            try:
                pause = await self._async_step()
                self._retry_s = FIRST_RETRY_S
            except (ServerError, MemoryUnavailableError) as err:
                LOGGER.debug("The vectors will catch up later: %r", err)
                # A request that seemed to fail may yet have been carried out.
                self._comparisons = self._comparisons or [asyncio.Event()]
                pause, self._retry_s = self._retry_s, min(2 * self._retry_s, LAST_RETRY_S)
                self._not_before = max(self._not_before, time.monotonic() + pause)
        if pause is not None:
            self._timer = self._hass.loop.call_later(pause, self._async_wake)

    async def _async_step(self) -> float | None:
        """Do one thing, and return the seconds until the next, if there is one."""
        if self._part and self._comparisons:
            await self._async_compare()
        if not (self._part and self._part.ready and self._pending):
            return None
        if (began := time.monotonic()) < self._not_before:
            return self._not_before - began
        keys = list(islice(reversed(self._pending), BATCH))
        rows = await self._database.async_read(lambda db: exchanges.with_vectors(db, keys))
        texts = {row.vector: row.passage for row in rows if row.vector}
        if texts:
            await self._index.async_add(texts)
        for key in keys:
            del self._pending[key]
        return time.monotonic() - began

    async def _async_compare(self) -> None:
        served = len(self._comparisons)
        held = await self._index.async_keys()
        self._pending = {}  # exchanges that arrive from here on add themselves
        wanted = await self._database.async_read(exchanges.vector_keys)
        self._pending = {key: None for key in wanted if key not in held} | self._pending
        if forgotten := held.difference(wanted):
            await self._index.async_delete(forgotten)
        for done in self._comparisons[:served]:
            done.set()
        del self._comparisons[:served]
