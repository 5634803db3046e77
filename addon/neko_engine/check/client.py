"""Requests to a running engine."""

import asyncio
import sys
import time
from dataclasses import dataclass
from typing import Any

import aiohttp

from ..status import State, describe

POLL_INTERVAL_S = 0.2
STALL_TIMEOUT_S = 900
_ON_ITS_WAY = (State.STARTING, State.DOWNLOADING)


class FailedError(Exception):
    """A check has failed; the message says how."""


class SkippedError(Exception):
    """A check does not apply; the message says why."""


@dataclass(frozen=True)
class Answer:
    """A response's JSON or bytes, and how long it took."""

    body: Any
    seconds: float
    headers: dict[str, str]


@dataclass(frozen=True)
class Client:
    """A session whose base is the engine's URL."""

    http: aiohttp.ClientSession

    async def request(self, method: str, path: str, **options: Any) -> Answer:
        """Return an answer that is not an error."""
        start = time.monotonic()
        try:
            async with self.http.request(method, path, **options) as response:
                is_sound = response.content_type.startswith("audio/")
                body: Any = await (response.read() if is_sound else response.json())
        except (aiohttp.ClientError, TimeoutError, ValueError) as err:
            raise FailedError(f"The engine did not answer: {describe(err)}") from err
        if not response.ok:
            error = body.get("error", body)
            raise FailedError(error.get("message") if isinstance(error, dict) else error)
        return Answer(body, time.monotonic() - start, dict(response.headers))

    async def chat(self, *messages: dict[str, Any], **options: Any) -> Answer:
        """Ask on the side lane, which leaves the conversation's cache alone."""
        body = {"messages": messages, "max_tokens": 64, **options}
        headers = {"X-Neko-Lane": "side"}
        return await self.request("POST", "/v1/chat/completions", json=body, headers=headers)

    async def say(self, text: str) -> Answer:
        """Have the engine speak."""
        return await self.request("POST", "/v1/audio/speech", json={"input": text})

    async def transcribe(self, wav: bytes, **fields: str) -> Answer:
        """Have the engine listen."""
        form = aiohttp.FormData(fields)
        form.add_field("file", wav, filename="sample.wav")
        return await self.request("POST", "/v1/audio/transcriptions", data=form)

    async def health(self) -> Any:
        """Return the health report."""
        return (await self.request("GET", "/health")).body

    async def ready(self, name: str) -> dict[str, Any]:
        """Return a part's health once it is usable, showing a download's progress meanwhile."""
        shown, since = None, time.monotonic()
        while (part := (await self.health())["parts"][name])["state"] in _ON_ITS_WAY:
            progress = "" if part["percent"] is None else f" {part['percent']}%"
            if (news := f"{name} is {part['state']}{progress}") != shown:
                print(f"({news})", file=sys.stderr, flush=True)
                shown, since = news, time.monotonic()
            if time.monotonic() - since > STALL_TIMEOUT_S:
                raise FailedError(f"{news}, with no progress in {STALL_TIMEOUT_S} s")
            await asyncio.sleep(POLL_INTERVAL_S)
        if part["state"] == State.MISSING:
            raise (SkippedError if part["backend"] == "none" else FailedError)(part["reason"])
        return dict(part)
