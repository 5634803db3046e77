"""The two ways in which `first_sound` speaks to Home Assistant, and times the reply's audio."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator, AsyncIterable, AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import timedelta

from homeassistant.components import stt, tts
from homeassistant.components.assist_pipeline import (
    PipelineEvent,
    PipelineEventType,
    async_pipeline_from_audio_stream,
)
from homeassistant.core import Context, HomeAssistant
from homeassistant.helpers.entity_platform import EntityPlatform
from wyoming.audio import AudioChunk, AudioStop
from wyoming.event import Event, async_read_event, async_write_event
from wyoming.ping import Pong
from wyoming.snd import Played

from devkit.toolchain import SetupError

TURN_TIMEOUT_S = 60
WAV_HEADER_BYTES = 44
_SILENCE = bytes(3200)
METADATA = stt.SpeechMetadata(
    "ja",
    stt.AudioFormats.WAV,
    stt.AudioCodecs.PCM,
    stt.AudioBitRates.BITRATE_16,
    stt.AudioSampleRates.SAMPLERATE_16000,
    stt.AudioChannels.CHANNEL_MONO,
)


class Dictation(stt.SpeechToTextEntity):
    """Hears what it was told to. The clock starts when it hands that over."""

    _attr_name = "Dictation"
    supported_languages = property(lambda _: [METADATA.language])
    supported_formats = property(lambda _: [METADATA.format])
    supported_codecs = property(lambda _: [METADATA.codec])
    supported_bit_rates = property(lambda _: [METADATA.bit_rate])
    supported_sample_rates = property(lambda _: [METADATA.sample_rate])
    supported_channels = property(lambda _: [METADATA.channel])
    text = ""
    heard_at = 0.0

    async def async_install(self, hass: HomeAssistant) -> None:
        """Add it to Home Assistant."""
        await EntityPlatform(
            hass=hass,
            logger=logging.getLogger(__name__),
            domain=stt.DOMAIN,
            platform_name="bench",
            platform=None,
            scan_interval=timedelta(days=1),
            entity_namespace=None,
        ).async_add_entities([self])

    async def async_process_audio_stream(
        self, metadata: stt.SpeechMetadata, stream: AsyncIterable[bytes]
    ) -> stt.SpeechResult:
        """Wait for the end of the audio."""
        async for _ in stream:
            pass
        self.heard_at = time.perf_counter()
        return stt.SpeechResult(self.text, stt.SpeechResultState.SUCCESS)


@dataclass
class Heard:
    """A reply, and when each piece of its audio came."""

    text: str = ""
    chunks: list[tuple[float, int]] = field(default_factory=list)

    def add(self, size: int) -> None:
        """Note this many bytes of sound, now."""
        self.chunks.append((time.perf_counter(), size))

    def gaps_s(self, bytes_per_s: int) -> float:
        """Return the silence in the middle, if each piece is played as soon as it can be."""
        silence, played_until = 0.0, self.time_past(0)
        for at, size in self.chunks:
            if size:
                silence += max(0, at - played_until)
                played_until = max(at, played_until) + size / bytes_per_s
        return silence

    def time_past(self, position: int) -> float:
        """Return when the first sound beyond this many bytes came."""
        for at, size in self.chunks:
            if (position := position - size) < 0:
                return at
        raise SetupError(f"The audio of this reply is missing: {self.text}")


class WirePeer:
    """The least that Neko takes for a satellite. It plays a reply in no time."""

    port: int
    _writer: asyncio.StreamWriter

    def __init__(self) -> None:
        self.linked = asyncio.Event()
        self._ended = asyncio.Event()
        self._heard = Heard()
        self._turn = 0

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        """Listen on loopback."""
        async with await asyncio.start_server(self._async_serve, "127.0.0.1", 0) as server:
            self.port = server.sockets[0].getsockname()[1]
            try:
                yield
            finally:
                server.close_clients()

    async def async_turn(self) -> Heard:
        """Send a moment of silence, and take the reply."""
        self._turn, self._heard = self._turn + 1, Heard()
        self._ended.clear()
        own = {"turn": self._turn, "cue": "button"}
        run = {"start_stage": "asr", "end_stage": "tts", "neko": own}
        async with asyncio.timeout(TURN_TIMEOUT_S):
            await async_write_event(Event("run-pipeline", run), self._writer)
            await async_write_event(AudioChunk(16000, 2, 1, _SILENCE).event(), self._writer)
            await async_write_event(AudioStop().event(), self._writer)
            await self._ended.wait()
            await async_write_event(Played().event(), self._writer)
        return self._heard

    async def _async_serve(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        while event := await async_read_event(reader):
            match event.type:
                case "describe":
                    own = {"id": "bench", "pairing": "off", "nonce": ""}
                    info = {"satellite": {"name": "Bench"}, "neko": own}
                    await async_write_event(Event("info", info), writer)
                case "ping":
                    await async_write_event(Pong().event(), writer)
                case "run-satellite":
                    self._writer = writer
                    self.linked.set()
                case "synthesize":
                    self._heard.text = event.data["text"]
                case "audio-chunk":
                    self._heard.add(len(event.payload or b""))
                case "user-event" if event.data["name"] == "neko.turn-end":
                    self._ended.set()
        writer.close()


async def async_stock_turn(hass: HomeAssistant, pipeline_id: str, form: str | None = None) -> Heard:
    """Run the pipeline as any client does, taking its audio from the earliest possible moment."""
    heard, token = Heard(), hass.loop.create_future()

    async def microphone() -> AsyncGenerator[bytes]:
        yield _SILENCE

    def on_event(event: PipelineEvent) -> None:
        if event.type is PipelineEventType.RUN_START and event.data:
            token.set_result(event.data["tts_output"]["token"])
        elif event.type is PipelineEventType.INTENT_END and event.data:
            heard.text = event.data["intent_output"]["response"]["speech"]["plain"]["speech"]

    async def listen() -> None:
        stream = tts.async_get_stream(hass, await token)
        assert stream
        header = WAV_HEADER_BYTES
        async for data in stream.async_stream_result():
            heard.add(len(data[header:]))
            header = max(0, header - len(data))

    async with asyncio.timeout(TURN_TIMEOUT_S), asyncio.TaskGroup() as tasks:
        tasks.create_task(listen())
        await async_pipeline_from_audio_stream(
            hass,
            context=Context(),
            event_callback=on_event,
            stt_metadata=METADATA,
            stt_stream=microphone(),
            pipeline_id=pipeline_id,
            tts_audio_output=form and {tts.ATTR_PREFERRED_FORMAT: form},
        )
    return heard
