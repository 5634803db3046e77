"""What the engine adds to the time of a first token."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Any

import aiohttp
from homeassistant.core import HomeAssistant

from demo import programs
from demo.instance import async_configure
from devkit import models
from devkit.ports import free_port
from devkit.toolchain import SetupError

from .bench_report import section, verdict
from .bench_setup import NEKO, async_small_home
from .gemma import TIMEOUT, gemma
from .report import percentile
from .scoring import async_say
from .scripted import ScriptedServer

MOST_MS = 20
REQUESTS = 100


async def async_measure(hass: HomeAssistant, folder: Path) -> str:
    """Return the times of one of Neko's requests, straight to llama-server and by the engine."""
    request, port = await _async_real_request(hass), free_port()
    miniature = await asyncio.to_thread(models.miniature_gemma)
    async with programs.engine(folder, port, {"model": str(miniature)}) as engine:
        socket = aiohttp.UnixConnector(_socket_of(engine), force_close=True)
        own = await _async_compare(socket, "http://localhost", port, request | {"id_slot": 0})
    async with (
        gemma(folder, hears=True) as bare,
        programs.engine(folder, port, {"url": bare.url}),
    ):
        remote = await _async_compare(aiohttp.TCPConnector(), bare.url, port, request)
    return section(
        "The engine's share of a first token",
        ["Engine with", "Direct, median", "By the engine", "Added", "Added to p95", "Target"],
        [["its own llama-server", *own], ["`chat.url`", *remote]],
    )


def _socket_of(engine: programs.Program) -> str:
    """Return where the engine has told its llama-server to listen."""
    for children in Path(f"/proc/{engine.process.pid}/task").glob("*/children"):
        with suppress(FileNotFoundError, ProcessLookupError):  # a thread or a child that has ended
            for child in children.read_text().split():
                words = Path(f"/proc/{child}/cmdline").read_text().split("\0")
                if "--host" in words:  # a recogniser may have a process too
                    return words[words.index("--host") + 1]
    raise SetupError(f"The engine runs no llama-server. See {engine.log}")


async def _async_compare(
    connector: aiohttp.BaseConnector, url: str, engine_port: int, request: dict[str, Any]
) -> list[str]:
    """Ask one llama-server both ways in turn, so that both meet the same load."""
    async with (
        aiohttp.ClientSession(connector=connector, timeout=TIMEOUT) as straight,
        aiohttp.ClientSession(timeout=TIMEOUT) as session,
    ):
        ways = ((straight, url), (session, f"http://127.0.0.1:{engine_port}"))
        pairs = [
            [await _async_first_token_ms(*way, request) for way in ways]
            for _ in range(REQUESTS + 1)
        ]
    direct, through = zip(*pairs[1:], strict=True)  # the first fills the cache
    added = [median(through) - median(direct), percentile(through, 95) - percentile(direct, 95)]
    times = (f"{each:.1f} ms" for each in (median(direct), median(through), *added))
    return [*times, verdict(f"under {MOST_MS} ms", max(added) < MOST_MS)]


async def _async_real_request(hass: HomeAssistant) -> dict[str, Any]:
    await async_small_home(hass)
    server = ScriptedServer()
    async with server.serving():
        entry = await async_configure(hass, "neko", {"url": server.url})
        server.will("うむ。")
        await async_say(hass, NEKO, "退屈だなあ", "overhead", None)
        await hass.config_entries.async_unload(entry.entry_id)
    # Two tokens, so that the first is sent while the stream is still open.
    return server.requests[0] | {"max_tokens": 2, "logit_bias": [["猫", 100]]}


async def _async_first_token_ms(
    session: aiohttp.ClientSession, url: str, request: dict[str, Any]
) -> float:
    start = time.perf_counter()
    async with session.post(f"{url}/v1/chat/completions", json=request) as response:
        times = [time.perf_counter() async for line in response.content if "猫".encode() in line]
    if not times:
        raise SetupError(f"No token came from {url}: HTTP {response.status}")
    return (times[0] - start) * 1000
