"""The engine's health and speech routes, as docs/engine-api.md describes them."""

import io
import wave
from collections.abc import Callable
from dataclasses import dataclass, field

from aiohttp import web

from measure.scripted import ScriptedServer


def wav(pcm, rate=24000):
    file = io.BytesIO()
    with wave.open(file, "wb") as out:
        out.setparams((1, 2, rate, 0, "NONE", ""))
        out.writeframes(pcm)
    return file.getvalue()


def voiced(text, fallback=False):
    """The fake voice: its samples are the text, so that a test can read what was spoken."""
    return f"{'fallback:' if fallback else ''}{text}".encode("utf-16-le")


@dataclass
class FakeEngine(ScriptedServer):
    parts: dict | None = None
    routes: dict = field(default_factory=dict)
    offers_speech: bool = False
    fallback: bool = False
    speech_fails: bool = False
    speech_rate: int = 24000
    every_chat_fails: tuple | None = None  # with this status and error, even a probe
    transcript: str = ""
    hears: Callable | None = None  # gives the transcript of some sound, in place of `transcript`
    alternatives: list = field(default_factory=list)
    dictionary: Callable | None = None
    recordings: list = field(default_factory=list)
    spoken: list = field(default_factory=list)

    def __post_init__(self):
        self.app.router.add_get("/health", self._health)
        self.app.router.add_get("/v1/audio/voices", self._voices)
        self.app.router.add_post("/v1/audio/transcriptions", self._transcribe)
        self.app.router.add_post("/v1/readings", self._readings)
        self.app.router.add_post("/v1/audio/speech", self._speak)

    def become_engine(self):
        ready = {"state": "ready", "percent": None, "reason": None}
        self.offers_speech = True
        self.parts = {
            "chat": ready | {"backend": "llama-server", "instance": "first"},
            "stt": ready | {"backend": "gemma"},
            "tts": ready
            | {"backend": "voicevox", "fallback": False, "credit": "VOICEVOX:ずんだもん"},
        }

    async def _chat(self, request):
        if self.every_chat_fails:
            status, error = self.every_chat_fails
            return web.json_response({"error": error}, status=status)
        return await super()._chat(request)

    async def _health(self, _request):
        if self.parts is None:
            return web.json_response({"status": "ok"})
        health = {"service": "neko-engine", "version": "0"}
        return web.json_response(health | {"parts": self.parts, "routes": self.routes})

    async def _voices(self, _request):
        voices = [
            {"id": "3", "name": "ずんだもん/ノーマル"},
            {"id": "1", "name": "ずんだもん/あまあま"},
        ]
        return web.json_response({"voices": voices, "default": "3"})

    def _check_speech(self):
        if not self.offers_speech:
            raise web.HTTPNotFound
        if self.speech_fails:
            raise web.HTTPInternalServerError

    async def _transcribe(self, request):
        self._check_speech()
        form = dict(await request.post())
        with form.pop("file").file as file, wave.open(file, "rb") as audio:
            self.recordings.append(form | {"seconds": audio.getnframes() / audio.getframerate()})
            pcm = audio.readframes(audio.getnframes())
        text = await self.hears(pcm) if self.hears else self.transcript
        return web.json_response({"text": text, "alternatives": self.alternatives})

    def lend(self, dictionary):
        """Offer readings, which come from a real engine."""
        self.dictionary = dictionary
        self.parts["readings"] = {"state": "ready", "backend": "sudachi"}

    async def _readings(self, request):
        if not self.dictionary:
            raise web.HTTPInternalServerError
        return web.json_response(
            {"readings": await self.dictionary((await request.json())["texts"])}
        )

    async def _speak(self, request):
        self._check_speech()
        body = await request.json()
        self.spoken.append(body)
        return web.Response(
            body=wav(voiced(body["input"], self.fallback), self.speech_rate),
            content_type="audio/wav",
            headers={"X-Neko-Fallback": "true" if self.fallback else "false"},
        )
