"""Measures recall, the speed of search, and what survives a kill. docs/memory.md has the method."""

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable
from contextlib import asynccontextmanager, closing
from itertools import batched
from pathlib import Path
from types import MappingProxyType

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.helpers.aiohttp_client import async_get_clientsession

from custom_components.neko.language.ja.recall import words
from custom_components.neko.memory import Memory, Remembered, exchanges, file
from custom_components.neko.server.client import ModelServer
from custom_components.neko.server.coordinator import ServerCoordinator
from custom_components.neko.server.vectors import VectorIndex
from demo.programs import free_port
from devkit import models, toolchain

from .memory_corpus import HELD_OUT, QUESTIONS, SMALL_TALK, Exchange, corpus
from .memory_rig import engine, instant_gemini
from .report import percentile

# The engine's indexes, which are kept so that a second run embeds nothing.
INDEXES = toolchain.CACHE / "memory-bench"
SIZE = 10_000
SEARCH_TARGETS_MS = {10_000: 100, 100_000: 500}
KILLS = 100
SPAN_S = 2 * 365 * 86400
TIME_QUERIES = ("昨日何を話したっけ", "先週の映画の話", "先月娘と行った場所", "去年の旅行")

type Line = tuple[str, str, str]


async def async_measure(hass: HomeAssistant, folder: Path) -> str:
    """Return a Markdown table. Its files go in `folder`, and Neko's own memory is left alone."""
    lines = [("Memory", "Measured", "Target"), ("---", "---", "---")]
    lines += await async_recall(hass, folder / "recall")
    for size in SEARCH_TARGETS_MS:
        lines += await async_speed(hass, folder / f"speed-{size}", size)
    acknowledged, lost = await async_kill(folder / "kills", KILLS)
    lines.append((f"Acknowledged writes lost in {KILLS} kills", f"{lost} of {acknowledged:,}", "0"))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


async def async_recall(hass: HomeAssistant, folder: Path) -> list[Line]:
    """Ask the paraphrased questions, with the real embedding model."""
    path, rows = await asyncio.to_thread(_fill, folder, corpus(SIZE))
    async with _memory(hass, path, f"http://127.0.0.1:{free_port()}") as memory:
        keywords = await _async_ask(lambda text: memory.async_recall(text, 5), QUESTIONS)
    model = await asyncio.to_thread(models.embedding_model)
    async with engine(INDEXES / "recall", {"model": model}) as url:
        index = await _async_indexed(hass, url, rows)
        users = {row.vector: row.user for row in rows}
        vectors = {
            question: [users[key] for key in await index.async_search(question, 5)]
            for question in QUESTIONS
        }
        async with _memory(hass, path, url) as memory:
            both = await _async_ask(lambda text: memory.async_recall(text, 5), QUESTIONS)
            reminded = await _async_ask(memory.async_reminders, QUESTIONS)
            needless = await _async_ask(memory.async_reminders, SMALL_TALK)
    sharing = set(filter(_shares_a_word, QUESTIONS))
    wrong = sum(bool(got) and QUESTIONS[question] not in got for question, got in reminded.items())
    return [
        (f"Recall@5 among {SIZE:,} exchanges", _score(both), "90%"),
        ("… where question and fact share a word", _share(both, sharing), ""),
        ("… where they share none", _share(both, QUESTIONS.keys() - sharing), ""),
        ("… by keywords alone", _score(keywords), ""),
        ("… by vectors alone", _score(vectors), ""),
        ("Reminders that hold the answer", _score(reminded), ""),
        ("Reminders that hold only something else", f"{wrong} of {len(QUESTIONS)}", ""),
        ("Reminders on small talk", f"{sum(map(bool, needless.values()))} of {len(needless)}", ""),
    ]


async def async_speed(hass: HomeAssistant, folder: Path, size: int) -> list[Line]:
    """Time whole searches in 768 dimensions, with a model that takes no time."""
    path, rows = await asyncio.to_thread(_fill, folder, corpus(size, distinct=True))
    async with instant_gemini() as gemini, engine(INDEXES / f"speed-{size}", gemini) as url:
        await _async_indexed(hass, url, rows)
        async with _memory(hass, path, url) as memory:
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


def _fill(folder: Path, talk: list[Exchange]) -> tuple[Path, list[exchanges.Row]]:
    """Store the talk over the last two years, in one transaction."""
    path, start = folder / "memory.db", time.time() - SPAN_S
    for old in folder.glob("memory.db*"):
        old.unlink()
    with closing(file.connect(path)) as db:
        with db:
            rows = [
                exchanges.add(db, start + SPAN_S * n / len(talk), it.user, it.assistant, it.routine)
                for n, it in enumerate(talk)
            ]
        file.checkpoint(db)
    return path, rows


async def _async_indexed(hass: HomeAssistant, url: str, rows: list[exchanges.Row]) -> VectorIndex:
    """Fill the engine's index at full speed, as the memory would at leisure."""
    index = VectorIndex(ModelServer(async_get_clientsession(hass), url, None))
    held = await index.async_keys()
    texts = {row.vector: row.passage for row in rows if row.vector}
    await index.async_delete(held - texts.keys())
    missing = [(key, text) for key, text in texts.items() if key not in held]
    toolchain.say(f"Embedding {len(missing):,} of {len(texts):,} passages ...")
    for batch in batched(missing, 100, strict=False):
        await index.async_add(dict(batch))
    await index.async_search("猫", 1)  # loads the model
    return index


@asynccontextmanager
async def _memory(hass: HomeAssistant, path: Path, url: str) -> AsyncIterator[Memory]:
    entry = ConfigEntry(
        data={"url": url},
        discovery_keys=MappingProxyType({}),
        domain="neko",
        minor_version=1,
        options={},
        source="user",
        subentries_data=(),
        title="Bench",
        unique_id=None,
        version=1,
    )
    coordinator = ServerCoordinator(hass, entry)
    await coordinator.async_refresh()
    memory = Memory(hass, entry, coordinator, path)
    await memory.async_open()
    try:
        yield memory
    finally:
        await memory.async_close()
        await coordinator.async_shutdown()


async def _async_ask(
    ask: Callable[[str], Awaitable[list[Remembered]]], texts: Iterable[str]
) -> dict[str, list[str]]:
    return {text: [each.user for each in await ask(text)] for text in texts}


async def _async_ms(work: Awaitable[object]) -> float:
    began = time.perf_counter()
    await work
    return 1000 * (time.perf_counter() - began)


def _shares_a_word(question: str) -> bool:
    told = set(words.terms(QUESTIONS[question]))
    return any(terms <= told for word in words.content_words(question) for terms in word.spellings)


def _share(answers: dict[str, list[str]], questions: Collection[str]) -> str:
    found = sum(QUESTIONS[question] in answers[question] for question in questions)
    return f"{found / len(questions):.1%} of {len(questions)}"


def _score(answers: dict[str, list[str]]) -> str:
    return f"{_share(answers, QUESTIONS)}; held out, {_share(answers, HELD_OUT)}"
