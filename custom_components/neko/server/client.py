"""A client of Neko's engine, or of any server with an OpenAI-style API.

It uses the library's `get` and `post`. The typed `chat.completions.create` imports and builds
models on the event loop at its first call (50 to 700 ms), and costs four times as much a chunk.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import aiohttp
from httpx2 import Response
from openai import AsyncStream

from ..addresses import ServerAddress
from ..language.ja.recall.synonyms import DictionaryWord
from ..language.ja.text.morae import Reading
from .completion import Completion
from .errors import ServerError, ServerFailure, translate_errors
from .transport import EVENT_STREAM, make_client, was_read_to_end
from .wav import Sound

STATUS_TIMEOUT_S = 8
TOKEN_TIMEOUT_S = 40
SPEECH_TIMEOUT_S = 60
MAX_ALTERNATIVES = 3

type Message = dict[str, Any]

# Gemma thinks by default, for many seconds on a Pi. These are for llama-server and Ollama.
_TEXT_AT_ONCE = 500  # characters, so that a reply that comes whole leaves the event loop free
_NO_THINKING = {"chat_template_kwargs": {"enable_thinking": False}, "reasoning_effort": "none"}


@dataclass(frozen=True, slots=True)
class Speech:
    """A sentence, spoken."""

    sound: Sound
    fallback: bool  # not in the voice that was asked for


class ModelServer:
    """One server. Every method raises `ServerError`."""

    def __init__(self, session: aiohttp.ClientSession, url: str, api_key: str | None) -> None:
        address = ServerAddress.parse(url)
        self.url = address.root
        self._client = make_client(session, address, api_key)

    async def async_get(self, path: str) -> Any:
        """Return the JSON at a path."""
        with translate_errors():
            async with asyncio.timeout(STATUS_TIMEOUT_S):
                return (await self._client.get(path, cast_to=Response)).json()

    async def async_post(self, path: str, body: dict[str, Any], timeout_s: float) -> Any:
        """Send JSON to a path, and return the JSON that answers it."""
        with translate_errors():
            async with asyncio.timeout(timeout_s):
                return (await self._client.post(path, body=body, cast_to=Response)).json()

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
        pause_s = first_token_s if may_think else TOKEN_TIMEOUT_S
        with translate_errors():
            async with (
                asyncio.timeout(first_token_s) as timeout,
                await self._client.post(
                    "/v1/chat/completions",
                    body=request | ({} if may_think else _NO_THINKING) | {"stream": True},
                    options={"headers": {"X-Neko-Lane": "side"} if side else {}},
                    cast_to=object,
                    stream=True,
                    stream_cls=AsyncStream[object],
                ) as stream,
            ):
                if not stream.response.headers["Content-Type"].lower().startswith(EVENT_STREAM):
                    raise ServerError(ServerFailure.NOT_API)
                async for chunk in stream:
                    if (text := completion.add(chunk)) or completion.calls:
                        timeout.reschedule(asyncio.get_running_loop().time() + pause_s)
                    for start in range(0, len(text), _TEXT_AT_ONCE):
                        on_text(text[start : start + _TEXT_AT_ONCE])
                        await asyncio.sleep(0)
        if completion.finish_reason is None and was_read_to_end(stream.response):
            raise ServerError(ServerFailure.CANNOT_CONNECT, "The stream broke off")
        return completion

    async def async_transcribe(self, sound: Sound, language: str, hint: str) -> list[str]:
        """Return what was said, then what else it may have been. The hint holds likely words."""
        with translate_errors():
            async with asyncio.timeout(SPEECH_TIMEOUT_S):
                response = await self._client.post(
                    "/v1/audio/transcriptions",
                    body={"model": "whisper-1", "language": language, "prompt": hint},
                    files={"file": ("speech.wav", sound.to_wav(), "audio/wav")},
                    options={"headers": {"Content-Type": "multipart/form-data"}},
                    cast_to=Response,
                )
            reply = response.json()
            others = reply.get("alternatives") or []
            return [text.strip() for text in (reply["text"], *others[:MAX_ALTERNATIVES])]

    async def async_readings(self, texts: list[str], timeout_s: float) -> list[list[Reading]]:
        """Return how each text may be pronounced. Only the engine knows."""
        reply = await self.async_post("/v1/readings", {"texts": texts}, timeout_s)
        with translate_errors():
            found = zip(texts, reply["readings"], strict=True)
            return [list(map(_reading, each)) for _, each in found]

    async def async_synonyms(self, text: str, timeout_s: float) -> list[DictionaryWord]:
        """Return a text's words, with the other ways to write and say each."""
        reply = await self.async_post("/v1/synonyms", {"text": text}, timeout_s)
        with translate_errors():
            return [
                DictionaryWord(
                    str(each["written"]),
                    list(map(str, each["spellings"])),
                    list(map(str, each["synonyms"])),
                )
                for each in reply["words"]
            ]

    async def async_speak(self, text: str, voice: str | None, speed: float | None = None) -> Speech:
        """Return the text as audio."""
        body: dict[str, Any] = {"model": "tts-1", "input": text, "response_format": "wav"}
        if voice:
            body["voice"] = voice
        if speed:
            body["speed"] = speed
        with translate_errors():
            async with asyncio.timeout(SPEECH_TIMEOUT_S):
                response = await self._client.post("/v1/audio/speech", body=body, cast_to=Response)
            fallback = response.headers.get("X-Neko-Fallback") == "true"
            return Speech(Sound.from_wav(response.content), fallback)


def _reading(fields: dict[str, Any]) -> Reading:
    start, end, kana = int(fields["start"]), int(fields["end"]), str(fields["kana"])
    return Reading(start, end, kana, bool(fields["usual"]), bool(fields["verb"]))
