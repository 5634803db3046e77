"""Puts the cat together from an entry's options."""

from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from homeassistant.core import HomeAssistant
from homeassistant.helpers.event import async_track_time_interval

from .agent.agent import Agent
from .agent.monologue import Monologue
from .agent_tools import PUBLIC_TOOLS
from .devices.alexa import Alexa
from .devices.camera import Camera
from .devices.causes import Causes
from .devices.controller import Controller
from .devices.ducking import Ducking
from .devices.entrances.reach import ReachFinder
from .devices.home import Home
from .health.troubles import Troubles
from .language.languages import Languages
from .memory import Memory, MemoryUnavailableError
from .memory.database import default_path
from .memory.ledger import Ledger
from .model.writer import Writer
from .options import Options
from .runtime import NekoConfigEntry, NekoData
from .satellite import Satellites
from .satellite.announcer import Announcer
from .satellite.face import Face
from .satellite.own_voice import OwnVoice
from .schedule import Schedule
from .schedule.alarms import Alarms
from .schedule.timer_bells import TimerBells
from .schedule.timers import Timers
from .search import WebSearch
from .server.coordinator import ServerCoordinator
from .social import Accounts, Social
from .store import Store
from .tools import INNER_TOOLS, Executor, ToolContext

RETENTION_INTERVAL = timedelta(hours=1)


async def async_assemble(
    hass: HomeAssistant, entry: NekoConfigEntry, coordinator: ServerCoordinator
) -> NekoData:
    """Return the parts, running until the entry is unloaded."""
    options, store, writer = Options.of(entry), await Store(hass).async_load(), Writer(coordinator)
    home, folder = Home(hass, entry), default_path(hass).parent
    satellites, announcer = Satellites(hass, entry), Announcer(hass, entry, store)
    schedule = await Schedule.async_get(hass)
    languages = await hass.async_add_executor_job(Languages.load, options.style, folder)
    tools = ToolContext(
        hass,
        entry,
        options,
        languages,
        home,
        Controller(entry, home, store),
        Causes(),
        ReachFinder(hass, entry),
        Memory(hass, entry, coordinator),
        Camera(hass, entry, coordinator, writer.async_words),
        satellites,
        Face(hass),
        announcer,
        OwnVoice(hass, store, coordinator),
        schedule,
        Alarms(entry, schedule, satellites, announcer),
        Timers(entry, schedule, TimerBells(hass, entry, languages, satellites, announcer)),
        Alexa(hass, entry),
        Social(
            hass, entry.entry_id, Accounts.of(options), int(options.daily_posts), writer.async_raw
        ),
        WebSearch(hass, options.tavily_key, options.brave_key),
    )
    await home.lessons.async_load()
    await tools.memory.async_open()
    entry.async_on_unload(tools.memory.async_close)
    await tools.social.async_load()
    entry.async_on_unload(tools.social.async_close)
    entry.async_on_unload(partial(tools.face.async_wear, None))
    tools.controller.async_start()
    Ducking(entry, home, store).async_start()
    if options.web_search:
        entry.async_create_background_task(hass, tools.search.async_prepare(), "neko search")
    if options.retention_days:
        _keep_to_retention(tools)

    executor = Executor(tools, (*PUBLIC_TOOLS.values(), *INNER_TOOLS))
    agent = Agent(executor, coordinator, store)
    monologue = Monologue(tools, agent, writer, store)
    tools.alarms.async_start()
    tools.timers.async_start()
    return NekoData(coordinator, store, tools, executor, agent, monologue, Troubles(hass))


def _keep_to_retention(tools: ToolContext) -> None:
    async def apply(_now: datetime | None = None) -> None:
        before = {each.id for each in tools.memory.profile.facts}
        with suppress(MemoryUnavailableError):  # a repair says why
            await tools.memory.async_apply_retention(tools.options.retention_days)
        if before - {each.id for each in tools.memory.profile.facts}:  # recent talk may quote it
            Ledger.of(tools.hass).async_drop_all(up_to_now=False)

    tools.entry.async_create_background_task(tools.hass, apply(), "neko retention")
    tools.entry.async_on_unload(async_track_time_interval(tools.hass, apply, RETENTION_INTERVAL))
