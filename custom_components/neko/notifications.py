"""Notifications, for what could not be said aloud."""

import asyncio
from collections.abc import Iterable

from homeassistant.components import persistent_notification
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import HomeAssistant, callback

from .const import DOMAIN, LOGGER
from .recorder_filter import Unrecorded
from .states import is_usable

SEND_TIMEOUT_S = 8

_MARKDOWN = str.maketrans({char: f"\\{char}" for char in "\\`*_[]<>!#|~&"})


@callback
def async_leave_notice(hass: HomeAssistant, text: str, key: str | None = None) -> None:
    """Leave a notification, in place of any with the same key. It is Markdown, and this is text."""
    persistent_notification.async_create(
        hass, text.translate(_MARKDOWN), "Neko", f"{DOMAIN}_{key}" if key else None
    )


async def async_would_others_read(hass: HomeAssistant, user_id: str | None) -> bool:
    """Every user is shown a notice, and one user's words are only for them and the admins."""
    return user_id is not None and any(
        each.is_active and not (each.is_admin or each.system_generated or each.id == user_id)
        for each in await hass.auth.async_get_users()
    )


async def async_send_to(hass: HomeAssistant, targets: Iterable[str], text: str) -> list[str]:
    """Send a text to `notify` entities, and return those that took it."""

    async def send(entity_id: str) -> str | None:
        if not is_usable(hass, entity_id):
            return None
        data = {ATTR_ENTITY_ID: entity_id, "message": text}
        try:
            async with asyncio.timeout(SEND_TIMEOUT_S):
                await hass.services.async_call(
                    "notify", "send_message", data, blocking=True, context=Unrecorded()
                )
        except Exception as err:  # noqa: BLE001  # integrations let their vendors' errors through
            LOGGER.warning("Could not notify %s: %s", entity_id, type(err).__name__)
            return None
        return entity_id

    return [each for each in await asyncio.gather(*map(send, targets)) if each]
