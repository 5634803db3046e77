"""Serves the engine's API over TLS, and says how to reach it."""

import asyncio
import logging
from dataclasses import dataclass
from pathlib import Path

from yarl import URL

from ..api.server import listen
from ..engine import Engine
from . import certificate, place

_LOGGER = logging.getLogger(__name__)

PORT = 4143


@dataclass(frozen=True)
class PrivatePort:
    """Where to listen, and the folder that keeps the certificate."""

    host: str
    port: int
    folder: Path

    async def serve(
        self, engine: Engine, api_key: str | None, outside: place.Place | None = None
    ) -> None:
        """Serve until cancelled, or log why not and return.

        `outside` is for a container, whose own address is of no use.
        """
        assert api_key
        try:
            own = await asyncio.to_thread(certificate.load, self.folder)
        except OSError as err:
            _LOGGER.error("The certificate cannot be kept in %s (--data-dir): %s", self.folder, err)
            return
        try:
            async with listen(engine, api_key, self.host, self.port, own.context) as url:
                outside = outside or await asyncio.to_thread(place.of_socket, URL(url))
                _LOGGER.info(
                    "Private (encrypted). On another machine, give Neko your API key and all of"
                    " this address: %s",
                    outside.address(own.fingerprint),
                )
                await asyncio.Future()
        except (OSError, OverflowError) as err:
            _LOGGER.error("Cannot listen privately on %s:%s: %s", self.host, self.port, err)
