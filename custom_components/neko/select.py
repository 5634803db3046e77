"""Neko's selects."""

from homeassistant.components.assist_pipeline import (
    OPTION_PREFERRED,
    AssistPipelineSelect,
    async_get_pipelines,
)
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .const import DOMAIN
from .runtime import NekoConfigEntry, satellite_device
from .satellite import Body, controls
from .satellite.entity import async_add_to_bodies

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant, entry: NekoConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add each satellite's."""
    async_add_to_bodies(
        entry,
        async_add_entities,
        lambda body: [PipelineSelect(hass, entry, body), *controls.selects(body)],
    )


class PipelineSelect(AssistPipelineSelect):
    """Starts on Neko's pipeline, and follows its choice by id.

    Core's starts on the preferred one, and goes back to that when its choice is renamed or deleted.
    The room's speech might then go to a cloud that nobody chose for it.
    """

    _attr_has_entity_name = True

    def __init__(self, hass: HomeAssistant, entry: NekoConfigEntry, body: Body) -> None:
        super().__init__(hass, DOMAIN, body.id)
        self._attr_device_info = satellite_device(body.subentry)
        self._chosen = entry.runtime_data.store.data.pipeline_id

    @property
    def current_option(self) -> str | None:
        """Return nothing if the chosen pipeline is gone."""
        return self._names().get(self._chosen or "")

    async def async_added_to_hass(self) -> None:
        """Take up the earlier choice."""
        await super().async_added_to_hass()
        if last := await self.async_get_last_state():
            self._choose(last.state)

    async def async_select_option(self, option: str) -> None:
        """Choose by name."""
        self._choose(option)
        self.async_write_ha_state()

    def _choose(self, name: str) -> None:
        found = (key for key, each in self._names().items() if each == name)
        self._chosen = next(found, self._chosen)

    def _names(self) -> dict[str, str]:
        names = {each.id: each.name for each in async_get_pipelines(self.hass)}
        return {OPTION_PREFERRED: OPTION_PREFERRED} | names
