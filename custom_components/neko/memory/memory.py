"""What the rest of Neko calls."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from sqlite3 import Connection

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
from homeassistant.util import dt as dt_util

from ..const import LOGGER, MAX_UTTERANCE_LENGTH
from ..language.ja.recall import utterances, words
from ..language.ja.time.reading import time_words
from ..options import Options
from ..server.coordinator import ServerCoordinator
from ..types.statements import Telling
from . import exchanges, facts, recall, topics
from .activities import Activities, between, with_told_deeds
from .database import Database, MemoryUnavailableError
from .embeddings import Embeddings
from .exchanges import Remembered
from .file import storable
from .profile import FamilyProfile
from .query import Query
from .topics import Mentions

MAX_RECALLED = 100
RECALL_PATIENCE_S = 5.0  # for the engine
REMINDER_PATIENCE_S = 0.8  # likewise
FILE_PATIENCE_S = 0.5  # for the file, which may be busy being rewritten


class Memory:
    """Unless it says otherwise, a method may raise `MemoryUnavailableError`."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        coordinator: ServerCoordinator,
        path: Path | None = None,
    ) -> None:
        """The file is `neko/memory.db` in the config folder, unless `path` is given."""
        self._hass = hass
        self._database = Database(hass, path)
        self._embeddings = Embeddings(hass, entry, coordinator, self._database)
        self._entry = entry
        self.activities = Activities(hass, self._database)
        self.profile = FamilyProfile(hass, self._database, Options.of(entry).name)

    async def async_open(self) -> None:
        """Open the file. Never raises: one that cannot be used raises a repair, and is kept."""
        await self._hass.async_add_executor_job(time_words)  # which a recall must not wait for
        await self._database.async_open(self._async_recovered)
        await self._async_load_profile()
        self._embeddings.async_start()

    async def async_close(self) -> None:
        """Finish writing. Never raises."""
        await self._embeddings.async_stop()
        await self._database.async_close()

    async def async_add(
        self,
        user: str,
        assistant: str,
        *,
        routine: bool = False,
        missed: bool = False,
        owner: str | None = None,
        told: Telling | None = None,
    ) -> int:
        """Store an exchange and return its id. `routine` marks a reflex command or reading.

        What it has `told` goes into the profile.
        """
        now = dt_util.utcnow().timestamp()
        user, assistant = (storable(text[:MAX_UTTERANCE_LENGTH]) for text in (user, assistant))

        def add(db: Connection) -> exchanges.Row:
            row = exchanges.add(db, now, user, assistant, routine, owner and storable(owner))
            if missed:
                exchanges.mark_missed(db, row.id)
            if told:
                facts.take_in(db, facts.Source(row.id, now, row.owner, told), self.profile.own_name)
                facts.trim(db)
            return row

        row = await (self.profile if told else self._database).async_write(add)
        self._embeddings.async_turn_ended(row.vector)
        return row.id

    async def async_kept_by(self, exchange_id: int, told: Telling) -> list[str]:
        """Return what a request to remember has had kept, in the profile or only as it was said."""
        name = self.profile.own_name
        return await self._database.async_read(
            lambda db: facts.kept_by(db, exchange_id, told, name)
        )

    async def async_edit_fact(self, fact_id: int | None, text: str | None, owner: str) -> bool:
        """Forget a fact, keep a text as one, or both. Return whether the fact was there."""
        now = dt_util.utcnow().timestamp()

        def edit(db: Connection) -> bool:
            if fact_id and not facts.remove(db, fact_id):
                return False
            if text:
                facts.put(db, now, owner, storable(text))
                facts.trim(db)
            return True

        found = await self.profile.async_write(edit, forgets=bool(fact_id))
        await asyncio.gather(self._embeddings.async_prune(), self._database.async_scrub())
        self._embeddings.async_compare()
        return found

    async def async_set_reply(self, exchange_id: int, assistant: str) -> None:
        """Complete an exchange that was stored before it was answered."""
        reply = storable(assistant[:MAX_UTTERANCE_LENGTH])
        key = await self._database.async_write(
            lambda db: exchanges.set_reply(db, exchange_id, reply)
        )
        self._embeddings.async_turn_ended(key)

    async def async_recall(self, query: str, limit: int) -> list[Remembered]:
        """Return the exchanges that best answer a question or match keywords, best first."""
        parsed, limit = Query.parse(query, dt_util.now()), min(max(limit, 0), MAX_RECALLED)
        clues = await self._embeddings.async_clues(parsed, RECALL_PATIENCE_S)
        rows = await self._database.async_read(lambda db: recall.recall(db, parsed, clues, limit))
        return [row.remembered() for row in rows]

    async def async_reminders(
        self, utterance: str, *, of_memory: bool = False, private: bool = False
    ) -> list[Remembered]:
        """Return at most two statements that may answer it, the last word first. Never raises.

        Less is asked of them if the utterance is known to be `of_memory`. A `private` one is not
        embedded. Call it as a model's turn begins: embedding then pauses until the next
        `async_add`.
        """
        self._embeddings.async_turn_began()
        query = Query.parse(utterance, dt_util.now())
        if not (utterances.asks(query.text) and words.content_words(query.subject)):
            return []
        try:
            async with asyncio.timeout(REMINDER_PATIENCE_S + FILE_PATIENCE_S):
                clues = await self._embeddings.async_clues(
                    query, REMINDER_PATIENCE_S, private=private
                )
                rows = await self._database.async_read(
                    lambda db: recall.reminders(db, query, clues, of_memory=of_memory)
                )
        except (MemoryUnavailableError, TimeoutError) as err:
            LOGGER.debug("No reminders: %r", err)
            return []
        return [row.remembered() for row in rows]

    async def async_about(self, topic: str, owner: str, *, only_own: bool) -> Mentions:
        """Return every exchange on a topic, or all of the owner's in a period, repeats too."""
        now, owner = dt_util.now(), storable(owner)
        return await self._database.async_read(
            lambda db: topics.about(db, topic, now, owner, only_own=only_own)
        )

    async def async_around(self, ids: Collection[int], owner: str) -> Mentions:
        """Return some of an owner's exchanges, with their others that hold the same value."""
        now, owner = dt_util.now(), storable(owner)
        return await self._database.async_read(lambda db: topics.around(db, ids, now, owner))

    async def async_said_by(self, owner: str) -> list[Remembered]:
        """Return one owner's last exchanges, newest first."""
        rows = await self._database.async_read(
            lambda db: exchanges.said_by(db, storable(owner), MAX_RECALLED)
        )
        return [row.remembered() for row in rows]

    async def async_holding(self, text: str, before: int | None, limit: int) -> list[Remembered]:
        """Return the exchanges that hold a text on either side, newest first, below an id."""
        rows = await self._database.async_read(
            lambda db: exchanges.holding(db, text, before, limit)
        )
        return [row.remembered() for row in rows]

    async def async_missed(self, limit: int) -> list[Remembered]:
        """Return the last requests that the reflex could not carry out, newest first."""
        rows = await self._database.async_read(lambda db: exchanges.missed(db, limit))
        return [row.remembered() for row in rows]

    async def async_forget(
        self,
        *,
        ids: Collection[int] | None = None,
        start: datetime | None = None,
        end: datetime | None = None,
        everything: bool = False,
    ) -> int:
        """Delete the exchanges that meet every condition given, and return their number.

        `end` is not included. With no condition, nothing is deleted unless `everything` is set.
        """
        if ids is None and not (start or end or everything):
            return 0
        period = between(start, end)
        count = await self.profile.async_write(
            lambda db: with_told_deeds(db, lambda: exchanges.delete(db, ids, period)), forgets=True
        )
        if count:
            self.activities.async_notify()
            await asyncio.gather(self._embeddings.async_prune(), self._database.async_scrub())
        return count

    async def async_forget_mentions(self, ids: Collection[int], reply_ids: Collection[int]) -> None:
        """Delete a topic's exchanges, and the replies in which it came up."""

        def delete(db: Connection) -> None:
            with_told_deeds(db, lambda: exchanges.delete(db, ids, exchanges.ALWAYS))
            for each in reply_ids:
                exchanges.set_reply(db, each, "")

        await self.profile.async_write(delete, forgets=True)
        self.activities.async_notify()
        await asyncio.gather(self._embeddings.async_prune(), self._database.async_scrub())

    async def async_apply_retention(self, days: float) -> None:
        """Forget the conversations and activities that are older. 0 keeps everything."""
        if days > 0:
            cutoff = dt_util.utcnow() - timedelta(days)
            await self.async_forget(end=cutoff)
            await self.activities.async_delete_before(cutoff)

    async def async_hold(self) -> None:
        """Keep the file still for a backup. Writes go on, into its log. Never raises."""
        await self._database.async_hold()

    async def async_release(self) -> None:
        """End the hold. Never raises."""
        await self._database.async_release()

    async def _async_load_profile(self) -> None:
        with suppress(MemoryUnavailableError):  # a repair says why
            await self.profile.async_load()

    @callback
    def _async_recovered(self) -> None:
        self._entry.async_create_task(self._hass, self._async_load_profile(), "neko profile")
        self._embeddings.async_compare()
        self.activities.async_notify()
