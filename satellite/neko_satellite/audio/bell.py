"""The bell on the cat's collar."""

import numpy as np

from .base import Format

BELL = Format(rate=24_000, channels=1)
_STRIKE_S = 0.5
# A bell's overtones are not whole multiples, which also keeps the VAD from taking it for a voice.
_PARTIALS = ((1.0, 1.0), (2.76, 0.3))


def strikes(form: Format, *notes: tuple[float, float]) -> bytes:
    """Return the bell struck at each of these times in seconds, at that pitch in hertz."""
    moments = np.arange(int((notes[-1][0] + _STRIKE_S) * form.rate)) / form.rate
    wave = np.zeros_like(moments)
    for start, hertz in notes:
        age = np.maximum(moments - start, 0)
        for multiple, share in _PARTIALS:
            wave += share * np.sin(2 * np.pi * hertz * multiple * age) * np.exp(-11 * age)
    return np.repeat(wave * 9000, form.channels).astype("<i2").tobytes()


def chime(form: Format) -> bytes:
    """Return what comes before an announcement."""
    return strikes(form, (0, 1047), (0.14, 1397))


def ring() -> bytes:
    """Return one peal of a finished timer, in the `BELL` format."""
    return strikes(BELL, (0, 1568), (0.13, 2093), (0.26, 1568), (0.39, 2093))


def alarm() -> bytes:
    """Return one peal of an alarm, in the `BELL` format. It climbs, where a timer's rocks."""
    # The VAD takes a tune that starts lower for a voice.
    return strikes(BELL, (0, 2093), (0.13, 2637), (0.26, 3136), (0.39, 2637))
