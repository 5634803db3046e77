"""Neko's satellites."""

from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .runtime import NekoConfigEntry
from .satellite.assist_entity import NekoSatellite
from .satellite.entity import async_add_to_bodies

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant, entry: NekoConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add an entity for each satellite."""
    async_add_to_bodies(entry, async_add_entities, lambda body: [NekoSatellite(hass, entry, body)])
