"""Tells an appliance's own entity from its parts, its settings and its doubles."""

from collections.abc import Iterator
from dataclasses import replace

from ..language.ja.names.given_names import TermRole
from ..language.ja.names.spoken_names import DeviceNaming
from ..language.ja.text.folding import fold
from ..types.catalog import Device, Kind
from .entity_reading import NATURE_REMO

_WITH_PARTS = (Kind.FAN, Kind.CLIMATE, Kind.HUMIDIFIER, Kind.VACUUM, Kind.MEDIA_PLAYER)
_MAIN = (*_WITH_PARTS, Kind.LIGHT, Kind.COVER, Kind.LOCK, Kind.WATER_HEATER)
# What a light or a thermometer may be a part of. Another sensor of a relay is still the relay's.
_HOSTS: dict[str, tuple[str, ...]] = {Kind.LIGHT: _WITH_PARTS, Kind.SENSOR: (Kind.SWITCH,)}


class Appliances:
    """Every entity is added first, and then each is settled."""

    def __init__(self) -> None:
        self._hosts: set[tuple[str, str]] = set()  # by kind and given name
        self._mains: set[tuple[str, ...]] = set()
        self._players: set[tuple[str, ...]] = set()
        self._aircons: set[tuple[str | None, ...]] = set()

    def add(self, naming: DeviceNaming, cloud_id: str | None) -> None:
        """Note what others may depend on."""
        device = naming.device
        if device.setting:
            return
        name = device.given_names[0]
        if not naming.by_room:
            self._hosts.add((device.kind, name))
        if device.kind in _MAIN or naming.role is TermRole.LOCK:
            self._mains.update(_appliance_keys(naming))
            self._mains.add(("name", naming.appliance, ""))
        if device.kind is Kind.MEDIA_PLAYER:
            self._players.update(_appliance_keys(naming))
        if device.kind is Kind.CLIMATE:
            for each in (name, device.hardware or ""):
                self._aircons.update(_twin_keys(device, each, cloud_id))

    def settle(self, naming: DeviceNaming, cloud_id: str | None) -> Device | None:
        """Return a device as it goes into the catalog.

        SwitchBot's cloud gives an infrared air conditioner a switch of the same id and name,
        which is left out.
        """
        device = naming.device
        if device.kind == "remote" and self._is_second_remote(naming):
            return None
        if naming.beside_main and not self._mains.isdisjoint(_appliance_keys(naming)):
            return naming.beside_main
        if device.kind is Kind.SWITCH and not self._aircons.isdisjoint(
            _twin_keys(device, device.given_names[0], cloud_id)
        ):
            return None
        is_part = naming.role is not TermRole.AIR and not device.minor and self._is_part(device)
        return replace(device, minor=True) if is_part else device

    def _is_second_remote(self, naming: DeviceNaming) -> bool:
        """A TV's remote is worked through its player. Nature Remo's may add keys to a light."""
        keys = list(_appliance_keys(naming))
        return not self._players.isdisjoint(keys) or keys[-1] in self._mains

    def _is_part(self, device: Device) -> bool:
        """Home Assistant names a part after its appliance, as in 「Core 300S Night light」."""
        if not (kinds := _HOSTS.get(device.kind)):
            return False
        words = device.given_names[0].split(" ")
        wholes = [device.hardware, *(" ".join(words[:count]) for count in range(1, len(words)))]
        return any((kind, name) in self._hosts for kind in kinds for name in wholes)


def _appliance_keys(naming: DeviceNaming) -> Iterator[tuple[str, ...]]:
    """All the appliances of a Nature Remo may share its entry in the registry."""
    device = naming.device
    if device.hardware_id and device.integration != NATURE_REMO:
        yield "hardware", device.hardware_id
    yield "name", naming.appliance, device.area.id if device.area else ""


def _twin_keys(device: Device, name: str, cloud_id: str | None) -> Iterator[tuple[str | None, ...]]:
    yield "area", fold(name), device.area.id if device.area else None
    if device.hardware is not None:
        yield "hardware", fold(name), device.hardware
    if cloud_id is not None:
        yield "cloud", cloud_id
