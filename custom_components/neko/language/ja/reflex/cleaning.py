"""Orders for a vacuum, in which a room is what to clean and not where the vacuum is."""

from ....types.catalog import Device
from ..names.names import Names
from .clause import Clause, Target
from .targets import Scope
from .words import Part

_UNREAD = frozenset({"room:unread"})


def rooms_to_clean(scope: Scope, clause: Clause, target: Target) -> frozenset[str]:
    """Return the places of 「廊下に掃除機かけて」, but not of 「リビングの掃除機動かして」."""
    noun = scope.noun(target)
    if target.here == "room":
        return frozenset()
    if noun.places is None:  # 「廊下が汚いから掃除して」
        return _UNREAD if scope.elsewhere else frozenset()
    kept_there = bool(scope.named(noun))
    if kept_there and noun.wide:
        return frozenset()
    says_where = Part.JOB in clause.slots or "link" not in clause.particles
    return noun.places if says_where or not kept_there else frozenset()


def able_to_reach(names: Names, vacuums: list[Device], rooms: frozenset[str]) -> list[Device]:
    """Keep those that are in the rooms, or else all that need no stairs to get there."""
    floors = {area.floor_names for area in names.catalog.areas if area.id in rooms} - {()}
    return [device for device in vacuums if names.places(device) & rooms] or [
        device
        for device in vacuums
        if not (floors and device.area and device.area.floor_names)
        or device.area.floor_names in floors
    ]
