"""A memory file and an index that hold a corpus."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from itertools import batched
from pathlib import Path
from types import MappingProxyType

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.helpers.aiohttp_client import async_get_clientsession

from custom_components.neko.memory import Memory, exchanges, file
from custom_components.neko.server.client import ModelServer
from custom_components.neko.server.coordinator import ServerCoordinator
from custom_components.neko.server.vectors import VectorIndex
from devkit import toolchain

from .memory_corpus import Exchange

# The engine's indexes, which are kept so that a second run embeds nothing.
INDEXES = toolchain.CACHE / "memory-bench"
LOAD_S = 120
SPAN_S = 2 * 365 * 86400


def fill(folder: Path, talk: list[Exchange]) -> tuple[Path, list[exchanges.Row]]:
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


async def async_indexed(hass: HomeAssistant, url: str, rows: list[exchanges.Row]) -> None:
    """Fill the engine's index at full speed, as the memory would at leisure."""
    server = ModelServer(async_get_clientsession(hass), url, None)
    index = VectorIndex(server)
    held = await index.async_keys()
    texts = {row.vector: row.passage for row in rows if row.vector}
    await index.async_delete(held - texts.keys())
    missing = [(key, text) for key, text in texts.items() if key not in held]
    toolchain.say(f"Embedding {len(missing):,} of {len(texts):,} passages ...")
    for batch in batched(missing, 100, strict=False):
        await index.async_add(dict(batch))
    await index.async_search("猫", 1)  # loads the model
    await server.async_synonyms("猫", LOAD_S)


@asynccontextmanager
async def opened(hass: HomeAssistant, path: Path, url: str) -> AsyncIterator[Memory]:
    """Yield the memory in a file, with the engine at `url`."""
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
