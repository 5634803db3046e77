"""One JSON request to a public service that takes a key."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import aiohttp

CONNECT_TIMEOUT_S = 8
REQUEST_TIMEOUT_S = 20
MAX_REPLY_BYTES = 2**20


@dataclass(frozen=True, slots=True)
class JsonResponse:
    """The body is empty unless the service sent a JSON object."""

    status: int
    headers: Mapping[str, str]
    body: dict[str, Any]


async def async_request(
    session: aiohttp.ClientSession, method: str, url: str, **options: Any
) -> JsonResponse:
    """Raise `aiohttp.ClientError` or `TimeoutError`. A redirect is not followed with the key."""
    timeout = aiohttp.ClientTimeout(total=REQUEST_TIMEOUT_S, connect=CONNECT_TIMEOUT_S)
    async with session.request(
        method, url, timeout=timeout, allow_redirects=False, **options
    ) as response:
        data = bytearray()
        async for chunk in response.content.iter_any():
            data += chunk
            if len(data) > MAX_REPLY_BYTES:
                return JsonResponse(response.status, response.headers, {})
    body = None
    with suppress(ValueError, RecursionError):
        body = json.loads(data)
    return JsonResponse(response.status, response.headers, body if isinstance(body, dict) else {})
