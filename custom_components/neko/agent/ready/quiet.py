"""Finds the moments at which making a sentence is least likely to delay anybody.

VOICEVOX takes most of a Pi's cores, and cannot drop a sentence that it has begun.
"""

import asyncio
from collections.abc import Callable
from time import monotonic

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant

from ...ha_internals.satellite import AssistState
from ..idle_work import IdleWork

QUIET_S = 10.0
# Turns come in bursts, so what is less needed waits until the household is asleep or out.
LONG_QUIET_S = 300.0
# A television never leaves a room quiet. Then one sentence is made this often, in a pause.
PATIENCE_S = 30.0
POLL_S = 0.25

_IN_USE = (AssistState.LISTENING, AssistState.PROCESSING, AssistState.RESPONDING)


class Quiet:
    """Tells turns, which always hold a sentence back, from talk, which does so for a while."""

    def __init__(self, hass: HomeAssistant, idle: IdleWork) -> None:
        self._hass = hass
        self._idle = idle

    async def async_wait_for_turn(self) -> None:
        """Return when nobody is waiting for the server."""
        while self._idle.is_busy:  # noqa: ASYNC110  # the pause lets a turn's next stage begin
            await asyncio.sleep(POLL_S)

    async def async_wait(self, *, long: bool = False, unless: Callable[[], bool] = bool) -> None:
        """Return when a sentence may be begun, or is no longer wanted."""
        idle, due = self._idle, monotonic()
        while not unless():
            now = monotonic()
            if now - idle.last_asked < (LONG_QUIET_S if long else QUIET_S):
                due = now
            elif idle.is_at_rest and (now - due >= PATIENCE_S or self._is_silent(now)):
                return
            await asyncio.sleep(POLL_S)

    def _is_silent(self, now: float) -> bool:
        """A satellite may be playing a long reply, or listening with another recogniser."""
        satellites = self._hass.states.async_all(Platform.ASSIST_SATELLITE)
        in_use = any(each.state in _IN_USE for each in satellites)
        return not in_use and now - self._idle.last_used >= QUIET_S
