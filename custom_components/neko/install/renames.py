"""Follows renames that Home Assistant does not, each of which would leave the cat deaf or mute."""

from typing import Any

from homeassistant.components.assist_pipeline import (
    OPTION_PREFERRED,
    async_get_pipelines,
    async_update_pipeline,
)
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import ATTR_ENTITY_ID, ATTR_OPTION, SERVICE_SELECT_OPTION, Platform
from homeassistant.core import Event, EventStateChangedData, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.event import TrackStates, async_track_state_change_filtered

from ..const import DOMAIN, LOGGER
from ..ha_internals.assist import pipeline_store
from ..satellite.pipelines import has_the_cat, is_pipeline_select
from ..store import Store

_ENGINES = ("stt_engine", "conversation_engine", "tts_engine")


class RenameFollower:
    """Keeps the owner's choices as they were, under their new names."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry, store: Store) -> None:
        self._hass = hass
        self._entry = entry
        self._store = store
        self._ids: dict[str, str] = {}  # of the cat's pipelines, by any name that they have had

    async def async_start(self) -> None:
        """Follow until the entry is unloaded."""
        hass, on_unload = self._hass, self._entry.async_on_unload
        selects = TrackStates(False, set(), {Platform.SELECT})
        on_unload(
            async_track_state_change_filtered(hass, selects, self._async_on_select).async_remove
        )
        on_unload(
            hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, self._async_on_id, _is_renamed)
        )
        if (pipelines := pipeline_store(hass)) is not None:
            on_unload(pipelines.async_add_listener(self._async_note_names))
        await self._async_note_names()

    async def _async_note_names(self, *_: Any) -> None:
        for each in async_get_pipelines(self._hass):
            if has_the_cat(self._hass, each):
                self._ids[each.name] = each.id
            else:
                self._ids.pop(each.name, None)

    async def _async_on_id(self, event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        """An entity has a new id, and pipelines and options hold the old one."""
        old, new = event.data.get("old_entity_id"), event.data["entity_id"]
        notes = self._store.data
        if notes.picked_speech and old in notes.picked_speech.values():
            notes.picked_speech = {
                k: new if v == old else v for k, v in notes.picked_speech.items()
            }
            self._store.async_schedule_save()
        for pipeline in async_get_pipelines(self._hass):
            changes: dict[str, Any] = {k: new for k in _ENGINES if getattr(pipeline, k) == old}
            if changes and pipeline.id in (notes.pipeline_id, *self._ids.values()):
                await async_update_pipeline(self._hass, pipeline, **changes)
        if old in (speakers := self._entry.options.get("speakers", ())):
            renamed = {"speakers": [new if each == old else each for each in speakers]}
            options = {**self._entry.options, **renamed}
            self._hass.config_entries.async_update_entry(self._entry, options=options)

    @callback
    def _async_on_select(self, event: Event[EventStateChangedData]) -> None:
        """Another make's select holds a name, and goes to the preferred one if that changes."""
        old, new = event.data["old_state"], event.data["new_state"]
        if not (old and new and new.state == OPTION_PREFERRED and old.state in self._ids):
            return
        names = {each.id: each.name for each in async_get_pipelines(self._hass)}
        entry = er.async_get(self._hass).async_get(new.entity_id)
        if (
            entry
            and entry.platform != DOMAIN
            and is_pipeline_select(entry)
            and old.state not in names.values()
            and (name := names.get(self._ids[old.state]))
        ):
            choosing = self._async_choose(new.entity_id, name)
            self._entry.async_create_task(self._hass, choosing, "neko rename", False)

    async def _async_choose(self, select: str, name: str) -> None:
        data = {ATTR_ENTITY_ID: select, ATTR_OPTION: name}
        try:
            await self._hass.services.async_call(Platform.SELECT, SERVICE_SELECT_OPTION, data, True)
        except HomeAssistantError as err:
            LOGGER.warning("Could not keep %s on the renamed pipeline: %s", select, err)


@callback
def _is_renamed(data: er.EventEntityRegistryUpdatedData) -> bool:
    return "old_entity_id" in data
