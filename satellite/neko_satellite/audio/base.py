"""The formats and interfaces that sound devices share."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

SAMPLE_BYTES = 2


@dataclass(frozen=True)
class Format:
    """Signed 16-bit little-endian PCM."""

    rate: int
    """Hertz"""

    channels: int

    @property
    def frame_bytes(self) -> int:
        """The size of one sample of every channel."""
        return SAMPLE_BYTES * self.channels

    def seconds(self, size: int) -> float:
        """Return how long `size` bytes last."""
        return size / (self.rate * self.frame_bytes)


MICROPHONE = Format(rate=16_000, channels=1)


class Listener(Protocol):
    """What a microphone reports to."""

    def set_microphone(self, is_open: bool) -> None:
        """Note that sound has started or stopped coming."""

    def set_microphone_fault(self, fault: bool) -> None:
        """Note whether the microphone seems dead."""

    def hear(self, pcm: bytes) -> None:
        """Take any amount of sound in the `MICROPHONE` format."""


class EchoFault(Enum):
    """What keeps an echo from being cancelled."""

    LATE = auto()
    CLIPPED = auto()


class EchoListener(Listener, Protocol):
    """What an echo canceller reports to."""

    def doubt_echo(self, fault: EchoFault) -> None:
        """Note that the sound which comes next may have the speaker's in it."""

    def hear(self, pcm: bytes, whole: bytes | None = None) -> None:
        """Take sound with no echo, and the same with a faint one but no harm done to a voice."""


class Speaker(Protocol):
    """Somewhere to play sound."""

    @property
    def latency(self) -> float:
        """About how many seconds pass before sound that is given is heard."""

    async def play(self, form: Format, chunks: AsyncIterator[bytes]) -> None:
        """Return once the last chunk has been heard. Cancelling silences it.

        Raises:
            SpeakerError: The device failed.
        """
