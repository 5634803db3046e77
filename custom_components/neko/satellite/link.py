"""The Wyoming connection to a satellite. The satellite is the server."""

import asyncio
import hmac
import logging
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from wyoming.event import Event, async_read_event, async_write_event
from wyoming.info import Describe
from wyoming.ping import Ping, Pong
from wyoming.user_event import UserEvent

_LOGGER = logging.getLogger(__name__)

CONF_SECRET = "secret"
NOT_PAIRED = "not-paired"

TIMEOUT_S = 6  # to connect, to write, and for any sign of life
PING_INTERVAL_S = 2
RETRY_INTERVAL_S = 1
MAX_FRAME_BYTES = 2**20


class LinkError(Exception):
    """The satellite could not be reached, or went away."""


class ProtocolError(LinkError):
    """The other end is not a Neko satellite, or sent nonsense."""


class PairingError(LinkError):
    """The two ends do not trust each other. `code` is the satellite's reason, or `not-paired`."""

    def __init__(self, code: str) -> None:
        super().__init__(f"{code}; reconfigure the satellite on Neko's page to pair it again")
        self.code = code


@dataclass(frozen=True, slots=True)
class SatelliteAddress:
    """Where a satellite listens."""

    host: str
    port: int


@dataclass(frozen=True, slots=True)
class SatelliteIdentity:
    """Who a satellite says it is."""

    id: str
    name: str
    pairs: bool  # false with `--no-pairing`
    nonce: str


def unwrap(event: Event) -> tuple[str, Any]:
    """Return what an event is called, and its data, looking inside a `user-event`."""
    inner = UserEvent.is_type(event.type)
    return (event.data["name"], event.data.get("data")) if inner else (event.type, event.data)


class _Reader(asyncio.StreamReader):
    """Wyoming itself believes any length that a frame gives."""

    async def readexactly(self, n: int) -> bytes:
        if n > MAX_FRAME_BYTES:
            raise ProtocolError("A frame is too large")
        return await super().readexactly(n)


@dataclass(frozen=True, slots=True)
class _Wire:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def read(self) -> Event:
        async with asyncio.timeout(TIMEOUT_S):
            event = await async_read_event(self.reader)
        if event is None:
            raise ProtocolError("The connection was closed, or a frame was malformed")
        return event

    async def write(self, event: Event) -> None:
        async with asyncio.timeout(TIMEOUT_S):
            await async_write_event(event, self.writer)

    async def ask(self, question: Event, answer: str) -> Any:
        await self.write(question)
        async with asyncio.timeout(TIMEOUT_S):
            while True:
                name, data = unwrap(await self.read())
                if name == answer:
                    return data
                if name == "error":
                    raise PairingError(str(data["code"])[:40])

    async def identify(self) -> SatelliteIdentity:
        info = await self.ask(Describe().event(), "info")
        own, name = info["neko"], info["satellite"]["name"]
        return SatelliteIdentity(
            str(own["id"]), str(name), own["pairing"] != "off", str(own["nonce"])
        )

    async def meet(self, satellite_id: str, secret: str | None) -> None:
        identity = await self.identify()
        if identity.id != satellite_id:
            raise ProtocolError("A different satellite answers there")
        await self.greet(identity, secret)

    async def greet(self, identity: SatelliteIdentity, secret: str | None) -> None:
        """Have each end prove that it knows the secret, without sending it."""
        # One that used to pair and now does not may be something else under its name.
        if identity.pairs != bool(secret):
            raise PairingError(NOT_PAIRED)
        if not secret:
            return
        nonce = secrets.token_hex(16)

        def proof(role: str) -> str:
            signed = f"{role}:{identity.nonce}:{nonce}"
            return hmac.digest(secret.encode(), signed.encode(), "sha256").hex()

        hello = UserEvent("neko.hello", {"nonce": nonce, "proof": proof("home")})
        welcome = await self.ask(hello.event(), "neko.welcome")
        if not hmac.compare_digest(welcome["proof"], proof("satellite")):
            raise PairingError(NOT_PAIRED)


