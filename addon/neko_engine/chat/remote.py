"""A chat server that someone else runs, such as llama-server or Ollama."""

import asyncio
from difflib import get_close_matches
from typing import Any

import aiohttp

from ..network import stays_home
from ..status import State, Status, UnavailableError, describe
from .server import ChatServer, Connection, Lane

POLL_INTERVAL_S = 2
POLL_TIMEOUT = aiohttp.ClientTimeout(total=10)


class _LoadingError(UnavailableError):
    """The server is there, and its model is not yet."""


class RemoteChat(ChatServer):
    """Follows a server as it comes and goes."""

    backend = "remote"

    def __init__(self, url: str, api_key: str | None, model: str | None) -> None:
        super().__init__()
        url, _, fingerprint = url.partition("#sha256=")
        self._url = url.removesuffix("/v1")
        self._trust = aiohttp.Fingerprint(bytes.fromhex(fingerprint)) if fingerprint else None
        self._headers = {"Authorization": f"Bearer {api_key}"} if api_key else {}
        self._model = model
        self.local = False  # until it is known

    async def run(self) -> None:
        """Ask the server what it offers, again and again."""
        connector = aiohttp.TCPConnector(force_close=True, ssl=self._trust or True)
        async with aiohttp.ClientSession(connector=connector, headers=self._headers) as session:
            while True:
                try:
                    connection = await self._probe(session)
                    self.local = await stays_home(self._url, connection.models[0])
                    self.connect(connection)
                except _LoadingError as err:
                    self.report(Status(State.STARTING, str(err)))
                except UnavailableError as err:
                    self.report(Status(State.MISSING, str(err)))
                except aiohttp.ServerFingerprintMismatch:
                    changed = "chat.url: the certificate has changed; copy the address again"
                    self.report(Status(State.MISSING, changed))
                except (aiohttp.ClientError, TimeoutError) as err:
                    self.report(Status(State.MISSING, f"chat.url: {describe(err)}"))
                await asyncio.sleep(POLL_INTERVAL_S)

    def adapt(self, request: dict[str, Any], lane: Lane) -> dict[str, Any]:
        """Turn a llama-server's thinking off, and leave the choice of slot to it.

        With its default flags it moves idle slots to its RAM cache, and brings one back only for
        a request that names no slot. Pinning would lose the conversation to any side request.
        """
        if self.connection and "total_slots" in self.connection.properties:
            return {"chat_template_kwargs": {"enable_thinking": False}, **request}
        return request

    async def _probe(self, session: aiohttp.ClientSession) -> Connection:
        status, listing = await self._get(session, "/v1/models")
        if status == 503:
            raise _LoadingError("the server at chat.url is loading")
        try:
            names = [str(model["id"]) for model in listing["data"] or ()]
        except (LookupError, TypeError) as err:
            raise UnavailableError(f"chat.url is not an OpenAI-style server ({status})") from err
        models = self._rank(names)
        # Only llama-server has properties, and they last as long as it does.
        if self.connection and self.connection.models == models:
            return self.connection
        _, properties = await self._get(session, "/props")
        return Connection(session, self._url, models, properties)

    async def _get(self, session: aiohttp.ClientSession, path: str) -> tuple[int, dict[str, Any]]:
        async with session.get(self._url + path, timeout=POLL_TIMEOUT) as response:
            # llama-server lists its models to anyone, so a wrong key shows only at /props.
            if response.status == 401:
                raise UnavailableError("the server at chat.url refused chat.api_key")
            try:
                body = await response.json(content_type=None)
            except ValueError:
                body = None
            return response.status, body if response.ok and isinstance(body, dict) else {}

    def _rank(self, names: list[str]) -> tuple[str, ...]:
        """Return the chat models: the chosen one first, else a Gemma."""
        chosen = [name for name in names if self._model in (name, name.removesuffix(":latest"))]
        if self._model and not chosen:
            has = ", ".join(get_close_matches(self._model, names, 10, cutoff=0)) or "none"
            raise UnavailableError(
                f"chat.model: the server at chat.url has no {self._model}. It lists {has}"
            )
        # Ollama lists its embedding models too, and marks them only by name.
        others = [name for name in names if name not in chosen and "embed" not in name.lower()]
        if not chosen and not others:
            raise UnavailableError("the server at chat.url has no chat model")
        return (*chosen, *sorted(others, key=lambda name: "gemma" not in name.lower()))
