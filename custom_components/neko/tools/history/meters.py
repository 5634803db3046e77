"""Chooses the exposed meters of the whole house, or of an appliance, and the price."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from homeassistant.components.energy import async_get_manager
from homeassistant.const import ATTR_UNIT_OF_MEASUREMENT

from ...devices.home import Home
from ...language.ja.names.electricity import (
    flow_of,
    is_of_another_utility,
    is_of_electricity,
    is_of_the_house,
)
from ...types.catalog import Device, Kind
from ...types.history import Electric
from .values import number

# The type and the field of the Energy dashboard's sources, by what is measured and how.
_FIELDS = {
    (Electric.USED, "energy"): ("grid", "stat_energy_from"),
    (Electric.USED, "power"): ("grid", "stat_rate"),
    (Electric.USED, "monetary"): ("grid", "stat_cost"),
    (Electric.SOLD, "energy"): ("grid", "stat_energy_to"),
    (Electric.GENERATED, "energy"): ("solar", "stat_energy_from"),
    (Electric.GENERATED, "power"): ("solar", "stat_rate"),
}
_PER_KWH = "/kWh"


@dataclass(frozen=True, slots=True)
class Meters:
    """The sensors of a home, and what its Energy dashboard says of them."""

    home: Home
    devices: Sequence[Device]
    sources: Sequence[Mapping[str, Any]]
    appliances: frozenset[str]  # the entity ids that the dashboard lists as single devices

    @classmethod
    async def async_of(cls, home: Home) -> Self:
        """Return them as they are now."""
        preferences: Mapping[str, Any] = {}
        if "energy" in home.hass.config.components:
            preferences = (await async_get_manager(home.hass)).data or {}
        appliances = frozenset(
            each[key]
            for each in preferences.get("device_consumption", ())
            for key in ("stat_consumption", "stat_rate")
            if key in each
        )
        devices = (await home.async_catalog()).devices
        return cls(home, devices, preferences.get("energy_sources", ()), appliances)

    def of_house(self, flow: Electric, device_class: str) -> list[Device]:
        """Return the dashboard's meters, which add up, or else the one that is named for it."""
        sort, field = _FIELDS.get((flow, device_class), ("", ""))
        ids = [each[field] for each in self.sources if each["type"] == sort and each.get(field)]
        if ids and len(listed := self.home.devices(ids)) == len(ids):
            return listed
        worked = {each.hardware_id for each in self.devices if each.kind is Kind.SWITCH}
        named = [
            each
            for each in self._of_class(device_class)
            if flow_of(each) is flow and each.entity_id not in self.appliances
            if flow is not Electric.USED or is_of_the_house(each)
        ]
        named = [each for each in named if self._number(each) is not None] or named
        # ECHONET gives even a meter a switch, so having one only counts against it.
        return sorted(named, key=lambda e: bool(e.hardware_id) and e.hardware_id in worked)[:1]

    def only_one(self, device_class: str) -> list[Device]:
        """Return the home's one meter of what is used, whatever it measures, if it has just one."""
        meters = [*filter(is_of_electricity, self._of_class(device_class))]
        found = self.of_appliances(meters, device_class)
        return found if len(found) == 1 else []

    def of_appliances(self, things: Sequence[Device], device_class: str) -> list[Device]:
        """Return those among some devices, or else those of the same hardware."""
        meters = [each for each in self._of_class(device_class) if flow_of(each) is Electric.USED]
        hardware = {each.hardware_id for each in things} - {None}
        found = [e for e in meters if e in things] or [
            e for e in meters if e.hardware_id in hardware
        ]
        # A plug may count both today's and all time's, which tell the same.
        return list({each.hardware_id or each.entity_id: each for each in found}.values())

    def price(self) -> tuple[float, str, str | None] | None:
        """Return that of a kWh, its currency, and the entity that gives it."""
        grids = [each for each in self.sources if each["type"] == "grid"]
        fixed = {each.get("number_energy_price") for each in grids if each.get("stat_energy_from")}
        if len(fixed) == 1 and (price := fixed.pop()) is not None:
            return price, self.home.hass.config.currency, None
        sensors = [
            each
            for each in self.devices
            if self.unit(each).endswith(_PER_KWH) and not is_of_another_utility(each)
            if each.device_class in (None, "monetary") and "CO" not in self.unit(each)
        ]
        if len(sensors) == 1 and (price := self._number(sensors[0])) is not None:
            return price, self.unit(sensors[0]).removesuffix(_PER_KWH), sensors[0].entity_id
        return None

    def unit(self, device: Device) -> str:
        """Return what it counts in."""
        state = self.home.hass.states.get(device.entity_id)
        return str(state.attributes.get(ATTR_UNIT_OF_MEASUREMENT) or "") if state else ""

    def _number(self, device: Device) -> float | None:
        state = self.home.hass.states.get(device.entity_id)
        return number(state.state) if state else None

    def _of_class(self, device_class: str) -> list[Device]:
        return [
            each
            for each in self.devices
            if each.kind is Kind.SENSOR and each.device_class == device_class
            if not self.unit(each).endswith(_PER_KWH)
        ]
