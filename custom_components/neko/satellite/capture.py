"""One satellite's recording of some speech, as far as it can be compared with another's."""

import asyncio
import math
from collections.abc import Callable
from statistics import fmean
from time import monotonic

from .voice_activity import FRAME_BYTES

FRAME_S = 0.01
# Two satellites' clocks are known only by when their sound arrives.
SLACK_S = 0.7
_SYLLABLE = 15  # frames
_FEWEST_FRAMES = 25
_SHARP_FALL = 27  # 9 dB from one 30 ms to the next, summed over its three frames
_QUIETEST_DB = 30  # of 16-bit samples, so -60 dBFS: all that is below counts as silence

# Gives what some words ask, if the reflex can tell. Only another make of satellite needs it.
type Gist = Callable[[], object]


class Capture:
    """It keeps the sound's level every 10 ms, and no sound."""

    def __init__(self, satellite_id: str, cue: str, *, ringing: bool, late_s: float) -> None:
        """The `cue` is the protocol's, and `late_s` the age of the first sound."""
        self.satellite_id = satellite_id
        self.cue = cue
        self.ringing = ringing
        self.summoned = cue in ("wake_word", "button", "answer")
        self.opened = monotonic()
        self.began = self.opened - late_s
        self.voiced = bytearray()  # the satellite's verdict on each frame
        self.letters = ""  # of the transcript
        self.gist: Gist | None = None
        self.taken = False
        self.decided: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._levels: list[float] = []  # in dB
        self._rest = b""

    def hear(self, pcm: bytes, *, voiced: bool) -> None:
        """Add the next piece."""
        sound = self._rest + pcm
        whole = len(sound) - len(sound) % FRAME_BYTES
        self._rest = sound[whole:]
        for at in range(0, whole, FRAME_BYTES):
            samples = memoryview(sound)[at : at + FRAME_BYTES].cast("h")
            power = math.sumprod(samples, samples) / len(samples)
            self._levels.append(10 * math.log10(power + 1))
            self.voiced.append(voiced)
        # What the satellite had kept from before the speech comes all at once.
        self.began = min(self.began, monotonic() - len(self._levels) * FRAME_S)

    def decide(self, *, taken: bool) -> None:
        """Note what became of it. Only the first call counts."""
        if not self.decided.done():
            self.taken = taken
            self.decided.set_result(None)

    @property
    def span(self) -> tuple[float, float]:
        """Return when the speech began and ended, by `monotonic`."""
        first, last = self._speech
        return self.began + first * FRAME_S, self.began + last * FRAME_S

    @property
    def rank(self) -> tuple[bool, float, str]:
        """Return what sorts the one that heard best last.

        The level alone would favour a microphone with more gain, so the height above the
        background counts as much.
        """
        first, last = self._speech
        speech = sorted(self._levels[first:last]) or [0]
        loud = fmean(speech[len(speech) // 2 :])
        quiet = sorted(self._levels or [0])[len(self._levels) // 10]
        return self.summoned, 2 * loud - max(quiet, _QUIETEST_DB), self.satellite_id

    @property
    def is_close(self) -> bool:
        """Whether its syllables end sharply. From further off, the room's echo fills the gaps."""
        changes = sorted(self._rhythm()[0])
        return bool(changes) and changes[len(changes) // 20] <= -_SHARP_FALL

    def overlaps(self, span: tuple[float, float]) -> bool:
        """Return whether the speech may have gone on during this time."""
        start, end = self.span
        return start - SLACK_S <= span[1] and span[0] <= end + SLACK_S

    def likeness(self, other: Capture) -> float | None:
        """Return how alike the two rise and fall with each syllable, up to 1, if that shows."""
        (own, start), (theirs, their_start) = self._rhythm(), other._rhythm()
        shortest = min(len(own), len(theirs))
        if shortest < _FEWEST_FRAMES:
            return None
        offset, reach = round((their_start - start) / FRAME_S), round(SLACK_S / FRAME_S)
        best = 0.0
        for lag in range(offset - reach, offset + reach + 1):
            one, two = own[max(lag, 0) :], theirs[max(-lag, 0) :]
            if (size := min(len(one), len(two))) >= max(_FEWEST_FRAMES, shortest * 2 // 3):
                one, two = one[:size], two[:size]
                scale = math.sqrt(math.sumprod(one, one) * math.sumprod(two, two))
                best = max(best, math.sumprod(one, two) / scale if scale else 0)
        return best

    @property
    def _speech(self) -> tuple[int, int]:
        return max(self.voiced.find(1), 0), self.voiced.rfind(1) + 1

    def _rhythm(self) -> tuple[list[float], float]:
        """Return how the speech's level changes, and when that starts."""
        first, last = self._speech
        first = max(first - _SYLLABLE, 0)
        floor = max(self._levels, default=0) - 35
        levels = [max(each, floor) for each in self._levels[first:last]]
        rises = [
            (sum(levels[at : at + 3]) - sum(levels[at - 3 : at]))
            for at in range(3, len(levels) - 2)
        ]
        return rises, self.began + first * FRAME_S
