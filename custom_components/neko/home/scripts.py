"""What can be told of a script from its steps. Templates are opaque."""

from collections.abc import Iterator
from typing import Any

from homeassistant.components import script
from homeassistant.core import HomeAssistant, SupportsResponse


def steps_of(hass: HomeAssistant, entity_id: str) -> list[dict[str, Any]]:
    """Return every mapping in a script's sequence, however deep."""
    component = hass.data.get(script.DOMAIN)
    # By attribute, since the entity's class moved in 2026.12. A broken script has no steps.
    loaded = getattr(component and component.get_entity(entity_id), "script", None)
    return list(_mappings(loaded.sequence)) if loaded else []


def only_looks_up(hass: HomeAssistant, entity_id: str) -> bool:
    """Return whether it gives a response, and calls only actions that are made for theirs."""
    steps = steps_of(hass, entity_id)
    return any("stop" in step and "response_variable" in step for step in steps) and all(
        step.keys().isdisjoint({"scene", "event", "device_id"})
        and ("action" not in step or _is_query(hass, step["action"]))
        for step in steps
    )


def _is_query(hass: HomeAssistant, action: object) -> bool:
    domain, _, name = str(action).partition(".")
    return (
        hass.services.has_service(domain, name)
        and hass.services.supports_response(domain, name) is SupportsResponse.ONLY
    )


def _mappings(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _mappings(each)
