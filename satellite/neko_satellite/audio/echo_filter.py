"""Takes the speaker's sound out of the microphone's, once the two have been lined up."""

import ctypes
import weakref

import numpy as np
import numpy.typing as npt

from ..errors import StartupError
from .base import MICROPHONE

Samples = npt.NDArray[np.int16]

FRAME = MICROPHONE.rate // 100
REVERBERATION = 20 * FRAME
# What is this far below the echo is what is left of it, and a VAD would still hear words in that.
REMNANT_DB = -21
_FADE = 0.8  # of a level, in one frame
_SPEEX = "libspeexdsp.so.1"
_SPEEX_ECHO_SET_SAMPLING_RATE = 24


class EchoFilter:
    """SpeexDSP's canceller, and then WebRTC's AEC3.

    Speex only subtracts, so a voice comes through whole, but it leaves an echo when clocks drift.
    AEC3 removes that. By itself, it would also silence a voice that is softer than the echo.
    """

    def __init__(self) -> None:
        """Raises `StartupError` if either library is missing."""
        try:
            import pywebrtc_audio

            self._speex = speex = ctypes.CDLL(_SPEEX)
        except ImportError as err:
            raise StartupError(f"{err}. Install the satellite again") from err
        except OSError as err:
            raise StartupError(f"{err}. Run: sudo apt install libspeexdsp1") from err
        speex.speex_echo_state_init.restype = ctypes.c_void_p
        self._state = ctypes.c_void_p(speex.speex_echo_state_init(FRAME, REVERBERATION))
        weakref.finalize(self, speex.speex_echo_state_destroy, self._state)
        rate = ctypes.c_int(MICROPHONE.rate)
        speex.speex_echo_ctl(self._state, _SPEEX_ECHO_SET_SAMPLING_RATE, ctypes.byref(rate))
        self._webrtc = pywebrtc_audio.EchoCanceller(MICROPHONE.rate)
        self._heard_power = self._left_power = 0.0

    def clean(self, heard: Samples, played: Samples) -> tuple[Samples, Samples]:
        """Return one frame with no echo, to find speech in, and one with a voice left whole."""
        whole = self.subtract(heard, played)
        # A speaker that is stopped discards sound that it had taken, which leaves no echo.
        whole = heard if whole.var() > 2 * heard.var() else whole
        left = self._webrtc.process(whole, played)
        self._heard_power = max(_FADE * self._heard_power, float(heard.var()))
        self._left_power = max(_FADE * self._left_power, float(left.var()))
        is_remnant = self._left_power < self._heard_power * 10 ** (REMNANT_DB / 10)
        return np.zeros_like(left) if is_remnant else left, whole

    def subtract(self, heard: Samples, played: Samples) -> Samples:
        """Return one frame as Speex leaves it. Speex learns the room from each."""
        if not len(heard) == len(played) == FRAME:
            raise ValueError(f"a frame is {FRAME} samples")
        rest = np.empty(FRAME, np.int16)
        self._speex.speex_echo_cancellation(
            self._state, heard.tobytes(), played.tobytes(), ctypes.c_void_p(rest.ctypes.data)
        )
        return rest
