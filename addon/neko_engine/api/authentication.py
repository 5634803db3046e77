"""Who may ask: those with the API key, or without one, local programs."""

import hmac
from ipaddress import ip_address

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from ..status import ApiError

HEALTH_PATH = "/health"


def is_loopback(host: str | None) -> bool:
    """Whether a host name can only mean this machine."""
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def require_key(key: str) -> Middleware:
    """Admit those who know the key."""

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        scheme, _, given = request.headers.get("Authorization", "").partition(" ")
        known = scheme.lower() == "bearer" and given.isascii() and hmac.compare_digest(given, key)
        if not known and request.path != HEALTH_PATH:
            raise ApiError(401, "invalid_api_key", "Send the engine's key as a Bearer token")
        return await handler(request)

    return guard


@web.middleware
async def refuse_browsers(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Keep web pages from a server with no key. It has no pages, so every origin is foreign."""
    try:
        # A page that has pointed its own name at 127.0.0.1 sends no origin, only that name.
        local = is_loopback(request.url.host)
    except ValueError:
        local = False
    if ("Origin" in request.headers or not local) and request.path != HEALTH_PATH:
        raise ApiError(403, "forbidden_origin", "Without a key, only local programs may ask")
    return await handler(request)
