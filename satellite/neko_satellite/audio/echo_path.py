"""Finds where in the microphone's sound one playback is heard.

Each playback opens the speaker afresh, so its delay is new. An adaptive filter would take seconds
to follow that, and half a sample is enough to undo what it has learnt of the room.
"""

import numpy as np
import numpy.typing as npt

from .base import MICROPHONE

Wave = npt.NDArray[np.float32]

LONGEST_DELAY = MICROPHONE.rate * 5 // 2
WINDOW = MICROPHONE.rate // 2
KEPT = 4 * MICROPHONE.rate
# The filter is given each sound this long before its echo, since it cannot look ahead.
LEAD = MICROPHONE.rate // 100
AUDIBLE = 100  # of 32,768
# How far the correlation's peak stands above the rest, in standard deviations.
CLEAR_PEAK = 8.0
FEWEST_DELAYS = MICROPHONE.rate // 10
# A reflection can be nearly as strong as the direct sound.
RIVAL_PEAK = 1.4
_FFT = 1 << (LONGEST_DELAY + WINDOW).bit_length()
_SINC = np.arange(-15, 17)
_EDGE = np.minimum(1, np.minimum(np.arange(WINDOW), np.arange(WINDOW)[::-1]) / 160)


class Tape:
    """The latest seconds of a stream, by the number of each sample. All else is silence."""

    def __init__(self, start: int = 0) -> None:
        self.end = start
        self._wave: Wave = np.zeros(0, np.float32)

    def add(self, wave: Wave) -> None:
        """Continue it."""
        self._wave = np.concatenate((self._wave[-KEPT:], wave))
        self.end += len(wave)

    def cut(self, start: int, size: int) -> Wave:
        """Return a part."""
        piece, first = np.zeros(size, np.float32), self.end - len(self._wave)
        low, high = max(start, first), min(start + size, self.end)
        if low < high:
            piece[low - start : high - start] = self._wave[low - first : high - first]
        return piece


class EchoPath:
    """One playback. Its samples are numbered from where the microphone was when it began."""

    def __init__(self, start: int) -> None:
        self.played = Tape(start)
        self.delay: float | None = None
        """In samples, once the echo has been found."""
        self.rival: float | None = None
        """Another delay, which has been found once."""
        self.audible_from: int | None = None
        self.audible_until = start

    def add(self, wave: Wave) -> None:
        """Note sound that the speaker has taken."""
        if len(loud := np.flatnonzero(np.abs(wave) > AUDIBLE)):
            if self.audible_from is None:
                self.audible_from = self.played.end + int(loud[0])
            self.audible_until = self.played.end + int(loud[-1])
        self.played.add(wave)

    def source(self, start: int, size: int) -> Wave:
        """Return the sound whose echo is in this part of the microphone's."""
        if self.delay is None:
            return np.zeros(size, np.float32)
        whole, part = divmod(start + LEAD - self.delay, 1)
        taps = np.sinc(_SINC - part) * np.cos(np.pi * (_SINC - part) / len(_SINC)) ** 2
        around = self.played.cut(int(whole + _SINC[0]), size + len(_SINC) - 1)
        return np.correlate(around, taps).astype(np.float32)

    def locate(self, heard: Tape) -> None:
        """Look for the echo in the latest sound. A new delay counts once it is found twice."""
        start = heard.end - WINDOW
        played = self.played.cut(start - LONGEST_DELAY, LONGEST_DELAY + WINDOW)
        # Between sentences, somebody else's voice would be the best match.
        expected = played if self.delay is None else self.source(start, WINDOW)
        if self.audible_from is None or expected.std() <= AUDIBLE / 4:
            return
        by_delay = _correlation(played, heard.cut(start, WINDOW))
        possible = np.abs(
            by_delay[:LONGEST_DELAY][: max(FEWEST_DELAYS, heard.end - self.audible_from)]
        )
        best, height = _peak(by_delay, int(possible.argmax()), reach=3)
        clear = CLEAR_PEAK * np.sqrt(np.mean(possible**2))
        if self.delay is not None:
            near, own_height = _peak(by_delay, self.delay, reach=0.5)
            if height <= RIVAL_PEAK * own_height:
                self.delay, self.rival = near if own_height > clear else self.delay, None
                return
        if height <= clear * (1 if self.delay is None else RIVAL_PEAK):
            self.rival = None
        elif self.rival is not None and abs(best - self.rival) < 1:
            self.delay, self.rival = best, None
        else:
            self.rival = best


def _correlation(played: Wave, heard: Wave) -> Wave:
    """Return it for each delay, with every band weighted alike: the phase transform."""
    cross = np.fft.rfft(played, _FFT) * np.fft.rfft(heard * _EDGE, _FFT).conj()
    # Bands with nothing in them, as most are for a bell, would add only noise.
    cross /= np.abs(cross) + np.abs(cross).mean() / 100 + 1
    return np.roll(np.fft.irfft(cross, _FFT)[::-1], LONGEST_DELAY + 1).astype(np.float32)


def _peak(by_delay: Wave, near: float, reach: float) -> tuple[float, float]:
    """Return where it is highest, to a twentieth of a sample, and how high."""
    delays, whole = near + np.arange(-reach, reach + 0.01, 0.05), round(near) + _SINC
    heights = np.abs(np.sinc(delays[:, None] - whole) @ by_delay[whole])
    return float(delays[heights.argmax()]), float(heights.max())
