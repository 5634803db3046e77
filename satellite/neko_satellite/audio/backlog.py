"""Keeps what is said while earlier speech is being judged, in case that was not for the cat."""

from collections import deque

from .voice_detection import BLOCK_BYTES, BLOCK_S

# A command that has waited longer than this is no longer expected.
MAX_BLOCKS = round(15 / BLOCK_S)


class Backlog:
    """The sound of one turn, and what came after it."""

    def __init__(self) -> None:
        self._blocks: deque[bytes] = deque(maxlen=MAX_BLOCKS)
        self._count = 0
        self._sent = 0

    def keep(self, block: bytes, *, sent: bool) -> None:
        """Add the next block, and note whether Home Assistant was given it."""
        self._blocks.append(block)
        self._count += 1
        self._sent += sent

    def after(self, heard: int | None) -> list[bytes]:
        """Return what follows the bytes that were recognised, or else all that was sent."""
        used = min((heard or 0) // BLOCK_BYTES or self._sent, self._sent)
        return list(self._blocks)[max(0, used - (self._count - len(self._blocks))) :]
