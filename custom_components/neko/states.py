"""Small questions about any entity's state, exposed or not."""

from homeassistant.const import (
    ATTR_SUPPORTED_FEATURES,
    STATE_HOME,
    STATE_ON,
    STATE_UNAVAILABLE,
    STATE_UNKNOWN,
)
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er


def is_usable(hass: HomeAssistant, entity_id: str) -> bool:
    """Return whether an action would reach it. Home Assistant skips the others in silence."""
    state = hass.states.get(entity_id)
    return state is not None and state.state != STATE_UNAVAILABLE


def is_disabled(hass: HomeAssistant, entity_id: str) -> bool:
    """Return whether it, its device or its integration is disabled."""
    entry = er.async_get(hass).async_get(entity_id)
    return entry is not None and entry.disabled


def exists(hass: HomeAssistant, entity_id: str) -> bool:
    """Return whether it is neither deleted nor disabled. It may be offline, or still to load."""
    entry = er.async_get(hass).async_get(entity_id)
    return not entry.disabled if entry else hass.states.get(entity_id) is not None


def is_known(state: State | None) -> bool:
    """Return whether it reports anything."""
    return state is not None and state.state not in (STATE_UNAVAILABLE, STATE_UNKNOWN)


def has_feature(state: State, flags: int) -> bool:
    """Return whether it has any of these feature flags."""
    features = state.attributes.get(ATTR_SUPPORTED_FEATURES)
    return isinstance(features, int) and bool(features & flags)


def name_of(hass: HomeAssistant, entity_id: str) -> str:
    """Return what to call it."""
    state = hass.states.get(entity_id)
    return state.name if state else entity_id


def is_occupied(hass: HomeAssistant, entity_id: str) -> bool | None:
    """Return whether a sensor, person or zone says that somebody is there, if it knows."""
    state = hass.states.get(entity_id)
    if state is None or not is_known(state):
        return None
    return (
        int(state.state) > 0 if state.state.isdecimal() else state.state in (STATE_ON, STATE_HOME)
    )
