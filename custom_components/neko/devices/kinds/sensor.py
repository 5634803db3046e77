"""Meters."""

import math
from typing import override

from homeassistant.const import (
    ATTR_UNIT_OF_MEASUREMENT,
    UnitOfTemperature,
)
from homeassistant.core import (
    State,
)

from ...language.ja.names.appliance_states import is_adjective
from ...types.catalog import Device
from ...types.facts import Fact
from ..kind import ReadOnly

MAX_TEXT_LENGTH = 60


class Sensor(ReadOnly):
    """A number with its unit, or a short text."""

    domains = ("sensor",)

    @override
    def describe(self, device: Device, state: State) -> Fact:
        unit = state.attributes.get(ATTR_UNIT_OF_MEASUREMENT) or ""
        try:
            value = float(state.state)
        except ValueError:
            text = state.state[:MAX_TEXT_LENGTH]
            return Fact("state.adjective" if is_adjective(text) else "state.value", value=text)
        shown = value if math.isfinite(value) and abs(value) >= 1 else f"{value:.2g}"
        if unit in (UnitOfTemperature.CELSIUS, UnitOfTemperature.FAHRENHEIT):
            return Fact("state.value", value=Fact("amount.degrees", value=shown))
        return Fact("state.value", value=Fact("amount.unit", value=shown, unit=str(unit)))


KIND = Sensor()
