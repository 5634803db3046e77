"""An OpenAI-style chat server, as the rest of the engine sees it."""

import io
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from enum import IntEnum
from typing import Any
from uuid import uuid4

import aiohttp

from ..background_service import BackgroundService
from ..status import ApiError, State, Status, describe
from . import whole_reply

EVENT_STREAM = "text/event-stream"
# A Pi needs seven minutes to read a full context, and sends nothing meanwhile.
REPLY_TIMEOUT = aiohttp.ClientTimeout(total=1800, connect=5, sock_read=600)


class Lane(IntEnum):
    """A slot of our own llama-server. Each has a cache of its own, which no other can evict."""

    CONVERSATION = 0
    SIDE = 1
    # Apart from side work, so that a listener never waits for a monologue to end.
    HEARING = 2


@dataclass(frozen=True)
class Connection:
    """A server that answers, and what it can do."""

    session: aiohttp.ClientSession
    url: str
    models: tuple[str, ...]
    """The default comes first."""
    properties: dict[str, Any]
    """llama-server's `/props`; empty for any other server."""

    @property
    def accepts_audio(self) -> bool:
        """Whether the model takes audio."""
        modalities = self.properties.get("modalities")
        return isinstance(modalities, dict) and modalities.get("audio") is True

    def choose(self, model: object) -> str:
        """Return this model if the server has it, and otherwise the default."""
        return next((name for name in self.models if name == model), self.models[0])


async def read_whole(response: aiohttp.ClientResponse) -> tuple[int, Any]:
    """Return the status and the JSON of a response that is not a stream, such as an error."""
    try:
        return response.status, json.loads(await response.read())
    except ValueError as err:
        message = f"The chat server answered {response.status}, and not in JSON"
        raise ApiError(502, "upstream_error", message) from err


class ChatServer(BackgroundService):
    """Passes requests to whichever server a subclass has found."""

    def __init__(self) -> None:
        self.connection: Connection | None = None
        self.local = True
        """Whether requests stay in the house."""
        self._instance = uuid4().hex

    def connect(self, connection: Connection) -> None:
        """Start using a server, or take note of what it offers now."""
        if self.connection is None:
            self._instance = uuid4().hex
        self.connection = connection
        self.report(Status(State.READY))

    def report(self, status: Status) -> None:
        """Take a new status; any but ready ends the connection."""
        super().report(status)
        if status.state is not State.READY:
            self.connection = None

    def health(self) -> dict[str, Any]:
        """Add the instance, by which a client knows that its cached prompt is gone."""
        return super().health() | {"instance": self._instance, "local": self.local}

    def adapt(self, request: dict[str, Any], lane: Lane) -> dict[str, Any]:
        """Return the request with whatever this kind of server needs to be told."""
        return request

    async def complete(self, request: dict[str, Any], lane: Lane) -> tuple[int, Any]:
        """Return the status and the JSON of a whole reply. Cancelling this stops the model."""
        async with self.stream(request | whole_reply.STREAM, lane) as response:
            if response.content_type == EVENT_STREAM:
                return await whole_reply.assemble(response.content)
            return await read_whole(response)

    @asynccontextmanager
    async def stream(
        self, request: dict[str, Any], lane: Lane
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        """Yield the server's response. Leaving early hangs up, which stops the model."""
        self.status.require_ready("Chat")
        assert self.connection
        body = self.adapt(request, lane) | {"model": self.connection.choose(request.get("model"))}
        try:
            async with self.connection.session.post(
                f"{self.connection.url}/v1/chat/completions",
                data=io.BytesIO(json.dumps(body).encode()),
                headers={"Content-Type": "application/json", "Accept-Encoding": "identity"},
                timeout=REPLY_TIMEOUT,
                allow_redirects=False,
            ) as response:
                # Passed on, this would tell the client that its own key is wrong.
                if response.status == 401:
                    raise ApiError(502, "upstream_error", "The chat server refused chat.api_key")
                yield response
        except TimeoutError as err:
            raise ApiError(504, "upstream_timeout", "The chat server took too long") from err
        except aiohttp.ClientError as err:
            raise ApiError(502, "upstream_error", f"Lost the chat server: {describe(err)}") from err


class NoChat(ChatServer):
    """Chat, turned off."""

    backend = "none"

    def __str__(self) -> str:
        return "Chat"

    async def run(self) -> None:
        """Say so."""
        self.report(Status(State.MISSING, "chat.enabled is false"))
