"""What the recognisers that run on sherpa-onnx have in common."""

import asyncio
import re
from abc import abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from .. import audio, machine, model_download
from ..background_service import BackgroundService
from ..status import ApiError, State, Status, UnavailableError
from . import self_test, sherpa_process

# A fourth core of a Pi 5 adds nothing, and Home Assistant needs one.
MAX_THREADS = 3
MAX_CRASHES_IN_A_ROW = 3
# SenseVoice's tags, such as <|ja|>, and the brackets of the captions that ReazonSpeech learnt from.
_MARKUP = re.compile(r"<\|[^|]*\|>|<unk>|[［］〈〉]")
# 「26 度 に し て」, but not 「Fire TV」.
_SPACE_IN_JAPANESE = re.compile(r"(?<![A-Za-z0-9]) | (?![A-Za-z0-9])")


class SherpaRecognizer(BackgroundService):
    """A Japanese recogniser: downloads its files, and keeps their process running."""

    may_echo = False
    download: ClassVar[model_download.HubModel]
    files: ClassVar[Mapping[str, tuple[str, ...]]]
    """For each file that the constructor takes, its patterns in order of preference."""
    constructor: ClassVar[str]
    padding_s: ClassVar[float] = 0

    def __init__(self, folder: Path | None, models_dir: Path, must_pass_test: bool = False) -> None:
        self._folder = folder
        self._models_dir = models_dir
        self._must_pass_test = must_pass_test
        self._process: sherpa_process.SherpaProcess | None = None
        self._crashes = 0

    @abstractmethod
    def prepare(self, files: dict[str, Path]) -> dict[str, Any]:
        """Return the constructor's other options. This may read the files."""

    def hotwords(self, hint: list[str]) -> str:
        """Return the words to favour, as sherpa-onnx takes them."""
        return ""

    def is_available(self) -> bool:
        """Whether the owner has named a folder, or the download is complete."""
        return self._folder is not None or self.download.folder(self._models_dir).is_dir()

    async def run(self) -> None:
        """Find the model, load it, and load it again if its process is lost."""
        self.report(Status(State.STARTING))
        self._crashes = 0
        try:
            folder = self._folder or await model_download.fetch(
                self.download, self._models_dir, self.report
            )
            self.report(Status(State.STARTING))
            while self._crashes < MAX_CRASHES_IN_A_ROW:
                reason = f"{self.backend} exited with {await self._serve(folder)}"
                self._crashes += 1
                self.report(Status(State.STARTING, reason))
            self.report(Status(State.MISSING, f"{reason}, {self._crashes} times in a row"))
        except UnavailableError as err:
            self.report(Status(State.MISSING, str(err)))

    async def transcribe(self, speech: audio.Samples, language: str, hint: list[str]) -> list[str]:
        """Return the one hypothesis that sherpa-onnx gives."""
        padded = np.pad(speech, round(self.padding_s * audio.HEARING_RATE))
        text = await self._process.decode(padded, self.hotwords(hint)) if self._process else None
        if text is None:
            raise ApiError(502, "upstream_error", f"{self.backend} stopped while it was listening")
        self._crashes = 0
        text = _SPACE_IN_JAPANESE.sub("", " ".join(_MARKUP.sub("", text).split()))
        return [text] if any(map(str.isalnum, text)) else []

    async def _serve(self, folder: Path) -> int:
        """Return the exit status of a process that had been ready."""
        try:
            files = await asyncio.to_thread(self._find_files, folder)
            options = await asyncio.to_thread(self.prepare, files)
            options |= files | {"num_threads": min(machine.detect().cores, MAX_THREADS)}
            async with sherpa_process.launch(self.constructor, options) as self._process:
                if self._must_pass_test:
                    # Not in the owner's folder, which the add-on cannot write to.
                    record = self._models_dir / self.download.repository / "self-test-passed"
                    await self_test.require_pass(self, files.values(), record)
                self.report(Status(State.READY))
                # Shielded, because its output must be read until it has gone.
                return await asyncio.shield(self._process.exit)
        except (UnavailableError, OSError, UnicodeError) as err:
            source = f"stt.{self.backend}_model: {folder}" if self._folder else self.backend
            raise UnavailableError(f"{source} cannot be used: {err}") from err
        finally:
            self._process = None

    def _find_files(self, folder: Path) -> dict[str, Path]:
        found = {}
        for role, patterns in self.files.items():
            matches = [file for pattern in patterns for file in sorted(folder.glob(pattern))]
            if not matches:
                raise UnavailableError(f"it has no {patterns[-1]}")
            found[role] = matches[0]
        return found
