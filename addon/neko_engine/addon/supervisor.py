"""What the add-on tells Home Assistant through the Supervisor, and learns of its host."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import aiohttp

from ..private_link.place import Place
from ..status import describe

_LOGGER = logging.getLogger(__name__)

SERVICE = "neko"
FIRST_RETRY_S = 1
LAST_RETRY_S = 300
_TIMEOUT = aiohttp.ClientTimeout(total=30)
_FAILURES = (aiohttp.ClientError, TimeoutError, ValueError, LookupError, TypeError)


async def announce(supervisor: str, port: int, api_key: str | None) -> None:
    """Try until it is accepted. The Supervisor keeps it for a Home Assistant that starts later."""

    async def tell(http: aiohttp.ClientSession) -> None:
        host = (await _get(http, "/addons/self/info"))["hostname"]
        config = {"host": host, "port": port, "api_key": api_key}
        async with http.post("/discovery", json={"service": SERVICE, "config": config}):
            _LOGGER.info("This Home Assistant can find the engine at http://%s:%s", host, port)

    await _until_answered(supervisor, tell)


async def opened_ports(supervisor: str) -> dict[str, Place]:
    """Return where other machines reach each port that the owner has opened, as `4143/tcp`."""

    async def ask(http: aiohttp.ClientSession) -> dict[str, Place]:
        ports = (await _get(http, "/addons/self/info")).get("network") or {}
        if not any(ports.values()):
            return {}
        hostname, ip = (await _get(http, "/info"))["hostname"], None
        with suppress(*_FAILURES):  # a host with no IPv4 still has its name
            interface = await _get(http, "/network/interface/default/info")
            ip = interface["ipv4"]["address"][0].partition("/")[0]
        return {name: Place(ip, hostname, port) for name, port in ports.items() if port}

    opened: dict[str, Place] = await _until_answered(supervisor, ask)
    return opened


async def _get(http: aiohttp.ClientSession, path: str) -> Any:
    async with http.get(path) as response:
        return (await response.json())["data"]


async def _until_answered(
    supervisor: str, ask: Callable[[aiohttp.ClientSession], Awaitable[Any]]
) -> Any:
    headers = {"Authorization": f"Bearer {os.environ.get('SUPERVISOR_TOKEN', '')}"}
    delay = FIRST_RETRY_S
    async with aiohttp.ClientSession(
        supervisor, headers=headers, timeout=_TIMEOUT, raise_for_status=True
    ) as http:
        while True:
            try:
                return await ask(http)
            except _FAILURES as err:
                _LOGGER.warning("The Supervisor will be asked again: %s", describe(err))
            await asyncio.sleep(delay)
            delay = min(2 * delay, LAST_RETRY_S)
