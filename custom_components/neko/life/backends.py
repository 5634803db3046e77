"""Which of the things that the cat relies on can be reached."""

from collections.abc import Callable
from datetime import timedelta
from enum import StrEnum, auto

from homeassistant.components.binary_sensor import BinarySensorDeviceClass, BinarySensorEntity
from homeassistant.const import EntityCategory
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.event import async_track_time_interval

from ..runtime import NekoConfigEntry, NekoData
from .base import CatEntity

# Nothing tells when a deep brain's rest is over.
LOOK_INTERVAL = timedelta(seconds=15)


class Backend(StrEnum):
    """Each is also a binary sensor's key."""

    LOCAL_MODEL = auto()
    SPEECH_IN = auto()
    SPEECH_OUT = auto()
    EMBEDDINGS = auto()
    DEEP_BRAIN = auto()


@callback
def async_backends(runtime: NekoData) -> dict[Backend, bool]:
    """Return whether each can answer now. Those that are not offered or set are left out."""
    coordinator, mind = runtime.coordinator, runtime.agent.mind
    found = {Backend.LOCAL_MODEL: coordinator.offers(coordinator.model)}
    if status := coordinator.data:
        parts = {
            Backend.SPEECH_IN: status.stt,
            Backend.SPEECH_OUT: status.tts,
            Backend.EMBEDDINGS: status.embeddings,
        }
        reached = coordinator.last_update_success
        found |= {backend: reached and part.ready for backend, part in parts.items() if part}
    if mind.deep:
        found[Backend.DEEP_BRAIN] = mind.deep_is_up
    return found


@callback
def async_follow_backends(
    hass: HomeAssistant, runtime: NekoData, listener: Callable[[], None]
) -> list[CALLBACK_TYPE]:
    """Call back after each turn and whenever one may have changed. Return what stops that."""
    look = callback(lambda _: listener())
    return [
        runtime.coordinator.async_add_listener(listener),
        runtime.agent.journal.async_add_listener(look),
        async_track_time_interval(hass, look, LOOK_INTERVAL, cancel_on_shutdown=True),
    ]


class BackendSensor(CatEntity, BinarySensorEntity):
    """On while a backend can answer."""

    _attr_device_class = BinarySensorDeviceClass.CONNECTIVITY
    _attr_entity_category = EntityCategory.DIAGNOSTIC

    def __init__(self, entry: NekoConfigEntry, backend: Backend) -> None:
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
