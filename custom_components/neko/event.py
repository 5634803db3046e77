"""Each satellite's button."""

from homeassistant.components.event import EventDeviceClass, EventEntity, EventEntityDescription
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .entity import SatelliteEntity, async_add_to_satellites
from .runtime import NekoConfigEntry

PARALLEL_UPDATES = 0

BUTTON = EventEntityDescription(
    key="button", device_class=EventDeviceClass.BUTTON, event_types=["pressed", "released"]
)


async def async_setup_entry(
    _hass: HomeAssistant, entry: NekoConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add them."""
    async_add_to_satellites(entry, async_add_entities, lambda each: [ButtonEvent(each, BUTTON)])


class ButtonEvent(SatelliteEntity, EventEntity):
    """Fires when the button is pressed, and when it is released."""

    async def async_added_to_hass(self) -> None:
        """Follow the button."""
        await super().async_added_to_hass()
        signal = self.satellite.signal_button
        self.async_on_remove(async_dispatcher_connect(self.hass, signal, self._async_moved))

    @callback
    def _async_moved(self, pressed: bool) -> None:
        self._trigger_event("pressed" if pressed else "released")
        self.async_write_ha_state()
