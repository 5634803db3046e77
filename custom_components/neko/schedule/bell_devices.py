"""Home Assistant's timers on a device, by which both timers and alarms ring there."""

import asyncio

from homeassistant.components import conversation
from homeassistant.components.intent import async_device_supports_timers
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import intent

from ..const import DOMAIN

RING_S = 1  # the length of a timer that is only there to ring
START_TIMEOUT_S = 5  # a device may hold its timers itself


def device_of(hass: HomeAssistant, speaker: str) -> str | None:
    """Return a speaker's device."""
    entry = er.async_get(hass).async_get(speaker)
    return entry.device_id if entry else None


def has_timers(hass: HomeAssistant, device_id: str | None) -> bool:
    """Return whether Home Assistant would start a timer for a device."""
    return device_id is not None and async_device_supports_timers(hass, device_id)


async def async_start_timer(
    hass: HomeAssistant, device_id: str | None, seconds: int, name: str, language: str
) -> bool:
    """Return whether it was started."""
    parts = {"hours": seconds // 3600, "minutes": seconds // 60 % 60, "seconds": seconds % 60}
    try:
        async with asyncio.timeout(START_TIMEOUT_S):
            await intent.async_handle(
                hass,
                DOMAIN,
                intent.INTENT_START_TIMER,
                {key: {"value": value} for key, value in {**parts, "name": name}.items() if value},
                language=language,
                assistant=conversation.DOMAIN,
                device_id=device_id,
            )
    except HomeAssistantError, TimeoutError:
        return False
    return True
