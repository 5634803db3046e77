"""Synthetic speech, as a microphone that stays open would give it."""

import array
import asyncio
import time
from collections.abc import AsyncGenerator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Self

from demo.microphone import BLOCK_BYTES, BLOCK_S
from devkit import voices
from devkit.voices import Condition

BYTES_PER_S = 32_000
OPEN_FOR_S = 35


def _size(seconds: float) -> int:
    return round(seconds * BYTES_PER_S / 2) * 2


_MARGIN = _size(voices.MARGIN_S)


@dataclass(frozen=True)
class Speech:
    """Words between two margins of the room alone. The second holds their echo."""

    pcm: bytes

    @property
    def ends_at(self) -> float:
        """Return the seconds from the start to the last sound of the words."""
        return (len(self.pcm) - _MARGIN) / BYTES_PER_S

    def then(self, pause_s: float, more: Speech) -> Self:
        """Return these words, a pause, and some more."""
        return type(self)(self._part(0, _size(self.ends_at + pause_s)) + more.pcm[_MARGIN:])

    def blocks(self) -> Iterator[bytes]:
        """Yield it, and then the sound of the room for ever."""
        return (self._part(at, at + BLOCK_BYTES) for at in count(0, BLOCK_BYTES))

    def _part(self, start: int, end: int) -> bytes:
        if end <= len(self.pcm):
            return self.pcm[start:end]
        # Forwards and backwards in turn, so that the joins do not click.
        room = self.pcm[:_MARGIN] + array.array("h", self.pcm[:_MARGIN])[::-1].tobytes()
        first = max(start - len(self.pcm), 0) % len(room)
        size = end - max(start, len(self.pcm))
        return self.pcm[start:] + (room * (size // len(room) + 2))[first : first + size]


async def async_record(
    texts: Iterable[str], conditions: Sequence[Condition]
) -> dict[tuple[str, Condition], Speech]:
    """Return each text, spoken in each condition."""

    def read() -> dict[tuple[str, Condition], Speech]:
        files = voices.record(texts, conditions)
        return {key: Speech(file.read_bytes()) for key, file in files.items()}

    return await asyncio.to_thread(read)


class Microphone:
    """Gives speech, and then its room."""

    def __init__(self, speech: Speech) -> None:
        self._speech = speech
        self.last_sound_at = float("inf")  # by `monotonic`, once it has been opened

    async def at_once(self) -> AsyncGenerator[bytes]:
        """Yield it as fast as it is taken, for longer than any pipeline listens."""
        for _, block in zip(
            range(round(OPEN_FOR_S / BLOCK_S)), self._speech.blocks(), strict=False
        ):
            yield block

    async def in_real_time(self) -> AsyncGenerator[bytes]:
        """Yield each block when its last sample has sounded."""
        opened = time.monotonic()
        self.last_sound_at = opened + self._speech.ends_at
        for number, block in enumerate(self._speech.blocks(), 1):
            await asyncio.sleep(opened + number * BLOCK_S - time.monotonic())
            yield block
