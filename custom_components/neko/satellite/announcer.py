"""Speaks unasked. Home Assistant's own announcing cancels a turn, so this waits for one to end."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic

from homeassistant.components import assist_satellite, media_player, tts
from homeassistant.components.assist_satellite import AssistSatelliteEntityFeature as Feature
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import ATTR_ENTITY_ID, ATTR_SUPPORTED_FEATURES
from homeassistant.core import CoreState, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.event import async_track_state_change_event

from ..const import DOMAIN, LOGGER
from ..ha_internals.speech_cache import async_keep_announcement_off_disk
from ..options import Options
from ..recorder_filter import Unrecorded
from ..server.errors import ServerError
from ..states import exists, has_feature, is_usable
from ..store import Store
from .pipelines import chosen_pipeline

QUEUE_TIMEOUT_S = 120
SPEECH_TIMEOUT_S = 180
MAX_QUEUED = 8
# A satellite is idle for a moment between a question and listening for its answer.
SETTLE_S = 0.7
IN_A_TURN = ("listening", "processing", "responding")
JUST_ENDED_S = 10  # the wake word or the button cuts it short before "stop" is heard


@dataclass(slots=True)
class Announced:
    """The last announcement on a satellite. Its times are by `monotonic`."""

    text: str  # empty if it was only a sound, or has been forgotten
    began: float
    ended: float | None = None


class Announcer:
    """One queue for each satellite or speaker."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry, store: Store) -> None:
        self._hass = hass
        self._entry = entry
        self._store = store
        self._locks = defaultdict[str, asyncio.Lock](asyncio.Lock)
        self._queued = Counter[str]()
        self._last: dict[str, Announced] = {}
        self._unvoiced: set[str] = set()

    def satellites(self) -> list[str]:
        """Return every Assist satellite that can announce."""
        return [
            state.entity_id
            for state in self._hass.states.async_all(assist_satellite.DOMAIN)
            if has_feature(state, Feature.ANNOUNCE)
        ]

    def usual(self) -> list[str]:
        """Return what is left of the owner's choice, else Neko's own satellites, else any.

        None stands in for one that is only offline: the words may not be for another room.
        """
        registry, satellites = er.async_get(self._hass), self.satellites()
        chosen = list(Options.of(self._entry).speakers)
        if self._hass.state is CoreState.running:  # until then, one may be still to load
            chosen = [each for each in chosen if exists(self._hass, each)]
        own = [
            each
            for each in satellites
            if (entry := registry.async_get(each)) and entry.platform == DOMAIN
        ]
        return chosen or own or satellites

    def lacked_voice(self, entity_id: str) -> bool:
        """Return whether the last text for a speaker failed because it could not be synthesised."""
        return entity_id in self._unvoiced

    def in_a_turn(self, entity_ids: Collection[str] | None = None) -> bool:
        """Return whether any of these satellites, or any at all, is in use."""
        return any(
            state.state in IN_A_TURN and (entity_ids is None or state.entity_id in entity_ids)
            for state in self._hass.states.async_all(assist_satellite.DOMAIN)
        )

    def satellites_of(self, device_id: str | None) -> list[str]:
        """Return a device's satellite entities."""
        entries = er.async_entries_for_device(er.async_get(self._hass), device_id or "")
        return [each.entity_id for each in entries if each.domain == assist_satellite.DOMAIN]

    @contextmanager
    def noting(self, entity_id: str, text: str) -> Iterator[None]:
        """Note an announcement, for the length of the block."""
        announced = self._last[entity_id] = Announced(text, monotonic())
        try:
            yield
        finally:
            announced.ended = monotonic()

    def announcing(self) -> list[str]:
        """Return the satellites that are in the middle of one."""
        return [key for key, each in self._last.items() if each.ended is None]

    def last_on(self, device_id: str | None) -> Announced | None:
        """Return a device's last."""
        return next(filter(None, map(self._last.get, self.satellites_of(device_id))), None)

    def just_announced(self, device_id: str | None) -> list[str]:
        """Return a device's satellites, if it is in the middle of one or has only just been."""
        last = self.last_on(device_id)
        lately = last and (last.ended is None or monotonic() - last.ended <= JUST_ENDED_S)
        return self.satellites_of(device_id) if lately else []

    def forget(self) -> None:
        """Drop their words, since a late answer or a reminder may quote anybody's."""
        for each in self._last.values():
            each.text = ""

    async def async_say(
        self,
        entity_id: str,
        text: str,
        *,
        asks: bool = False,
        before: Callable[[], Awaitable[None]] | None = None,
    ) -> bool:
        """Speak when it is free, and return whether that happened. `asks` listens afterwards."""
        self._unvoiced.discard(entity_id)
        if self._queued[entity_id] >= MAX_QUEUED or not is_usable(self._hass, entity_id):
            return False
        speaker = entity_id.startswith(f"{media_player.DOMAIN}.")
        self._queued[entity_id] += 1
        try:
            async with asyncio.timeout(QUEUE_TIMEOUT_S) as timeout, self._locks[entity_id]:
                # A speaker may be a satellite's own.
                await self.async_wait_for_quiet(self.satellites() if speaker else [entity_id])
                timeout.reschedule(self._hass.loop.time() + SPEECH_TIMEOUT_S)
                if not is_usable(self._hass, entity_id):
                    return False
                if before:
                    await before()
                if speaker:
                    return await self._async_play(entity_id, text)
                return await self._async_announce(entity_id, text, asks)
        except (TimeoutError, HomeAssistantError, OSError) as err:
            LOGGER.warning("Could not speak on %s: %s", entity_id, type(err).__name__)
            if isinstance(err.__cause__, ServerError):
                self._unvoiced.add(entity_id)
            return False
        finally:
            self._queued[entity_id] -= 1

    async def async_wait_for_quiet(self, satellites: list[str]) -> None:
        """Return when none of these is in a turn. The caller sets the timeout."""
        changed = asyncio.Event()
        stop = async_track_state_change_event(
            self._hass, satellites, callback(lambda _: changed.set())
        )
        try:
            while self.in_a_turn(satellites):
                changed.clear()
                await changed.wait()
                if not self.in_a_turn(satellites):
                    await asyncio.sleep(SETTLE_S)
        finally:
            stop()

    async def _async_announce(self, entity_id: str, text: str, asks: bool) -> bool:
        state = self._hass.states.get(entity_id)
        features = state.attributes.get(ATTR_SUPPORTED_FEATURES, 0) if state else 0
        if not features & Feature.ANNOUNCE:
            return False
        converses = asks and features & Feature.START_CONVERSATION
        action, key = (
            ("start_conversation", "start_message") if converses else ("announce", "message")
        )
        data = {ATTR_ENTITY_ID: entity_id, key: text, "preannounce": False}
        async_keep_announcement_off_disk(self._hass, entity_id, text)
        with self.noting(entity_id, text):
            await self._hass.services.async_call(
                assist_satellite.DOMAIN, action, data, blocking=True, context=Unrecorded()
            )
        return True

    async def _async_play(self, entity_id: str, text: str) -> bool:
        pipeline = chosen_pipeline(self._hass, None, self._store.data.pipeline_id)
        if not (pipeline and pipeline.tts_engine and is_usable(self._hass, pipeline.tts_engine)):
            self._unvoiced.add(entity_id)
            return False
        data: dict[str, object] = {
            ATTR_ENTITY_ID: pipeline.tts_engine,
            tts.ATTR_MEDIA_PLAYER_ENTITY_ID: entity_id,
            tts.ATTR_MESSAGE: text,
            tts.ATTR_LANGUAGE: pipeline.tts_language,
            tts.ATTR_CACHE: False,
        }
        if pipeline.tts_voice:
            data[tts.ATTR_OPTIONS] = {tts.ATTR_VOICE: pipeline.tts_voice}
        await self._hass.services.async_call(
            tts.DOMAIN, "speak", data, blocking=True, context=Unrecorded()
        )
        return True
