"""What goes with Neko, and what stays."""

from pathlib import Path

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.translation import async_get_translations

from .agent.ready.sound_files import SoundFiles
from .agent.ready.tally import Tally
from .const import DOMAIN
from .devices.lessons import LessonBook
from .memory.database import default_path
from .notifications import async_dismiss_notice, async_leave_notice
from .repairs import async_delete_repairs
from .store import Store

_NOTICE = "memory_kept"


async def async_tidy_up(hass: HomeAssistant, store: Store) -> None:
    """Delete the repairs, the lessons and what the notes hold of talk. Say where the memory is."""
    async_delete_repairs(hass)
    await LessonBook(hass).async_erase()
    await Tally(hass).async_erase()
    await SoundFiles(hass).async_erase()
    store.data.monologues, store.data.owed = [], []
    await store.async_save()
    path = default_path(hass)
    if await hass.async_add_executor_job(Path.exists, path):
        texts = await async_get_translations(hass, hass.config.language, "common", [DOMAIN])
        message = texts[f"component.{DOMAIN}.common.memory_kept"].format(path=path)
        async_leave_notice(hass, message, _NOTICE)


@callback
def async_dismiss_removal_notice(hass: HomeAssistant) -> None:
    """Take back the notice, now that Neko has been added again."""
    async_dismiss_notice(hass, _NOTICE)
