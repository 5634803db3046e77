"""Neko's satellites, as the rest of the integration sees them."""

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN
from .device import Body, async_make_bodies
from .report import Expression, Mode, NoticeKind

__all__ = ["Body", "Expression", "Mode", "NoticeKind", "async_get_bodies", "async_make_bodies"]


@callback
def async_get_bodies(hass: HomeAssistant) -> dict[str, Body]:
    """Return each satellite, connected or not, by the id of its `assist_satellite` entity."""
    registry = er.async_get(hass)
    return {
        entity_id: body
        for entry in hass.config_entries.async_loaded_entries(DOMAIN)
        for body in entry.runtime_data.bodies
        if (entity_id := registry.async_get_entity_id(Platform.ASSIST_SATELLITE, DOMAIN, body.id))
    }
