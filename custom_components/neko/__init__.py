"""Neko: a local, Japanese-speaking cat who runs a home."""

import asyncio
from collections.abc import Iterable

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import llm
from homeassistant.helpers.typing import ConfigType

from .agent.due_items import DueItems
from .assembly import async_assemble
from .const import DOMAIN, ENTRY_TITLE
from .error_log import log_fault
from .install.blueprints import async_install_blueprints
from .install.card import async_setup_card
from .install.pipeline import async_make_pipeline, async_remove_pipeline
from .install.pipeline_speech import SpeechKeeper
from .install.renames import RenameFollower
from .language.ja import FIRST_PERSONA
from .llm_api import NekoApi
from .recorder_filter import async_get_recorder_filter
from .removal import async_dismiss_removal_notice, async_tidy_up
from .repairs import async_report_phrase_mistakes, async_watch_internals
from .runtime import NekoConfigEntry
from .satellite import Satellite, Satellites
from .schedule import Schedule
from .schedule.scheduler import Scheduler
from .server.coordinator import ServerCoordinator
from .services import async_setup_services
from .social import Social
from .store import Store
from .trouble_monitor import TroubleMonitor
from .websocket_api import async_setup_websocket_api

CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)
PLATFORMS = [
    Platform.BINARY_SENSOR,
    Platform.BUTTON,
    Platform.CALENDAR,
    Platform.CONVERSATION,
    Platform.STT,
    Platform.TTS,
]
# These need the pipeline, which needs the others.
SATELLITE_PLATFORMS = [
    Platform.EVENT,
    Platform.NUMBER,
    Platform.SELECT,
    Platform.SENSOR,
    Platform.SWITCH,
    Platform.ASSIST_SATELLITE,
]
FIRST_CONTACT_S = 5


async def async_setup(hass: HomeAssistant, _config: ConfigType) -> bool:
    """Register the actions and the card."""
    async_get_recorder_filter(hass)  # the actions can be called before there is an entry
    async_setup_services(hass)
    async_setup_websocket_api(hass)
    async_setup_card(hass)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: NekoConfigEntry) -> bool:
    """Set up the cat. The reflex needs no server, so one that is down does not stop this."""
    entry.async_on_unload(async_get_recorder_filter(hass).async_load())
    async_dismiss_removal_notice(hass)
    coordinator = ServerCoordinator(hass, entry)
    contact = entry.async_create_background_task(hass, coordinator.async_refresh(), "neko contact")
    await asyncio.wait([contact], timeout=FIRST_CONTACT_S)

    entry.runtime_data = await async_assemble(hass, entry, coordinator)
    entry.runtime_data.agent.async_start()
    await entry.runtime_data.agent.ready.async_start()
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)
    store, monitor = entry.runtime_data.store, TroubleMonitor(hass, entry)
    async_watch_internals(hass, entry)
    async_report_phrase_mistakes(hass, entry.runtime_data.tools.languages.mistakes)
    await async_make_pipeline(hass, entry, store)
    await SpeechKeeper(hass, entry, coordinator, store, monitor.async_note_speech).async_start()
    await RenameFollower(hass, entry, store).async_start()
    await hass.config_entries.async_forward_entry_setups(entry, SATELLITE_PLATFORMS)
    monitor.async_start()
    due_items = DueItems(entry.runtime_data.executor)
    Scheduler(entry, entry.runtime_data.tools.schedule, due_items.async_carry_out).async_start()
    entry.async_on_unload(llm.async_register_api(hass, NekoApi(hass=hass, id=DOMAIN, name="Neko")))
    try:
        await async_install_blueprints(hass, store)
    except Exception as err:  # noqa: BLE001  # the cat works without them
        log_fault("Installing the blueprints failed", err)
    entry.async_on_unload(entry.add_update_listener(_async_reload))
    return True


async def async_unload_entry(hass: HomeAssistant, entry: NekoConfigEntry) -> bool:
    """Unload the cat."""
    await entry.runtime_data.store.async_save()
    return await hass.config_entries.async_unload_platforms(entry, SATELLITE_PLATFORMS + PLATFORMS)


async def async_migrate_entry(hass: HomeAssistant, entry: NekoConfigEntry) -> bool:
    """Update an older entry. Only the minor version rises, so a downgrade still loads it."""
    if entry.minor_version < 2:
        options = dict(entry.options)
        # The form saved this whether or not the owner chose it, and it would override the style.
        if options.get("persona") == FIRST_PERSONA:
            del options["persona"]
        hass.config_entries.async_update_entry(entry, options=options, minor_version=2)
    if entry.minor_version < 3:
        title = ENTRY_TITLE if entry.title == "Neko" else entry.title
        hass.config_entries.async_update_entry(entry, title=title, minor_version=3)
    return True


async def async_remove_entry(hass: HomeAssistant, entry: NekoConfigEntry) -> None:
    """Take away the pipeline, the logins, the schedule and the repairs. The memory file stays."""
    await Social.async_remove(hass, entry.entry_id)
    store = await Store(hass).async_load()
    await async_remove_pipeline(hass, store.data.pipeline_id)
    store.data.former_pipeline_id, store.data.pipeline_id = store.data.pipeline_id, None
    await (await Schedule.async_get(hass)).async_erase()
    await _async_release(Satellites(hass, entry))
    await async_tidy_up(hass, store)


async def _async_reload(hass: HomeAssistant, entry: NekoConfigEntry) -> None:
    satellites = entry.runtime_data.tools.satellites
    hass.config_entries.async_schedule_reload(entry.entry_id)
    await _async_release(e for e in satellites if e.subentry.subentry_id not in entry.subentries)


async def _async_release(satellites: Iterable[Satellite]) -> None:
    await asyncio.gather(*(each.async_release() for each in satellites))
