"""What the owner has marked as safe or as guarded."""

from collections.abc import Mapping
from typing import Any

from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.singleton import singleton

from ...const import CONF_GUARDED_ENTITIES, CONF_SAFE_ENTITIES, DOMAIN


def marked(hass: HomeAssistant, options: Mapping[str, Any], key: str) -> set[str]:
    """Return the entities in an option, which holds their ids or the registry's."""
    registry = er.async_get(hass)
    return {er.async_resolve_entity_id(registry, each) or each for each in options.get(key) or ()}


@callback
@singleton(f"{DOMAIN}_marks")
def async_follow_renames(hass: HomeAssistant) -> bool:
    """Move a mark with its entity. This outlasts the entry, which each move reloads."""

    @callback
    def renamed(event: Event[Any]) -> None:
        if not (old := event.data.get("old_entity_id")):
            return
        for entry in hass.config_entries.async_entries(DOMAIN):
            moved = {
                key: [event.data["entity_id"] if each == old else each for each in marks]
                for key in (CONF_SAFE_ENTITIES, CONF_GUARDED_ENTITIES)
                if old in (marks := entry.options.get(key) or ())
            }
            if moved:
                hass.config_entries.async_update_entry(entry, options={**entry.options, **moved})

    hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, renamed)
    return True
