"""What the recorder leaves out."""

from homeassistant.core import HomeAssistant

from .reading import attempt, private_module

_recorder = private_module("helpers.recorder")


def excluded_event_types(hass: HomeAssistant) -> set[str] | None:
    """Return the running recorder's own set, or `None`. Only the owner's YAML can add to it."""
    excluded = attempt(lambda: hass.data[_recorder().DATA_INSTANCE].exclude_event_types)
    return excluded if isinstance(excluded, set) else None
