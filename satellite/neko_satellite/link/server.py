"""The Wyoming server. Any connection may ask who this is; one of them is the link."""

import asyncio
import logging
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Protocol

from wyoming.error import Error
from wyoming.event import Event, async_write_event
from wyoming.ping import Pong
from wyoming.user_event import UserEvent

from ..errors import ProtocolError, RefusedError, StartupError
from ..identity import Identity
from ..send_queue import SEND_TIMEOUT_S, SendQueue
from .commands import Command, decode_command, unwrap
from .frames import MAX_JSON_BYTES, read_event
from .link import Link
from .messages import Message, clean_text, decode, ping_text
from .pairing import Exchange, Greeting, Pairing
from .tls import Tls

_LOGGER = logging.getLogger(__name__)

MAX_CONNECTIONS = 16
VISITOR_TIMEOUT_S = 60.0
CLOSE_TIMEOUT_S = 2.0
# Neko's integration pings every 2 s.
SILENT_LINK_S = 10.0
# Another link may be quiet for hours, so the kernel checks on it: a dead one is dropped in 25 s.
_KEEPALIVE = (
    (socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1),
    (socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, 10),
    (socket.IPPROTO_TCP, socket.TCP_KEEPINTVL, 5),
    (socket.IPPROTO_TCP, socket.TCP_KEEPCNT, 3),
)


class LinkUser(Protocol):
    """What the server reports to."""

    def set_link(self, link: Link | None) -> None:
        """Take a link, or lose it."""

    def receive(self, message: Message) -> None:
        """Act on part of a turn or an announcement."""

    def handle_command(self, command: Command) -> None:
        """Act on something that belongs to no turn."""


@dataclass(eq=False)
class _Peer:
    reader: asyncio.StreamReader
    plain: asyncio.StreamWriter
    trusted: bool
    private: asyncio.StreamWriter | None = None
    exchange: Exchange | None = None
    nonce: str = field(default_factory=lambda: secrets.token_hex(16))
    link: Link | None = None

    def __post_init__(self) -> None:
        self.send_queue = SendQueue[Event](lambda event: async_write_event(event, self.writer))

    @property
    def writer(self) -> asyncio.StreamWriter:
        """The stream that is in use."""
        return self.private or self.plain

    @property
    def read_timeout(self) -> float | None:
        """How many seconds it may stay silent."""
        if self.link is None:
            return VISITOR_TIMEOUT_S
        return SILENT_LINK_S if self.link.is_neko else None


