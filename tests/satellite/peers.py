"""The far ends of the satellite's two wires: Home Assistant, and a page."""

import asyncio
import json

import aiohttp
from wyoming.asr import Transcript
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.event import Event, async_read_event, async_write_event
from wyoming.ping import Ping
from wyoming.tts import Synthesize
from wyoming.user_event import UserEvent

from tests.satellite.sounds import utterance

PATIENCE_S = 30
FORMAT = (22_050, 2, 1)


def turn_start(turn):
    return UserEvent("neko.turn-start", {"turn": turn})


def turn_end(turn):
    return UserEvent("neko.turn-end", {"turn": turn})


def announce():
    return UserEvent("neko.announce")


def neko_event(name, **data):
    return UserEvent(f"neko.{name}", data)


def chunks(pcm, size=2048):
    return [AudioChunk(*FORMAT, pcm[at : at + size]) for at in range(0, len(pcm), size)]


def audio(pcm):
    return [AudioStart(*FORMAT), *chunks(pcm), AudioStop()]


def answer(turn, heard, reply, pcm):
    return [turn_start(turn), Transcript(heard), Synthesize(reply), *audio(pcm), turn_end(turn)]


def names(events):
    """The events' types, with user events by name and without the audio chunks."""
    return [e.data.get("name", e.type) for e in events if e.type != "audio-chunk"]


def sound_in(events):
    return b"".join(event.payload for event in events if event.type == "audio-chunk")


async def eventually(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


class Home:
    """A Wyoming client."""

    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer
        self.report = {}
        """The latest `neko.status`. These and `neko.button` are kept out of the events."""

    async def send(self, *messages):
        for message in messages:
            await async_write_event(message.event(), self.writer)

    async def next(self):
        while True:
            event = await asyncio.wait_for(async_read_event(self.reader), PATIENCE_S)
            name = event and event.data.get("name")
            if name == "neko.status":
                self.report = event.data["data"]
            elif name != "neko.button":
                return event

    async def until(self, name):
        """Return the events up to one of this name; with None, up to the hang-up."""
        events = []
        while event := await self.next():
            events.append(event)
            if names([event]) == [name]:
                return events
        assert name is None, f"hung up after {names(events)}"
        return events

    async def drain(self):
        """Return all that the satellite has sent, once it has handled all that it was sent."""
        await self.send(Ping())
        return (await self.until("pong"))[:-1]

    async def link(self, neko=False, **offers):
        data = {"neko": offers} if neko else {}
        await async_write_event(Event("run-satellite", data), self.writer)
        await self.drain()
        return self

    async def utterance(self):
        """Return the next turn's number and sound."""
        events = await self.until("audio-stop")
        assert names(events) == ["run-pipeline", "audio-start", "audio-stop"]
        return events[0].data["neko"]["turn"], sound_in(events)


class Page:
    """A client of the virtual HAT's WebSocket."""

    def __init__(self, socket):
        self.socket = socket
        self.statuses = []
        self.messages = []
        """The types of the messages other than statuses."""
        self.format = self.aloud = None
        self.sound = b""

    @property
    def status(self):
        return self.statuses[-1]

    async def _receive(self):
        message = await self.socket.receive(PATIENCE_S)
        if message.type is aiohttp.WSMsgType.BINARY:
            self.sound += message.data
        elif message.type is aiohttp.WSMsgType.TEXT:
            body = json.loads(message.data)
            if body["type"] == "status":
                self.statuses.append(body)
            else:
                self.messages.append(body["type"])
            if body["type"] == "audio-start":
                self.format = (body["rate"], body["channels"])
                self.aloud = body["aloud"]
        elif message.type is aiohttp.WSMsgType.PING:
            await self.socket.pong(message.data)
        elif message.type is not aiohttp.WSMsgType.PONG:
            raise ConnectionError(message)
        return message.type

    async def drain(self):
        """Catch up, once the satellite has handled all that it was sent."""
        # A pong can overtake queued messages, so go on until one comes back alone.
        quiet = 0
        while quiet < 2:
            await self.socket.ping()
            quiet += 1
            while await self._receive() is not aiohttp.WSMsgType.PONG:
                quiet = 0

    async def reaches(self, **fields):
        # The server's pings would keep each single wait alive.
        async with asyncio.timeout(PATIENCE_S):
            while not (self.statuses and fields.items() <= self.status.items()):
                await self._receive()
        return self.status

    async def gets(self, kind):
        async with asyncio.timeout(PATIENCE_S):
            while self.messages[-1:] != [kind]:
                await self._receive()

    async def command(self, kind, **fields):
        await self.socket.send_json({"type": kind, **fields})
        await self.drain()

    async def say(self, pcm, size=3001):
        for at in range(0, len(pcm), size):
            await self.socket.send_bytes(pcm[at : at + size])
        await self.drain()

    async def play(self):
        await self.gets("audio-stop")
        await self.command("played")


async def ask(page, home):
    """Say something, and return the number of the turn that is now waiting for its answer."""
    await page.say(utterance())
    turn, _ = await home.utterance()
    return turn
