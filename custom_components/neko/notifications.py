"""Notifications: in Home Assistant, and on phones."""

import asyncio
import re
from collections.abc import Iterable
from typing import Any

from homeassistant.components import persistent_notification
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import HomeAssistant, callback

from .const import DOMAIN, LOGGER
from .language.ja.text.written import without_tags
from .recorder_filter import Unrecorded
from .states import is_usable

SEND_TIMEOUT_S = 8

# The companion app obeys a message such as `command_dnd`, `clear_notification` or `TTS`.
_APP_COMMAND = re.compile(r"\s*(?:[a-z]+_|tts\s*$)", re.IGNORECASE)
_CRITICAL = {"push": {"sound": {"name": "default", "critical": 1, "volume": 1.0}}}  # on iOS
_TEMPLATE = re.compile(r"\{(?=[{%#])")
_MARKDOWN = str.maketrans({char: f"\\{char}" for char in "\\`*_[]<>!#|~&"})


@callback
def async_leave_notice(hass: HomeAssistant, text: str, key: str | None = None) -> None:
    """Leave a notification, in place of any with the same key. It is Markdown, and this is text."""
    persistent_notification.async_create(
        hass, text.translate(_MARKDOWN), "Neko", f"{DOMAIN}_{key}" if key else None
    )


@callback
def async_dismiss_notice(hass: HomeAssistant, key: str) -> None:
    """Take back the notification with this key, if there is one."""
    persistent_notification.async_dismiss(hass, f"{DOMAIN}_{key}")


async def async_would_others_read(hass: HomeAssistant, user_id: str | None) -> bool:
    """Every user is shown a notice, and one user's words are only for them and the admins."""
    return user_id is not None and any(
        each.is_active and not (each.is_admin or each.system_generated or each.id == user_id)
        for each in await hass.auth.async_get_users()
    )


async def async_send_to(hass: HomeAssistant, targets: Iterable[str], text: str) -> list[str]:
    """Send a text to `notify` entities, and return those that took it."""

    async def send(entity_id: str) -> str | None:
        data = {ATTR_ENTITY_ID: entity_id, "message": _as_text(text)}
        sent = is_usable(hass, entity_id) and await _async_call(hass, "send_message", data)
        return entity_id if sent else None

    return [each for each in await asyncio.gather(*map(send, targets)) if each]


async def async_ring(hass: HomeAssistant, action: str, text: str, *, android: bool) -> bool:
    """Have the companion app sound at full volume, even on a phone that is muted."""
    if android:
        loud = {"ttl": 0, "priority": "high", "media_stream": "alarm_stream_max", "tts_text": text}
        return await _async_call(hass, action, {"message": "TTS", "data": loud})
    return await _async_call(hass, action, {"message": _as_text(text), "data": {**_CRITICAL}})


async def async_alert(hass: HomeAssistant, entity_id: str, action: str | None, text: str) -> bool:
    """Send a text that gets through a silent mode, if there is an app's `action` to take that."""
    android = {"ttl": 0, "priority": "high", "channel": "alarm_stream"}
    urgent = {"message": _as_text(text), "data": android | _CRITICAL}
    if action and await _async_call(hass, action, urgent):
        return True
    return bool(await async_send_to(hass, [entity_id], text))


def _as_text(text: str) -> str:
    """Return it so that nothing on its way takes it for a command, a template or markup."""
    inert = _TEMPLATE.sub("{ ", without_tags(text))
    return f'"{inert}"' if _APP_COMMAND.match(inert) else inert


async def _async_call(hass: HomeAssistant, action: str, data: dict[str, Any]) -> bool:
    try:
        async with asyncio.timeout(SEND_TIMEOUT_S):
            await hass.services.async_call(
                "notify", action, data, blocking=True, context=Unrecorded()
            )
    except Exception as err:  # noqa: BLE001  # integrations let their vendors' errors through
        target = data.get(ATTR_ENTITY_ID, action)
        LOGGER.warning("Could not notify %s: %s", target, type(err).__name__)
        return False
    return True
