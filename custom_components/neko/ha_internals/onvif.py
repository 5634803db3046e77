"""How an ONVIF camera can move."""

from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity import entity_sources

from .reading import attempt, entity_object


def onvif_move_mode(hass: HomeAssistant, entity_id: str) -> str | None:
    """Return a kind of move that a camera has. For any other, `onvif.ptz` only logs a warning."""
    return attempt(lambda: _move_mode(hass, entity_id)) or None


def _move_mode(hass: HomeAssistant, entity_id: str) -> str:
    entity = entity_object(hass, entity_id) if entity_id in entity_sources(hass) else None
    if not (entity and entity.platform.platform_name == "onvif" and (ptz := entity.profile.ptz)):
        return ""
    return "RelativeMove" if ptz.relative else "ContinuousMove" if ptz.continuous else ""


def onvif_works(hass: HomeAssistant) -> bool:
    """Return whether the parts above are as Neko expects them."""
    cameras = hass.states.async_entity_ids("camera")
    return all(isinstance(_move_mode(hass, each), str) for each in cameras)
