"""A copy of what the speaker plays, for the echo canceller."""

# soxr has no type annotations.
# mypy: disable-error-code="no-untyped-call"

from collections import deque

import numpy as np
import soxr

from .base import MICROPHONE, Format
from .echo_path import Wave


class Tap:
    """What one playback gives the speaker. PortAudio's thread writes it."""

    def __init__(self, form: Format) -> None:
        self.closed = False
        self._channels = form.channels
        self._pieces: deque[bytes] = deque()
        self._resampler = soxr.ResampleStream(form.rate, MICROPHONE.rate, 1, quality="MQ")

    def write(self, pcm: bytes) -> None:
        """Add whole frames."""
        self._pieces.append(pcm)

    def read(self) -> Wave:
        """Return what is new, in the microphone's format."""
        pcm = b"".join(self._pieces.popleft() for _ in range(len(self._pieces)))
        wave = np.frombuffer(pcm, "<i2").reshape(-1, self._channels).mean(axis=1, dtype=np.float32)
        return np.asarray(self._resampler.resample_chunk(wave))
