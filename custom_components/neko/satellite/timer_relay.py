"""Keeps a satellite's timers the same as Home Assistant's, across a break in the link."""

from homeassistant.components.intent import TimerEventType, TimerInfo
from homeassistant.core import callback
from homeassistant.util.limited_size_dict import LimitedSizeDict
from wyoming.timer import TimerCancelled, TimerFinished, TimerStarted, TimerUpdated

from .device import Satellite

MAX_REMEMBERED = 128


class TimerRelay:
    """Passes on each change, and on connecting whatever the satellite may have missed."""

    def __init__(self, satellite: Satellite) -> None:
        self._satellite = satellite
        self._latest: dict[str, tuple[TimerEventType, TimerInfo]] = LimitedSizeDict(
            size_limit=MAX_REMEMBERED
        )

    @callback
    def async_on_timer(self, event: TimerEventType, timer: TimerInfo) -> None:
        """Take a change from Home Assistant."""
        self._latest[timer.id] = event, timer
        if self._satellite.connected:
            self._send(event, timer)

    @callback
    def async_catch_up(self) -> None:
        """Tell a satellite that has just connected."""
        for event, timer in tuple(self._latest.values()):
            self._send(event, timer)

    def _send(self, event: TimerEventType, timer: TimerInfo) -> None:
        send = self._satellite.link.send
        if event is TimerEventType.FINISHED:
            # Only once, or a satellite that restarts would ring for it again.
            del self._latest[timer.id]
            send(TimerFinished(timer.id).event())
        elif event is TimerEventType.CANCELLED:
            send(TimerCancelled(timer.id).event())
        else:
            send(TimerStarted(timer.id, timer.seconds_left, timer.name).event())
            if not timer.is_active:
                send(TimerUpdated(timer.id, False, timer.seconds_left).event())
