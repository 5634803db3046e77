"""Makes replies' audio while the engine is idle, and hands it out."""

import asyncio
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any
from uuid import uuid4

from homeassistant.core import CoreState, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.event import async_track_time_interval
from homeassistant.helpers.start import async_at_started

from ...const import LOGGER
from ...error_log import surviving
from ...ha_internals.assist import pipeline_store
from ...language.reply import STOCK_PHRASES
from ...satellite.own_voice import SIGNAL_VOICE_CHANGED
from ...server.coordinator import ServerCoordinator
from ...server.errors import ServerError
from ...server.wav import Sound
from ...tools import ToolContext
from ...types.facts import Fact
from ..idle_work import IdleWork
from . import sound_files
from .first_day import async_likely
from .quiet import Quiet
from .ranking import pieces, ranked
from .tally import MAX_FACTS, Tally, is_counted
from .voice import ChosenVoice

MAX_SOUNDS = 400
FIRST_SOUNDS = 80  # about four minutes of a Pi's work. The rest wait for a long quiet.
AFTER_FAILURE_S = 60.0
# An air conditioner's confirmation names its temperature, which a remote control may have changed.
REVIEW_INTERVAL = timedelta(hours=1)
_ROOM_FOR_ONE = 1 / 32  # of the folder: 60 characters at the slowest speed

type _Wanted = dict[str, tuple[str, str | None]]  # by file name, best first: a piece and a voice


