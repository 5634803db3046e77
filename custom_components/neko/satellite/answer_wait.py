"""Takes back a question once another make of satellite has stopped waiting for its answer."""

from collections.abc import Callable
from datetime import datetime

from homeassistant.core import Event, EventStateChangedData, HomeAssistant, callback
from homeassistant.helpers.event import async_call_later, async_track_state_change_event

from ..ha_internals.satellite import AssistState

# It is idle for a moment between the question and listening for the answer.
IDLE_S = 2
LONGEST_S = 60  # by when the question has lapsed anyway
_BUSY = frozenset(AssistState) - {AssistState.IDLE}


class Waits:
    """The satellites that have a question open."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._stops: dict[str, Callable[[], None]] = {}

    @callback
    def async_watch(self, satellite_id: str, on_lapse: Callable[[], None]) -> None:
        """Call back if it rests, or listens and then gives up, before its next turn."""
        self.async_stop(satellite_id)

        @callback
        def lapse(_now: datetime | None = None) -> None:
            self.async_stop(satellite_id)
            on_lapse()

        stop_timer = async_call_later(self._hass, LONGEST_S, lapse)

        @callback
        def changed(event: Event[EventStateChangedData]) -> None:
            nonlocal stop_timer
            old, new = event.data["old_state"], event.data["new_state"]
            busy = new is not None and new.state in _BUSY
            if not busy and old and old.state == AssistState.LISTENING:
                lapse()
                return
            stop_timer()
            stop_timer = async_call_later(self._hass, LONGEST_S if busy else IDLE_S, lapse)

        stop_tracking = async_track_state_change_event(self._hass, satellite_id, changed)

        def stop() -> None:
            stop_timer()
            stop_tracking()

        self._stops[satellite_id] = stop

    @callback
    def async_stop(self, satellite_id: str | None = None) -> None:
        """Stop watching one satellite, or all."""
        for each in [each for each in self._stops if satellite_id in (None, each)]:
            self._stops.pop(each)()
