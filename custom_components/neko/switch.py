"""Neko's switches."""

from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .life.monologue import MonologueSwitch
from .runtime import NekoConfigEntry
from .satellite import controls
from .satellite.entity import async_add_to_bodies

PARALLEL_UPDATES = 0


async def async_setup_entry(
    _hass: HomeAssistant, entry: NekoConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the cat's, and each satellite's."""
    async_add_entities([MonologueSwitch(entry)])
    async_add_to_bodies(entry, async_add_entities, controls.switches)
