"""Clients whose libraries are installed on first use, so that a failure costs one feature."""

import asyncio
from types import ModuleType

from homeassistant.core import HomeAssistant
from homeassistant.helpers.importlib import async_import_module
from homeassistant.requirements import RequirementsNotFound, async_process_requirements

from .const import DOMAIN, LOGGER

REQUIREMENTS = {
    "social.bluesky": ["atproto>=0.0.73,<0.1", "regex>=2024.11.6"],
    "search.duckduckgo": ["ddgs>=9.16.1,<10"],
}


async def async_client(hass: HomeAssistant, name: str) -> ModuleType | None:
    """Return one of these modules, or None. The install goes on if the caller gives up."""
    task = hass.async_create_background_task(_async_load(hass, name), f"{DOMAIN} install {name}")
    return await asyncio.shield(task)


async def _async_load(hass: HomeAssistant, name: str) -> ModuleType | None:
    try:
        if not hass.config.skip_pip:
            await async_process_requirements(hass, DOMAIN, REQUIREMENTS[name], is_built_in=False)
        return await async_import_module(hass, f"{__package__}.{name}")
    except (RequirementsNotFound, ImportError) as err:
        LOGGER.warning("Cannot use %s; restart Home Assistant to try again: %s", name, err)
        return None
