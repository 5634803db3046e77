"""Finds the entities with which a satellite of any make is turned down or muted."""

import re
from typing import Any

from homeassistant.components import media_player, number
from homeassistant.const import ATTR_ENTITY_ID, Platform
from homeassistant.core import Context, HomeAssistant, State
from homeassistant.helpers import entity_registry as er

from ...states import has_feature, is_known

FULL = 100  # percent

# Not a microphone's "volume multiplier", nor a "mute sound" that plays when it is muted.
_NAMES = {
    Platform.NUMBER: re.compile("(?:speaker[ _])?volume"),
    Platform.SWITCH: re.compile("(?:mic(?:rophone)?[ _])?muted?(?:[ _]mic(?:rophone)?)?"),
}


def control_of(hass: HomeAssistant, device_id: str | None, domain: Platform) -> State | None:
    """Return a device's player, its volume number or its mute switch, if that is working."""
    pattern = _NAMES.get(domain)
    for entry in er.async_entries_for_device(er.async_get(hass), device_id) if device_id else ():
        names = (entry.translation_key or "", (entry.original_name or "").lower())
        if entry.domain == domain and (not pattern or any(map(pattern.fullmatch, names))):
            state = hass.states.get(entry.entity_id)
            if is_known(state):
                return state
    return None


async def async_work(
    hass: HomeAssistant, control: State, action: str, context: Context, **data: Any
) -> None:
    """Call one of its actions, with the caller's permissions."""
    data[ATTR_ENTITY_ID] = control.entity_id
    await hass.services.async_call(control.domain, action, data, blocking=True, context=context)


def volume_control(hass: HomeAssistant, device_id: str | None) -> State | None:
    """Return what sets a device's volume."""
    player = control_of(hass, device_id, Platform.MEDIA_PLAYER)
    if (
        player
        and has_feature(player, media_player.MediaPlayerEntityFeature.VOLUME_SET)
        and player.attributes.get(media_player.ATTR_MEDIA_VOLUME_LEVEL) is not None
    ):
        return player
    return control_of(hass, device_id, Platform.NUMBER)


def _range(control: State) -> tuple[float, float]:
    return control.attributes[number.ATTR_MIN], control.attributes[number.ATTR_MAX]


def percent_of(control: State) -> float:
    """Return the volume that it is at."""
    if control.domain == Platform.MEDIA_PLAYER:
        return round(float(control.attributes[media_player.ATTR_MEDIA_VOLUME_LEVEL]) * FULL)
    least, most = _range(control)
    return round((float(control.state) - least) / (most - least) * FULL)


async def async_set_volume(
    hass: HomeAssistant, control: State, percent: float, context: Context
) -> None:
    """Set it, in the control's own range."""
    if control.domain == Platform.MEDIA_PLAYER:
        await async_work(hass, control, "volume_set", context, volume_level=percent / FULL)
    else:
        least, most = _range(control)
        value = least + (most - least) * percent / FULL
        await async_work(hass, control, "set_value", context, value=value)
