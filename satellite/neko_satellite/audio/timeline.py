"""When each piece of a reply is heard, so that the mouth and the pages keep step with it."""

import math
from bisect import bisect_right

import numpy as np

from .base import Format

STEP_S = 0.08
# After a pause, speech goes on from the quietest moment between these two, in steps back.
REPEATED_STEPS = (4, 14)
QUIET = 0.03  # of the loudest


class Timeline:
    """Sound arrives in bursts, and is heard at its own pace with silence in the gaps."""

    def __init__(self, form: Format, latency: float) -> None:
        self.complete = False
        self._latency = latency
        self._step = int(form.rate * STEP_S) * form.frame_bytes
        self._rest = b""
        self._starts: list[float] = []
        self._levels: list[float] = []
        self._peak = 1.0
        self._paused = False

    @property
    def seconds(self) -> float:
        """The length of the sound so far."""
        return len(self._starts) * STEP_S

    def add(self, pcm: bytes, now: float) -> None:
        """Note sound that has just been queued."""
        sound = self._rest + pcm
        steps = len(sound) // self._step
        self._rest = sound[steps * self._step :]
        samples = np.frombuffer(sound, "<i2", steps * self._step // 2).astype(np.float32)
        for level in samples.reshape(steps, self._step // 2).std(axis=1).tolist():
            queued_until = self._starts[-1] + STEP_S if self._starts else 0.0
            self._starts.append(
                math.inf if self._paused else max(queued_until, now + self._latency)
            )
            self._levels.append(level)
            self._peak = max(self._peak, level)

    def pause(self, now: float) -> None:
        """Note that nothing more is heard for now."""
        heard, self._paused = bisect_right(self._starts, now), True
        self._starts[heard:] = [math.inf] * (len(self._starts) - heard)

    def resume(self, now: float) -> int:
        """Go back a word or two, and return the byte to play from."""
        heard, (fewest, most) = bisect_right(self._starts, now), REPEATED_STEPS
        steps = range(max(0, heard - most), max(0, heard - fewest))
        first, self._paused = min(steps, key=self._levels.__getitem__, default=0), False
        for step in range(first, len(self._starts)):
            self._starts[step] = now + self._latency + (step - first) * STEP_S
        return first * self._step

    def left(self, played: float) -> float:
        """Return how many seconds of speech follow this many."""
        loud = [step for step, level in enumerate(self._levels) if level > QUIET * self._peak]
        end = (loud[-1] + 1) * STEP_S if loud else 0
        return max(0, end - played) if self.complete else math.inf

    def played(self, now: float) -> float:
        """Return how many seconds of it have been heard."""
        return bisect_right(self._starts, now) * STEP_S

    def loudness(self, now: float) -> float:
        """Return how loud it is at this moment, from 0 to 1 at its loudest."""
        index = bisect_right(self._starts, now) - 1
        if index < 0 or now >= self._starts[index] + STEP_S:
            return 0.0
        return self._levels[index] / self._peak
