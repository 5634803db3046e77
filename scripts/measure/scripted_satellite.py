"""A satellite that is told what it heard, over the wire of docs/satellite-protocol.md."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.event import Event, async_read_event, async_write_event
from wyoming.ping import Ping, Pong
from wyoming.user_event import UserEvent

TURN_TIMEOUT_S = 60
WAITS_FOR_ANSWER_S = 8
_FORMAT = (16000, 2, 1)


@dataclass
class Shown:
    """What a turn put on the LCD."""

    heard: str = ""
    reply: str = ""
    error: str = ""
    asks: bool = False
    sounded: bool = False


@dataclass
class ScriptedSatellite:
    """It does not pair, and is in the attentive mode. Its audio is a moment of silence."""

    name: str = "scripted"
    port: int = 0
    trouble: dict[str, Any] | None = None  # as its LCD would show
    _status: dict[str, Any] = field(default_factory=dict)
    _writer: asyncio.StreamWriter | None = None
    _turn: int = 0
    _shown: Shown = field(default_factory=Shown)
    _ended: asyncio.Event = field(default_factory=asyncio.Event)
    _pong: asyncio.Event = field(default_factory=asyncio.Event)
    _expects_until: float = 0

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        """Listen on loopback."""
        async with await asyncio.start_server(self._async_serve, "127.0.0.1", 0) as server:
            self.port = server.sockets[0].getsockname()[1]
            try:
                yield
            finally:
                server.close_clients()

    async def async_hear(self, cue: str = "overheard") -> Shown:
        """Run one turn. What the recogniser makes of it is for the caller to arrange."""
        if time.monotonic() < self._expects_until:
            cue = "answer"
        self._turn, self._shown, self._expects_until = self._turn + 1, Shown(), 0
        self._ended.clear()
        stages = {"start_stage": "asr", "end_stage": "tts"}
        await self._async_send(
            Event("run-pipeline", stages | {"neko": {"turn": self._turn, "cue": cue}})
        )
        await self.async_report(state="listening" if cue == "overheard" else "thinking")
        chunk = AudioChunk(*_FORMAT, bytes(1024)).event()
        chunk.data["voiced"] = True
        await self._async_send(AudioStart(*_FORMAT).event(), chunk, AudioStop().event())
        await asyncio.wait_for(self._ended.wait(), TURN_TIMEOUT_S)
        if self._shown.sounded:
            await self._async_send(Event("played"))
        if self._shown.asks:
            self._expects_until = time.monotonic() + WAITS_FOR_ANSWER_S
        await self.async_report(state="listening", expecting=self._shown.asks)
        await self.async_catch_up()
        return self._shown

    async def async_report(self, **changes: object) -> None:
        """Send a status, if it has changed."""
        status = self._status | {"expecting": False} | changes
        if not status["expecting"]:
            self._expects_until = 0
        if status != self._status:
            self._status = status
            await self._async_send(UserEvent("neko.status", status).event())

    async def async_catch_up(self) -> None:
        """Wait until Home Assistant has taken in all that was sent."""
        self._pong.clear()
        await self._async_send(Ping().event())
        await asyncio.wait_for(self._pong.wait(), TURN_TIMEOUT_S)

    async def _async_send(self, *events: Event) -> None:
        assert self._writer
        for event in events:
            await async_write_event(event, self._writer)

    async def _async_serve(self, reader: asyncio.StreamReader, to: asyncio.StreamWriter) -> None:
        with suppress(OSError, EOFError):
            while event := await async_read_event(reader):
                await self._async_take(event, to)
        to.close()

    async def _async_take(self, event: Event, writer: asyncio.StreamWriter) -> None:
        match event.data.get("name") or event.type:
            case "describe":
                own = {"id": self.name, "pairing": "off", "nonce": ""}
                info = Event("info", {"satellite": {"name": self.name}, "neko": own})
                await async_write_event(info, writer)
            case "ping":
                await async_write_event(Pong().event(), writer)
            case "pong":
                self._pong.set()
            case "run-satellite":
                self._writer, self._status, self.trouble = writer, {}, None
                await self.async_report(state="listening", mode="attentive")
            case "transcript":
                self._shown.heard = event.data["text"]
                await self.async_report(state="thinking")
            case "synthesize":
                self._shown.reply = event.data["text"]
            case "audio-start":
                self._shown.sounded = True
            case "error":
                self._shown.error = event.data["text"]
            case "neko.trouble":
                self.trouble = event.data["data"]["trouble"]
            case "neko.listen":
                self._shown.asks = True
            case "neko.turn-end":
                self._ended.set()
