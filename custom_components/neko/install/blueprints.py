"""Installs the blueprints, which Home Assistant does not do for an integration."""

import hashlib
from pathlib import Path

from homeassistant.components import automation
from homeassistant.const import SERVICE_RELOAD
from homeassistant.core import HomeAssistant
from homeassistant.util.file import WriteError, write_utf8_file

from ..const import DOMAIN, LOGGER
from ..ha_internals.blueprints import automation_blueprints
from ..store import Store

_SOURCE = Path(__file__).parents[1] / "blueprints"


async def async_install_blueprints(hass: HomeAssistant, store: Store) -> None:
    """Copy them, and keep them up to date unless the owner has edited them."""
    if (blueprints := automation_blueprints(hass)) is None:
        return
    known = store.data.blueprints
    try:
        await blueprints.async_populate()  # which does nothing once the folder exists
        copied = await hass.async_add_executor_job(
            _copy, blueprints.blueprint_folder / DOMAIN, known
        )
    except (OSError, WriteError) as err:
        LOGGER.warning("Could not install the blueprints: %s", err)
        return
    if copied:
        store.data.blueprints = known | copied
        store.async_schedule_save()
        await blueprints.async_reset_cache()
        # Automations are loaded before Neko, so these were made from the older file.
        if any(automation.automations_with_blueprint(hass, f"{DOMAIN}/{name}") for name in copied):
            await hass.services.async_call(automation.DOMAIN, SERVICE_RELOAD, blocking=True)


def _copy(folder: Path, known: dict[str, str]) -> dict[str, str]:
    """Return the hashes of the files that were written."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = {}
    for source in _SOURCE.glob("*.yaml"):
        target = folder / source.name
        if not target.exists() or _hash(target) == known.get(source.name) != _hash(source):
            write_utf8_file(str(target), source.read_bytes(), mode="wb")
            copied[source.name] = _hash(source)
    return copied


def _hash(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
