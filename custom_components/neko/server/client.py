"""A client of Neko's engine, or of any server with an OpenAI-style API."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

import aiohttp

from ..language.ja.text.morae import Reading
from .completion import Completion
from .errors import ServerError, ServerFailure, translate_errors
from .wav import Sound

CONNECT_TIMEOUT_S = 5
STATUS_TIMEOUT_S = 8
TOKEN_TIMEOUT_S = 40
SPEECH_TIMEOUT_S = 60
MAX_REPLY_BYTES = 16 * 2**20
MAX_ALTERNATIVES = 3

type Message = dict[str, Any]

# Gemma thinks by default, for many seconds on a Pi. These are for llama-server and Ollama.
_NO_THINKING = {"chat_template_kwargs": {"enable_thinking": False}, "reasoning_effort": "none"}


@dataclass(frozen=True, slots=True)
class Speech:
    """A sentence, spoken."""

    sound: Sound
    fallback: bool  # not in the voice that was asked for


class ModelServer:
    """One server. Every method raises `ServerError`."""

    def __init__(self, session: aiohttp.ClientSession, url: str, api_key: str | None) -> None:
        self.url = url
        self._session = session
        self._headers = {"Authorization": f"Bearer {api_key}"} if api_key else {}

    async def async_get(self, path: str) -> Any:
        """Return the JSON at a path."""
        with translate_errors():
            async with asyncio.timeout(STATUS_TIMEOUT_S), self._request("GET", path) as response:
                return json.loads(await _read(response))

    async def async_chat(
        self,
        request: dict[str, Any],
        on_text: Callable[[str], object],
        *,
        first_token_s: float,
        side: bool = False,
        may_think: bool = False,
    ) -> Completion:
        """Stream a completion. On the engine, a `side` request spares the conversation's cache."""
        completion = Completion()
        headers = {"Content-Type": "application/json"} | ({"X-Neko-Lane": "side"} if side else {})
        request = request | ({} if may_think else _NO_THINKING) | {"stream": True}
        body = json.dumps(request, ensure_ascii=False)
        pause_s = first_token_s if may_think else TOKEN_TIMEOUT_S
        with translate_errors():
            async with (
                asyncio.timeout(first_token_s) as timeout,
                self._request("POST", "/v1/chat/completions", headers, data=body) as response,
            ):
                if response.content_type != "text/event-stream":
                    raise ServerError(ServerFailure.NOT_API)
                async for line in response.content:
                    field, _, data = line.strip().partition(b":")
                    if field != b"data":
                        continue
                    if data.strip() == b"[DONE]":
                        return completion
                    if text := completion.add(json.loads(data)):
                        on_text(text)
                    if text or completion.calls:
                        timeout.reschedule(asyncio.get_running_loop().time() + pause_s)
        if completion.finish_reason is None:
            raise ServerError(ServerFailure.CANNOT_CONNECT, "The stream broke off")
        return completion

    async def async_transcribe(self, sound: Sound, language: str, hint: str) -> list[str]:
        """Return what was said, then what else it may have been. The hint holds likely words."""
        form = aiohttp.FormData({"model": "whisper-1", "language": language, "prompt": hint})
        form.add_field("file", sound.to_wav(), filename="speech.wav", content_type="audio/wav")
        with translate_errors():
            async with (
                asyncio.timeout(SPEECH_TIMEOUT_S),
                self._request("POST", "/v1/audio/transcriptions", data=form) as response,
            ):
                reply = json.loads(await _read(response))
                others = reply.get("alternatives") or []
                return [text.strip() for text in (reply["text"], *others[:MAX_ALTERNATIVES])]

    async def async_readings(self, texts: list[str], timeout_s: float) -> list[list[Reading]]:
        """Return how each text may be pronounced. Only the engine knows."""
        with translate_errors():
            async with (
                asyncio.timeout(timeout_s),
                self._request("POST", "/v1/readings", json={"texts": texts}) as response,
            ):
                found = json.loads(await _read(response))["readings"]
                return [list(map(_reading, each)) for _, each in zip(texts, found, strict=True)]

    async def async_speak(self, text: str, voice: str | None) -> Speech:
        """Return the text as audio."""
        body = {"model": "tts-1", "input": text, "response_format": "wav"}
        if voice:
            body["voice"] = voice
        with translate_errors():
            async with (
                asyncio.timeout(SPEECH_TIMEOUT_S),
                self._request("POST", "/v1/audio/speech", json=body) as response,
            ):
                fallback = response.headers.get("X-Neko-Fallback") == "true"
                return Speech(Sound.from_wav(await _read(response)), fallback)

    @asynccontextmanager
    async def _request(
        self, method: str, path: str, headers: dict[str, str] | None = None, **body: Any
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        async with self._session.request(
            method,
            self.url + path,
            headers=self._headers | (headers or {}),
            timeout=aiohttp.ClientTimeout(connect=CONNECT_TIMEOUT_S),
            allow_redirects=False,
            **body,
        ) as response:
            if response.status >= 300:
                error = None
                with suppress(ValueError):
                    error = json.loads(await _read(response))
                raise ServerError.from_reply(response.status, error)
            yield response


def _reading(fields: dict[str, Any]) -> Reading:
    start, end, kana = int(fields["start"]), int(fields["end"]), str(fields["kana"])
    return Reading(start, end, kana, bool(fields["usual"]), bool(fields["verb"]))


async def _read(response: aiohttp.ClientResponse) -> bytes:
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
        if len(body) > MAX_REPLY_BYTES:
            raise ServerError(ServerFailure.NOT_API, "The reply is too large")
    return bytes(body)
