"""The HTTP server: its port, its middleware and its connections."""

import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from yarl import URL

from ..engine import Engine
from . import readings, request_limits, routes, vectors
from .authentication import refuse_browsers, require_key
from .errors import errors_as_json

SHUTDOWN_TIMEOUT_S = 0.2


@asynccontextmanager
async def listen(
    engine: Engine, api_key: str | None, host: str, port: int, tls: ssl.SSLContext | None = None
) -> AsyncIterator[str]:
    """Serve the engine's API, and yield its URL. A client that hangs up cancels its handler."""
    admit = require_key(api_key) if api_key else refuse_browsers
    app = web.Application(middlewares=[errors_as_json, admit, request_limits.limit_requests()])
    app[routes.ENGINE] = engine
    app[vectors.SEMANTIC_SEARCH] = engine.semantic_search
    app[readings.READINGS] = engine.readings
    app.add_routes([*routes.ROUTES, *vectors.ROUTES, *readings.ROUTES])
    runner = web.AppRunner(
        app,
        handler_cancellation=True,
        access_log=None,
        shutdown_timeout=SHUTDOWN_TIMEOUT_S,
        # It runs from the connection or the last answer, until the next headers are complete.
        keepalive_timeout=request_limits.HEADERS_TIMEOUT_S,
        lingering_time=request_limits.LINGER_S,
        # Or even a refused body would be inflated, up to a thousandfold, only to be dropped.
        auto_decompress=False,
    )
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port, ssl_context=tls).start()
        address, port, *_ = runner.addresses[0]
        yield str(URL.build(scheme="https" if tls else "http", host=address, port=port))
    finally:
        await runner.cleanup()
