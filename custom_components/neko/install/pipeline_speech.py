"""Keeps the pipeline's recogniser and voice inside the house, unless the owner has chosen."""

import asyncio
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from homeassistant.components.assist_pipeline import Pipeline, async_update_pipeline
from homeassistant.components.conversation import HOME_ASSISTANT_AGENT
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import STATE_UNAVAILABLE, Platform
from homeassistant.core import (
    CoreState,
    Event,
    EventStateChangedData,
    HomeAssistant,
    callback,
    valid_entity_id,
)
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.event import (
    TrackStates,
    async_track_state_change_filtered,
    async_track_time_interval,
)
from homeassistant.helpers.start import async_at_started
from homeassistant.helpers.translation import async_get_translations
from homeassistant.util.ulid import ulid_to_bytes_or_none

from ..const import DOMAIN, LANGUAGE, SIGNAL_SPEECH_ADDED
from ..error_log import log_fault
from ..ha_internals.assist import pipeline_store
from ..network import is_at_home
from ..notifications import async_leave_notice
from ..server.coordinator import ServerCoordinator
from ..states import is_disabled
from ..store import Store
from .pipeline import async_get_own_pipeline
from .speech_engines import async_is_local, async_japanese_engines

# Nothing tells when a name comes to stand for another address.
LOOK_INTERVAL = timedelta(minutes=5)
_KINDS = (Platform.STT, Platform.TTS)

# Takes a kind, whether the pipeline lacks it if that is known, and whether that is sure to last.
type NoteLack = Callable[[Platform, bool | None, bool], None]


