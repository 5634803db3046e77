"""Follows when somebody is speaking, in frames of 10 ms."""

import math
from collections.abc import Sequence

from ..ha_internals.voice_activity import voice_detector

FRAME_BYTES = 320
CLICK = 5
ONSET = 10
# How long each voice detector goes on reporting speech that has ended.
_SILERO_TAIL, _MICRO_VAD_TAIL = 10, 55
_SPEECH_PROBABILITY = 0.3
# Of power: 12 dB above the background, which may rise by 9 dB a second, and above -40 dBFS.
_ABOVE_BACKGROUND = 16
_BACKGROUND_RISE = 1.02
_FAINTEST = 330**2
_FIRST_THRESHOLD = 1500.0**2  # the stream may open on speech, with no background to go by


class VoiceActivity:
    """Joins a voice detector, which knows speech but is slow, to the level, which is quick.

    Home Assistant's detector notices speech over half a second late, and misses a word as short
    as 「消して」 altogether. So with it, any sound that stands out is taken for a voice too.
    """

    def __init__(self, reported: Sequence[int] | None) -> None:
        """`reported` is a satellite's own verdict on each frame, and grows with the audio."""
        self._reported = reported
        self._vad = voice_detector() if reported is None else None
        self._tail = _MICRO_VAD_TAIL if self._vad else 0 if reported is None else _SILERO_TAIL
        self._threshold = _FIRST_THRESHOLD
        self._loud = self._last_loud = self._last_speech = 0
        self._marked = (0, 0)
        self.frames = 0
        self.speech = 0  # frames that the detector took for it

    def take(self, frame: bytes) -> None:
        """Count the next frame."""
        loud = self._stands_out(frame)
        if self._reported is not None:
            speech = any(self._reported[self.frames : self.frames + 1])
        else:
            speech = self._vad(frame) > _SPEECH_PROBABILITY if self._vad else loud
        self.frames += 1
        if speech:
            self.speech, self._last_speech = self.speech + 1, self.frames
        if loud:
            self._loud, self._last_loud = self._loud + 1, self.frames

    @property
    def began(self) -> bool:
        """Whether anything has been heard that may be a word."""
        return self.speech + self._loud >= ONSET if self._vad else self.speech > 0

    @property
    def silence(self) -> int:
        """Return the frames since the detector last reported speech."""
        return self.frames - self._last_speech

    @property
    def pause(self) -> int:
        """Return how long the speaker has surely been silent."""
        if not self.silence:
            return 0
        voiced = self._last_speech - self._tail
        return self.frames - (max(voiced, self._last_loud) if self._vad else voiced)

    @property
    def lull(self) -> int:
        """Return how long the speaker may have been silent, which the level tells sooner."""
        quiet = self.frames - self._last_loud
        return max(self.pause, quiet if quiet <= self._tail + ONSET else 0)

    def mark(self) -> None:
        """Note how much has been heard so far."""
        self._marked = (self.frames, self._loud)

    @property
    def resumed(self) -> bool:
        """Whether somebody has spoken since the mark."""
        frames, loud = self._marked
        sounded = self._vad is not None and self._loud - loud > CLICK
        return sounded or self._last_speech > frames + self._tail

    def _stands_out(self, frame: bytes) -> bool:
        samples = memoryview(frame).cast("h")
        power = math.sumprod(samples, samples) / len(samples)
        risen = self._threshold * _BACKGROUND_RISE
        self._threshold = max(_FAINTEST, min(risen, power * _ABOVE_BACKGROUND))
        return power > self._threshold
