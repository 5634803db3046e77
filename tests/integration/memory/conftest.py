"""A memory in a real Home Assistant, with a config folder of its own."""

from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from homeassistant.config_entries import ConfigEntryState
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.neko.memory import Memory
from custom_components.neko.server.coordinator import ServerCoordinator


@pytest.fixture
def path(ha, tmp_path):
    ha.config.config_dir = str(tmp_path / "config")
    return tmp_path / "config/neko/memory.db"


@pytest.fixture
def opened(ha, path, server):
    """Opens the memory, by default beside a server that has no embeddings."""

    @asynccontextmanager
    async def open_memory(url=server.url):
        entry = MockConfigEntry(domain="neko", data={"url": url}, state=ConfigEntryState.LOADED)
        entry.add_to_hass(ha)
        coordinator = ServerCoordinator(ha, entry)
        await coordinator.async_refresh()
        memory = Memory(ha, entry, coordinator)
        entry.runtime_data = SimpleNamespace(memory=memory, coordinator=coordinator)
        await memory.async_open()
        try:
            yield memory
        finally:
            entry.mock_state(ha, ConfigEntryState.NOT_LOADED)
            await memory.async_close()
            await coordinator.async_shutdown()

    return open_memory


@pytest.fixture
async def memory(opened):
    async with opened() as memory:
        yield memory
