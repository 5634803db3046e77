"""What the speech entities share."""

from collections.abc import Callable
from typing import ClassVar

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.update_coordinator import CoordinatorEntity

from .const import DOMAIN, SIGNAL_SPEECH_ADDED
from .runtime import NekoConfigEntry, cat_device
from .server.coordinator import ServerCoordinator
from .server.status import ServerPart


class SpeechEntity(CoordinatorEntity[ServerCoordinator]):
    """Speech in or out, on the server."""

    kind: ClassVar[Platform]
    _attr_name = "Neko"  # Home Assistant refuses to synthesise with an entity that has none

    def __init__(self, entry: NekoConfigEntry) -> None:
        super().__init__(entry.runtime_data.coordinator)
        self.runtime = entry.runtime_data
        self._attr_unique_id = entry.entry_id
        self._attr_device_info = cat_device(entry)

    @classmethod
    @callback
    def async_add_when_offered(
        cls, hass: HomeAssistant, entry: NekoConfigEntry, add: Callable[[list[Entity]], None]
    ) -> None:
        """Add the entity once the server has offered it, now or before."""
        entity, added = cls(entry), False

        @callback
        def check() -> None:
            nonlocal added
            known = er.async_get(hass).async_get_entity_id(cls.kind, DOMAIN, entry.entry_id)
            if not added and (known or entity.part):
                added = True
                add([entity])

        entry.async_on_unload(entity.coordinator.async_add_listener(check))
        check()

    @property
    def part(self) -> ServerPart | None:
        """Return what the server last said of it."""
        part: ServerPart | None = getattr(self.coordinator.data, self.kind, None)
        return part

    @property
    def available(self) -> bool:
        """Return whether the server can do it now."""
        return super().available and self.part is not None and self.part.ready

    async def async_added_to_hass(self) -> None:
        """Let the pipeline take it up."""
        await super().async_added_to_hass()
        async_dispatcher_send(self.hass, SIGNAL_SPEECH_ADDED)
