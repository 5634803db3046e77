"""What a satellite's entities share."""

from collections.abc import Callable, Iterable

from homeassistant.core import callback
from homeassistant.helpers.entity import Entity, EntityDescription
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from ..runtime import NekoConfigEntry, satellite_device
from .device import Body


class BodyEntity(Entity):
    """Shows part of a satellite's report."""

    _attr_has_entity_name = True
    _attr_should_poll = False

    def __init__(self, body: Body, description: EntityDescription) -> None:
        self.body = body
        self.entity_description = description
        self._attr_translation_key = description.translation_key or description.key
        self._attr_unique_id = f"{body.id}-{description.key}"
        self._attr_device_info = satellite_device(body.subentry)

    @property
    def available(self) -> bool:
        """Return whether the satellite is connected."""
        return self.body.connected

    async def async_added_to_hass(self) -> None:
        """Follow the reports."""
        await super().async_added_to_hass()
        self.async_on_remove(self.body.changes.add(self.async_write_ha_state))


@callback
def async_add_to_bodies(
    entry: NekoConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
    make: Callable[[Body], Iterable[Entity]],
) -> None:
    """Add entities to each satellite's device."""
    for body in entry.runtime_data.bodies:
        async_add_entities(make(body), config_subentry_id=body.subentry.subentry_id)
