"""Each satellite's volume, and the sensitivity of its wake word."""

from homeassistant.components.number import NumberEntity, NumberEntityDescription, NumberMode
from homeassistant.const import PERCENTAGE, EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .entity import SatelliteSetting, async_add_to_satellites
from .runtime import NekoConfigEntry

PARALLEL_UPDATES = 0

NUMBERS = tuple(
    NumberEntityDescription(
        key=key,
        entity_category=EntityCategory.CONFIG,
        mode=NumberMode.SLIDER,
        native_unit_of_measurement=PERCENTAGE,
    )
    for key in ("volume", "sensitivity")
)


async def async_setup_entry(
    _hass: HomeAssistant, entry: NekoConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add them."""
    async_add_to_satellites(
        entry,
        async_add_entities,
        lambda satellite: [SatelliteNumber(satellite, each) for each in NUMBERS],
    )


class SatelliteNumber(SatelliteSetting, NumberEntity):
    """A whole percentage."""

    @property
    def native_value(self) -> int:
        """Return it."""
        return int(self.reported)

    async def async_set_native_value(self, value: float) -> None:
        """Change it."""
        await self.async_change(round(value))
