"""How the cat speaks in the whole home: its speed, its monologue, and a time of quiet."""

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util import dt as dt_util
from homeassistant.util.signal_type import SignalType

from ..const import DOMAIN
from ..server.coordinator import ServerCoordinator
from ..store import Store
from .pipelines import pipelines_with_neko

SIGNAL_VOICE_CHANGED = SignalType[()]("neko_voice_changed")


class OwnVoice:
    """All of it outlasts a restart."""

    def __init__(self, hass: HomeAssistant, store: Store, coordinator: ServerCoordinator) -> None:
        self._hass = hass
        self._store = store
        self._coordinator = coordinator

    @property
    def speed(self) -> float:
        """Return how many times faster than the engine's own setting it speaks."""
        return self._store.data.voice_speed

    @property
    def thinks_aloud(self) -> bool:
        """Whether the monologue is switched on."""
        return self._store.data.monologue_on

    @property
    def hushed_until(self) -> float:
        """Return the POSIX time at which the quiet ends, or 0 if there is none."""
        until = self._store.data.hushed_until
        return until if until > dt_util.utcnow().timestamp() else 0

    def sets_speed_of(self, device_id: str | None) -> bool:
        """Return whether what is said through a device is spoken by the engine."""
        status, registry = self._coordinator.data, er.async_get(self._hass)
        pipelines = pipelines_with_neko(self._hass, device_id, self._store.data.pipeline_id)
        engines = (registry.async_get(each.tts_engine or "") for each in pipelines)
        return bool(status and status.is_engine) and any(
            each and (each.domain, each.platform) == (Platform.TTS, DOMAIN) for each in engines
        )

    @callback
    def async_set_speed(self, speed: float) -> None:
        """Change it. Home Assistant's cache holds speech at the old one, so the take moves on."""
        self._store.data.voice_speed = speed
        self._store.data.voice_take += 1
        self._async_changed()

    @callback
    def async_set_monologue(self, *, on: bool) -> None:
        """Allow or forbid it."""
        self._store.data.monologue_on = on
        self._async_changed()

    @callback
    def async_hush(self, until: float) -> None:
        """Be quiet until a POSIX time."""
        self._store.data.hushed_until = until
        self._async_changed()

    @callback
    def _async_changed(self) -> None:
        self._store.async_schedule_save()
        async_dispatcher_send(self._hass, SIGNAL_VOICE_CHANGED)
