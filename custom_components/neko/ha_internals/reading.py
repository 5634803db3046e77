"""Ways to read a private part that may have moved or changed its shape."""

import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from homeassistant.core import HomeAssistant

# What reading a part raises once it has moved or changed its shape.
CHANGED = (AttributeError, LookupError, TypeError, ValueError)


def private_module(name: str) -> Callable[[], Any]:
    """Import it now, off the event loop. What is returned raises if it is not there."""
    with suppress(ImportError):
        import_module(f"homeassistant.{name}")
    return lambda: sys.modules[f"homeassistant.{name}"]


entity_component = private_module("helpers.entity_component")


def attempt[T](read: Callable[[], T]) -> T | None:
    """Return what is read, or `None` if the part has changed."""
    try:
        return read()
    except CHANGED:
        return None


def has(owner: object, *names: str) -> bool:
    """Return whether it has all of these attributes."""
    return all(hasattr(owner, each) for each in names)


def entity_object(hass: HomeAssistant, entity_id: str) -> Any:
    """Return the object behind an entity, which a state does not lead to."""
    components = hass.data[entity_component().DATA_INSTANCES]
    return components[entity_id.partition(".")[0]].get_entity(entity_id)
