"""Flows for the repairs that can be fixed from their dialogue."""

from typing import Any

from homeassistant.components.repairs import RepairsFlow
from homeassistant.core import HomeAssistant

from .social.resume import ResumeMoltbookFlow


async def async_create_fix_flow(hass: HomeAssistant, issue_id: str, data: Any) -> RepairsFlow:
    """Return the flow for an issue."""
    return ResumeMoltbookFlow()
