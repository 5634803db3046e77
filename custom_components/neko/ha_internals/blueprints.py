"""The automations' blueprints."""

from typing import Any

from homeassistant.core import HomeAssistant

from .reading import attempt, has, private_module

_automation_helpers = private_module("components.automation.helpers")


def automation_blueprints(hass: HomeAssistant) -> Any | None:
    """Return the collection of blueprints, or `None`. An integration has no way to bring one."""
    found = attempt(lambda: _automation_helpers().async_get_blueprints(hass))
    return found if has(found, "async_populate", "async_reset_cache", "blueprint_folder") else None
