"""The weather now. `tools/forecast.py` has the forecast."""

from typing import override

from homeassistant.core import State

from ...types.catalog import Device
from ...types.facts import Fact
from ..kind import ReadOnly


class Weather(ReadOnly):
    """The sky, and the temperature."""

    domains = ("weather",)

    @override
    def describe(self, device: Device, state: State) -> Fact:
        sky = Fact(f"sky.{state.state}")
        if (degrees := state.attributes.get("temperature")) is None:
            return Fact("state.value", value=sky)
        return Fact("state.weather", sky=sky, degrees=float(degrees))


KIND = Weather()
