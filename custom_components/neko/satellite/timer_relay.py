"""Keeps a satellite's timers the same as Home Assistant's, across a break in the link."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from homeassistant.components.intent import TimerEventType, TimerInfo
from homeassistant.core import HomeAssistant, callback
from homeassistant.util.hass_dict import HassKey
from homeassistant.util.limited_size_dict import LimitedSizeDict
from wyoming.timer import TimerCancelled, TimerFinished, TimerStarted, TimerUpdated

from ..const import DOMAIN
from .device import Satellite

MAX_REMEMBERED = 128
TIMER_GRACE_S = 600  # how late a timer may still ring

_KEY: ContextVar[str | None] = ContextVar("timer_key", default=None)
# By Home Assistant's id. It outlasts a reload, as the timers do.
_KEYS: HassKey[dict[str, str]] = HassKey(f"{DOMAIN}_timer_keys")


@contextmanager
def known_as(key: str) -> Iterator[None]:
    """Have a timer that is started within go by this id on the satellite.

    One that is restored gets a new id from Home Assistant, and the satellite still has the old.
    """
    with _KEY.set(key):
        yield


class TimerRelay:
    """Passes on each change, and on connecting whatever the satellite may have missed."""

    def __init__(self, hass: HomeAssistant, satellite: Satellite) -> None:
        self._satellite = satellite
        self._keys = hass.data.setdefault(_KEYS, {})
        self._latest: dict[str, tuple[TimerEventType, TimerInfo]] = LimitedSizeDict(
            size_limit=MAX_REMEMBERED
        )

    @callback
    def async_on_timer(self, event: TimerEventType, timer: TimerInfo) -> None:
        """Take a change from Home Assistant."""
        if event is TimerEventType.STARTED and (known := _KEY.get()):
            self._keys[timer.id] = known
        key = self._keys.get(timer.id, timer.id)
        if event in (TimerEventType.FINISHED, TimerEventType.CANCELLED):
            self._keys.pop(timer.id, None)
        self._latest[key] = event, timer
        if self._satellite.connected:
            self._send(key, event, timer)

    @callback
    def async_catch_up(self) -> None:
        """Tell a satellite that has just connected."""
        for key, (event, timer) in tuple(self._latest.items()):
            self._send(key, event, timer, missed=True)

    def _send(
        self, key: str, event: TimerEventType, timer: TimerInfo, *, missed: bool = False
    ) -> None:
        send = self._satellite.link.send
        if event is TimerEventType.FINISHED:
            # Only once, or a satellite that restarts would ring for it again.
            del self._latest[key]
            if time.monotonic() - timer.updated_at / 1e9 <= TIMER_GRACE_S:
                if missed:  # it may never have heard of this one, and only a start has the name
                    send(TimerStarted(key, 0, timer.name).event())
                send(TimerFinished(key).event())
        elif event is TimerEventType.CANCELLED:
            send(TimerCancelled(key).event())
        else:
            send(TimerStarted(key, timer.seconds_left, timer.name).event())
            if not timer.is_active:
                send(TimerUpdated(key, False, timer.seconds_left).event())
