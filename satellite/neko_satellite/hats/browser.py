"""The pages that are open on the virtual HAT, which together are its microphone and speaker."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from ..audio.base import Format
from ..send_queue import SendQueue

PLAYED_GRACE_S = 2.0

Page = SendQueue[str | bytes]


def encode(kind: str, **fields: object) -> str:
    """Return a text message for a page."""
    return json.dumps({"type": kind, **fields}, ensure_ascii=False)


class Browsers:
    """Every page is sent everything; one at a time holds the microphone."""

    latency = 0.1

    def __init__(self) -> None:
        self.pages: set[Page] = set()
        self.microphone: Page | None = None
        self._played = asyncio.Event()

    def broadcast(self, message: str | bytes) -> None:
        """Send to every page."""
        for page in self.pages:
            page.send(message)

    def note_played(self, page: Page) -> None:
        """End playback, unless another page is the one being listened to."""
        if self.microphone in (None, page):
            self._played.set()

    async def play(self, form: Format, chunks: AsyncIterator[bytes]) -> None:
        """Return once a page has played it all, or should have. Cancelling silences it."""
        # A page that opens in the middle would not know the format.
        audience = set(self.pages)

        def send(message: str | bytes) -> None:
            for page in audience:
                page.send(message)

        send(encode("audio-start", rate=form.rate, channels=form.channels))
        ends_at = time.monotonic()
        try:
            async for pcm in chunks:
                send(pcm)
                ends_at = max(ends_at, time.monotonic()) + form.seconds(len(pcm))
            self._played.clear()
            send(encode("audio-stop"))
            with suppress(TimeoutError):
                async with asyncio.timeout(max(0, ends_at - time.monotonic()) + PLAYED_GRACE_S):
                    await self._played.wait()
        except asyncio.CancelledError:
            send(encode("audio-cancel"))
            raise
