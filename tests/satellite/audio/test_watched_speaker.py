"""A dead speaker is known, and so is its return, with nothing more being said."""

import asyncio

import pytest

from neko_satellite.audio import watched_speaker
from neko_satellite.audio.base import MICROPHONE
from neko_satellite.errors import SpeakerError


class Card:
    """A sound card that can be unplugged, and opens only once at a time."""

    latency = 0

    def __init__(self):
        self.plugged = self.is_open = False
        self.opened, self.drained = asyncio.Event(), asyncio.Event()
        self.played = []

    async def play(self, _form, chunks):
        if not self.plugged or self.is_open:
            raise SpeakerError("No such device")
        self.is_open = True
        self.opened.set()
        try:
            self.played += [pcm async for pcm in chunks]
            if not any(self.played[-1]):
                await self.drained.wait()
        finally:
            self.is_open = False


async def reply():
    yield b"\1\1"


@pytest.mark.parametrize("interrupted", [False, True], ids=["by itself", "by a reply"])
async def test_it_is_found_to_be_back(monkeypatch, interrupted):
    monkeypatch.setattr(watched_speaker, "RETRY_S", 0.01)
    card, faults = Card(), asyncio.Queue()
    speaker = watched_speaker.WatchedSpeaker(card)
    async with asyncio.timeout(30), asyncio.TaskGroup() as group:
        watch = group.create_task(speaker.run(faults.put_nowait))
        await asyncio.sleep(0)
        with pytest.raises(SpeakerError):
            await speaker.play(MICROPHONE, reply())
        assert await faults.get() is True
        card.plugged = True
        await card.opened.wait()
        if interrupted:
            await speaker.play(MICROPHONE, reply())
        card.drained.set()
        assert await faults.get() is False
        watch.cancel()
    assert [any(each) for each in card.played] == ([False, True] if interrupted else [False])
