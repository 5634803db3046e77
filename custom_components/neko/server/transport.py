"""Carries the `openai` library's requests over Home Assistant's aiohttp session.

That session finds `.local` hosts by mDNS, and ignores proxy variables. The library is told neither
the address nor the key, so no `OPENAI_*` variable and no redirect can send them elsewhere.
"""

import asyncio
from collections.abc import AsyncIterator, Mapping

import aiohttp
import httpx2
import openai

from ..addresses import ServerAddress
from .errors import ServerError, ServerFailure

CONNECT_TIMEOUT_S = 5
# Longer than mDNS takes to give up, or asyncio would log its late failure as an error.
FIND_AND_CONNECT_TIMEOUT_S = 6
MAX_REPLY_BYTES = 16 * 2**20
PIECES_PER_PAUSE = 128
EVENT_STREAM = "text/event-stream"

# The library would also describe this machine, and add what is in the environment.
_HEADERS = ("Content-Type", "X-Neko-Lane", "X-Neko-Fallback")
_NOTHING_SENT = (
    aiohttp.ClientConnectorError,
    aiohttp.ConnectionTimeoutError,
    aiohttp.ServerFingerprintMismatch,
)


def make_client(
    session: aiohttp.ClientSession, address: ServerAddress, key: str | None
) -> openai.AsyncOpenAI:
    """Return a client that never retries, and needs no closing. Callers set the timeout."""
    http = httpx2.AsyncClient(transport=_Transport(session, address, key), trust_env=False)
    return openai.AsyncOpenAI(
        base_url="http://neko.invalid", api_key="unsent", max_retries=0, http_client=http
    )


def was_read_to_end(response: httpx2.Response) -> bool:
    """Return whether the body ran out. The library stops short of that at `[DONE]`."""
    body: _Body = response.extensions["body"]
    return body.ended


class _Transport(httpx2.AsyncBaseTransport):
    def __init__(
        self, session: aiohttp.ClientSession, address: ServerAddress, key: str | None
    ) -> None:
        self._session = session
        self._roots = address.roots  # the one that answered last comes first
        self._trust = address.trust()
        self._authorization = {"Authorization": f"Bearer {key}"} if key else {}

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        response = await self._async_send(request)
        body = _Body(response)
        return httpx2.Response(
            response.status,
            headers=_passed(response.headers),
            stream=body,
            extensions={"body": body},
        )

    async def _async_send(self, request: httpx2.Request) -> aiohttp.ClientResponse:
        failures: list[Exception] = []
        # The places share it, or an engine that is off would outlast a poll and be called slow.
        timeout = aiohttp.ClientTimeout(
            connect=FIND_AND_CONNECT_TIMEOUT_S, sock_connect=CONNECT_TIMEOUT_S / len(self._roots)
        )
        for root in self._roots:
            try:
                response = await self._session.request(
                    request.method,
                    root + request.url.path,
                    headers=_passed(request.headers) | self._authorization,
                    data=await request.aread() or None,
                    timeout=timeout,
                    allow_redirects=False,
                    ssl=self._trust,
                )
            except _NOTHING_SENT as err:
                failures.append(err)
            else:
                self._roots = sorted(self._roots, key=root.__ne__)
                return response
        changed = (each for each in failures if isinstance(each, aiohttp.ServerFingerprintMismatch))
        raise next(changed, failures[0])


class _Body(httpx2.AsyncByteStream):
    """The library has no limit on the size of a reply or of a line."""

    def __init__(self, response: aiohttp.ClientResponse) -> None:
        self._response = response
        self.ended = False

    async def __aiter__(self) -> AsyncIterator[bytes]:
        content, size, count = self._response.content, 0, 0
        by_line = self._response.content_type == EVENT_STREAM  # aiohttp refuses a long one
        async for piece in content if by_line else content.iter_any():
            if (size := size + len(piece)) > MAX_REPLY_BYTES:
                raise ServerError(ServerFailure.NOT_API, "The reply is too large")
            yield piece
            if (count := count + 1) % PIECES_PER_PAUSE == 0:
                await asyncio.sleep(0)  # what is already buffered is read without one
        self.ended = True

    async def aclose(self) -> None:
        self._response.release()


def _passed(headers: Mapping[str, str]) -> dict[str, str]:
    return {name: headers[name] for name in _HEADERS if name in headers}
