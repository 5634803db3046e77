"""The pages that are open on the virtual HAT, which together are its microphone and speaker."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from ..audio.base import Format
from ..errors import SpeakerError
from ..send_queue import SendQueue

PLAYED_GRACE_S = 2.0
NO_SPEAKER = "That was not played: the virtual HAT's page must be open, and clicked once"

Page = SendQueue[str | bytes]


def encode(kind: str, **fields: object) -> str:
    """Return a text message for a page."""
    return json.dumps({"type": kind, **fields}, ensure_ascii=False)


class Browsers:
    """Every page is sent everything; one at a time holds the microphone, and one is heard."""

    latency = 0.1

    def __init__(self) -> None:
        self.pages: set[Page] = set()
        self.microphone: Page | None = None
        self._audible: list[Page] = []
        self._playing: Page | None = None
        self._played = asyncio.Event()

    def broadcast(self, message: str | bytes) -> None:
        """Send to every page."""
        for page in self.pages:
            page.send(message)

    def note_audible(self, page: Page) -> None:
        """Note that a page's browser lets it play, which most do only after a click."""
        self._audible = [*(each for each in self._audible if each is not page), page]

    def remove(self, page: Page) -> None:
        """Forget a page that has closed."""
        self.pages.discard(page)
        self._audible = [each for each in self._audible if each is not page]
        self.note_played(page)

    def note_played(self, page: Page) -> None:
        """End playback, unless another page is the one being listened to."""
        if page is self._playing:
            self._played.set()

    async def play(self, form: Format, chunks: AsyncIterator[bytes]) -> None:
        """Return once a page has played it all, or should have. Cancelling silences it.

        Raises:
            SpeakerError: No page can play it, or the one that did was closed.
        """
        if not self._audible:
            raise SpeakerError(NO_SPEAKER)
        speaker = self._playing = self.microphone or self._audible[-1]
        # A page that opens in the middle would not know the format.
        audience = set(self.pages)

        def send(message: str | bytes) -> None:
            for page in audience:
                page.send(message)

        for page in audience:
            page.send(
                encode("audio-start", rate=form.rate, channels=form.channels, aloud=page is speaker)
            )
        ends_at = time.monotonic()
        try:
            async for pcm in chunks:
                send(pcm)
                ends_at = max(ends_at, time.monotonic()) + form.seconds(len(pcm))
                if speaker not in self.pages:
                    break
            self._played.clear()
            send(encode("audio-stop"))
            with suppress(TimeoutError):
                async with asyncio.timeout(max(0, ends_at - time.monotonic()) + PLAYED_GRACE_S):
                    if speaker in self.pages:
                        await self._played.wait()
        except asyncio.CancelledError:
            send(encode("audio-cancel"))
            raise
        if speaker not in self.pages:
            raise SpeakerError(NO_SPEAKER)
