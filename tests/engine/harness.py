"""A running engine, and the calls that a client makes to it."""

import asyncio
import inspect
import json
import os
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import aiohttp
import yaml

from neko_engine import audio, settings
from neko_engine.api.server import listen
from neko_engine.engine import Engine
from neko_engine.tts.openjtalk import OpenJTalk

PATIENCE_S = 60
NO_CHAT = {"enabled": False}


async def until(condition):
    """Return the condition's first true value."""
    async with asyncio.timeout(PATIENCE_S):
        while True:
            value = condition()
            if value := await value if inspect.isawaitable(value) else value:
                return value
            await asyncio.sleep(0.02)


def children(program, parent=None):
    """Return the ids of a process's children that have this in their command."""
    pid, found = parent or os.getpid(), []
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
        with suppress(FileNotFoundError, ProcessLookupError):
            if program in Path(f"/proc/{child}/cmdline").read_text():
                found.append(int(child))
    return found


def llama_servers(parent=None):
    """Return the ids of the llama-servers that a process has started."""
    pids = children("llama-server", parent)
    return [pid for pid in pids if Path(f"/proc/{pid}/comm").read_text() == "llama-server\n"]


async def recording(text, rate=audio.SPEAKING_RATE):
    """Return a WAV file of synthesised speech."""
    voice = OpenJTalk(None)
    await voice.run()
    wav = audio.to_wav(await voice.speak(text, 1.0), audio.SPEAKING_RATE)
    return audio.to_wav(audio.decode(wav, rate), rate)


async def error_of(response):
    return response.status, (await response.json())["error"]["code"]


async def events(response):
    """Return the rest of a stream."""
    lines = [line.decode().strip() async for line in response.content]
    data = [line.removeprefix("data: ") for line in lines if line.startswith("data: ")]
    return [item if item == "[DONE]" else json.loads(item) for item in data]


@dataclass
class Client:
    http: aiohttp.ClientSession
    engine: Engine | None = None
    url: str | None = None

    async def health(self, part):
        async with self.http.get("/health", raise_for_status=True) as response:
            return (await response.json())["parts"][part]

    async def wait(self, part, **expected):
        """Return a part's health once it has these values; by default, once it is ready."""

        async def matching():
            health = await self.health(part)
            return (expected or {"state": "ready"}).items() <= health.items() and health

        return await until(matching)

    async def models(self):
        async with self.http.get("/v1/models", raise_for_status=True) as response:
            return [model["id"] for model in (await response.json())["data"]]

    def chat(self, *texts, lane=None, **options):
        """Send a user's message, after a system message if there are two texts."""
        roles = ("system", "user")[-len(texts) :]
        messages = [{"role": r, "content": text} for r, text in zip(roles, texts, strict=True)]
        return self.http.post(
            "/v1/chat/completions",
            json={"messages": messages, "max_tokens": 2, **options},
            headers={"X-Neko-Lane": lane} if lane else {},
        )

    async def timings(self, *texts, **options):
        async with self.chat(*texts, **options) as response:
            return (await response.json())["timings"]

    def transcribe(self, file, **fields):
        form = aiohttp.FormData(fields)
        form.add_field("file", file, filename="speech")
        return self.http.post("/v1/audio/transcriptions", data=form)

    async def hear(self, file, **fields):
        async with self.transcribe(file, **fields) as response:
            assert response.status == 200, await response.text()
            return (await response.json())["text"]

    async def speak(self, text, **options):
        response = await self.http.post("/v1/audio/speech", json={"input": text, **options})
        await asyncio.wait_for(response.read(), PATIENCE_S)
        return response


@asynccontextmanager
async def running(folder, **chosen):
    """Run the engine in this process, from a settings file."""
    file = folder / "engine.yaml"
    file.write_text(yaml.safe_dump(json.loads(json.dumps(chosen, default=str))))
    loaded = settings.load(file)
    engine = Engine(loaded, folder / "models")
    async with (
        listen(engine, loaded.api_key, "127.0.0.1", 0) as url,
        aiohttp.ClientSession(url) as http,
    ):
        task = asyncio.create_task(engine.run())
        try:
            yield Client(http, engine, url)
        finally:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task