class ReadyReplies:
    """Nothing is kept as it is spoken: only what code has worded afresh, from the home's names."""

    def __init__(
        self, context: ToolContext, coordinator: ServerCoordinator, idle: IdleWork
    ) -> None:
        self._context = context
        self._coordinator = coordinator
        self._quiet = Quiet(context.hass, idle)
        self._files = sound_files.SoundFiles(context.hass)
        self._tally = Tally(context.hass)
        self._told = deque[Fact](maxlen=MAX_FACTS)  # and not yet counted
        stock = context.languages.japanese.stock(STOCK_PHRASES)
        self._stock = [piece for phrase in stock for piece in pieces(phrase)]
        self._voice: ChosenVoice | None = None
        self._alias = uuid4().hex  # of a voice that its server does not name
        self._stock_task: asyncio.Task[None] | None = None
        self._task: asyncio.Task[None] | None = None
        self._is_stale = self._is_unwritable = False

    async def async_start(self) -> None:
        """Follow the voice until the entry is unloaded."""
        await asyncio.gather(self._files.async_load(), self._tally.async_load())
        hass, on_unload = self._context.hass, self._context.entry.async_on_unload

        async def pipeline_edited(*_: Any) -> None:
            self._async_follow_voice()

        @callback
        def try_again(_now: datetime) -> None:
            self._is_unwritable = False
            self.async_review()

        on_unload(self._tally.async_save)
        on_unload(self._coordinator.async_add_listener(self._async_follow_voice))
        on_unload(async_dispatcher_connect(hass, SIGNAL_VOICE_CHANGED, self._async_follow_voice))
        if pipelines := pipeline_store(hass):
            on_unload(pipelines.async_add_listener(pipeline_edited))
        on_unload(async_at_started(hass, self.async_review))
        on_unload(
            async_track_time_interval(hass, try_again, REVIEW_INTERVAL, cancel_on_shutdown=True)
        )
        self._async_follow_voice()

    @property
    def is_working(self) -> bool:
        """Whether there is more to be made, or looked at."""
        return self._task is not None and not self._task.done()

    def has(self, text: str) -> bool:
        """Return whether all of a text is ready, in every voice that may speak it."""
        return self._voice is not None and all(
            name in self._files.sizes for name in _wanted(self._voice, pieces(text))
        )

    async def async_sound(self, piece: str, voice_id: str | None) -> Sound | None:
        """Return a piece, if it is ready in this voice."""
        if not (voice := self._voice):
            return None
        if sound := await self._files.async_read(voice.file_name(piece, voice_id)):
            return sound
        # An owner's opener with no full stop is one piece with the sentence after it.
        for opener in filter(piece.startswith, self._stock):
            rest = voice.file_name(piece.removeprefix(opener).strip(), voice_id)
            if (end := await self._files.async_read(rest)) and (
                start := await self._files.async_read(voice.file_name(opener, voice_id))
            ):
                return Sound(start.format, start.pcm + end.pcm)
        return None

    @callback
    def async_note(self, facts: Iterable[Fact]) -> None:
        """Note what has been said aloud."""
        self._told.extend(filter(is_counted, facts))

    async def async_forget(self) -> None:
        """Delete the counts and every sound, which tell of habits such as an alarm's time."""
        self._async_stop()
        self._told.clear()
        await asyncio.gather(self._tally.async_erase(), self._files.async_erase())
        self._async_follow_voice()

    @callback
    def async_doubt_voice(self) -> None:
        """Make the sounds again, unless the server names its voice: it may have changed."""
        self._alias = uuid4().hex
        self._async_follow_voice()

    @callback
    def async_review(self, *_: object) -> None:
        """Work out again what is worth having, once the engine is idle, and make it."""
        self._is_stale = True
        hass, entry = self._context.hass, self._context.entry
        # Until it has started the home lacks devices, whose replies would be deleted.
        if self._voice and not self.is_working and hass.state is CoreState.running:
            work = self._async_rehearse(self._voice)
            self._task = entry.async_create_background_task(hass, work, "neko ready replies")

    @callback
    def _async_follow_voice(self) -> None:
        context = self._context
        status = self._coordinator.data if self._coordinator.last_update_success else None
        voice = ChosenVoice.of(context.hass, status, context.voice.speed, self._alias)
        if voice == self._voice:
            return
        self._async_stop()
        if voice is None:
            self._alias = uuid4().hex  # it may come back with another
            return
        self._voice = voice
        self._stock_task = context.entry.async_create_background_task(
            context.hass, self._async_make_stock(voice), "neko stock phrases"
        )
        self.async_review()

    @callback
    def _async_stop(self) -> None:
        for task in filter(None, (self._stock_task, self._task)):
            task.cancel()
        self._voice = self._task = None

    async def _async_make_stock(self, voice: ChosenVoice) -> None:
        """Every reply begins with one of these, so they wait only for a turn that is under way."""
        for name, (piece, voice_id) in _wanted(voice, self._stock).items():
            if name not in self._files.sizes:
                await self._quiet.async_wait_for_turn()
                if not await self._async_make(name, piece, voice_id, voice.speed):
                    return

    async def _async_rehearse(self, voice: ChosenVoice) -> None:
        if self._stock_task:
            await asyncio.wait([self._stock_task])
        with surviving("Getting replies ready failed"):
            while self._is_stale:
                await self._quiet.async_wait()
                self._is_stale = False
                await self._async_fill(voice, await self._async_wanted(voice))

    async def _async_wanted(self, voice: ChosenVoice) -> _Wanted:
        if not voice.rehearses:
            return _wanted(voice, self._stock)
        context = self._context
        catalog = await context.home.async_catalog()
        names = {each.names[0] for each in catalog.areas}
        names.update(name for e in catalog.devices for name in (e.names[0], e.given_names[0]))
        told = self._tally.async_update(self._told, names)
        self._told.clear()
        likely = await async_likely(context, catalog.devices)
        order = ranked(context.languages.japanese, told, *likely)
        return await context.hass.async_add_executor_job(_wanted, voice, self._stock, order)

    async def _async_fill(self, voice: ChosenVoice, wanted: _Wanted) -> None:
        files, order, used = self._files, list(wanted), 0
        await files.async_keep_only(order)
        for rank, (name, (piece, voice_id)) in enumerate(wanted.items()):
            if name not in files.sizes:
                if self._is_unwritable or used > sound_files.MAX_BYTES * (1 - _ROOM_FOR_ONE):
                    return
                is_spare = rank >= FIRST_SOUNDS
                await self._quiet.async_wait(long=is_spare, unless=lambda: self._is_stale)
                if self._is_stale:
                    return
                if not await self._async_make(name, piece, voice_id, voice.speed):
                    await asyncio.sleep(AFTER_FAILURE_S)
                elif sum(files.sizes.values()) > sound_files.MAX_BYTES:
                    await files.async_keep_only(order)
            used += files.sizes.get(name, 0)

    async def _async_make(
        self, name: str, piece: str, voice_id: str | None, speed: float | None
    ) -> bool:
        with suppress(ServerError):  # then it is synthesised when it is needed
            speech = await self._coordinator.server.async_speak(piece, voice_id, speed)
            if speech.fallback:
                return False
            try:
                await self._files.async_write(name, speech.sound)
            except OSError as err:
                LOGGER.warning("New replies are not kept ready for now: %s", err)
                self._is_unwritable = True
            return not self._is_unwritable
        return False


def _wanted(voice: ChosenVoice, *lists: Iterable[str]) -> _Wanted:
    wanted: _Wanted = {}
    for piece in (each for some in lists for each in some):
        for voice_id in voice.ids:
            if len(wanted) == MAX_SOUNDS:
                return wanted
            wanted.setdefault(voice.file_name(piece, voice_id), (piece, voice_id))
    return wanted
