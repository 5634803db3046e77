"""Knows whether the speaker is dead, and finds out when it is back."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from ..errors import SpeakerError
from .base import Format, Speaker

RETRY_S = 5.0
_FORM = Format(rate=16_000, channels=1)
_SILENCE = bytes(_FORM.frame_bytes * _FORM.rate // 20)


class WatchedSpeaker:
    """After a failure it plays a moment of silence now and then, until that works."""

    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._on_change: Callable[[bool], None] = lambda _: None
        self._fault = False
        self._playing = 0
        self._trial: asyncio.Task[None] | None = None

    @property
    def latency(self) -> float:
        """That of the speaker."""
        return self._speaker.latency

    async def play(self, form: Format, chunks: AsyncIterator[bytes]) -> None:
        """Play, in place of any trial: a sound card may not open twice."""
        self._playing += 1
        try:
            if self._trial and self._trial.cancel():
                await asyncio.wait([self._trial])
            await self._play(form, chunks)
        finally:
            self._playing -= 1

    async def run(self, on_change: Callable[[bool], None]) -> None:
        """Say whenever it dies or comes back, until cancelled."""
        self._on_change = on_change
        async with asyncio.TaskGroup() as trials:
            while True:
                await asyncio.sleep(RETRY_S)
                if self._fault and not self._playing:
                    self._trial = trials.create_task(self._try())
                    await asyncio.wait([self._trial])

    async def _try(self) -> None:
        async def silence() -> AsyncIterator[bytes]:
            yield _SILENCE

        with suppress(SpeakerError):
            await self._play(_FORM, silence())

    async def _play(self, form: Format, chunks: AsyncIterator[bytes]) -> None:
        try:
            await self._speaker.play(form, chunks)
        except SpeakerError:
            self._set_fault(True)
            raise
        self._set_fault(False)

    def _set_fault(self, fault: bool) -> None:
        if fault != self._fault:
            self._fault = fault
            self._on_change(fault)
