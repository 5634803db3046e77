"""The cat's expression, for the dashboard and for satellites of other makes."""

from collections.abc import Callable
from datetime import datetime

from homeassistant.components import assist_satellite
from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect, async_dispatcher_send
from homeassistant.helpers.event import (
    TrackStates,
    async_call_later,
    async_track_state_change_filtered,
)
from homeassistant.util.signal_type import SignalType

from .report import Expression

HOLD_S = 20
MOOD_S = 8
_SIGNAL_WORN = SignalType[()]("neko_face_worn")
_BY_STATE = {
    "listening": Expression.LISTENING,
    "processing": Expression.THINKING,
    "responding": Expression.TALKING,
}


class Face:
    """Follows whichever Assist satellite is in use, unless it wears a face or a reply's mood."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._worn: Expression | None = None
        self.is_worn = False  # and not merely felt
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
        self.is_worn = expression is not None
        self._show(expression, HOLD_S)

    @callback
    def async_feel(self, mood: Expression | None) -> None:
        """Show the mood of a reply, unless a face has been put on."""
        if not self.is_worn and (mood or self._worn):
            self._show(mood, MOOD_S)

    def _show(self, expression: Expression | None, seconds: float) -> None:
        if self._cancel_fade:
            self._cancel_fade()
        self._worn = expression
        fade = HassJob(self._fade, cancel_on_shutdown=True)
        self._cancel_fade = async_call_later(self._hass, seconds, fade) if expression else None
        async_dispatcher_send(self._hass, _SIGNAL_WORN)

    @callback
    def _fade(self, _now: datetime) -> None:
        self.async_wear(None)
