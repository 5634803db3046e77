"""Gemma 4's tokenizer, template and cache: a real llama-server, with random weights."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import aiohttp

from demo import programs
from devkit import models
from devkit.ports import free_port
from devkit.toolchain import SetupError

from .scripted import Reply

# Gemma 4 E2B at Q4_K_M on a Raspberry Pi 5, as docs/performance.md cites them.
PI_READS_PER_S = 30
PI_WRITES_PER_S = 6.5

TIMEOUT = aiohttp.ClientTimeout(total=600)
# The engine's way of caching, with room for a prompt that its own context would refuse.
_FLAGS = (
    *("--parallel", "1", "--ctx-size", "32768", "--swa-full", "--ctx-checkpoints", "0"),
    *("--cache-ram", "0", "--jinja", "--reasoning", "off"),
)


@dataclass(frozen=True)
class Cost:
    """The tokens of one request."""

    cached: int
    read: int
    written: int


@dataclass(frozen=True)
class Gemma:
    """The server."""

    url: str

    async def async_pieces(self, text: str) -> list[str]:
        """Return the text as the model would stream it, a token at a time."""
        tokens = (await self._async_post("/tokenize", content=text, with_pieces=True))["tokens"]
        pieces = [token["piece"] for token in tokens]
        if not all(isinstance(piece, str) for piece in pieces):
            raise SetupError(f"A character of {text} takes more than one token.")
        return pieces

    async def async_replay(self, request: dict[str, Any], reply: Reply | None) -> Cost:
        """Have a request read, and leave the cache as if the model had written this reply."""
        chat = {key: request[key] for key in ("messages", "tools") if key in request}
        # Any harmless token: what random weights would choose may not parse.
        answer = await self._async_post(
            "/v1/chat/completions", **chat, max_tokens=1, logit_bias=[["猫", 100]]
        )
        written = []
        if reply:
            prompt = (await self._async_post("/apply-template", **chat))["prompt"]
            tokens = await self._async_tokens(prompt, add_special=True)
            written = await self._async_tokens(_as_written(reply))
            # The token that ends a reply is sampled, but never read.
            await self._async_post(
                "/completion", prompt=tokens + written[:-1], n_predict=1, logit_bias=[["猫", 100]]
            )
        return Cost(answer["timings"]["cache_n"], answer["timings"]["prompt_n"], len(written))

    async def async_forget(self) -> None:
        """Empty the cache."""
        await self._async_post("/completion", prompt=[0], n_predict=1, logit_bias=[["猫", 100]])

    async def _async_tokens(self, text: str, **options: bool) -> list[int]:
        return list((await self._async_post("/tokenize", content=text, **options))["tokens"])

    async def _async_post(self, path: str, **body: Any) -> Any:
        async with aiohttp.request("POST", self.url + path, json=body, timeout=TIMEOUT) as response:
            if not response.ok:
                raise SetupError(f"llama-server refused {path}: {await response.text()}")
            return await response.json()


@asynccontextmanager
async def gemma(folder: Path, *, hears: bool = False) -> AsyncIterator[Gemma]:
    """Yield the server, once it has loaded."""
    miniature = await asyncio.to_thread(models.miniature_gemma)
    port = free_port()
    async with programs.program(
        folder / "llama-server.log",
        *("llama-server", "--host", "127.0.0.1", "--port", str(port), *_FLAGS),
        *("--model", miniature / "miniature-gemma.gguf"),
        *(("--mmproj", miniature / "mmproj.gguf") if hears else ()),
    ) as running:
        server = Gemma(f"http://127.0.0.1:{port}")
        await running.async_until(lambda: programs.async_get(f"{server.url}/health"))
        yield server


def _as_written(reply: Reply) -> str:
    """Return a reply in Gemma's own syntax, with the token that ends it."""
    text = "".join(reply.text)
    for name, arguments in reply.calls:
        pairs = (
            f"{key}:{json.dumps(value, ensure_ascii=False, separators=(',', ':'))}"
            for key, value in sorted(arguments.items())
        )
        text += f"<|tool_call>call:{name}{{{','.join(pairs).replace('"', '<|"|>')}}}<tool_call|>"
    return text + ("<|tool_response>" if reply.calls else "<turn|>")
