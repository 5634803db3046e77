"""A model server that follows a script, over the wire that llama-server and the engine speak."""

import asyncio
import json
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from aiohttp import web

from .loopback import served


@dataclass(frozen=True)
class Reply:
    """One scripted answer."""

    text: str | Sequence[str] = ()  # a string is sent a character at a time
    calls: Sequence[tuple[str, Any]] = ()  # arguments as an object, or as the text to send
    finish_reason: str | None = None
    error: tuple[int, dict[str, Any]] | None = None  # an HTTP status and its `error` object
    pause_s: float = 0  # before each piece
    # What happens after the text, in place of a proper end.
    hold: asyncio.Event | None = None
    rest: str = ""  # sent once `hold` is set
    break_off: bool = False


@dataclass
class ScriptedServer:
    """Requests for at most one token are probes or warm-ups, and do not use up the script."""

    script: deque[Reply] = field(default_factory=deque)
    requests: list[dict[str, Any]] = field(default_factory=list)
    warm_ups: list[dict[str, Any]] = field(default_factory=list)
    models: list[str] = field(default_factory=lambda: ["gemma-4-E2B-it"])
    api_key: str | None = None
    hang_ups: int = 0
    url: str = ""
    app: web.Application = field(default_factory=web.Application)

    def will(self, *replies: Reply | str) -> None:
        """Add to the script."""
        self.script.extend(Reply(each) if isinstance(each, str) else each for each in replies)

    def reply_to(self, request: dict[str, Any]) -> Reply:
        """Return the script's next reply."""
        unscripted = Reply(error=(500, {"code": 500, "message": "The script has run out"}))
        return self.script.popleft() if self.script else unscripted

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        """Listen on loopback."""
        self.app.router.add_get("/v1/models", self._models)
        self.app.router.add_post("/v1/chat/completions", self._chat)
        async with served(self.app, stops_at_hang_up=True) as self.url:
            yield

    def _check_key(self, request: web.Request) -> None:
        if self.api_key and request.headers.get("Authorization") != f"Bearer {self.api_key}":
            error = {"code": 401, "message": "Invalid API Key", "type": "authentication_error"}
            raise web.HTTPUnauthorized(text=json.dumps({"error": error}))

    async def _models(self, request: web.Request) -> web.Response:
        self._check_key(request)
        listed = [
            {"id": model, "object": "model", "created": 0, "owned_by": "llamacpp"}
            for model in self.models
        ]
        return web.json_response({"object": "list", "data": listed})

    async def _chat(self, request: web.Request) -> web.StreamResponse:
        self._check_key(request)
        body = await request.json()
        body["lane"] = request.headers.get("X-Neko-Lane")
        if body.get("max_tokens") == 1:
            self.warm_ups.append(body)
            reply = Reply(".", finish_reason="length")
        else:
            self.requests.append(body)
            reply = self.reply_to(body)
        if reply.error:
            return web.json_response({"error": reply.error[1]}, status=reply.error[0])
        if not body.get("stream"):
            message = {"role": "assistant", "content": "".join(reply.text)}
            choice = {"index": 0, "message": message, "finish_reason": "stop"}
            return web.json_response({"id": "1", "object": "chat.completion", "choices": [choice]})
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        try:
            with suppress(ConnectionError):
                await self._stream(response, reply)
        except asyncio.CancelledError:
            self.hang_ups += 1
            raise
        return response

    async def _stream(self, response: web.StreamResponse, reply: Reply) -> None:
        async def send(delta: dict[str, Any], finish_reason: str | None = None) -> None:
            choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
            chunk = {"id": "1", "object": "chat.completion.chunk", "choices": [choice]}
            await response.write(f"data: {json.dumps(chunk)}\n\n".encode())

        await send({"role": "assistant", "content": None})
        await response.write(b":\n\n")
        for piece in reply.text:
            await asyncio.sleep(reply.pause_s)
            await send({"content": piece})
        if reply.hold:
            await reply.hold.wait()
            await send({"content": reply.rest})
        if reply.break_off:
            return
        for index, (name, arguments) in enumerate(reply.calls):
            text = (
                arguments
                if isinstance(arguments, str)
                else json.dumps(arguments, ensure_ascii=False)
            )
            start = {"index": index, "id": f"id{len(self.requests)}-{index}", "type": "function"}
            await send(
                {"tool_calls": [start | {"function": {"name": name, "arguments": text[:3]}}]}
            )
            await send({"tool_calls": [{"index": index, "function": {"arguments": text[3:]}}]})
        await send({}, reply.finish_reason or ("tool_calls" if reply.calls else "stop"))
        await response.write(b"data: [DONE]\n\n")