class SpeechKeeper:
    """Picks the server's own speech, else another integration's that is local, else none."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        coordinator: ServerCoordinator,
        store: Store,
        note_lack: NoteLack,
    ) -> None:
        self._hass = hass
        self._entry = entry
        self._note_lack = note_lack
        self._coordinator = coordinator
        self._store = store
        self._looking = asyncio.Lock()
        self._stopped = False

    async def async_start(self) -> None:
        """Look now, and whenever the choice may have changed, until the entry is unloaded."""
        hass, look = self._hass, self._async_look_soon
        engines = TrackStates(False, set(), set(_KINDS))
        for stop in (
            async_dispatcher_connect(hass, SIGNAL_SPEECH_ADDED, look),
            self._coordinator.async_add_listener(look),
            async_track_state_change_filtered(hass, engines, self._async_on_state).async_remove,
            async_track_time_interval(hass, look, LOOK_INTERVAL, cancel_on_shutdown=True),
            async_at_started(hass, look),
            self._async_stop,
        ):
            self._entry.async_on_unload(stop)
        if (pipelines := pipeline_store(hass)) is not None:
            self._entry.async_on_unload(pipelines.async_add_listener(self._async_on_edit))
        await self._async_look()

    @callback
    def _async_stop(self) -> None:
        self._stopped = True

    @callback
    def _async_on_state(self, event: Event[EventStateChangedData]) -> None:
        # An engine's state is the time of its last use.
        states = (event.data["old_state"], event.data["new_state"])
        if any(each is None or each.state == STATE_UNAVAILABLE for each in states):
            self._async_look_soon()

    async def _async_on_edit(self, *_: Any) -> None:
        self._async_look_soon()

    @callback
    def _async_look_soon(self, *_: Any) -> None:
        self._entry.async_create_task(self._hass, self._async_look(), "neko speech", False)

    async def _async_look(self) -> None:
        async with self._looking:
            await self._async_keep_agent()
            for kind in _KINDS:
                try:
                    await self._async_keep(kind)
                except Exception as err:  # noqa: BLE001  # this runs other integrations' code
                    log_fault(f"Choosing the pipeline's {kind} failed", err)

    @property
    def _pipeline(self) -> Pipeline | None:
        own = self._store.data.pipeline_id
        return None if self._stopped else async_get_own_pipeline(self._hass, own)

    async def _async_keep_agent(self) -> None:
        """Put the cat in the place of an agent that no longer exists, such as an earlier cat."""
        pipeline, cat = self._pipeline, self._own(Platform.CONVERSATION)
        if pipeline and cat and self._hass.state is CoreState.running:
            agent = pipeline.conversation_engine
            if valid_entity_id(agent) and agent != HOME_ASSISTANT_AGENT and not self._exists(agent):
                await async_update_pipeline(self._hass, pipeline, conversation_engine=cat)

    async def _async_keep(self, kind: Platform) -> None:
        pipeline = self._pipeline
        if not (pipeline and kind in (picked := await self._async_picked(pipeline))):
            self._note_lack(kind, False, False)
            return
        before, others = picked[kind], async_japanese_engines(self._hass, kind)
        chosen = await self._async_choose(kind, before, others)
        if self._pipeline is not pipeline:
            return  # it was edited meanwhile, which brings another look
        if chosen != before:
            language = chosen and others.get(chosen, LANGUAGE)
            settings: dict[str, Any] = {f"{kind}_engine": chosen, f"{kind}_language": language}
            await async_update_pipeline(self._hass, pipeline, **settings)
            picked[kind] = chosen
            await self._store.async_save()
            if before and await self._async_is_local(kind, before) is False:
                await self._async_tell(kind, before)
        # A server that has not answered yet may turn out to have speech.
        lacking = False if chosen else True if self._coordinator.data or before else None
        self._note_lack(kind, lacking, bool(others or before))

    async def _async_picked(self, pipeline: Pipeline) -> dict[str, str | None]:
        """Return the engines that are still as Neko picked them. The rest are the owner's."""
        notes = self._store.data
        now = {"stt": pipeline.stt_engine, "tts": pipeline.tts_engine}
        if notes.picked_speech is None:
            kinds = [kind for kind in _KINDS if await self._async_was_picked(pipeline, kind)]
        else:
            kinds = [kind for kind in _KINDS if (kind, now[kind]) in notes.picked_speech.items()]
        # Neko never sets a voice.
        picked = {k.value: now[k] for k in kinds if not (k is Platform.TTS and pipeline.tts_voice)}
        if picked != notes.picked_speech:
            notes.picked_speech = picked
            self._store.async_schedule_save()
        return notes.picked_speech

    async def _async_was_picked(self, pipeline: Pipeline, kind: Platform) -> bool:
        """Judge a pipeline with no notes, whose set-up took Home Assistant's default engines.

        That was only while Neko had none, and only among those that were there.
        """
        engine, own = getattr(pipeline, f"{kind}_engine"), self._own(kind)
        if engine in (None, own):
            return True
        if ulid := ulid_to_bytes_or_none(pipeline.id):
            made_ms, registry = int.from_bytes(ulid[:6]), er.async_get(self._hass)
            was_there = {
                each: int(known.created_at.timestamp() * 1000) <= made_ms
                for each in (own, engine)
                if each and (known := registry.async_get(each))
            }
            if was_there.get(own) or not was_there.get(engine, True):
                return False
        return not await async_is_local(self._hass, kind, engine)

    async def _async_choose(
        self, kind: Platform, current: str | None, others: dict[str, str]
    ) -> str | None:
        own, status = self._own(kind), self._coordinator.data
        gone = {own} if status and not getattr(status, kind) else set()
        if current and self._hass.state is CoreState.running and not self._exists(current):
            gone.add(current)
        for engine in dict.fromkeys((own, current, *others)):
            if engine and engine not in gone and not is_disabled(self._hass, engine):
                local = await self._async_is_local(kind, engine)
                # One that cannot be judged cannot be reached either, and may only be starting.
                if local or (local is None and engine == current):
                    return engine
        # With no other, a disabled one stays, so that its repair can name it.
        return (
            current
            if current and current not in gone and is_disabled(self._hass, current)
            else None
        )

    async def _async_is_local(self, kind: Platform, engine: str) -> bool | None:
        if engine != self._own(kind):
            return await async_is_local(self._hass, kind, engine)
        if not (status := self._coordinator.data):
            return None
        # The owner set the engine up for speech, but gave any other server only for chat.
        return status.is_engine or await is_at_home(self._coordinator.server.url)

    def _own(self, kind: Platform) -> str | None:
        return er.async_get(self._hass).async_get_entity_id(kind, DOMAIN, self._entry.entry_id)

    def _exists(self, engine: str) -> bool:
        return bool(self._hass.states.get(engine) or er.async_get(self._hass).async_get(engine))

    async def _async_tell(self, kind: Platform, engine: str) -> None:
        hass = self._hass
        texts = await async_get_translations(hass, hass.config.language, "common", [DOMAIN])
        message = texts[f"component.{DOMAIN}.common.speech_mended"].format(engine=engine)
        async_leave_notice(hass, message, f"{kind}_mended")
