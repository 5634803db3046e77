"""Puts the cat together from an entry's options."""

from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from homeassistant.core import HomeAssistant
from homeassistant.helpers.event import async_track_time_interval

from .agent.agent import Agent
from .agent.monologue import Monologue
from .const import (
    CONF_BRAVE_KEY,
    CONF_DAILY_POSTS,
    CONF_RETENTION_DAYS,
    CONF_TAVILY_KEY,
    CONF_WEB_SEARCH,
    DEFAULT_DAILY_POSTS,
)
from .devices.alexa import Alexa
from .devices.camera import Camera
from .devices.house import House
from .memory import Memory, MemoryUnavailableError
from .model.writer import Writer
from .options import Options
from .runtime import NekoConfigEntry, NekoData
from .satellite import Satellites
from .satellite.announcer import Announcer
from .satellite.face import Face
from .search import WebSearch
from .server.coordinator import ServerCoordinator
from .social import Accounts, Social
from .store import Store
from .tools import Kit

RETENTION_INTERVAL = timedelta(hours=1)


async def async_assemble(
    hass: HomeAssistant, entry: NekoConfigEntry, coordinator: ServerCoordinator
) -> NekoData:
    """Return the parts, running until the entry is unloaded."""
    options, store, writer = (
        entry.options,
        await Store(hass).async_load(),
        Writer(coordinator),
    )
    kit = Kit(
        hass,
        entry,
        House(hass, entry, store),
        Memory(hass, entry, coordinator),
        Camera(hass, entry, coordinator, writer.async_words),
        Announcer(hass, entry, store),
        Alexa(hass, entry),
        _social(hass, entry, writer),
        WebSearch(hass, options.get(CONF_TAVILY_KEY), options.get(CONF_BRAVE_KEY)),
    )
    await kit.memory.async_open()
    entry.async_on_unload(kit.memory.async_close)
    await kit.social.async_load()
    entry.async_on_unload(kit.social.async_close)
    if options.get(CONF_WEB_SEARCH):
        entry.async_create_background_task(hass, kit.search.async_prepare(), "neko search")
    if days := float(options.get(CONF_RETENTION_DAYS, 0)):
        _keep_to_retention(kit, days)
    cat = Agent(kit, coordinator, store)
    monologue, face = Monologue(kit, cat, writer, store), Face(hass)
    entry.async_on_unload(partial(face.async_wear, None))
    return NekoData(coordinator, kit, cat, monologue, store, face, Satellites(hass, entry))


def _social(hass: HomeAssistant, entry: NekoConfigEntry, writer: Writer) -> Social:
    options = entry.options
    accounts = Accounts.of(Options.of(entry))
    cap = int(options.get(CONF_DAILY_POSTS, DEFAULT_DAILY_POSTS))
    return Social(hass, entry.entry_id, accounts, cap, writer.async_raw)


def _keep_to_retention(kit: Kit, days: float) -> None:
    async def apply(_now: datetime | None = None) -> None:
        with suppress(MemoryUnavailableError):  # a repair says why
            await kit.memory.async_apply_retention(days)

    kit.entry.async_create_background_task(kit.hass, apply(), "neko retention")
    kit.entry.async_on_unload(async_track_time_interval(kit.hass, apply, RETENTION_INTERVAL))