class Server:
    """Accepts connections and routes their events. Without `pairing`, it trusts them all."""

    def __init__(self, identity: Identity, user: LinkUser, pairing: Pairing | None) -> None:
        self._identity = identity
        self._user = user
        self._pairing = pairing
        self._tls = Tls() if pairing else None
        self._peers: list[_Peer] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._linked: _Peer | None = None

    @asynccontextmanager
    async def listen(self, host: str, port: int) -> AsyncIterator[list[tuple[str, int]]]:
        """Serve, and give the addresses that were bound."""
        try:
            server = await asyncio.start_server(self._accept, host, port, limit=MAX_JSON_BYTES)
        except OSError as err:
            raise StartupError(f"Cannot listen on {host}:{port} (--uri): {err}") from err
        try:
            yield [sock.getsockname()[:2] for sock in server.sockets]
        finally:
            server.close()
            self._unlink()
            for peer in self._peers:
                peer.send_queue.close()
            if self._tasks:
                await asyncio.wait(self._tasks, timeout=CLOSE_TIMEOUT_S)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if len(self._peers) >= MAX_CONNECTIONS:
            # The oldest visitor makes room, so idle connections cannot shut Home Assistant out.
            oldest = next(peer for peer in self._peers if peer is not self._linked)
            self._peers.remove(oldest)
            oldest.send_queue.close()
        for option in _KEEPALIVE:
            writer.get_extra_info("socket").setsockopt(*option)
        self._peers.append(peer := _Peer(reader, writer, trusted=self._pairing is None))
        self._tasks.add(task := asyncio.create_task(self._serve(peer)))
        task.add_done_callback(self._tasks.discard)

    async def _serve(self, peer: _Peer) -> None:
        reading = asyncio.create_task(self._read(peer))
        try:
            await peer.send_queue.run()
        finally:
            reading.cancel()
            if peer in self._peers:
                self._peers.remove(peer)
            if peer.link:
                self._lose_link()
            # Closing would wait for ever to flush to a peer that does not read.
            if peer.plain.transport.get_write_buffer_size():
                peer.plain.transport.abort()
            peer.writer.close()
            peer.plain.close()

    async def _read(self, peer: _Peer) -> None:
        try:
            while True:
                async with asyncio.timeout(peer.read_timeout):
                    event = await read_event(peer.reader)
                if event is None:
                    return
                await self._handle(event, peer)
                # Reading buffered frames never yields, and a burst must not starve the rest.
                await asyncio.sleep(0)
        except ProtocolError as err:
            _LOGGER.warning("Closing a Wyoming connection: %s", err)
            peer.send_queue.send(Error(str(err), "protocol-error").event())
            if peer.link:
                self._unlink()
        except RefusedError as err:
            _LOGGER.debug("Refused a peer: %s", err)
            peer.send_queue.send(Error("This satellite needs pairing", str(err)).event())
        except OSError as err:
            _LOGGER.debug("A Wyoming connection ended: %r", err)
        finally:
            peer.send_queue.close()

    async def _handle(self, event: Event, peer: _Peer) -> None:
        if event.type == "describe":
            peer.send_queue.send(self._info(peer))
        elif event.type == "ping":
            peer.send_queue.send(Pong(ping_text(event)).event())
        elif peer.link is None:
            await self._handle_visitor(event, peer)
        elif event.type == "pause-satellite":
            _LOGGER.info("Paused by Home Assistant")
            self._unlink()
        elif command := decode_command(event):
            self._user.handle_command(command)
        elif message := decode(event):
            for admitted in peer.link.admit(message):
                self._user.receive(admitted)

    def _info(self, peer: _Peer) -> Event:
        pairing = "paired" if self._pairing and self._pairing.paired else "waiting"
        return self._identity.info(
            pairing=pairing if self._pairing else "off",
            nonce=peer.nonce,
            linked=self._linked is not None,
            **({"tls": True} if self._tls else {}),
        )

    async def _handle_visitor(self, event: Event, peer: _Peer) -> None:
        if event.type == "run-satellite":
            if not peer.trusted:
                raise RefusedError("not-paired")
            # The newest wins: after a restart of Home Assistant, the old one may be half open.
            if self._linked:
                self._linked.send_queue.close()
                self._lose_link()
            if self._pairing:
                self._pairing.withdraw()
            _LOGGER.info("Linked to Home Assistant")
            self._linked, peer.link = peer, Link(peer.send_queue, event.data.get("neko"))
            self._user.set_link(peer.link)
        elif self._pairing and self._tls:
            await self._introduce(self._pairing, self._tls, peer, event)

    async def _introduce(self, pairing: Pairing, tls: Tls, peer: _Peer, event: Event) -> None:
        match unwrap(event):
            case "neko.start-tls", _ if not peer.private:
                # Not through the queue, since it must be out before the handshake begins.
                async with asyncio.timeout(SEND_TIMEOUT_S):
                    await async_write_event(UserEvent("neko.tls-ready").event(), peer.writer)
                peer.reader, peer.private = await tls.start(peer.writer)
            case "neko.hello" | "neko.show-code" | "neko.pair", _ if not peer.private:
                raise RefusedError("not-private")
            case "neko.hello", {"nonce": nonce, "proof": claimed}:
                said = (clean_text(nonce), clean_text(claimed))
                self._welcome(pairing, peer, Greeting(tls.fingerprint, peer.nonce, *said))
            case "neko.show-code" | "neko.pair", _ if self._linked:
                raise RefusedError("in-use")
            case "neko.show-code", _:
                pairing.invite()
                peer.send_queue.send(UserEvent("neko.code-shown").event())
            case "neko.pair", {"message": message} if not peer.exchange:
                peer.exchange = await pairing.begin(tls.fingerprint, clean_text(message))
                answer = UserEvent("neko.pair-answer", {"message": peer.exchange.answer})
                peer.send_queue.send(answer.event())

    def _welcome(self, pairing: Pairing, peer: _Peer, greeting: Greeting) -> None:
        if exchange := peer.exchange:
            pairing.finish(exchange, greeting)
            for each in self._peers:
                each.trusted = False
        own = pairing.greet(greeting)
        peer.trusted, peer.exchange = True, None
        peer.send_queue.send(UserEvent("neko.welcome", {"proof": own}).event())

    def _lose_link(self) -> None:
        _LOGGER.warning("Lost the link to Home Assistant")
        self._unlink()

    def _unlink(self) -> None:
        if self._linked:
            self._linked.link = None
            self._linked = None
            self._user.set_link(None)
