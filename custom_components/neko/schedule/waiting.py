"""Waits for a speaker or a device that is still starting up."""

import asyncio
from collections.abc import Callable
from datetime import datetime, timedelta

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.event import async_track_time_interval
from homeassistant.util import dt as dt_util

STARTING_UP = timedelta(minutes=1)
_STEP = timedelta(seconds=1)


async def async_wait_until(
    hass: HomeAssistant, ready: Callable[[], object], patience: timedelta, deadline: datetime
) -> None:
    """Return once it is ready, or the patience has run out, or the clock is past the deadline."""
    over, began = asyncio.Event(), dt_util.utcnow()

    @callback
    def look(_now: datetime | None = None) -> None:
        now = dt_util.utcnow()
        if ready() or now > deadline or abs(now - began) >= patience:
            over.set()

    look()
    stop = async_track_time_interval(hass, look, _STEP, cancel_on_shutdown=True)
    try:
        await over.wait()
    finally:
        stop()
