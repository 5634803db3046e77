"""Plays announcements on a satellite."""

import asyncio
from collections.abc import AsyncIterable
from contextlib import suppress

from homeassistant.components import tts
from homeassistant.components.assist_satellite import AssistSatelliteAnnouncement
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from wyoming.audio import AudioStop
from wyoming.error import Error
from wyoming.event import Event
from wyoming.tts import Synthesize
from wyoming.user_event import UserEvent
from yarl import URL

from ..const import DOMAIN
from ..ha_internals.satellite import is_default_chime
from .device import Satellite, unreachable
from .pipeline_run import LISTEN
from .playback import async_decode, async_send_wav

PLAYBACK_GRACE_S = 45  # voices over it can put off its end by 40 s


class AnnouncementPlayer:
    """Sends one at a time, and waits for the satellite to say that it was played."""

    def __init__(self, hass: HomeAssistant, satellite: Satellite) -> None:
        self._hass = hass
        self._send = satellite.link.send
        self._played = asyncio.Event()
        self._speaker_failed = False

    def on_played(self) -> None:
        """Note that playback has ended."""
        self._played.set()

    def on_failed(self) -> None:
        """Note that nothing could be heard."""
        self._speaker_failed = True

    async def async_announce(
        self, announcement: AssistSatelliteAnnouncement, asks: bool, heard: asyncio.Event
    ) -> None:
        """Return when it has been played. `heard` is set then, or when the button cuts it short."""
        before = announcement.preannounce_media_id
        # The cat has its own bell, which needs no fetching.
        chime = bool(before) and is_default_chime(URL(str(before)).path)
        if before and not chime:
            with suppress(HomeAssistantError):  # the message matters more
                await self._async_play(async_decode(self._hass, before), asyncio.Event())
        stream = tts.async_get_stream(self._hass, announcement.tts_token or "")
        media = announcement.media_id
        wav = stream.async_stream_result() if stream else async_decode(self._hass, media)
        opening = [Synthesize(announcement.message).event(), *([LISTEN] if asks else [])]
        await self._async_play(wav, heard, *opening, chime=chime)

    async def _async_play(
        self, wav: AsyncIterable[bytes], played: asyncio.Event, *opening: Event, chime: bool = False
    ) -> None:
        self._played, self._speaker_failed = played, False
        for event in (UserEvent("neko.announce", {"chime": chime}).event(), *opening):
            self._send(event)
        try:
            seconds = await async_send_wav(wav, self._send)
        except HomeAssistantError as err:
            self._send(Error(str(err), "announcement-failed").event())
            raise
        try:
            await asyncio.wait_for(played.wait(), seconds + PLAYBACK_GRACE_S)
        except TimeoutError as err:
            self._send(AudioStop().event())  # the first may have been lost
            raise unreachable() from err
        if self._speaker_failed:
            raise HomeAssistantError(translation_domain=DOMAIN, translation_key="speaker_failed")
