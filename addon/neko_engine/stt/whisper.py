"""Transcription by faster-whisper."""

import asyncio
import ctypes
import math
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from .. import audio, model_download
from ..background_service import BackgroundService
from ..status import ApiError, State, Status, UnavailableError

if TYPE_CHECKING:
    from .whisper_model import Hypothesis, LoadedWhisper

# Encoding is most of the work and grows with the window, so the full one is for second opinions.
FULL_WINDOW_S = 30
SHORT_WINDOW_S = 5
MIN_PADDING_S = 1
SURE_LOG_PROBABILITY = -1.0
# A lone word has no context to make up for a short window, so more is asked of it.
LONE_WORD_S = 2
LONE_WORD_WINDOW_S = 10
LONE_WORD_LOG_PROBABILITY = -0.6
NO_SPEECH_PROBABILITY = 0.6
REVISIONS = {
    "tiny": "d90ca5fe260221311c53c58e660288d3deb8d356",
    "base": "ebe41f70d5b6dfa9166e2c581c45c9c0cfc57b66",
    "small": "536b0662742c02347bc0e980a01041f333bce120",
    "medium": "08e178d48790749d25932bbc082711ddcfdfbc4f",
    "large-v2": "f0fe81560cb8b68660e564f55dd99207059c092e",
    "large-v3": "edaa852ec7e145841d8ffdb056a99866b5f0a478",
}
_FILES = ("model.bin", "*config.json", "tokenizer.json", "vocabulary.*")


class Whisper(BackgroundService):
    """Loads a model when run, and transcribes with it."""

    backend = "whisper"
    may_echo = True
    _model: "LoadedWhisper"

    def __init__(self, source: str | Path, models_dir: Path) -> None:
        self._source = source
        self._models_dir = models_dir
        # A cancelled request leaves this queue, and one that is running stops after its step.
        self._thread = ThreadPoolExecutor(1, "whisper")

    def is_available(self) -> bool:
        """Whether its files are here."""
        folder = self._source
        if isinstance(folder, str):
            folder = _download(folder).folder(self._models_dir)
        return not _absent_files(folder)

    async def run(self) -> None:
        """Find the model, load it, and keep it until cancelled."""
        self.report(Status(State.STARTING))
        try:
            if isinstance(folder := self._source, str):
                folder = await model_download.fetch(
                    _download(folder), self._models_dir, self.report
                )
            self.report(Status(State.STARTING))
            self._model = await asyncio.to_thread(_load, folder)
        except UnavailableError as err:
            self.report(Status(State.MISSING, str(err)))
            return
        self.report(Status(State.READY))
        try:
            await asyncio.Future()
        finally:
            del self._model
            self._thread.submit(_return_freed_memory)
            self.report(Status(State.IDLE))

    async def transcribe(self, speech: audio.Samples, language: str, hint: list[str]) -> list[str]:
        """Return what may have been said, likeliest first."""
        if language not in self._model.languages:
            raise ApiError(400, "invalid_value", f"language: Whisper does not know {language}")
        seconds = len(speech) / audio.HEARING_RATE
        run = asyncio.get_running_loop().run_in_executor

        async def listen(window_s: int) -> "Hypothesis":
            encoding = await run(self._thread, self._model.encode, speech, window_s)
            return await run(self._thread, self._model.decode, encoding, seconds, language, hint)

        window_s = min(max(math.ceil(seconds) + MIN_PADDING_S, SHORT_WINDOW_S), FULL_WINDOW_S)
        windows, least = {window_s, FULL_WINDOW_S}, SURE_LOG_PROBABILITY
        if seconds < LONE_WORD_S:
            windows, least = windows | {LONE_WORD_WINDOW_S}, LONE_WORD_LOG_PROBABILITY
        for window_s in sorted(windows):
            if _is_sure(guess := await listen(window_s), least) and not _says_twice(guess):
                break
        if (
            not _is_sure(guess, SURE_LOG_PROBABILITY)
            and guess.no_speech_probability > NO_SPEECH_PROBABILITY
        ):
            return []
        return guess.texts


def _is_sure(guess: "Hypothesis", least: float) -> bool:
    return guess.finished and guess.log_probability > least


def _says_twice(guess: "Hypothesis") -> bool:
    return bool(re.fullmatch(r"(.+?)\W*\1\W*", guess.texts[0]))


def _download(size: str) -> model_download.HubModel:
    return model_download.HubModel(f"Systran/faster-whisper-{size}", REVISIONS[size], _FILES)


def _absent_files(folder: Path) -> list[str]:
    return [pattern for pattern in _FILES if not any(folder.glob(pattern))]


def _return_freed_memory() -> None:
    """Left alone, glibc would keep all that the model had, for this process to use again."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def _load(folder: Path) -> "LoadedWhisper":
    from .whisper_model import LoadedWhisper

    # Without its tokenizer, faster-whisper would go to the hub for one.
    if absent := _absent_files(folder):
        raise UnavailableError(f"stt.whisper_model: {folder} has no {', '.join(absent)}")
    try:
        return LoadedWhisper(folder)
    except Exception as err:  # the tokenizer's errors have no narrower class
        raise UnavailableError(f"stt.whisper_model: {folder} does not load: {err}") from err
