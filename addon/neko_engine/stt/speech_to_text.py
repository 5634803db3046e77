"""Chooses the recogniser for each recording."""

import asyncio
import time
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from .. import audio
from ..chat.server import ChatServer
from ..settings import SttSettings
from ..status import ApiError, State, Status
from . import hint, silence
from .gemma import Gemma
from .loader import RecognizerLoader
from .reazonspeech import ReazonSpeech
from .recognizer import JAPANESE
from .sensevoice import SenseVoice
from .sherpa import SherpaRecognizer
from .whisper import Whisper

# What every recogniser can take at once.
MAX_SECONDS = 30
TIMEOUT_S = 120
# After this long, a Whisper that is already here listens while the first choice downloads.
DOWNLOAD_WAIT_S = 3
KEEP_FOR_LANGUAGE_S = 600
# Just enough to bridge the requests of a comparison, which then loads the next model.
KEEP_BY_NAME_S = 3
_ON_ITS_WAY = (State.STARTING, State.DOWNLOADING)


class SpeechToText:
    """Turns recordings into text, one at a time. Whisper does what the first choice cannot."""

    def __init__(self, settings: SttSettings, chat: ChatServer, models_dir: Path) -> None:
        backend, reazonspeech = settings.backend, settings.reazonspeech_model
        self._whisper = RecognizerLoader(
            Whisper(settings.whisper_model, models_dir), self._whisper_serves
        )
        loaders = (
            RecognizerLoader(
                ReazonSpeech(reazonspeech, models_dir), lambda: backend == "reazonspeech"
            ),
            RecognizerLoader(
                SenseVoice(settings.sensevoice_model, models_dir), lambda: backend == "sensevoice"
            ),
            # The chat server holds its model, whoever listens.
            RecognizerLoader(Gemma(chat, chosen=backend == "gemma"), lambda: True),
            self._whisper,
        )
        self._loaders = {loader.recognizer.backend: loader for loader in loaders}
        self._first = self._loaders.get(backend) or RecognizerLoader(
            ReazonSpeech(reazonspeech, models_dir, must_pass_test=True), lambda: True
        )
        self._fell_back = backend == "whisper"
        self._started = time.monotonic()
        self._turn = asyncio.Lock()

    async def run(self) -> None:
        """Warm the voice detector, and keep loaded whichever recognisers are in use."""
        async with asyncio.TaskGroup() as tasks:
            for loader in {self._first, *self._loaders.values()} - {self._whisper}:
                tasks.create_task(loader.run())
            # Before Whisper, since two threads that import one package can see half of it.
            await asyncio.to_thread(silence.trim, np.zeros(audio.HEARING_RATE, np.int16))
            await self._whisper.run()

    def health(self) -> dict[str, Any]:
        """Return this part's entry in the health report."""
        loader, status = self._serving()
        if not status.reason and not self._whisper_serves():
            status = replace(status, reason=self._about_other_languages())
        return {"backend": loader.recognizer.backend, **asdict(status)}

    def recognizers(self) -> list[dict[str, Any]]:
        """Say which recognisers can be asked for by name, and which are in memory."""
        return [
            {
                "name": name,
                "available": loader.recognizer.is_available(),
                "state": self._named(name).status.state,
            }
            for name, loader in self._loaders.items()
        ]

    async def transcribe(
        self, recording: bytes, language: str, prompt: str, name: str | None = None
    ) -> list[str]:
        """Return what may have been said, likeliest first, or nothing if nobody spoke."""
        loader, keep_s = self._choose(language, name)
        words = hint.words(prompt)
        try:
            async with asyncio.timeout(TIMEOUT_S), loader.borrow(keep_s) as recognizer, self._turn:
                speech = await asyncio.to_thread(_speech_in, recording)
                heard = await recognizer.transcribe(speech, language, words) if len(speech) else []
        except TimeoutError as err:
            raise ApiError(504, "timeout", f"No transcript after {TIMEOUT_S} seconds") from err
        except audio.AudioError as err:
            raise ApiError(400, "invalid_audio", f"file: {err}") from err
        heard = list(dict.fromkeys(filter(None, heard)))
        return hint.without_echoes(heard, words) if recognizer.may_echo else heard

    def _choose(self, language: str, name: str | None) -> tuple[RecognizerLoader, float]:
        """Return who is to listen, and for how long to keep it loaded afterwards."""
        if name:
            if not self._loaders[name].recognizer.is_available():
                raise ApiError(503, State.MISSING, f"recognizer: {name} is not available here")
            if not _knows(self._loaders[name], language):
                raise ApiError(400, "invalid_value", f"language: {name} is for Japanese only")
            return self._named(name), KEEP_BY_NAME_S
        if not _knows(self._first, language):
            return self._whisper, KEEP_FOR_LANGUAGE_S
        loader, status = self._serving()
        status.require_ready("Speech recognition")
        return loader, 0

    def _named(self, name: str) -> RecognizerLoader:
        """A model that has failed its test can still be tried by name."""
        first = self._first
        in_use = name == first.recognizer.backend and (
            first is self._whisper or first.status.state is not State.MISSING
        )
        return first if in_use else self._loaders[name]

    def _serving(self) -> tuple[RecognizerLoader, Status]:
        """Return who hears Japanese now, or is about to."""
        first, whisper = self._first, self._whisper
        if first is whisper or not self._whisper_serves():
            return first, first.status
        if whisper.status.state is State.MISSING and first.status.state in _ON_ITS_WAY:
            return first, first.status
        why = first.status.reason or f"{first.recognizer.backend} is {first.status.state}"
        reason = "; ".join(filter(None, (whisper.status.reason, why)))
        return whisper, replace(whisper.status, reason=reason)

    def _whisper_serves(self) -> bool:
        """From when the first choice fails until it is ready, and not only between its tries."""
        if self._first is not self._whisper:
            state = self._first.status.state
            if state is State.READY:
                self._fell_back = False
            elif state is State.MISSING or self._is_waiting_for_hub():
                self._fell_back = True
        return self._fell_back

    def _is_waiting_for_hub(self) -> bool:
        first = self._first.recognizer
        return (
            isinstance(first, SherpaRecognizer)
            and time.monotonic() - self._started > DOWNLOAD_WAIT_S
            and not first.is_available()
            and self._whisper.recognizer.is_available()
        )

    def _about_other_languages(self) -> str | None:
        whisper = self._whisper.status
        if whisper.state is State.IDLE or not isinstance(self._first.recognizer, SherpaRecognizer):
            return None
        reason = f": {whisper.reason}" if whisper.reason else ""
        return f"whisper, for languages other than Japanese, is {whisper.state}{reason}"


def _knows(loader: RecognizerLoader, language: str) -> bool:
    return language == JAPANESE or not isinstance(loader.recognizer, SherpaRecognizer)


def _speech_in(recording: bytes) -> audio.Samples:
    return silence.trim(audio.decode(recording, audio.HEARING_RATE, MAX_SECONDS))
