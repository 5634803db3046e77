"""One reply on its way to the speaker."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable

import numpy as np

from ..errors import ProtocolError, SpeakerError
from .base import Format, Speaker
from .timeline import Timeline

MAX_REPLY_BYTES = 16 * 1024 * 1024
CHUNK_BYTES = 32 * 1024


class Playback:
    """Takes sound as fast as it comes, so that playing never holds up the link."""

    def __init__(
        self,
        speaker: Speaker,
        form: Format,
        volume: Callable[[], int],
        on_end: Callable[[SpeakerError | None], None],
    ) -> None:
        self.timeline = Timeline(form, speaker.latency)
        self.paused = False
        self.heard = False
        """To its last sound, though `hold_end` may keep it from ending."""
        self._may_end = asyncio.Event()
        self._may_end.set()
        self._speaker = speaker
        self._volume = volume
        self._form = form
        self._on_end = on_end
        self._sound = bytearray()
        self._grew = asyncio.Event()
        self._task = asyncio.create_task(self._play(0))

    @property
    def seconds(self) -> float:
        """The length of the sound so far."""
        return self._form.seconds(len(self._sound))

    def add(self, pcm: bytes, *, spoken: bool = True) -> None:
        """Queue more sound. The mouth stays shut for what is not `spoken`."""
        if self.timeline.complete or not pcm:
            return
        if len(self._sound) + len(pcm) > MAX_REPLY_BYTES:
            raise ProtocolError(f"a reply's audio is over {MAX_REPLY_BYTES} bytes")
        self.timeline.add(pcm if spoken else bytes(len(pcm)), time.monotonic())
        self._sound += pcm
        self._grew.set()

    def finish(self) -> None:
        """End once what is queued has been heard."""
        self.timeline.complete = True
        self._grew.set()

    def stop(self) -> None:
        """Fall silent now, without calling `on_end`."""
        self.paused = False
        self._task.cancel()

    def hold_end(self, held: bool) -> None:
        """Put off `on_end`, or allow it again."""
        (self._may_end.clear if held else self._may_end.set)()

    def pause(self) -> None:
        """Fall silent now, and keep the place."""
        self._task.cancel()
        self.paused, self.heard = True, False
        self.timeline.pause(time.monotonic())

    def resume(self) -> None:
        """Go on from just before the pause, if there is one."""
        if self.paused:
            self.paused = False
            self._task = asyncio.create_task(self._play(self.timeline.resume(time.monotonic())))

    async def _chunks(self, given: int) -> AsyncIterator[bytes]:
        frame = self._form.frame_bytes
        while True:
            # A stream relayed from a WAV file can be cut in the middle of a sample.
            if size := min(len(self._sound) - given, CHUNK_BYTES) // frame * frame:
                samples = np.frombuffer(self._sound[given : given + size], "<i2")
                given += size
                # Squared, so that equal steps of the slider sound about equal.
                yield (samples * (self._volume() / 100) ** 2).astype("<i2").tobytes()
            elif self.timeline.complete:
                return
            else:
                self._grew.clear()
                await self._grew.wait()

    async def _play(self, start: int) -> None:
        try:
            await self._speaker.play(self._form, self._chunks(start))
        except SpeakerError as err:
            self._on_end(err)
        else:
            self.heard = True
            await self._may_end.wait()
            self._on_end(None)
