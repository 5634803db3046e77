"""16-bit PCM, in and out of WAV."""

import io
import wave
from dataclasses import dataclass
from typing import Self

MAX_HEADER_BYTES = 65536


@dataclass(frozen=True, slots=True)
class Format:
    """The shape of raw audio."""

    rate: int  # Hz
    width: int = 2  # bytes
    channels: int = 1


@dataclass(frozen=True, slots=True)
class Sound:
    """Raw audio."""

    format: Format
    pcm: bytes

    @classmethod
    def from_wav(cls, data: bytes) -> Self:
        """Read a WAV file, or the start of one. Raises `ValueError`."""
        file = io.BytesIO(data)
        try:
            with wave.open(file) as wav:
                shape = Format(wav.getframerate(), wav.getsampwidth(), wav.getnchannels())
                # A stream's header cannot know the length, and gives 0 or the largest there is.
                return cls(shape, file.read(wav.getnframes() * shape.width * shape.channels or -1))
        except (wave.Error, EOFError, RuntimeError) as err:
            raise ValueError("Not a WAV file") from err

    def to_wav(self) -> bytes:
        """Return it as a WAV file."""
        file = io.BytesIO()
        with wave.open(file, "wb") as wav:
            wav.setframerate(self.format.rate)
            wav.setsampwidth(self.format.width)
            wav.setnchannels(self.format.channels)
            wav.writeframes(self.pcm)
        return file.getvalue()


def stream_header(shape: Format) -> bytes:
    """Return the start of a WAV file of unknown length."""
    header, unknown = Sound(shape, b"").to_wav(), b"\xff" * 4
    return header[:4] + unknown + header[8:-4] + unknown
