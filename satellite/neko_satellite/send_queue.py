"""Sends to one peer in order, without ever making the sender wait."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

_LOGGER = logging.getLogger(__name__)

SEND_TIMEOUT_S = 10.0
MAX_WAITING = 20_000

Item = TypeVar("Item")


class SendQueue(Generic[Item]):
    """A queue for one connection. `run` returning means the connection should close."""

    def __init__(self, write: Callable[[Item], Awaitable[object]]) -> None:
        self._write = write
        self._queue: asyncio.Queue[Item | None] = asyncio.Queue()
        self._closed = False

    def send(self, item: Item) -> None:
        """Queue an item, unless the queue is closed."""
        if self._closed:
            return
        self._queue.put_nowait(item)
        if self._queue.qsize() > MAX_WAITING:
            _LOGGER.warning("Dropping a peer that is %d messages behind", MAX_WAITING)
            while not self._queue.empty():
                self._queue.get_nowait()
            self.close()

    def close(self) -> None:
        """Send what is queued and no more."""
        self._closed = True
        self._queue.put_nowait(None)

    async def run(self) -> None:
        """Write until the queue is closed or the peer is gone."""
        try:
            while (item := await self._queue.get()) is not None:
                async with asyncio.timeout(SEND_TIMEOUT_S):
                    await self._write(item)
        except TimeoutError:
            _LOGGER.warning("Dropping a peer that has read nothing for %.0f s", SEND_TIMEOUT_S)
        except OSError as err:
            _LOGGER.debug("A peer has gone: %s", err)
        finally:
            self._closed = True
