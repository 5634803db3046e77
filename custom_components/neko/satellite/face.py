"""The cat's expression, for the dashboard and for satellites of other makes."""

from collections.abc import Callable
from datetime import datetime

from homeassistant.components import assist_satellite
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect, async_dispatcher_send
from homeassistant.helpers.event import (
    TrackStates,
    async_call_later,
    async_track_state_change_filtered,
)
from homeassistant.util.signal_type import SignalType

from .report import Expression

HOLD_S = 20
_SIGNAL_WORN = SignalType[()]("neko_face_worn")
_BY_STATE = {
    "listening": Expression.LISTENING,
    "processing": Expression.THINKING,
    "responding": Expression.TALKING,
}


class Face:
    """Follows whichever Assist satellite is in use, unless a face has been put on."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._worn: Expression | None = None
        self._cancel_fade: CALLBACK_TYPE | None = None

    @property
    def expression(self) -> Expression:
        """Return the present one."""
        states = {each.state for each in self._hass.states.async_all(assist_satellite.DOMAIN)}
        busy = next((face for state, face in _BY_STATE.items() if state in states), Expression.IDLE)
        attends = busy in (Expression.LISTENING, Expression.THINKING)
        return busy if attends or not self._worn else self._worn

    @callback
    def async_follow(self, listener: Callable[[], None]) -> CALLBACK_TYPE:
        """Call a listener after each change, until the returned function is called."""
        tell = callback(lambda *_: listener())
        disconnect = async_dispatcher_connect(self._hass, _SIGNAL_WORN, tell)
        tracker = async_track_state_change_filtered(
            self._hass, TrackStates(False, set(), {assist_satellite.DOMAIN}), tell
        )

        @callback
        def stop() -> None:
            disconnect()
            tracker.async_remove()

        return stop

    @callback
    def async_wear(self, expression: Expression | None) -> None:
        """Put on a face for a while, or take it off."""
        if self._cancel_fade:
            self._cancel_fade()
        self._worn = expression
        self._cancel_fade = async_call_later(self._hass, HOLD_S, self._fade) if expression else None
        async_dispatcher_send(self._hass, _SIGNAL_WORN)

    @callback
    def _fade(self, _now: datetime) -> None:
        self.async_wear(None)
