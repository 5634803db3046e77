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
from ..types.timing import Condition, Timing
from .conditions import Watch
from .file import Contents
from .item import PATIENCE, Firing, Item, Occurrence
from .occurrences import from_after, occurrences
from .schedule import SIGNAL_SCHEDULE, Schedule

# Waits go by a steady clock, so a change of the wall clock or the zone is noticed this soon.
LOOK_EVERY_S = 10
MAX_OVERDUE = 31  # of one item's times, the last that are reported
WRONG_CLOCK = timedelta(days=2)  # more than any change of zone
TRUSTED_AFTER = timedelta(minutes=5)  # a Pi starts with an old time, until the network sets it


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
        self._watches: dict[str, Watch] = {}  # by item
        self._behind: dict[str, datetime] = {}  # by item: when the clock was found far behind it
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
    def _async_on_state(self, event: Event[EventStateChangedData]) -> None:
        entity_id = event.data["entity_id"]
        for watch in self._watches.values():
            if entity_id in watch.condition.entity_ids:
                watch.see(entity_id, event.data["new_state"], dt_util.utcnow())
        self._async_look_soon()

    @callback
    def _async_look_soon(self, _now: datetime | None = None) -> None:
        if self._running and not self._hass.is_stopping:
            self._entry.async_create_task(self._hass, self._async_look(), "neko scheduler")

    async def _async_look(self) -> None:
        try:
            await self._schedule.async_change(self._claim, anyway=True)
        finally:
            self._async_plan()
        for firing in sorted(self._schedule.contents.firings.values(), key=lambda e: e.due[-1].at):
            if self._running and firing.key not in self._taken:
                self._taken.add(firing.key)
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
            stop = async_track_state_change_event(self._hass, watched, self._async_on_state)
            self._stops.append(stop)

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
                contents.firings.setdefault(firing.key, firing)
        self._watches = {key: each for key, each in self._watches.items() if key in contents.items}
        self._behind = {key: each for key, each in self._behind.items() if key in contents.items}

    def _by_time(
        self, item: Item, timing: Timing, now: datetime
    ) -> tuple[Item | None, Firing | None]:
        if item.repeats and item.since > now + WRONG_CLOCK:
            return self._rewound(item, timing, now), None
        self._behind.pop(item.id, None)
        if item.reached and now >= item.reached:  # all before that has been done or reported
            timing = from_after(self._hass, timing, item.reached) or timing
            item = replace(item, when=timing, reached=None)
        if not (at := self._schedule.next_time(item)) or at > now:
            return item, None
        overdue = takewhile(lambda each: each.at <= now, occurrences(self._hass, item))
        firing = Firing(item, tuple(deque(overdue, MAX_OVERDUE)))
        rest = from_after(self._hass, timing, now)
        return replace(item, when=rest, since=now) if rest else None, firing

    def _rewound(self, item: Item, timing: Timing, now: datetime) -> Item:
        """A clock that ran far ahead has used up times that are still to come."""
        first_seen = self._behind[item.id] = min(self._behind.get(item.id, now), now)
        if now - first_seen < TRUSTED_AFTER:
            return item
        assert timing.repeat
        start = timing.repeat.before(timing.at, dt_util.as_local(first_seen).date())
        earlier = replace(timing, at=start, repeat=timing.repeat.fixed(timing.at))
        rest = from_after(self._hass, earlier, first_seen) or timing
        return replace(item, when=rest, since=now, reached=item.reached or item.since)

    def _by_condition(
        self, item: Item, condition: Condition, now: datetime
    ) -> tuple[Item | None, Firing | None]:
        due, watch = (Occurrence(item.id, now),), self._watches.get(item.id)
        if now > item.since + PATIENCE[item.kind]:
            return None, Firing(item, due, expired=True)
        if not watch or watch.condition != condition:  # an entity may have been renamed
            watch = self._watches[item.id] = Watch(condition, set(item.armed))
        for entity_id in condition.entity_ids:
            watch.see(entity_id, self._hass.states.get(entity_id), now)
        if not watch.met_by:
            return replace(item, armed=tuple(sorted(watch.armed))), None
        met = replace(item, when=replace(condition, entity_ids=(watch.met_by,)))
        return None, Firing(met, due, doubtful=watch.doubtful)
