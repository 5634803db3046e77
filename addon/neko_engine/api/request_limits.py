"""How many requests may run at once. `request_body.py` limits what each may send."""

from collections import Counter

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from ..status import ApiError

MAX_REQUESTS_PER_ROUTE = 16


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
