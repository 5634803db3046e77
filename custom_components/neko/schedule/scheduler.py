"""Finds what has come due, notes that on the disk, and only then has it carried out."""

from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import takewhile

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CALLBACK_TYPE, Event, EventStateChangedData, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.event import async_call_later, async_track_state_change_event
from homeassistant.helpers.start import async_at_started
from homeassistant.util import dt as dt_util

from ..error_log import log_fault
from ..types.timing import Change, Condition, Timing
from .conditions import is_met, settling
from .file import Contents
from .item import PATIENCE, Firing, Item, Occurrence
from .occurrences import from_after, occurrences
from .schedule import SIGNAL_SCHEDULE, Schedule

# Waits go by a steady clock, so a change of the wall clock or the zone is noticed this soon.
LOOK_EVERY_S = 10
MAX_OVERDUE = 31  # of one item's times, the last that are reported
WRONG_CLOCK = timedelta(days=2)  # more than any change of zone


class Scheduler:
    """An item leaves the schedule and becomes a `Firing` in one write, so it cannot fire twice."""

    def __init__(
        self, entry: ConfigEntry, schedule: Schedule, carry_out: Callable[[Firing], Awaitable[None]]
    ) -> None:
        self._hass = schedule.hass
        self._entry = entry
        self._schedule = schedule
        self._carry_out = carry_out
        self._running = False
        self._taken: set[str] = set()  # the firings that are being carried out
        self._watched: set[tuple[str, str]] = set()  # by item and entity: seen not to be met
        self._stops: list[CALLBACK_TYPE] = []

    @callback
    def async_start(self) -> None:
        """Run from when the other integrations are up until the entry is unloaded."""

        @callback
        def start(_hass: object) -> None:
            self._running = True
            self._async_look_soon()

        @callback
        def stop() -> None:
            self._running = False
            self._async_plan()

        on_unload = self._entry.async_on_unload
        on_unload(async_at_started(self._hass, start))
        on_unload(async_dispatcher_connect(self._hass, SIGNAL_SCHEDULE, self._async_look_soon))
        on_unload(stop)

    @callback
    def _async_look_soon(
        self, _cause: datetime | Event[EventStateChangedData] | None = None
    ) -> None:
        if self._running and not self._hass.is_stopping:
            self._entry.async_create_task(self._hass, self._async_look(), "neko scheduler")

    async def _async_look(self) -> None:
        try:
            await self._schedule.async_change(self._claim, anyway=True)
        finally:
            self._async_plan()
        for key, firing in self._schedule.contents.firings.items():
            if self._running and key not in self._taken:
                self._taken.add(key)
                self._entry.async_create_background_task(
                    self._hass, self._async_fire(firing), "neko firing", eager_start=False
                )

    async def _async_fire(self, firing: Firing) -> None:
        try:
            await self._carry_out(firing)
        except Exception as err:  # noqa: BLE001  # it stays in the file, for the next start
            log_fault("Carrying out a scheduled item failed", err)
        else:
            self._taken.discard(firing.key)

    @callback
    def _async_plan(self) -> None:
        while self._stops:
            self._stops.pop()()
        items = self._schedule.contents.items.values()
        if not (self._running and (items or self._schedule.unsaved)):
            return
        now, look = dt_util.utcnow(), self._async_look_soon
        waits = ((at - now).total_seconds() for e in items if (at := self._schedule.next_time(e)))
        self._stops.append(async_call_later(self._hass, min([*waits, LOOK_EVERY_S]), look))
        conditions = (each.when for each in items if isinstance(each.when, Condition))
        if watched := {entity_id for each in conditions for entity_id in each.entity_ids}:
            self._stops.append(async_track_state_change_event(self._hass, watched, look))

    def _claim(self, contents: Contents) -> None:
        now = dt_util.utcnow()
        for item in list(contents.items.values()):
            if isinstance(item.when, Timing):
                rest, firing = self._by_time(item, item.when, now)
            else:
                rest, firing = self._by_condition(item, item.when, now)
            if rest:
                contents.items[item.id] = rest
            else:
                del contents.items[item.id]
            if firing:
                contents.firings[firing.key] = firing

    def _by_time(
        self, item: Item, timing: Timing, now: datetime
    ) -> tuple[Item | None, Firing | None]:
        if item.repeats and item.since > now + WRONG_CLOCK:
            return self._rewound(item, timing, now), None
        overdue = takewhile(lambda each: each.at <= now, occurrences(self._hass, item))
        if not (due := tuple(deque(overdue, MAX_OVERDUE))):
            return item, None
        rest = from_after(self._hass, timing, now)
        return replace(item, when=rest, since=now) if rest else None, Firing(item, due)

    def _rewound(self, item: Item, timing: Timing, now: datetime) -> Item:
        """A clock that ran far ahead has used up times that are still to come."""
        today = dt_util.as_local(now).date()
        start = timing.at
        assert timing.repeat
        while start.date() > today:
            start = timing.repeat.before(start)
        return replace(
            item, when=from_after(self._hass, replace(timing, at=start), now) or timing, since=now
        )

    def _by_condition(
        self, item: Item, condition: Condition, now: datetime
    ) -> tuple[Item | None, Firing | None]:
        due, armed = (Occurrence(item.id, now),), set(item.armed)
        if now > item.since + PATIENCE[item.kind]:
            return None, Firing(item, due, expired=True)
        measures = condition.change in (Change.ABOVE, Change.BELOW)
        for entity_id in condition.entity_ids:
            met = is_met(condition, state := self._hass.states.get(entity_id))
            if met is False:
                armed.add(entity_id)
                self._watched.add((item.id, entity_id))
            settled = met and state and now - state.last_changed >= settling(condition, state)
            if settled and (measures or entity_id in armed):
                seen = measures or (item.id, entity_id) in self._watched
                return None, Firing(item, due, doubtful=not seen)
        return replace(item, armed=tuple(sorted(armed))), None
