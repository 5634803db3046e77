"""The voice that is always there."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from .. import audio
from ..background_service import BackgroundService
from ..status import ApiError, State, Status

WARM_UP_TEXT = "吾輩は猫である。何か用か。"
# Two minutes of speech or so. A digit can be five phonemes, so characters alone do not bound it.
MAX_PHONEMES = 1500
# Open JTalk opens with a third of a second of silence, which would delay every reply.
LEAD_IN_S = 0.05
_AUDIBLE = 100
_PEAK = 32_000


class OpenJTalk(BackgroundService):
    """Speaks in the engine's own process."""

    backend = "openjtalk"
    _engine: Any

    def __init__(self, voice: Path | None) -> None:
        self._voice = voice
        self._thread = ThreadPoolExecutor(1, "openjtalk")
        self.credit = (
            f"Open JTalk: {voice.stem}"
            if voice
            else 'HTS Voice "Mei", Nagoya Institute of Technology, CC BY 3.0'
        )

    async def run(self) -> None:
        """Load the voice and its dictionaries."""
        try:
            await asyncio.to_thread(self.load)
        except RuntimeError as err:
            self.report(Status(State.MISSING, f"tts.openjtalk_voice does not load: {err}"))
        else:
            await self.speak(WARM_UP_TEXT, 1.0)
            self.report(Status(State.READY))

    async def speak(self, text: str, speed: float) -> audio.Samples:
        """Return the text as sound."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, self._synthesize, text, speed)

    def load(self) -> None:
        """Read the voice, which blocks."""
        import pyopenjtalk  # slow to import

        voice = os.fsencode(self._voice) if self._voice else pyopenjtalk.DEFAULT_HTS_VOICE
        self._engine = pyopenjtalk.HTSEngine(voice)

    def _synthesize(self, text: str, speed: float) -> audio.Samples:
        import pyopenjtalk

        labels = pyopenjtalk.extract_fullcontext(text)
        if len(labels) > MAX_PHONEMES:
            raise ApiError(400, "invalid_value", "input: too long to say at once")
        if not labels:  # 「……」 or an emoji, on which the engine would crash
            return np.zeros(round(LEAD_IN_S * audio.SPEAKING_RATE), np.int16)
        self._engine.set_speed(speed)
        wave = self._engine.synthesize(labels)
        rate = self._engine.get_sampling_frequency()
        level = np.abs(wave)
        start = max(0, int(np.argmax(level > _AUDIBLE)) - round(LEAD_IN_S * rate))
        # Its peaks often pass 16 bits.
        samples = (wave[start:] * (_PEAK / max(level.max(), _PEAK))).astype(np.int16)
        return audio.decode(audio.to_wav(samples, rate), audio.SPEAKING_RATE)
