"""A connectivity sensor for each backend."""

from homeassistant.components.binary_sensor import BinarySensorDeviceClass, BinarySensorEntity
from homeassistant.const import EntityCategory, Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .backend_status import BackendKey, async_backends, async_follow_backends
from .const import DOMAIN
from .entity import NekoEntity
from .runtime import NekoConfigEntry

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant, entry: NekoConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Keep a sensor for each backend in use. While the server is silent, go by the last run."""
    runtime, registry = entry.runtime_data, er.async_get(hass)
    added: set[BackendKey] = set()

    @callback
    def check() -> None:
        in_use = async_backends(runtime)
        for backend in set(BackendKey) - added:
            sensor = BackendSensor(entry, backend)
            known = registry.async_get_entity_id(
                Platform.BINARY_SENSOR, DOMAIN, str(sensor.unique_id)
            )
            unheard = runtime.coordinator.data is None and backend is not BackendKey.DEEP_BRAIN
            if backend in in_use or (known and unheard):
                added.add(backend)
                async_add_entities([sensor])
            elif known:
                registry.async_remove(known)

    entry.async_on_unload(runtime.coordinator.async_add_listener(check))
    check()


class BackendSensor(NekoEntity, BinarySensorEntity):
    """On while a backend can answer."""

    _attr_device_class = BinarySensorDeviceClass.CONNECTIVITY
    _attr_entity_category = EntityCategory.DIAGNOSTIC

    def __init__(self, entry: NekoConfigEntry, backend: BackendKey) -> None:
        super().__init__(entry, backend.value)
        self._backend = backend

    async def async_added_to_hass(self) -> None:
        """Follow it."""
        for stop in async_follow_backends(self.hass, self.runtime, self.async_write_ha_state):
            self.async_on_remove(stop)

    @property
    def is_on(self) -> bool:
        """Return whether it can answer."""
        return async_backends(self.runtime).get(self._backend, False)
