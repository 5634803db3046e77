"""What 戸締まり is about."""

from ....types.catalog import Device, Kind
from ..names.roles import locks_a_door
from ..names.vocabulary import Noun
from .sensors import NOT_THE_ROOM
from .targets import Scope

_WAYS_IN = frozenset({"lock", "door", "window", "opening", "gate", "shutter"})
_NO_WAY_IN = (*NOT_THE_ROOM, "washer", "dryer", "dishwasher", "microwave", "pet", "shelf")


def ways_in(scope: Scope, places: frozenset[str] | None) -> list[Device]:
    """Return the locks, doors and windows that 戸締まり covers."""

    def is_one(device: Device) -> bool:
        sorts = scope.names.sorts(device)
        if device.kind in (Kind.LOCK, Kind.SWITCH):
            return locks_a_door(device)
        if device.kind is Kind.BINARY_SENSOR and device.device_class:
            return device.device_class in (*_WAYS_IN, "garage_door")
        shuts = device.kind in (Kind.BINARY_SENSOR, Kind.COVER) and bool(sorts & _WAYS_IN)
        return shuts and device.device_class not in ("curtain", "blind", "shade")

    devices = [d for d in scope.named(Noun(places=places)) if not scope.names.is_chattel(d)]
    return [d for d in devices if is_one(d) and not scope.names.is_about(d, _NO_WAY_IN)]
