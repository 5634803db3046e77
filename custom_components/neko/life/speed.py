"""The gauges, as sensors."""

from homeassistant.components.sensor import SensorDeviceClass, SensorEntity, SensorStateClass
from homeassistant.const import PERCENTAGE, EntityCategory, UnitOfTime
from homeassistant.core import callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect

from ..agent.metrics import SIGNAL_MEASURED, Gauge
from ..runtime import NekoConfigEntry
from .base import CatEntity

_OTHER_UNITS = {
    Gauge.REFLEX_SHARE: PERCENTAGE,
    Gauge.CACHE_REUSE: PERCENTAGE,
    Gauge.TOKENS_PER_SECOND: "tok/s",
}


class GaugeSensor(CatEntity, SensorEntity):
    """Unknown until a turn has measured it."""

    _attr_entity_category = EntityCategory.DIAGNOSTIC
    _attr_state_class = SensorStateClass.MEASUREMENT

    def __init__(self, entry: NekoConfigEntry, gauge: Gauge) -> None:
        super().__init__(entry, gauge.value)
        self._gauge = gauge
        self._attr_native_unit_of_measurement = _OTHER_UNITS.get(gauge, UnitOfTime.MILLISECONDS)
        self._attr_device_class = None if gauge in _OTHER_UNITS else SensorDeviceClass.DURATION
        self._attr_suggested_display_precision = 1 if gauge is Gauge.TOKENS_PER_SECOND else 0

    async def async_added_to_hass(self) -> None:
        """Follow the gauge."""
        self.async_on_remove(async_dispatcher_connect(self.hass, SIGNAL_MEASURED, self._measured))

    @callback
    def _measured(self, gauge: Gauge) -> None:
        if gauge is self._gauge:
            self.async_write_ha_state()

    @property
    def native_value(self) -> float | None:
        """Return the latest value."""
        return self.runtime.agent.journal.gauges.values.get(self._gauge)
