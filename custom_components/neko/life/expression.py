"""The expression, as a sensor."""

from homeassistant.components.sensor import SensorDeviceClass, SensorEntity

from ..runtime import NekoConfigEntry
from ..satellite import Expression
from .base import CatEntity


class ExpressionSensor(CatEntity, SensorEntity):
    """One of the seven faces."""

    _attr_device_class = SensorDeviceClass.ENUM

    def __init__(self, entry: NekoConfigEntry) -> None:
        super().__init__(entry, "expression")
        self._attr_options = list(map(str, Expression))

    async def async_added_to_hass(self) -> None:
        """Follow the face."""
        self.async_on_remove(self.runtime.face.async_follow(self.async_write_ha_state))

    @property
    def native_value(self) -> str:
        """Return the expression."""
        return self.runtime.face.expression.value
