"""A room in which the satellite hears its own speaker, and somebody who talks over it."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from unittest.mock import patch

import numpy as np
from wyoming.event import Event

from custom_components.neko.satellite.arbiter import Arbiter
from custom_components.neko.satellite.capture import Capture
from custom_components.neko.satellite.link import SatelliteLink
from custom_components.neko.satellite.wire import unwrap

from .listening_sound import SoundServer, fan

AUDIBLE = 200  # of 32,768
# On a busy machine, a short buffer runs dry and cuts the words up.
BUFFER_MS = 1000


@dataclass
class Wire:
    """What Home Assistant and the satellite have told each other since this was last cleared."""

    cues: list[str] = field(default_factory=list)
    turns: int = 0
    ended_turns: int = 0
    heard: list[str] = field(default_factory=list)
    verdicts: list[tuple[float, str]] = field(default_factory=list)

    @property
    def refused_all(self) -> bool:
        """Whether nothing was taken to be for the cat."""
        return all(each in ("echo", "other") for _, each in self.verdicts)

    def clear(self) -> None:
        """Start a trial."""
        self.turns = self.ended_turns = 0
        self.cues, self.heard, self.verdicts = [], [], []

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Follow each link that is made in the block."""
        send, add = SatelliteLink.send, Arbiter.add

        def noted(link: SatelliteLink, event: Event) -> None:
            match unwrap(event):
                case "neko.turn-start", _:
                    self.turns += 1
                case "neko.turn-end", _:
                    self.ended_turns += 1
                case "transcript", {"text": text}:
                    self.heard.append(text)
                case "neko.verdict", {"verdict": verdict}:
                    self.verdicts.append((time.monotonic(), verdict))
            send(link, event)

        def added(arbiter: Arbiter, capture: Capture) -> None:
            self.cues.append(capture.cue)
            add(arbiter, capture)

        with patch.object(SatelliteLink, "send", noted), patch.object(Arbiter, "add", added):
            yield


class EchoingRoom:
    """The person is only on the room's left channel, so that a recording can tell them apart."""

    def __init__(self, pulse: SoundServer) -> None:
        self.cat_sounds: list[float] = []  # by `monotonic`
        self.person_sounds: list[float] = []
        self._pulse = pulse

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        """Note when the speaker sounds, and when the person does."""
        speaker, room = await self._pulse.record(), await self._pulse.record("room", channels=2)

        async def note(stream: asyncio.StreamReader, channels: int, moments: list[float]) -> None:
            while True:
                pcm = await stream.readexactly(320 * channels)
                frames = np.frombuffer(pcm, "<i2").reshape(-1, channels).astype(int)
                if np.abs(frames @ (1, -1)[:channels]).max() > AUDIBLE:
                    moments.append(time.monotonic())

        async def hum() -> None:
            """A microphone that gives pure silence is taken for dead, and opened again."""
            sound = fan(20, level=30)
            while True:
                await self._pulse.say(sound, 1, BUFFER_MS)

        tasks = [
            asyncio.create_task(hum()),
            asyncio.create_task(note(speaker, 1, self.cat_sounds)),
            asyncio.create_task(note(room, 2, self.person_sounds)),
        ]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()

    @asynccontextmanager
    async def echoing(self, delay_ms: int, volume: int = 100) -> AsyncIterator[None]:
        """Loop the speaker into the microphone, at this per cent of its level."""
        loop = ("source=loudspeaker.monitor", "sink=room", f"latency_msec={delay_ms}")
        module = await self._pulse.control("load-module", "module-loopback", *loop, "adjust_time=0")
        await self._pulse.control("set-source-volume", "loudspeaker.monitor", f"{volume}%")
        await asyncio.sleep(1)
        try:
            yield
        finally:
            await self._pulse.control("set-source-volume", "loudspeaker.monitor", "100%")
            await self._pulse.control("unload-module", module.strip())

    async def async_say(self, pcm: bytes) -> None:
        """Speak, which the microphone hears at half the level of the recording."""
        voice = np.frombuffer(pcm, "<i2")
        await self._pulse.say(np.column_stack((voice, 0 * voice)).tobytes(), 2, BUFFER_MS)

    def clear(self) -> None:
        """Start a trial."""
        self.cat_sounds.clear()
        self.person_sounds.clear()

    def to_silence(self, before: float) -> float:
        """Return the seconds from the person's first sound to the cat's last before a moment."""
        last = max(each for each in self.cat_sounds if each < before)
        return max(0, last - self.person_sounds[0])