@asynccontextmanager
async def _connect(address: SatelliteAddress) -> AsyncIterator[_Wire]:
    loop, reader = asyncio.get_running_loop(), _Reader()
    try:
        async with asyncio.timeout(TIMEOUT_S):
            transport, protocol = await loop.create_connection(
                lambda: asyncio.StreamReaderProtocol(reader), address.host, address.port
            )
        writer = asyncio.StreamWriter(transport, protocol, reader, loop)
        try:
            yield _Wire(reader, writer)
        finally:
            transport.abort()
    except (OSError, EOFError, UnicodeError) as err:
        raise LinkError(repr(err)) from err
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as err:
        raise ProtocolError(f"A frame made no sense: {type(err).__name__}") from err


async def async_identify(address: SatelliteAddress) -> SatelliteIdentity:
    """Ask who is there. This and the next three raise `LinkError`."""
    async with _connect(address) as wire:
        return await wire.identify()


async def async_is_trusted(address: SatelliteAddress, secret: str | None) -> bool:
    """Return whether a link could be made with this secret, or with none."""
    async with _connect(address) as wire:
        try:
            await wire.greet(await wire.identify(), secret)
        except PairingError:
            return False
        return True


async def async_show_code(address: SatelliteAddress) -> None:
    """Have the satellite show a pairing code."""
    async with _connect(address) as wire:
        await wire.ask(UserEvent("neko.show-code").event(), "neko.code-shown")


async def async_pair(address: SatelliteAddress, code: str) -> str:
    """Exchange the code for a secret."""
    async with _connect(address) as wire:
        paired = await wire.ask(UserEvent("neko.pair", {"code": code}).event(), "neko.paired")
        return str(paired["secret"])


class SatelliteLink:
    """Stays connected to one satellite."""

    def __init__(self, address: SatelliteAddress, satellite_id: str, secret: str | None) -> None:
        self._address = address
        self._id = satellite_id
        self._secret = secret
        self._outbox: asyncio.Queue[Event] | None = None

    def send(self, event: Event) -> None:
        """Queue an event. While there is no connection it is dropped."""
        if self._outbox is not None:
            self._outbox.put_nowait(event)

    async def async_send_last(self, event: Event) -> None:
        """Connect for one event, and return once it has been read. Raises `LinkError`."""
        async with _connect(self._address) as wire:
            await wire.meet(self._id, self._secret)
            for each in (Event("run-satellite", {"neko": {}}), event, Event("pause-satellite")):
                await wire.write(each)
            await wire.ask(Ping().event(), "pong")

    async def async_run(
        self, on_event: Callable[[Event], None], on_lost: Callable[[], None]
    ) -> None:
        """Connect again and again, until cancelled. Each outage is one warning."""
        where = f"{self._address.host}:{self._address.port}"
        told: bool | None = None  # whether the last warning was of a refusal
        while True:
            try:
                async with _connect(self._address) as wire:
                    await wire.meet(self._id, self._secret)
                    if told is not None:
                        _LOGGER.info("The satellite at %s is back", where)
                    told = None
                    await self._async_serve(wire, on_event, on_lost)
            except LinkError as err:
                # A refusal will not mend itself, so it is told even in the middle of an outage.
                refused = isinstance(err, PairingError)
                if told is None or (refused and not told):
                    _LOGGER.warning("No link to the satellite at %s: %s", where, err)
                    told = refused
            await asyncio.sleep(RETRY_INTERVAL_S)

    async def _async_serve(
        self, wire: _Wire, on_event: Callable[[Event], None], on_lost: Callable[[], None]
    ) -> None:
        outbox = self._outbox = asyncio.Queue()
        self.send(Event("run-satellite", {"neko": {}}))

        async def write() -> None:
            while True:
                await wire.write(await outbox.get())

        async def ping() -> None:
            while True:
                await asyncio.sleep(PING_INTERVAL_S)
                self.send(Ping().event())

        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(write())
                tasks.create_task(ping())
                while True:
                    event = await wire.read()
                    if Ping.is_type(event.type):
                        self.send(Pong(Ping.from_event(event).text).event())
                    else:
                        on_event(event)
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None
        finally:
            self._outbox = None
            on_lost()
