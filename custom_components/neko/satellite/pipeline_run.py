"""One turn of a satellite: its audio in, and its reply out, a sentence at a time."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from typing import Any

from homeassistant.components import tts
from homeassistant.components.assist_pipeline import (
    PipelineEvent,
    PipelineEventType,
    PipelineNotFound,
)
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from wyoming.asr import Transcript
from wyoming.error import Error
from wyoming.event import Event
from wyoming.tts import Synthesize
from wyoming.user_event import UserEvent

from .arbiter import Arbiter
from .capture import Capture
from .end_of_speech import LONGEST
from .playback import async_send_wav
from .voice_activity import FRAME_BYTES

LISTEN = UserEvent("neko.listen").event()
# The satellite sends sound every 32 ms, so after this long its `audio-stop` has been lost.
STALL_TIMEOUT_S = 5

_NOT_WANTED = "not-for-the-cat"
_NO_WORDS = "stt-no-text-recognized"
# It was said to somebody else, or another make of satellite woke first.
_QUIET_ENDINGS = (_NOT_WANTED, "duplicate_wake_up_detected")
_SHOWN_BY_ERROR = {
    _NO_WORDS: {Platform.STT: True},
    "stt-stream-failed": {Platform.STT: False},
    "stt-provider-unsupported-metadata": {Platform.STT: False},
    "cloud-auth-failed": {Platform.STT: False},
    "tts-not-supported": {Platform.TTS: False},
}


class SatelliteRun:
    """The queues of one pipeline run, so that a late event cannot reach the next."""

    def __init__(
        self, hass: HomeAssistant, send: Callable[[Event], None], arbiter: Arbiter, capture: Capture
    ) -> None:
        self.capture = capture
        self.claimed = True  # false for talk, until its words show that it is for the cat
        self.admit: Callable[[str], str | None] = lambda text: text
        """Given the transcript, returns it as it may be shown, or nothing to end the run."""
        self.may_ask: Callable[[], bool] = lambda: True
        self.recognised_bytes: int | None = None
        self.worked: dict[Platform, bool] = {}
        """Whether the recogniser and the voice did, of those that were asked."""
        self._hass = hass
        self._send = send
        self._arbiter = arbiter
        self._audio: asyncio.Queue[tuple[bytes, bool] | None] = asyncio.Queue()
        self._received_bytes = self._passed_bytes = 0
        self._text: asyncio.Queue[str | None] = asyncio.Queue()
        self._reply = ""
        self._stream: tts.ResultStream | None = None
        self._speaks: asyncio.Future[bool] = hass.loop.create_future()

    def hear(self, pcm: bytes | None, *, voiced: bool = False) -> None:
        """Take in the microphone's audio, and whether it is speech. `None` ends it."""
        if pcm is None:
            self._audio.put_nowait(None)
        elif self._received_bytes + len(pcm) <= 2 * LONGEST * FRAME_BYTES:
            self._received_bytes += len(pcm)
            self.capture.hear(pcm, voiced=voiced)
            self._audio.put_nowait((pcm, voiced))

    async def audio(self) -> AsyncGenerator[bytes]:
        """Yield the utterance, for the pipeline.

        A recogniser ends at a pause, so that is where a satellite that heard better goes first.
        """
        speaking = False
        with suppress(TimeoutError):
            while piece := await asyncio.wait_for(self._audio.get(), STALL_TIMEOUT_S):
                pcm, voiced = piece
                if speaking and not voiced:
                    await self._arbiter.async_give_way(self.capture)
                speaking = voiced
                self._passed_bytes += len(pcm)
                yield pcm
        await self._arbiter.async_give_way(self.capture)

    def end_reply(self) -> None:
        """Note that no more text will come."""
        self._text.put_nowait(None)
        if not self._speaks.done():
            self._speaks.set_result(False)

    async def async_speak(self) -> None:
        """Send the reply's audio as it is made."""
        if await asyncio.shield(self._speaks) and self._stream:
            try:
                await async_send_wav(self._stream.async_stream_result(), self._send)
            except Exception:  # a voice may raise anything
                self.worked[Platform.TTS] = False
                raise
            self.worked[Platform.TTS] = True

    @callback
    def async_on_event(self, event: PipelineEvent) -> None:
        """Follow the pipeline."""
        data: dict[str, Any] = event.data or {}
        if event.type is PipelineEventType.STT_END:
            self.worked[Platform.STT] = True
        elif event.type is PipelineEventType.ERROR:
            self.worked |= _SHOWN_BY_ERROR.get(data["code"], {})
        match event.type:
            case PipelineEventType.RUN_START if "tts_output" in data:
                self._stream = tts.async_get_stream(self._hass, data["tts_output"]["token"])
            case PipelineEventType.STT_END:
                self.recognised_bytes = self._passed_bytes
                if (text := self.admit(data["stt_output"]["text"])) is None:
                    # This unwinds the pipeline at once. Cancelling would not stop it until its
                    # next wait, by when the agent has the words. Any of Assist's errors would do,
                    # and this is the one that it exports.
                    raise PipelineNotFound(_NOT_WANTED, "The speech was not for the agent")
                self.claimed = True
                self._send(Transcript(text).event())
            case PipelineEventType.INTENT_PROGRESS:
                delta = data.get("chat_log_delta", {})
                if delta.get("role", "assistant") == "assistant":
                    self._say(delta.get("content") or "")
            case PipelineEventType.INTENT_END:
                self._finish(data["intent_output"])
            case PipelineEventType.ERROR if data["code"] == _NO_WORDS:
                self.recognised_bytes = self._passed_bytes
            case PipelineEventType.ERROR if self.claimed and data["code"] not in _QUIET_ENDINGS:
                self._send(Error(data["message"], data["code"]).event())

    def _finish(self, result: dict[str, Any]) -> None:
        if not self._reply:  # an agent that does not stream
            self._say(result["response"]["speech"].get("plain", {}).get("speech", ""))
        if self._reply and result.get("continue_conversation") and self.may_ask():
            self._send(LISTEN)

    def _say(self, text: str) -> None:
        if not (self._reply + text).strip():
            return
        self._reply += text
        self._send(Synthesize(self._reply.strip()).event())
        self._arbiter.speaks(self.capture.satellite_id, self._reply)
        self._text.put_nowait(text)
        if self._stream and not self._speaks.done():
            # The pipeline would wait for 60 characters. After this, its own call does nothing.
            self._stream.async_set_message_stream(self._sentences())
            self._speaks.set_result(True)

    async def _sentences(self) -> AsyncGenerator[str]:
        while (text := await self._text.get()) is not None:
            yield text
