"""The appliances that people switch on and off every day."""

from collections.abc import Sequence

from ....types.catalog import Device
from ..names.names import Names

# What 「リビングの全部消して」 covers. A plug of unknown purpose may feed a fridge.
EVERYDAY = frozenset(
    {"light", "climate", "fan", "tv", "media_player", "humidifier", "dehumidifier", "purifier"}
    | {"heater", "floor_heating", "kotatsu", "carpet", "blanket"}
)
_FOR_PETS = ("aquarium", "pet")


def everyday_appliances(names: Names, devices: Sequence[Device]) -> list[Device]:
    """Keep the devices that 「全部消して」 is about."""
    return of_sorts(names, devices, EVERYDAY)


def of_sorts(names: Names, devices: Sequence[Device], sorts: frozenset[str]) -> list[Device]:
    """Keep the devices of some sorts that serve people, unlike a fish tank's heater."""
    return [d for d in devices if names.sorts(d) & sorts and not names.is_about(d, _FOR_PETS)]
