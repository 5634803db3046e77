"""Tells a satellite what was said over the cat. It is no turn, so the reply can go on."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from homeassistant.components import stt
from homeassistant.components.assist_pipeline import async_get_pipeline
from homeassistant.core import callback
from homeassistant.exceptions import HomeAssistantError
from wyoming.event import Event
from wyoming.user_event import UserEvent

from ..error_log import surviving
from ..satellite import Satellite
from ..satellite.end_of_speech import OWN_SATELLITE, OwnSatellite, Recognised
from ..satellite.voice_activity import FRAME_BYTES
from ..satellite.wire import unwrap
from ..tools import ToolContext
from ..types.parse import SpeechAct
from .agent import Agent

TIMEOUT_S = 30  # as long as the satellite waits
MAX_BYTES = 500 * FRAME_BYTES


class _Verdict(StrEnum):
    """What the words were."""

    STOP = auto()
    REQUEST = auto()  # the satellite sends it again, as a turn
    ANSWER = auto()  # likewise
    ECHO = auto()  # the cat's own
    OTHER = auto()


@dataclass(slots=True)
class _Interjection:
    number: int
    saying: str  # the cat's own words at that moment
    answering: bool  # they are the end of a question
    at_end: bool  # the cat has finished, and asks only whether this was its own voice
    audio: asyncio.Queue[bytes] = field(default_factory=asyncio.Queue)
    voiced: bytearray = field(default_factory=bytearray)
    size: int = 0

    def hear(self, pcm: bytes, *, voiced: bool) -> None:
        """Add a piece. An empty one ends it."""
        if self.size <= MAX_BYTES:
            self.size += len(pcm) if pcm else MAX_BYTES + 1
            self.audio.put_nowait(pcm if self.size <= MAX_BYTES else b"")
            self.voiced.extend([voiced] * (self.size // FRAME_BYTES - len(self.voiced)))

    async def stream(self) -> AsyncGenerator[bytes]:
        while pcm := await self.audio.get():
            yield pcm


class Interjections:
    """One satellite's, one at a time. Their words go no further than the verdict."""

    def __init__(
        self,
        context: ToolContext,
        agent: Agent,
        satellite: Satellite,
        pipeline_id: Callable[[], str],
    ) -> None:
        self._context = context
        self._agent = agent
        self._satellite = satellite
        self._pipeline_id = pipeline_id
        self._speech: _Interjection | None = None
        self._task: asyncio.Task[None] | None = None
        self._recognised = Recognised()

    @callback
    def async_on_event(self, satellite_id: str, event: Event) -> None:
        """Take an event that names an interjection."""
        speech = self._speech
        match unwrap(event):
            case "neko.interjection", {"interjection": number, "saying": str(saying), **more}:
                self.async_cancel()
                answering, at_end = more.get("answering") is True, more.get("at_end") is True
                speech = self._speech = _Interjection(number, saying, answering, at_end)
                self._task = self._context.hass.async_create_background_task(
                    self._async_judge(satellite_id, speech), "neko interjection"
                )
            case _, {"interjection": number, **more} if speech and speech.number == number:
                speech.hear(event.payload or b"", voiced=more.get("voiced") is True)

    @callback
    def async_cancel(self) -> None:
        """Stop judging, as there is nothing left to interrupt."""
        self._speech = None
        if self._task:
            self._task.cancel()

    def take_recognised(self) -> Recognised:
        """Return what the last one said, if it asked for the turn that is beginning."""
        recognised, self._recognised = self._recognised, Recognised()
        return recognised

    async def _async_judge(self, satellite_id: str, speech: _Interjection) -> None:
        verdict = _Verdict.OTHER
        own = OwnSatellite(satellite_id, lambda: False, lambda: None, speech.voiced, overheard=True)
        OWN_SATELLITE.set(own)
        with (
            surviving("Hearing an interjection failed"),
            suppress(TimeoutError, HomeAssistantError),
        ):
            async with asyncio.timeout(TIMEOUT_S):
                if text := await self._async_recognise(speech):
                    verdict = await self._async_verdict(own, speech, text)
        if verdict in (_Verdict.REQUEST, _Verdict.ANSWER):
            self._recognised = own.latest
        data = {"interjection": speech.number, "verdict": verdict}
        self._satellite.link.send(UserEvent("neko.verdict", data).event())

    async def _async_recognise(self, speech: _Interjection) -> str | None:
        pipeline = async_get_pipeline(self._context.hass, self._pipeline_id())
        engine = stt.async_get_speech_to_text_engine(self._context.hass, pipeline.stt_engine or "")
        if not engine:
            return None
        metadata = stt.SpeechMetadata(
            pipeline.stt_language or pipeline.language,
            stt.AudioFormats.WAV,
            stt.AudioCodecs.PCM,
            stt.AudioBitRates.BITRATE_16,
            stt.AudioSampleRates.SAMPLERATE_16000,
            stt.AudioChannels.CHANNEL_MONO,
        )
        return (await engine.async_process_audio_stream(metadata, speech.stream())).text

    async def _async_verdict(self, own: OwnSatellite, speech: _Interjection, text: str) -> _Verdict:
        satellite_id = own.entity_id
        here = await self._context.home.async_room(satellite_id, None)
        parser, attention = await self._agent.parsing.async_japanese(), self._agent.attention
        # While a PIN is awaited, `text` is only a mask.
        if any(parser.repeats(each, speech.saying) for each in (text, *own.latest.texts[:1])):
            return _Verdict.ECHO
        if speech.at_end:
            return _Verdict.ANSWER
        heard = own.latest.beside(text)
        if any(parser.stops_speech(e) and not parser.repeats(e, speech.saying) for e in heard):
            return _Verdict.STOP
        situation = attention.situation(satellite_id, here)
        if speech.answering:
            answer = attention.parse(parser, text, situation)
            chooses = situation.pending.choice and answer.calls
            # Not a yes, which may be a listener's nod or a television, to half a question.
            if chooses or answer.act is SpeechAct.NO or answer.addressed:
                return _Verdict.ANSWER
        parse = attention.parse(parser, text, replace(situation.unasked(), overheard=True))
        snoozes = any(call.tool == "bell" for call in parse.calls)
        return _Verdict.REQUEST if parse.addressed or parse.cry or snoozes else _Verdict.OTHER
