"""A real satellite process, someone in its room, and a network that can be made to fail."""

import asyncio
import re
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import aiohttp
from wyoming.event import async_read_event, async_write_event

from demo import programs
from devkit import toolchain
from devkit.ports import free_port

PATIENCE_S = 30
BYTES_PER_S = 32_000
_SYNTHESISE = """
import sys, numpy, pyopenjtalk, soxr
wave, rate = pyopenjtalk.tts(sys.argv[1])
wave = soxr.resample(wave, rate, 16000)
wave *= 16000 / abs(wave).max()
loud = numpy.flatnonzero(abs(wave) > 300)
wave[loud[0] : loud[-1]].astype("<i2").tofile(sys.argv[2])
"""


@cache
def speech(text: str = "つけて") -> bytes:
    """Return Japanese from Open JTalk as 16 kHz PCM, without the silence around it."""
    with NamedTemporaryFile() as file:
        toolchain.call(toolchain.satellite(), "-c", _SYNTHESISE, text, file.name)
        return file.read()


def silence(seconds: float) -> bytes:
    """Return digital silence."""
    return bytes(int(seconds * BYTES_PER_S) // 2 * 2)


async def until(condition: Callable[[], object], seconds: float = PATIENCE_S) -> None:
    """Poll. Raises `TimeoutError`."""
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110 - the conditions span three processes
            await asyncio.sleep(0.005)


class SatelliteProcess:
    """The installed command, on loopback. It keeps its ports and its state across a restart."""

    def __init__(self, folder: Path, *arguments: str, **variables: str) -> None:
        self.port, self.hat_port = free_port(), free_port()
        self.arguments = list(arguments)
        self.log = folder / "satellite.log"
        self.pid = 0
        self._variables = {"XDG_STATE_HOME": str(folder), **variables}
        self._running = AsyncExitStack()

    async def async_start(self) -> None:
        """Start it, and wait until it listens."""
        command = (await asyncio.to_thread(toolchain.satellite)).with_name("neko-satellite")
        font = await asyncio.to_thread(toolchain.programs) / "fonts/NotoSansCJKjp-VF.ttf"
        running = await self._running.enter_async_context(
            programs.program(
                self.log,
                *(command, "--uri", f"tcp://127.0.0.1:{self.port}", "--no-discovery"),
                *("--hat-port", str(self.hat_port), "--font", font, "--night", "off"),
                *self.arguments,
                **self._variables,
            )
        )
        self.pid = running.process.pid

        async def listens() -> bool:
            return "Waiting for Home Assistant" in await self.async_log()

        await running.async_until(listens)

    async def async_stop(self) -> None:
        """Stop it."""
        await self._running.aclose()

    async def async_log(self) -> str:
        """Return what it has logged since it was last started."""
        return await asyncio.to_thread(self.log.read_text)


def resident_mb(pid: int) -> float:
    """Return a process's resident memory."""
    found = re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0.0


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Return a table."""
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows))


@dataclass
class Room:
    """Speaks, presses and listens through the virtual HAT."""

    status: dict[str, Any] = field(default_factory=dict)
    sound: bytearray = field(default_factory=bytearray)
    """All that the speaker has been given."""
    messages: list[str] = field(default_factory=list)
    lingers: bool = False
    """Whether playback waits for `async_send("played")`."""
    _socket: aiohttp.ClientWebSocketResponse | None = None
    _sent_until: float = 0.0
    _pong: asyncio.Event = field(default_factory=asyncio.Event)
    _open: AsyncExitStack = field(default_factory=AsyncExitStack)

    async def async_enter(self, hat_port: int) -> None:
        """Connect, again if need be, and open the microphone."""
        await self.async_leave()
        session = await self._open.enter_async_context(aiohttp.ClientSession())
        self._socket = await self._open.enter_async_context(
            session.ws_connect(f"http://127.0.0.1:{hat_port}/ws", autoping=False)
        )
        self.status = {}
        self._open.callback(asyncio.create_task(self._async_follow(self._socket)).cancel)
        await self.async_send("microphone", open=True)
        await until(
            lambda: self.status and (self.status["state"] != "idle" or self.status["muted"])
        )

    async def async_leave(self) -> None:
        """Disconnect."""
        await self._open.aclose()

    async def async_send(self, kind: str, **fields: object) -> None:
        """Send one of the page's commands."""
        assert self._socket
        await self._socket.send_json({"type": kind, **fields})

    async def async_play(self, pcm: bytes) -> None:
        """Give the microphone some sound, all at once."""
        assert self._socket
        # The HAT refuses more than ten times real time, after its first two minutes.
        self._sent_until = max(self._sent_until, time.monotonic()) + len(pcm) / BYTES_PER_S / 9
        await asyncio.sleep(self._sent_until - time.monotonic() - 10)
        await self._socket.send_bytes(pcm)

    async def async_say(self, text: str = "つけて") -> None:
        """Say something, with quiet before and after."""
        await self.async_play(silence(0.6) + await asyncio.to_thread(speech, text) + silence(1.2))

    async def async_catch_up(self) -> None:
        """Wait until the satellite has taken in all that was sent."""
        assert self._socket
        # A pong can overtake the messages that are queued, so one is not enough.
        for _ in range(2):
            self._pong.clear()
            await self._socket.ping()
            await asyncio.wait_for(self._pong.wait(), PATIENCE_S)

    async def async_reach(self, seconds: float = PATIENCE_S, **fields: object) -> None:
        """Wait until the status has these values."""
        await until(lambda: fields.items() <= self.status.items(), seconds)

    async def _async_follow(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        async for message in socket:
            if message.type is aiohttp.WSMsgType.BINARY:
                self.sound += message.data
            elif message.type is aiohttp.WSMsgType.PING:
                await socket.pong(message.data)
            elif message.type is aiohttp.WSMsgType.PONG:
                self._pong.set()
            elif (event := message.json())["type"] == "status":
                self.status = event
            else:
                self.messages.append(event["type"])
                if event["type"] == "audio-stop" and not self.lingers:
                    await self.async_send("played")


class Network:
    """Relays Wyoming frames, and then any TLS, between Home Assistant and a satellite."""

    def __init__(self, satellite_port: int) -> None:
        self.port = 0
        self.connections = 0
        self.carried: deque[bytes] = deque(maxlen=2000)
        """The latest that anybody on the network could have seen."""
        self.delay = {"home": asyncio.Lock(), "satellite": asyncio.Lock()}
        """While one is held, what goes to that end inside TLS waits."""
        self._satellite_port = satellite_port
        self._writers: dict[asyncio.StreamWriter, str] = {}
        self._dead: set[asyncio.StreamWriter] = set()
        self._to_lose: set[tuple[str, str]] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        """Listen on loopback."""

        def accept(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            self._tasks.add(task := asyncio.create_task(self._async_relay(reader, writer)))
            task.add_done_callback(self._tasks.discard)

        server = await asyncio.start_server(accept, "127.0.0.1", 0)
        self.port = server.sockets[0].getsockname()[1]
        try:
            yield
        finally:
            server.close()
            self.drop()
            if self._tasks:
                await asyncio.wait(self._tasks, timeout=PATIENCE_S)

    def drop(self) -> None:
        """Reset every connection."""
        for writer in tuple(self._writers):
            writer.transport.abort()

    def half_open(self) -> None:
        """Let the present connections carry nothing more, not even their closing."""
        self._dead |= self._writers.keys()

    def lose(self, towards: str, kind: str) -> None:
        """Lose the next frame of a type on its way to "home" or "satellite".

        Inside TLS nobody can tell frames apart, so whatever comes next is lost.
        """
        self._to_lose.add((towards, kind))

    def inject(self, towards: str, raw: bytes) -> None:
        """Send bytes that the other end never sent."""
        for writer, end in self._writers.items():
            if end == towards:
                writer.write(raw)

    async def _async_relay(self, reader: asyncio.StreamReader, home: asyncio.StreamWriter) -> None:
        try:
            back, satellite = await asyncio.open_connection("127.0.0.1", self._satellite_port)
        except OSError:
            home.close()
            return
        self.connections += 1
        self._writers |= {home: "home", satellite: "satellite"}
        await asyncio.gather(self._async_carry(reader, satellite), self._async_carry(back, home))
        for writer in (home, satellite):
            writer.close()
            del self._writers[writer]
            self._dead.discard(writer)

    async def _async_carry(self, reader: asyncio.StreamReader, to: asyncio.StreamWriter) -> None:
        with suppress(OSError, EOFError):
            while event := await async_read_event(reader):
                if (loss := (self._writers[to], event.type)) in self._to_lose:
                    self._to_lose.remove(loss)
                elif to not in self._dead and not to.is_closing():
                    self.carried.append(repr(event.data).encode() + (event.payload or b""))
                    await async_write_event(event, to)
                if event.data.get("name") in ("neko.start-tls", "neko.tls-ready"):
                    await self._async_carry_bytes(reader, to)
        if to not in self._dead:
            to.close()

    async def _async_carry_bytes(
        self, reader: asyncio.StreamReader, to: asyncio.StreamWriter
    ) -> None:
        while raw := await reader.read(2**16):
            if losses := {each for each in self._to_lose if each[0] == self._writers[to]}:
                self._to_lose -= losses
            elif to not in self._dead and not to.is_closing():
                self.carried.append(raw)
                async with self.delay[self._writers[to]]:
                    to.write(raw)
                await to.drain()
