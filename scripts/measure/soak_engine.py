"""A scripted engine that tells the soak's speakers apart, and can be restarted."""

import array
import asyncio
import io
import wave
from dataclasses import dataclass, field
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from .scripted import Reply, ScriptedServer
from .soak_rig import silence, speech

_FAINTEST = 1000


@dataclass
class Speaker:
    """Somebody who always says the same, and whom the engine knows by their loudness."""

    room: str
    sound: str
    peak: int
    transcript: str
    reply: Reply = field(default_factory=Reply)
    """What the model says to them next."""
    was_answered: bool = False

    def pcm(self) -> bytes:
        """Return their voice."""
        samples = array.array("h", speech(self.sound))
        gain = self.peak / max(map(abs, samples))
        return array.array("h", (int(each * gain) for each in samples)).tobytes()


def speakers() -> list[Speaker]:
    """Return two who differ in sound and words, so that both are served when they speak at once."""
    return [
        Speaker("リビング", "つけて", 16000, "ねこ、何か話して"),
        Speaker("寝室", "あのさあ", 6000, "ねこ、面白い冗談が聞きたいな"),
    ]


def voiced(text: str) -> bytes:
    """Return the samples of the scripted voice, which are the text."""
    return text.encode("utf-16-le")


@dataclass
class SoakEngine(ScriptedServer):
    """Hears, answers and speaks at once."""

    speakers: list[Speaker] = field(default_factory=speakers)
    down: bool = False
    voice_takes_s: float = 0

    def __post_init__(self) -> None:
        self.app.router.add_get("/health", self._health)
        self.app.router.add_get("/v1/audio/voices", self._voices)
        self.app.router.add_post("/v1/audio/transcriptions", self._transcribe)
        self.app.router.add_post("/v1/audio/speech", self._speak)
        self._connections: set[asyncio.BaseTransport] = set()

        @web.middleware
        async def gate(request: web.Request, handler: Handler) -> web.StreamResponse:
            assert request.transport
            self._connections.add(transport := request.transport)
            if self.down:
                transport.close()
            try:
                # A summary is asked for at any moment, and must not take a turn's reply.
                if self.down or request.headers.get("X-Neko-Lane") == "side":
                    raise web.HTTPServiceUnavailable
                return await handler(request)
            finally:
                self._connections.discard(transport)
                # These would count as Home Assistant's memory.
                self.requests.clear()
                self.warm_ups.clear()

        self.app.middlewares.append(gate)

    async def async_restart(self) -> None:
        """Cut every request, and refuse new ones for a second."""
        self.down = True
        for transport in tuple(self._connections):
            transport.close()
        await asyncio.sleep(1)
        self.down = False

    def reply_to(self, request: dict[str, Any]) -> Reply:
        """Return the reply for whoever spoke last."""
        said = request["messages"][-1]["content"]
        speaker = max(self.speakers, key=lambda each: said.rfind(each.transcript[-5:]))
        speaker.was_answered = True
        return speaker.reply

    async def _health(self, _: web.Request) -> web.Response:
        parts = {name: {"state": "ready"} for name in ("chat", "stt", "tts")}
        return web.json_response({"service": "neko-engine", "version": "0", "parts": parts})

    async def _voices(self, _: web.Request) -> web.Response:
        return web.json_response({"voices": [], "default": None})

    async def _transcribe(self, request: web.Request) -> web.Response:
        upload = (await request.post())["file"]
        assert isinstance(upload, web.FileField)
        with upload.file, wave.open(upload.file, "rb") as wav:
            peak = max(map(abs, array.array("h", wav.readframes(wav.getnframes()))), default=0)
        speaker = min(self.speakers, key=lambda each: abs(each.peak - peak))
        return web.json_response({"text": speaker.transcript if peak > _FAINTEST else ""})

    async def _speak(self, request: web.Request) -> web.Response:
        pcm = voiced((await request.json())["input"]) + silence(0.5)
        await asyncio.sleep(self.voice_takes_s)
        with wave.open(file := io.BytesIO(), "wb") as wav:
            wav.setparams((1, 2, 16000, 0, "NONE", ""))
            wav.writeframes(pcm)
        return web.Response(body=file.getvalue(), content_type="audio/wav")
