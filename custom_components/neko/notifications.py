"""Notifications, for what could not be said aloud."""

from homeassistant.components import persistent_notification
from homeassistant.core import HomeAssistant, callback

from .const import DOMAIN

_MARKDOWN = str.maketrans({char: f"\\{char}" for char in "\\`*_[]<>!#|~&"})


@callback
def async_leave_notice(hass: HomeAssistant, text: str, key: str | None = None) -> None:
    """Leave a notification, in place of any with the same key. It is Markdown, and this is text."""
    persistent_notification.async_create(
        hass, text.translate(_MARKDOWN), "Neko", f"{DOMAIN}_{key}" if key else None
    )
