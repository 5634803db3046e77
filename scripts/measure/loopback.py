"""Serves a stand-in or a relay on a free port of loopback."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web


@asynccontextmanager
async def served(app: web.Application, *, stops_at_hang_up: bool) -> AsyncIterator[str]:
    """Yield its URL. Some real servers finish a request that nobody waits for any more."""
    runner = web.AppRunner(
        app, handler_cancellation=stops_at_hang_up, shutdown_timeout=0.1, access_log=None
    )
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()
