"""A real engine with no model but its embeddings, and a stand-in for Google's end of the wire."""

import asyncio
import json
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from aiohttp import web

from demo.programs import async_get, program
from devkit import toolchain
from devkit.ports import free_port

from .loopback import served


@asynccontextmanager
async def engine(
    folder: Path, embeddings: dict[str, Any], port: int = 0, chat_url: str = ""
) -> AsyncIterator[str]:
    """Yield the URL of an engine whose index is in `folder`."""
    port = port or free_port()
    url, config = f"http://127.0.0.1:{port}", folder / "engine.yaml"
    # A folder without a model, so that no recogniser is loaded or downloaded.
    stt = {"backend": "whisper", "whisper_model": "."}
    chat = {"url": chat_url} if chat_url else {"enabled": False}
    settings = {"chat": chat, "stt": stt, "embeddings": embeddings}

    def prepare() -> tuple[Path, dict[str, str]]:
        folder.mkdir(parents=True, exist_ok=True)
        config.write_text(json.dumps(settings, default=str))
        return toolchain.engine().with_name("neko-engine"), toolchain.process_environment()

    command, variables = await asyncio.to_thread(prepare)
    arguments = ("--config", config, "--port", str(port), "--models-dir", folder)
    variables["NEKO_API_KEY"] = ""
    async with program(folder / "engine.log", command, *arguments, **variables) as running:
        await running.async_until(lambda: async_get(f"{url}/health"))
        yield url


@asynccontextmanager
async def instant_gemini() -> AsyncIterator[dict[str, str]]:
    """Yield the settings of a Gemini whose vectors are noise, and take no time."""

    async def embed(request: web.Request) -> web.Response:
        vectors = [
            random.Random(str(each["content"])).randbytes(each["outputDimensionality"])
            for each in (await request.json())["requests"]
        ]
        values = [{"values": [byte - 127.5 for byte in vector]} for vector in vectors]
        return web.json_response({"embeddings": values})

    app = web.Application()
    app.router.add_post("/models/gemini-embedding-001:batchEmbedContents", embed)
    async with served(app, stops_at_hang_up=False) as url:
        yield {"model": "gemini-embedding-001", "api_key": "unused", "url": url}
