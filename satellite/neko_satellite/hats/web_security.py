"""Keeps other web sites, and floods, away from the virtual HAT."""

import time

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler, Middleware

from ..errors import ProtocolError

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'",
    # An <img> on another site sends no Origin, and the frame shows what was said.
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def same_origin(own_host: str) -> Middleware:
    """Refuse requests from another site, or under a name that another site may have rebound."""

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        local_address = request.get_extra_info("sockname", ("",))[0]
        try:
            host = request.url.host
        except ValueError:
            host = None
        if host not in (*_LOOPBACK, own_host.lower(), local_address):
            raise web.HTTPForbidden(text="Unknown Host. Use this machine's address or localhost.")
        if request.headers.get(hdrs.ORIGIN) not in (None, f"http://{request.host}"):
            raise web.HTTPForbidden(text="Requests from other sites are refused.")
        return await handler(request)

    return check


class RateLimit:
    """A token bucket."""

    def __init__(self, what: str, per_second: float, burst: float) -> None:
        self._what = what
        self._per_second = per_second
        self._burst = self._left = burst
        self._at = time.monotonic()

    def spend(self, amount: float) -> None:
        """Take from the allowance, or raise `ProtocolError` if it has run out."""
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._at) * self._per_second) - amount
        self._at = now
        if self._left < 0:
            raise ProtocolError(f"over {self._per_second:g} {self._what} a second")
