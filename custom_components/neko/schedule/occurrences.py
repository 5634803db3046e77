"""When an item is due, by the home's zone and its sun."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice

from homeassistant.core import HomeAssistant
from homeassistant.helpers.sun import get_astral_event_date
from homeassistant.util import dt as dt_util

from ..types.timing import Timing
from .item import Item, Occurrence

_MAX_DAYS_WITHOUT_SUN = 200
_SKIPS_KEPT_FOR = timedelta(days=31)  # the clock may be ahead, and come back


def occurrences(hass: HomeAssistant, item: Item) -> Iterator[Occurrence]:
    """Yield each time that has not yet been found due."""
    for written, at in _times(hass, item.timing) if item.timing else ():
        yield Occurrence(f"{item.id}@{written:%Y%m%dT%H%M}" if item.repeats else item.id, at)


def next_time(hass: HomeAssistant, item: Item) -> datetime | None:
    """Return when it is next due, in the home's zone."""
    return next((dt_util.as_local(each.at) for each in occurrences(hass, item)), None)


def from_after(hass: HomeAssistant, timing: Timing, now: datetime) -> Timing | None:
    """Return what is left of a timing after a moment, if anything is."""
    for written, at in _times(hass, timing):
        if at > now:
            days = tuple(day for day in timing.skipped if day >= (now - _SKIPS_KEPT_FOR).date())
            repeat = timing.repeat and timing.repeat.fixed(timing.at)
            return replace(timing, at=written, repeat=repeat, skipped=days)
    return None


def _times(hass: HomeAssistant, timing: Timing) -> Iterator[tuple[datetime, datetime]]:
    """Yield each time as it is written, and as it falls."""
    times = timing.times()
    if not timing.sun:
        yield from ((each, dt_util.as_utc(each)) for each in times)
        return
    events = ((each, get_astral_event_date(hass, timing.sun, each.date())) for each in times)
    while found := next((e for e in islice(events, _MAX_DAYS_WITHOUT_SUN) if e[1]), None):
        written, event = found
        if event:
            yield written, event.replace(microsecond=0) + timedelta(seconds=timing.offset)
