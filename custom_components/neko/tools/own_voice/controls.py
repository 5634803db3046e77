"""Finds the entities with which a satellite of any make is turned down or muted."""

import re
from typing import Any

from homeassistant.const import ATTR_ENTITY_ID, Platform
from homeassistant.core import Context, HomeAssistant, State
from homeassistant.helpers import entity_registry as er

from ...states import is_known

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
