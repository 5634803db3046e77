"""The lasting link to a satellite. The satellite is the server."""

import asyncio
import logging
from collections.abc import Callable

from wyoming.event import Event
from wyoming.ping import Ping, Pong

from .pairing import async_meet
from .wire import LinkError, PairingError, SatelliteAddress, Wire, async_connect

_LOGGER = logging.getLogger(__name__)

PING_INTERVAL_S = 2
RETRY_INTERVAL_S = 1


class SatelliteLink:
    """Stays connected to one satellite."""

    def __init__(self, address: SatelliteAddress, satellite_id: str, secret: str | None) -> None:
        self._address = address
        self._id = satellite_id
        self._secret = secret
        self.refusal = ""  # why the last attempt was turned away, if it was
        self._outbox: asyncio.Queue[Event] | None = None

    def send(self, event: Event) -> None:
        """Queue an event. While there is no connection it is dropped."""
        if self._outbox is not None:
            self._outbox.put_nowait(event)

    async def async_send_last(self, event: Event) -> None:
        """Connect for one event, and return once it has been read. Raises `LinkError`."""
        async with async_connect(self._address) as wire:
            await async_meet(wire, self._id, self._secret)
            for each in (Event("run-satellite", {"neko": {}}), event, Event("pause-satellite")):
                await wire.write(each)
            await wire.ask(Ping().event(), "pong")

    async def async_run(
        self, on_event: Callable[[Event], None], on_lost: Callable[[], None]
    ) -> None:
        """Connect again and again, until cancelled. Each outage is one warning."""
        where = f"{self._address.host}:{self._address.port}"
        told: bool | None = None  # whether the last warning was of a refusal

        def hear(event: Event) -> None:
            """One that answers and then fails each time is still in the same outage."""
            nonlocal told
            on_event(event)
            if told is not None:
                _LOGGER.info("The satellite at %s is back", where)
            told = None

        while True:
            try:
                async with async_connect(self._address) as wire:
                    await async_meet(wire, self._id, self._secret)
                    self.refusal = ""
                    await self._async_serve(wire, hear, on_lost)
            except LinkError as err:
                # A refusal will not mend itself, so it is told even in the middle of an outage.
                refusal = err.code if isinstance(err, PairingError) else ""
                if refusal != self.refusal:
                    self.refusal = refusal
                    on_lost()
                refused = bool(refusal)
                if told is None or (refused and not told):
                    _LOGGER.warning("No link to the satellite at %s: %s", where, err)
                    told = refused
            await asyncio.sleep(RETRY_INTERVAL_S)

    async def _async_serve(
        self, wire: Wire, on_event: Callable[[Event], None], on_lost: Callable[[], None]
    ) -> None:
        outbox = self._outbox = asyncio.Queue()
        self.send(Event("run-satellite", {"neko": {"interjections": True}}))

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
