"""What the owner has marked as safe or as guarded."""

from collections.abc import Iterable
from typing import Any

from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.singleton import singleton

from ...const import DOMAIN
from ...options import Options


def resolved(hass: HomeAssistant, ids: Iterable[str]) -> set[str]:
    """Return the entities in an option, which holds their ids or the registry's."""
    registry = er.async_get(hass)
    return {er.async_resolve_entity_id(registry, each) or each for each in ids}


@callback
@singleton(f"{DOMAIN}_marks")
def async_follow_renames(hass: HomeAssistant) -> bool:
    """Move a mark with its entity. This outlasts the entry, which each move reloads."""

    @callback
    def renamed(event: Event[Any]) -> None:
        if not (old := event.data.get("old_entity_id")):
            return
        for entry in hass.config_entries.async_entries(DOMAIN):
            options = Options.of(entry)
            lists = {
                "safe_entities": options.safe_entities,
                "guarded_entities": options.guarded_entities,
            }
            moved = {
                key: [event.data["entity_id"] if each == old else each for each in ids]
                for key, ids in lists.items()
                if old in ids
            }
            if moved:
                hass.config_entries.async_update_entry(entry, options={**entry.options, **moved})

    hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, renamed)
    return True
