"""Stands between the microphone and the satellite, and removes what the speaker is playing."""

from collections import deque

import numpy as np

from .base import MICROPHONE, EchoFault, EchoListener
from .echo_filter import FRAME, REVERBERATION, EchoFilter, Samples
from .echo_path import AUDIBLE, LONGEST_DELAY, EchoPath, Tape
from .echo_tap import Tap

# In samples.
SEARCH_EVERY = MICROPHONE.rate // 16
CHECK_EVERY = MICROPHONE.rate // 4
# The start of an echo that is later than this gets through.
LONGEST_HOLD = MICROPHONE.rate
RINGS_FOR = 2 * REVERBERATION
# Speex needs about ten seconds to learn a room, so it hears the first ones several times.
LESSONS = 8
LESSON_EVERY = MICROPHONE.rate * 3 // 10
LONGEST_LESSON = 150  # frames
REPEATS = 3
CLIPPED, CLIPPED_SHARE = 32_000, 0.01


class EchoCanceller:
    """While the speaker is silent, it changes nothing."""

    def __init__(self, echo_filter: EchoFilter, listener: EchoListener) -> None:
        self._filter = echo_filter
        self._listener = listener
        self._is_open = False
        self._heard = Tape()
        self._given = 0
        self._paths: dict[Tap, EchoPath] = {}
        self._located_at = 0
        self._lesson: deque[tuple[Samples, Samples]] = deque(maxlen=LONGEST_LESSON)
        self._lessons = self._since_lesson = 0

    def follow(self, tap: Tap) -> None:
        """Cancel the echo of a playback that is beginning."""
        if not self._is_open:
            self._start_afresh()
        self._paths[tap] = EchoPath(self._heard.end)

    def set_microphone(self, is_open: bool) -> None:
        """Note that sound has started or stopped coming."""
        self._is_open = is_open
        self._start_afresh()
        self._listener.set_microphone(is_open)

    def set_microphone_fault(self, fault: bool) -> None:
        """Note whether the microphone seems dead."""
        self._listener.set_microphone_fault(fault)

    def hear(self, pcm: bytes) -> None:
        """Take the microphone's next sound, and pass on all that is ready.

        The start of a playback is held back until its echo has been found, for a second at most.
        """
        self._heard.add(wave := np.frombuffer(pcm, "<i2").astype(np.float32))
        for tap, path in self._paths.items():
            path.add(tap.read())
        self._locate()
        if any((each.delay or 0) > LONGEST_HOLD for each in self._paths.values()):
            self._listener.doubt_echo(EchoFault.LATE)
        elif self._paths and np.sum(np.abs(wave) > CLIPPED) > CLIPPED_SHARE * len(wave):
            self._listener.doubt_echo(EchoFault.CLIPPED)
        ready = min([self._heard.end, *map(self._held_from, self._paths.values())])
        quiet, whole = bytearray(), bytearray()
        while self._given + FRAME <= ready:
            for sound, frame in zip((quiet, whole), self._frame(self._given), strict=True):
                sound.extend(frame.tobytes())
            self._given += FRAME
        self._paths = {
            tap: path
            for tap, path in self._paths.items()
            if not tap.closed or self._given < _dies_at(path)
        }
        self._listener.hear(bytes(quiet), bytes(whole))

    def _start_afresh(self) -> None:
        self._heard, self._given, self._located_at = Tape(), 0, 0
        self._lesson.clear()
        self._paths = {tap: EchoPath(0) for tap in self._paths if not tap.closed}
        for tap in self._paths:
            tap.read()

    def _locate(self) -> None:
        now = self._heard.end
        unsure = any(each.rival or self._held_from(each) < now for each in self._paths.values())
        if now - self._located_at >= (SEARCH_EVERY if unsure else CHECK_EVERY):
            self._located_at = now
            for path in self._paths.values():
                path.locate(self._heard)

    def _held_from(self, path: EchoPath) -> int:
        now = self._heard.end
        if path.delay is not None or path.audible_from is None:
            return now
        return path.audible_from if now - path.audible_from < LONGEST_HOLD else now

    def _frame(self, start: int) -> tuple[Samples, Samples]:
        heard = self._heard.cut(start, FRAME).astype(np.int16)
        sources = [
            path.source(start, FRAME)
            for path in self._paths.values()
            if path.delay is not None and start < _dies_at(path)
        ]
        if not sources:
            return heard, heard
        played = np.clip(np.sum(sources, axis=0), -32768, 32767).astype(np.int16)
        if self._lessons < LESSONS:
            self._learn(heard, played)
        return self._filter.clean(heard, played)

    def _learn(self, heard: Samples, played: Samples) -> None:
        if self._since_lesson >= LESSON_EVERY:
            self._lessons, self._since_lesson = self._lessons + 1, 0
            for frames in [*self._lesson] * REPEATS:
                self._filter.subtract(*frames)
        self._lesson.append((heard, played))
        self._since_lesson += FRAME * bool(played.std() > AUDIBLE)


def _dies_at(path: EchoPath) -> float:
    return path.audible_until + (LONGEST_DELAY if path.delay is None else path.delay) + RINGS_FOR
