"""Keeps the engine's vectors in step with the file, and searches them."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from itertools import islice

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback

from ..const import LOGGER
from ..language.ja.recall import statements, synonyms
from ..language.ja.recall.synonyms import DictionaryWord
from ..server.coordinator import ServerCoordinator
from ..server.errors import ServerError
from ..server.status import ServerPart, ServerStatus
from ..server.vectors import MAX_AMONG, VectorIndex
from . import alternatives, exchanges
from .database import Database, MemoryUnavailableError
from .query import MAX_QUERY_LENGTH, Clues, Query

NEIGHBOURS = 200
DICTIONARY_SHARE = 0.25  # of the patience, so that a slow dictionary leaves time for the vectors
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

    async def async_clues(self, query: Query, patience_s: float, *, private: bool = False) -> Clues:
        """Return what is found in time. Raises only if the file cannot be read.

        A `private` query gets no vector, since the embedding model may be outside the house.
        """
        if not query.words:
            return Clues()
        deadline = time.monotonic() + patience_s
        found = await self._async_words(query, DICTIONARY_SHARE * patience_s)
        others = await self._database.async_read(lambda db: alternatives.in_use(db, query, found))
        if private:
            return Clues(alternatives=others)
        gist = statements.gist(synonyms.respelt(query.subject, others))
        return Clues(await self._async_near(query, gist, deadline - time.monotonic()), others)

    async def _async_near(self, query: Query, gist: str, patience_s: float) -> dict[str, float]:
        if not self._part:
            return {}
        try:
            async with asyncio.timeout(patience_s):
                among: list[str] = []
                if period := query.period:
                    among = await self._database.async_read(
                        partial(exchanges.vector_keys, period=period)
                    )
                return await self._index.async_search(gist, NEIGHBOURS, among[-MAX_AMONG:])
        except (ServerError, TimeoutError) as err:
            LOGGER.debug("Recalling without vectors: %r", err)
            return {}

    async def _async_words(self, query: Query, patience_s: float) -> list[DictionaryWord]:
        status = self._status
        if not (status and status.readings and status.readings.ready):
            return []
        try:
            text = query.subject[:MAX_QUERY_LENGTH]
            return await self._coordinator.server.async_synonyms(text, patience_s)
        except ServerError as err:  # an older engine lacks the route
            LOGGER.debug("Recalling without synonyms: %r", err)
            return []

    @property
    def _status(self) -> ServerStatus | None:
        return self._coordinator.data if self._coordinator.last_update_success else None

    @property
    def _part(self) -> ServerPart | None:
        return self._status.embeddings if self._status else None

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
