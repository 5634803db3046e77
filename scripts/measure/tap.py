"""A relay on loopback between Neko and a real model server, which notes what the model wrote."""

import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, Self

import aiohttp
from aiohttp import web

from devkit.toolchain import SetupError, say

from .loopback import served

TIMEOUT = aiohttp.ClientTimeout(total=600)
_HEADERS = ("Authorization", "Content-Type", "X-Neko-Lane")


@dataclass
class Chat:
    """A request of a turn, and its reply."""

    request: dict[str, Any]
    text: str = ""
    ended: bool = False  # by the server, and not by Neko hanging up
    has_calls: bool = False  # that the server has parsed
    timings: dict[str, Any] = field(default_factory=dict)

    @property
    def constrained(self) -> bool:
        """Whether it had a grammar."""
        return "grammar" in self.request

    @property
    def said(self) -> str:
        """Return the user's newest message."""
        return str([e for e in self.request["messages"] if e["role"] == "user"][-1]["content"])

    @property
    def follows_a_result(self) -> bool:
        """Whether the model has had a tool's result in this turn."""
        return bool(self.request["messages"][-1]["role"] == "tool")

    def add(self, event: dict[str, Any]) -> None:
        """Take in one event of the stream."""
        self.timings = event.get("timings") or self.timings
        self.ended |= "error" in event
        for choice in event.get("choices") or ():
            self.ended |= bool(choice.get("finish_reason"))
            delta = choice.get("delta") or {}
            self.text += delta.get("content") or ""
            self.has_calls |= bool(delta.get("tool_calls"))


@dataclass
class Tap:
    """Warm-ups, summaries and probes are passed on, and not noted."""

    _session: aiohttp.ClientSession
    _target: str
    url: str = ""
    unconstrains: bool = False  # it takes a closed turn's grammar out
    # Returns more fields for a chat's request.
    amend: Callable[[dict[str, Any]], dict[str, Any]] = lambda _: {}
    _chats: list[Chat] = field(default_factory=list)

    @classmethod
    @asynccontextmanager
    async def to(cls, url: str) -> AsyncIterator[Self]:
        """Listen, and pass requests on to that server."""
        # `custom_components` is on the path only once Home Assistant runs.
        from custom_components.neko.addresses import ServerAddress, clean_server_url

        try:
            address = ServerAddress.parse(clean_server_url(url))
        except ValueError as err:
            raise SetupError("--url is not an address, or its part after # is cut short") from err
        connector = aiohttp.TCPConnector(force_close=True, ssl=address.trust())
        async with aiohttp.ClientSession(connector=connector, timeout=TIMEOUT) as session:
            tap, app = cls(session, address.root), web.Application()
            app.router.add_route("*", "/{path:.*}", tap._relay)
            async with served(app, stops_at_hang_up=True) as tap.url:
                yield tap

    def take(self) -> list[Chat]:
        """Return the chats since this was last called."""
        chats, self._chats = self._chats, []
        return chats

    async def _relay(self, request: web.Request) -> web.StreamResponse:
        body, chat = await request.read(), Chat({})
        if request.path == "/v1/chat/completions":
            chat = Chat(json.loads(body))
            if self.unconstrains and chat.request.pop("grammar", None):
                del chat.request["tool_choice"]
            body = json.dumps(chat.request | self.amend(chat.request)).encode()
        headers = {name: request.headers[name] for name in _HEADERS if name in request.headers}
        try:
            real = await self._session.request(
                request.method,
                self._target + request.path_qs,
                data=body,
                headers=headers,
                allow_redirects=False,
            )
        except aiohttp.ServerFingerprintMismatch as err:
            say("The server's certificate is not the one in --url. Copy it from the engine's log.")
            raise web.HTTPBadGateway from err
        except aiohttp.ClientError as err:
            raise web.HTTPBadGateway from err
        async with real:
            if chat.request.get("tools") and chat.request["max_tokens"] > 1:
                chat.ended = not real.ok
                self._chats.append(chat)
            response = web.StreamResponse(
                status=real.status, headers={"Content-Type": real.content_type}
            )
            with suppress(ConnectionError):
                await response.prepare(request)
                if not chat.request:
                    await response.write(await real.read())
                async for line in real.content:
                    if line.startswith(b"data: {"):
                        chat.add(json.loads(line.removeprefix(b"data:")))
                    await response.write(line)
        return response
