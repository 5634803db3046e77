"""Sensors that are on or off."""

from typing import override

from homeassistant.const import STATE_ON
from homeassistant.core import State

from ...types.catalog import Device
from ...types.facts import Fact
from ..kind import ReadOnly

# By device class: on, off.
_STATES = {
    **dict.fromkeys(("door", "garage_door", "opening", "window"), ("open", "closed")),
    **dict.fromkeys(("motion", "occupancy", "presence"), ("occupied", "clear")),
    "lock": ("unlocked", "locked"),
    "moisture": ("wet", "dry"),
}


class BinarySensor(ReadOnly):
    """Its class says what on means."""

    domains = ("binary_sensor",)

    @override
    def is_active(self, state: State) -> bool:
        return state.state == STATE_ON

    @override
    def describe(self, device: Device, state: State) -> Fact:
        on, off = _STATES.get(device.device_class or "", ("sensor_on", "sensor_off"))
        return Fact(f"state.{on if state.state == STATE_ON else off}")


KIND = BinarySensor()
