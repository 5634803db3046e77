"""Each satellite's pipeline, listening mode, wake word and expression."""

from homeassistant.components.assist_pipeline import (
    OPTION_PREFERRED,
    AssistPipelineSelect,
    async_get_pipeline,
    async_get_pipelines,
)
from homeassistant.components.select import SelectEntity, SelectEntityDescription
from homeassistant.const import EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.helpers.restore_state import RestoredExtraData

from .const import DOMAIN
from .entity import SatelliteSetting, async_add_to_satellites
from .runtime import NekoConfigEntry
from .satellite import Expression, ListeningMode, Satellite
from .satellite.pipelines import chosen_pipeline

PARALLEL_UPDATES = 0

MODE = SelectEntityDescription(
    key="mode", options=list(map(str, ListeningMode)), entity_category=EntityCategory.CONFIG
)
WAKE_WORD = SelectEntityDescription(key="wake_word", entity_category=EntityCategory.CONFIG)
EXPRESSION = SelectEntityDescription(key="expression", options=list(map(str, Expression)))


async def async_setup_entry(
    hass: HomeAssistant, entry: NekoConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add them."""
    async_add_to_satellites(
        entry,
        async_add_entities,
        lambda satellite: [
            PipelineSelect(hass, entry, satellite),
            SatelliteSelect(satellite, MODE),
            WakeWordSelect(satellite, WAKE_WORD),
            ExpressionSelect(satellite, EXPRESSION),
        ],
    )


class SatelliteSelect(SatelliteSetting, SelectEntity):
    """One of a few values."""

    @property
    def current_option(self) -> str:
        """Return it."""
        return str(self.reported)

    async def async_select_option(self, option: str) -> None:
        """Change it."""
        await self.async_change(option)


class WakeWordSelect(SatelliteSelect):
    """The wake word."""

    @property
    def options(self) -> list[str]:
        """Return those that the satellite has."""
        return list(self.satellite.report.wake_words)


class ExpressionSelect(SatelliteSelect):
    """The face on the screen."""

    async def async_select_option(self, option: str) -> None:
        """Wear it through the next speech."""
        await self.satellite.async_set_expression(option)


class PipelineSelect(AssistPipelineSelect):
    """Starts on Neko's pipeline, and follows its choice by id.

    Core's starts on the preferred one, and goes back to that when its choice is renamed or deleted.
    The room's speech might then go to a cloud that nobody chose for it.
    """

    _attr_has_entity_name = True

    def __init__(self, hass: HomeAssistant, entry: NekoConfigEntry, satellite: Satellite) -> None:
        super().__init__(hass, DOMAIN, satellite.id)
        self._attr_device_info = satellite.device_info
        self._satellite = satellite
        self._notes = entry.runtime_data.store.data

    @property
    def current_option(self) -> str | None:
        """Return nothing if the chosen pipeline is gone, and Neko's own too."""
        if (choice := self._satellite.pipeline_choice) == OPTION_PREFERRED:
            return choice
        pipeline = chosen_pipeline(self.hass, choice, self._notes.pipeline_id)
        return pipeline.name if pipeline else None

    @property
    def extra_restore_state_data(self) -> RestoredExtraData:
        """Keep the id, since the name may change while Neko is not loaded."""
        return RestoredExtraData({"choice": self._satellite.pipeline_choice})

    async def async_added_to_hass(self) -> None:
        """Take up the earlier choice, of which the first release kept only the name."""
        await super().async_added_to_hass()
        if kept := await self.async_get_last_extra_data():
            self._satellite.pipeline_choice = kept.as_dict().get("choice")
        elif last := await self.async_get_last_state():
            # That release fell back on the preferred one after a rename. Nobody chose to be deaf.
            deaf = last.state == OPTION_PREFERRED and not async_get_pipeline(self.hass).stt_engine
            if not deaf:
                self._choose(last.state)

    async def async_select_option(self, option: str) -> None:
        """Choose by name."""
        self._choose(option)
        self.async_write_ha_state()
        async_dispatcher_send(self.hass, self._satellite.signal_changed)

    def _choose(self, name: str) -> None:
        ids = [each.id for each in async_get_pipelines(self.hass) if each.name == name]
        if name == OPTION_PREFERRED:
            self._satellite.pipeline_choice = name
        elif ids:  # names need not differ
            own = self._notes.pipeline_id
            self._satellite.pipeline_choice = own if own in ids else ids[0]
