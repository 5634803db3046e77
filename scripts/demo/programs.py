"""Starts and stops the engine, the satellite and Home Assistant."""

import asyncio
import json
import os
import re
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import aiohttp

from devkit import models, toolchain
from devkit.toolchain import SetupError, say

START_TIMEOUT_S = 600  # without any progress
STOP_TIMEOUT_S = 10
LOG_TAIL = 2000
READY = "The demo's home is ready."


@dataclass(frozen=True)
class Program:
    """A running child."""

    process: asyncio.subprocess.Process
    log: Path

    def check(self) -> None:
        """Raise if it has stopped."""
        if self.process.returncode is not None:
            tail, logs = self.log.read_text()[-LOG_TAIL:], self.log.with_suffix(".*")
            raise SetupError(f"The {self.log.stem} stopped. See {logs}\n{tail}")

    async def async_until[T](self, ready: Callable[[], Awaitable[T | None]]) -> T:
        """Poll until `ready` gives something."""
        try:
            async with asyncio.timeout(START_TIMEOUT_S):
                while True:
                    self.check()
                    with suppress(aiohttp.ClientError):
                        if result := await ready():
                            return result
                    await asyncio.sleep(0.1)
        except TimeoutError as err:
            raise SetupError(f"The {self.log.stem} did not get ready. See {self.log}") from err


@asynccontextmanager
async def program(log: Path, *command: str | Path, **variables: str) -> AsyncIterator[Program]:
    """Run a program for as long as the context lasts."""
    with await asyncio.to_thread(log.open, "wb") as file:
        process = await asyncio.create_subprocess_exec(
            *command,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=file,
            stderr=file,
            env=os.environ | variables,
        )
    try:
        yield Program(process, log)
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        try:
            await asyncio.wait_for(process.wait(), STOP_TIMEOUT_S)
        except TimeoutError:
            process.kill()


async def async_get(url: str) -> Any:
    """Return the JSON or the bytes at a URL."""
    timeout = aiohttp.ClientTimeout(total=10)
    async with aiohttp.request("GET", url, timeout=timeout, raise_for_status=True) as response:
        return await (response.json() if "json" in response.content_type else response.read())


def chat_settings(pasted_url: str | None, no_model: bool) -> dict[str, Any]:
    """Return that section of the engine's settings."""
    if not pasted_url:
        return {"enabled": False} if no_model else {}
    url = pasted_url.strip().rstrip("/").removesuffix("/chat/completions")
    key = os.environ.get("NEKO_API_KEY")
    return {"url": url if "://" in url else f"http://{url}"} | ({"api_key": key} if key else {})


@asynccontextmanager
async def engine(
    folder: Path, port: int, chat: dict[str, Any], recognizer: str = "whisper", **more: Any
) -> AsyncIterator[Program]:
    """Yield an engine that can hear and speak. Only `auto` may leave the hearing to another."""
    command = (await asyncio.to_thread(toolchain.engine)).with_name("neko-engine")
    config, whisper = folder / "engine.yaml", await asyncio.to_thread(models.cached_whisper)
    while True:
        settings = {
            "chat": chat,
            "stt": {"backend": recognizer, "whisper_model": str(whisper or "small")},
            "embeddings": {"index_dir": ".", "enabled": chat.get("enabled", True)},
            **more,
        }
        await asyncio.to_thread(config.write_text, json.dumps(settings))
        arguments = ("--config", config, "--port", str(port))
        async with program(folder / "engine.log", command, *arguments, NEKO_API_KEY="") as running:
            if recognizer not in ("auto", "whisper"):
                await _async_require(running, port, recognizer)
            parts = await _async_settle(running, port)
            if parts["stt"]["state"] == parts["tts"]["state"] == "ready":
                if parts["chat"]["state"] != "ready" and chat.get("enabled", True):
                    say(f"There is no language model: {parts['chat']['reason']}")
                yield running
                return
        if whisper or parts["tts"]["state"] != "ready":
            raise SetupError(
                f"The engine cannot hear or speak: {json.dumps(parts, ensure_ascii=False)}"
            )
        whisper = await asyncio.to_thread(models.whisper)


async def async_parts(port: int) -> dict[str, Any]:
    """Return how each part of an engine is doing."""
    parts: dict[str, Any] = (await async_get(f"http://127.0.0.1:{port}/health"))["parts"]
    return parts


async def _async_require(running: Program, port: int, recognizer: str) -> None:
    """Wait for a recogniser, since Whisper would stand in for it while it is not there."""

    async def outcome() -> str | None:
        listed = (await async_get(f"http://127.0.0.1:{port}/v1/audio/recognizers"))["recognizers"]
        state: str = next(each["state"] for each in listed if each["name"] == recognizer)
        return state if state in ("ready", "missing") else None

    if await running.async_until(outcome) == "missing":
        reason = (await async_parts(port))["stt"]["reason"]
        raise SetupError(f"The engine cannot listen with {recognizer}: {reason}")


async def _async_settle(running: Program, port: int) -> dict[str, Any]:
    """Wait until each part is ready or missing, and show the downloads."""
    shown = ""

    async def news() -> dict[str, Any] | None:
        parts = await async_parts(port)
        return parts if _progress(parts) != shown or _is_settled(parts) else None

    while not _is_settled(parts := await running.async_until(news)):
        if shown := _progress(parts):
            say(shown)
    return parts


def _is_settled(parts: dict[str, Any]) -> bool:
    return all(part["state"] in ("ready", "idle", "missing") for part in parts.values())


def _progress(parts: dict[str, Any]) -> str:
    return ", ".join(
        f"Downloading for {name}: {int(part['percent'] or 0) // 5 * 5}%"
        for name, part in parts.items()
        if part["state"] == "downloading"
    )


def pairing_code(log: Path) -> str:
    """Return the code that a satellite logged last."""
    codes: list[str] = re.findall(r"Pairing code: (\d+)", log.read_text())
    if not codes:
        raise SetupError(f"The satellite shows no pairing code. See {log}")
    return codes[-1]


@asynccontextmanager
async def satellite(
    folder: Path, port: int, hat_port: int, *options: str
) -> AsyncIterator[Program]:
    """Yield a satellite with a virtual HAT."""
    command = (await asyncio.to_thread(toolchain.satellite)).with_name("neko-satellite")
    font = await asyncio.to_thread(toolchain.programs) / "fonts/NotoSansCJKjp-VF.ttf"
    async with program(
        folder / "satellite.log",
        *(command, "--uri", f"tcp://127.0.0.1:{port}", "--no-discovery", "--font", font),
        *("--hat", "virtual", "--hat-port", str(hat_port), "--audio", "browser", "--night", "off"),
        *options,
        XDG_STATE_HOME=str(folder),
    ) as running:
        await running.async_until(lambda: async_get(f"http://127.0.0.1:{hat_port}/frame.png"))
        yield running


@asynccontextmanager
async def home_assistant(folder: Path, port: int, *neko_ports: int) -> AsyncIterator[Program]:
    """Yield the demo's Home Assistant. Given the engine's and satellite's ports, it adds Neko."""
    arguments = (folder, port, "--add-neko", *neko_ports) if neko_ports else (folder, port)
    async with program(
        folder / "home-assistant.out",
        *(sys.executable, "-P", "-m", "demo.furnished", *map(str, arguments)),
        PYTHONPATH=str(toolchain.HERE.parent),
    ) as running:

        async def is_ready() -> bool:
            return READY in await asyncio.to_thread(running.log.read_text)

        await running.async_until(is_ready)
        yield running
