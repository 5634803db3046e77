"""How much a client may send, how slowly, and how many requests may run at once."""

from collections import Counter

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from ..status import ApiError

MAX_REQUESTS_PER_ROUTE = 16
MAX_BYTES = 16 * 1024 * 1024
MAX_JSON_DEPTH = 32
MAX_JSON_VALUES = 50_000
MAX_JSON_FIELDS = 128
MAX_JSON_DIGITS = 100
MAX_FORM_FIELDS = 16
MAX_FORM_HEADER_BYTES = 4096
# Longer than the 15 s for which aiohttp's clients reuse a connection, so that they close it first.
HEADERS_TIMEOUT_S = 30
BODY_TIMEOUT_S = 30
# What still arrives after a refusal is dropped for this long, so that the client can read why.
LINGER_S = 10


def limit_requests() -> Middleware:
    """Refuse at once what would only wait in a long queue."""
    running: Counter[Handler] = Counter()

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.match_info.http_exception:
            return await handler(request)
        route = request.match_info.handler
        if running[route] >= MAX_REQUESTS_PER_ROUTE:
            message = f"{MAX_REQUESTS_PER_ROUTE} requests to this route are already running"
            raise ApiError(429, "too_many_requests", message)
        running[route] += 1
        try:
            return await handler(request)
        finally:
            running[route] -= 1

    return guard
