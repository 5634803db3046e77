"""Which backends are up: the models, speech in and out, and embeddings."""

from collections.abc import Callable
from datetime import timedelta
from enum import StrEnum, auto

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.event import async_track_time_interval

from .agent.journal import SIGNAL_TURNS
from .runtime import NekoData

# Nothing tells when a deep brain's rest is over.
LOOK_INTERVAL = timedelta(seconds=15)


class BackendKey(StrEnum):
    """Each is also a binary sensor's key."""

    LOCAL_MODEL = auto()
    SPEECH_IN = auto()
    SPEECH_OUT = auto()
    EMBEDDINGS = auto()
    DEEP_BRAIN = auto()


@callback
def async_backends(runtime: NekoData) -> dict[BackendKey, bool]:
    """Return whether each can answer now. Those that are not offered or set are left out."""
    coordinator, models = runtime.coordinator, runtime.agent.models
    found = {BackendKey.LOCAL_MODEL: coordinator.offers(coordinator.model)}
    if status := coordinator.data:
        parts = {
            BackendKey.SPEECH_IN: status.stt,
            BackendKey.SPEECH_OUT: status.tts,
            BackendKey.EMBEDDINGS: status.embeddings,
        }
        reached = coordinator.last_update_success
        found |= {backend: reached and part.ready for backend, part in parts.items() if part}
    if models.deep:
        found[BackendKey.DEEP_BRAIN] = models.deep_is_up
    return found


@callback
def async_follow_backends(
    hass: HomeAssistant, runtime: NekoData, listener: Callable[[], None]
) -> list[CALLBACK_TYPE]:
    """Call back after each turn and whenever one may have changed. Return what stops that."""
    look = callback(lambda *_: listener())
    return [
        runtime.coordinator.async_add_listener(listener),
        async_dispatcher_connect(hass, SIGNAL_TURNS, look),
        async_track_time_interval(hass, look, LOOK_INTERVAL, cancel_on_shutdown=True),
    ]
