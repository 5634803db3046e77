"""One Wyoming connection to a satellite, plain at first and then perhaps inside TLS."""

import asyncio
import hashlib
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from wyoming.event import Event, async_read_event, async_write_event
from wyoming.user_event import UserEvent

TIMEOUT_S = 6  # to connect, to write, and for any sign of life
MAX_FRAME_BYTES = 2**20

# No authority vouches for a satellite. `pairing.py` proves whose certificate it is.
_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
_TLS.minimum_version = ssl.TLSVersion.TLSv1_3
_TLS.check_hostname = False
_TLS.verify_mode = ssl.CERT_NONE


class LinkError(Exception):
    """The satellite could not be reached, or went away."""


class ProtocolError(LinkError):
    """The other end is not a Neko satellite, or sent nonsense."""


class PairingError(LinkError):
    """The two ends do not trust each other. `code` says why."""

    def __init__(self, code: str) -> None:
        super().__init__(f"refused ({code})")
        self.code = code


@dataclass(frozen=True, slots=True)
class SatelliteAddress:
    """Where a satellite listens."""

    host: str
    port: int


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


class Wire:
    """Every wait on it ends within `TIMEOUT_S`."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = self._plain = writer  # which would hang up if it were let go
        self.fingerprint = ""  # of the certificate that the other end has shown

    async def read(self) -> Event:
        """Return the next event."""
        async with asyncio.timeout(TIMEOUT_S):
            event = await async_read_event(self._reader)
        if event is None:
            raise ProtocolError("The connection was closed, or a frame was malformed")
        return event

    async def write(self, event: Event) -> None:
        """Send one."""
        async with asyncio.timeout(TIMEOUT_S):
            await async_write_event(event, self._writer)

    async def ask(self, question: Event, answer: str) -> Any:
        """Send one, and return the data of the event that answers it."""
        await self.write(question)
        async with asyncio.timeout(TIMEOUT_S):
            while True:
                name, data = unwrap(await self.read())
                if name == answer:
                    return data
                if name == "error":
                    raise PairingError(str(data["code"])[:40])

    async def start_tls(self) -> None:
        """Go on with new streams, so that no byte that came in the clear is read as private."""
        await self.ask(UserEvent("neko.start-tls").event(), "neko.tls-ready")
        loop, reader = asyncio.get_running_loop(), _Reader()
        protocol = asyncio.StreamReaderProtocol(reader)
        transport = await loop.start_tls(
            self._plain.transport, protocol, _TLS, ssl_handshake_timeout=TIMEOUT_S
        )
        if transport is None:
            raise ConnectionResetError
        protocol.connection_made(transport)
        self._reader, self._writer = reader, asyncio.StreamWriter(transport, protocol, reader, loop)
        certificate = transport.get_extra_info("ssl_object").getpeercert(binary_form=True)
        self.fingerprint = hashlib.sha256(certificate).hexdigest()

    def abort(self) -> None:
        """Hang up at once."""
        self._writer.transport.abort()


@asynccontextmanager
async def async_connect(address: SatelliteAddress) -> AsyncIterator[Wire]:
    """Give a wire. Whatever goes wrong with it is raised as a `LinkError`."""
    loop, reader = asyncio.get_running_loop(), _Reader()
    try:
        async with asyncio.timeout(TIMEOUT_S):
            transport, protocol = await loop.create_connection(
                lambda: asyncio.StreamReaderProtocol(reader), address.host, address.port
            )
        wire = Wire(reader, asyncio.StreamWriter(transport, protocol, reader, loop))
        try:
            yield wire
        finally:
            wire.abort()
    except (OSError, EOFError, UnicodeError) as err:
        raise LinkError(repr(err)) from err
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as err:
        raise ProtocolError(f"A frame made no sense: {type(err).__name__}") from err
