"""Chooses the voice for each text."""

import asyncio
import logging
from dataclasses import dataclass
from functools import partial
from typing import Any

from .. import audio
from ..settings import TtsSettings
from ..status import ApiError, State, UnavailableError
from .cache import PhraseCache
from .openjtalk import OpenJTalk
from .voicevox import Voicevox

_LOGGER = logging.getLogger(__name__)

OPENJTALK_TIMEOUT_S = 120


@dataclass(frozen=True)
class Speech:
    """Sound at `audio.SPEAKING_RATE`, and who made it."""

    samples: audio.Samples
    backend: str
    fallback: bool


class TextToSpeech:
    """Speaks through VOICEVOX whenever it can, and through Open JTalk otherwise."""

    def __init__(self, settings: TtsSettings) -> None:
        url = settings.voicevox_url
        self._voicevox = Voicevox(url, settings.style) if url else None
        self._openjtalk = OpenJTalk(settings.openjtalk_voice)
        self._speed = settings.speed
        self._cache = PhraseCache()

    async def run(self) -> None:
        """Warm both voices, and keep watch on VOICEVOX."""
        await asyncio.gather(*(voice.run() for voice in (self._openjtalk, self._voicevox) if voice))

    def health(self) -> dict[str, Any]:
        """Return this part's entry in the health report."""
        voicevox = self._voicevox
        if voicevox and voicevox.default and voicevox.status.state is State.READY:
            credit = f"VOICEVOX:{voicevox.default.character}"
            return voicevox.health() | {"fallback": False, "credit": credit}
        health = self._openjtalk.health()
        if voicevox and not health["reason"]:
            health["reason"] = voicevox.status.reason or "VOICEVOX is starting"
        return health | {"fallback": voicevox is not None, "credit": self._openjtalk.credit}

    def voices(self) -> dict[str, Any]:
        """Return the styles that VOICEVOX had when last seen, and the usual speed."""
        styles = self._voicevox.styles if self._voicevox else []
        default = self._voicevox.default if self._voicevox else None
        return {
            "voices": [{"id": style.id, "name": style.name} for style in styles],
            "default": default.id if default else None,
            "speed": self._speed,
        }

    async def speak(self, text: str, voice: str | None, speed: float | None) -> Speech:
        """Say the text."""
        speed = speed or self._speed
        voicevox = self._voicevox
        if voicevox and voicevox.status.state is State.READY:
            style = voicevox.find(voice) if voice else voicevox.default
            if style is None:
                raise ApiError(400, "invalid_value", "voice: not one of /v1/audio/voices")
            speak = partial(voicevox.speak, text, style, speed)
            try:
                samples = await self._cache.get(style.name, text, speed, speak)
            except UnavailableError as err:
                _LOGGER.warning("Open JTalk speaks instead: %s", err)
            else:
                return Speech(samples, voicevox.backend, fallback=False)
        return Speech(
            await self._speak_locally(text, speed), self._openjtalk.backend, voicevox is not None
        )

    async def _speak_locally(self, text: str, speed: float) -> audio.Samples:
        self._openjtalk.status.require_ready("Speech")
        speak = partial(self._openjtalk.speak, text, speed)
        try:
            async with asyncio.timeout(OPENJTALK_TIMEOUT_S):
                return await self._cache.get(self._openjtalk.backend, text, speed, speak)
        except TimeoutError as err:
            raise ApiError(504, "timeout", "Open JTalk took too long") from err
