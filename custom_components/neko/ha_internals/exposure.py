"""Changes in what is exposed to an assistant."""

from collections.abc import Callable
from datetime import timedelta

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.event import async_track_time_interval

from .reading import attempt, has, private_module

_exposed_entities = private_module("components.homeassistant.exposed_entities")

EXPOSURE_POLL = timedelta(seconds=30)


@callback
def async_listen_for_exposure(
    hass: HomeAssistant, assistant: str, listener: Callable[[], None]
) -> CALLBACK_TYPE:
    """Call back when what is exposed changes, of which no event tells. Failing that, often."""
    stop: CALLBACK_TYPE | None = attempt(
        lambda: _exposed_entities().async_listen_entity_updates(hass, assistant, listener)
    )
    return stop or async_track_time_interval(
        hass, callback(lambda _: listener()), EXPOSURE_POLL, cancel_on_shutdown=True
    )


def exposure_works(_hass: HomeAssistant) -> bool:
    """Return whether the parts above are as Neko expects them."""
    return has(_exposed_entities(), "async_listen_entity_updates")
