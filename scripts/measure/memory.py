"""Measures the speed of search, and what survives a kill. docs/performance.md has the method."""

import asyncio
import os
import sys
import time
from collections.abc import Awaitable
from pathlib import Path

from homeassistant.core import HomeAssistant

from devkit import toolchain

from .memory_corpus import QUESTIONS, corpus
from .memory_files import INDEXES, async_indexed, fill, opened
from .memory_rig import engine, instant_gemini
from .report import percentile

SEARCH_TARGETS_MS = {10_000: 100, 100_000: 500}
KILLS = 100
TIME_QUERIES = ("昨日何を話したっけ", "先週の映画の話", "先月娘と行った場所", "去年の旅行")

type Line = tuple[str, str, str]


async def async_measure(hass: HomeAssistant, folder: Path) -> str:
    """Return a Markdown table. Its files go in `folder`, and Neko's own memory is left alone."""
    lines = [("Memory", "Measured", "Target"), ("---", "---", "---")]
    for size in SEARCH_TARGETS_MS:
        lines += await async_speed(hass, folder / f"speed-{size}", size)
    acknowledged, lost = await async_kill(folder / "kills", KILLS)
    lines.append((f"Acknowledged writes lost in {KILLS} kills", f"{lost} of {acknowledged:,}", "0"))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


async def async_speed(hass: HomeAssistant, folder: Path, size: int) -> list[Line]:
    """Time whole searches in 768 dimensions, with a model that takes no time."""
    path, rows = await asyncio.to_thread(fill, folder, corpus(size, distinct=True))
    async with instant_gemini() as gemini, engine(INDEXES / f"speed-{size}", gemini) as url:
        await async_indexed(hass, url, rows)
        async with opened(hass, path, url) as memory:
            queries = [*QUESTIONS, *TIME_QUERIES * 3]
            search = [await _async_ms(memory.async_recall(query, 5)) for query in queries]
            remind = [await _async_ms(memory.async_reminders(query)) for query in queries]
            forget = await _async_ms(memory.async_forget(ids=[rows[size // 2].id]))
    vectors = len({row.vector for row in rows if row.vector})
    return [
        (
            f"Search p95 among {size:,} exchanges ({vectors:,} vectors)",
            f"{percentile(search, 95):.0f} ms",
            f"{SEARCH_TARGETS_MS[size]} ms",
        ),
        ("… reminders p95", f"{percentile(remind, 95):.0f} ms", ""),
        ("… forgetting one", f"{forget:.0f} ms", ""),
    ]


async def async_kill(folder: Path, kills: int) -> tuple[int, int]:
    """Return how many writes were acknowledged, and how many of them were lost."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "measure.memory_kills", folder, str(kills)),
        cwd=toolchain.ROOT,
        env=os.environ | {"PYTHONPATH": str(toolchain.ROOT / "scripts")},
        stdout=asyncio.subprocess.PIPE,
    )
    output, _ = await process.communicate()
    if process.returncode:
        raise toolchain.SetupError("The memory did not survive being killed.")
    acknowledged, lost = map(int, output.split())
    return acknowledged, lost


async def _async_ms(work: Awaitable[object]) -> float:
    began = time.perf_counter()
    await work
    return 1000 * (time.perf_counter() - began)
