"""The schedule, and the one way to change it."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any, Self

from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util import dt as dt_util
from homeassistant.util.hass_dict import HassKey
from homeassistant.util.signal_type import SignalType

from ..const import DOMAIN, REPAIRS_URL
from ..error_log import log_fault
from ..types.timing import Timing
from . import file
from .file import Contents
from .item import Firing, Item, ItemKind, Untold
from .occurrences import from_after, next_time

MAX_ITEMS = 200
MAX_UNTOLD = MAX_ITEMS  # each item has one at most
MAX_AHEAD = timedelta(days=2 * 366)
QUIET_BEFORE = timedelta(minutes=2)
SIGNAL_SCHEDULE = SignalType[()](f"{DOMAIN}_schedule_changed")

_SCHEDULE: HassKey[Schedule] = HassKey(f"{DOMAIN}_schedule")


class ScheduleUnwritableError(Exception):
    """A change could not be stored, and so was not made."""


class Schedule:
    """It outlasts a reload, so that no write of the old entry's lands on one of the new."""

    def __init__(self, hass: HomeAssistant) -> None:
        self.hass = hass
        self.contents = Contents()
        self.readable = False  # a file that cannot be read is never written over
        self.unsaved = False
        self._path = file.path_of(hass)
        self._lock = asyncio.Lock()
        self._next: dict[Timing, datetime | None] = {}
        self._place: object = None  # the zone and the position that those were worked out for
        hass.bus.async_listen(
            er.EVENT_ENTITY_REGISTRY_UPDATED, self._async_follow_rename, _is_rename
        )

    @classmethod
    async def async_get(cls, hass: HomeAssistant) -> Schedule:
        """Return the home's."""
        if _SCHEDULE not in hass.data:
            hass.data[_SCHEDULE] = cls(hass)
        return await hass.data[_SCHEDULE]._async_load()

    async def _async_load(self) -> Self:
        async with self._lock:
            if not self.readable:
                try:
                    self.contents = await self.hass.async_add_executor_job(file.read, self._path)
                    self.readable = True
                except Exception as err:  # noqa: BLE001  # a damaged file may hold anything
                    log_fault("Reading the schedule failed", err)
                self._async_report("schedule_unreadable", not self.readable)
        return self

    def items(self, kind: ItemKind | None = None) -> list[Item]:
        """Return the items, soonest first, and those that wait for a condition last."""
        found = (each for each in self.contents.items.values() if kind in (None, each.kind))
        never = dt_util.utcnow() + 2 * MAX_AHEAD
        return sorted(found, key=lambda each: self.next_time(each) or never)

    def next_time(self, item: Item) -> datetime | None:
        """Return when an item is next due. A full schedule is asked this every few seconds."""
        if not (timing := item.timing):
            return None
        config = self.hass.config
        place = dt_util.get_default_time_zone(), config.latitude, config.longitude, config.elevation
        if place != self._place or len(self._next) > 2 * MAX_ITEMS:
            self._place, self._next = place, {}
        if timing not in self._next:
            self._next[timing] = next_time(self.hass, item)
        return self._next[timing]

    @property
    def is_busy(self) -> bool:
        """Whether something is being rung or said, or is about to be."""
        soon = dt_util.utcnow() + QUIET_BEFORE
        audible = (each for each in self.contents.items.values() if each.kind is not ItemKind.CALL)
        return bool(self.contents.firings) or any(
            at <= soon for each in audible if (at := self.next_time(each))
        )

    async def async_change[T](self, change: Callable[[Contents], T], *, anyway: bool = False) -> T:
        """Apply a change to a copy, store that, and only then let it count.

        What has come due goes on `anyway`: a full disk must not silence an alarm.
        """
        task = self.hass.async_create_task(self._async_change(change, anyway), "neko schedule")
        return await asyncio.shield(task)

    async def _async_change[T](self, change: Callable[[Contents], T], anyway: bool) -> T:
        async with self._lock:
            outcome = change(contents := self.contents.copy())
            if (changed := contents != self.contents) or self.unsaved:
                written = await self._async_write(contents)
                if not (written or anyway):
                    raise ScheduleUnwritableError
                self.contents, self.unsaved = contents, not written
        if changed:
            async_dispatcher_send(self.hass, SIGNAL_SCHEDULE)
        return outcome

    async def _async_write(self, contents: Contents) -> bool:
        if not self.readable:
            return False
        try:
            await self.hass.async_add_executor_job(file.write, self._path, contents)
        except HomeAssistantError, OSError:  # `save_json` has logged why
            self._async_report("schedule_unwritable", True)
            return False
        self._async_report("schedule_unwritable", False)
        return True

    async def async_put(self, items: Iterable[Item], *, instead_of: Iterable[str] = ()) -> bool:
        """Store items, and remove others by id. Return false if that would make too many."""

        def put(contents: Contents) -> bool:
            gone, new = set(instead_of), [self._caught_up(contents, each) for each in items]
            kept = {key: each for key, each in contents.items.items() if key not in gone}
            if len(kept := kept | {each.id: each for each in new}) > MAX_ITEMS:
                return False
            contents.items = kept
            # Skipping tomorrow's must not take today's, and what was missed is still to be told.
            gone -= {each.id for each in new if each.repeats}
            contents.firings = {
                key: each
                for key, each in contents.firings.items()
                if each.item.id not in gone or each.deadline < dt_util.utcnow()
            }
            return True

        return await self.async_change(put)

    def _caught_up(self, contents: Contents, item: Item) -> Item:
        """An edit that was made as the item came due must not bring that time back."""
        stored = contents.items.get(item.id)
        if not (stored and item.timing and item.repeats and stored.since > item.since):
            return item
        rest = from_after(self.hass, item.timing, stored.since)
        return replace(item, when=rest or item.when, since=stored.since)

    async def async_begin(self, firing: Firing) -> bool:
        """Note that it is about to have its effect. Return false if it has been cancelled."""

        def begin(contents: Contents) -> bool:
            if known := contents.firings.get(firing.key):
                contents.firings[firing.key] = replace(known, begun=True)
            return known is not None

        return await self.async_change(begin, anyway=True)

    async def async_finish(self, firing: Firing, untold: Untold | None = None) -> None:
        """Be done with it, keeping any news that nobody has had."""

        def finish(contents: Contents) -> None:
            contents.firings.pop(firing.key, None)
            if untold:
                keep_untold(contents, untold)

        await self.async_change(finish, anyway=True)

    async def async_told(self, told: Iterable[Untold]) -> None:
        """Drop news that has been told."""

        def drop(contents: Contents) -> None:
            gone = set(told)
            contents.untold = {k: each for k, each in contents.untold.items() if each not in gone}

        await self.async_change(drop, anyway=True)

    async def async_erase(self) -> None:
        """Leave nothing, as Neko is being removed."""
        async with self._lock:
            self.contents, self.unsaved = Contents(), False
            await self.hass.async_add_executor_job(self._path.unlink, True)

    async def _async_follow_rename(self, event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        old = event.data.get("old_entity_id")

        def renamed(data: Any) -> Any:
            if isinstance(data, dict):
                return {key: renamed(each) for key, each in data.items()}
            if isinstance(data, list | tuple):
                return [renamed(each) for each in data]
            return event.data["entity_id"] if data == old else data

        def rename(contents: Contents) -> None:
            new = Contents.from_json(renamed(contents.as_json()))
            contents.items, contents.firings = new.items, new.firings

        await self.async_change(rename, anyway=True)

    @callback
    def _async_report(self, issue: str, present: bool) -> None:
        if not present:
            ir.async_delete_issue(self.hass, DOMAIN, issue)
            return
        ir.async_create_issue(
            self.hass,
            DOMAIN,
            issue,
            is_fixable=False,
            learn_more_url=REPAIRS_URL,
            severity=ir.IssueSeverity.ERROR,
            translation_key=issue,
            translation_placeholders={"path": str(self._path)},
        )


@callback
def _is_rename(data: er.EventEntityRegistryUpdatedData) -> bool:
    return "old_entity_id" in data


def keep_untold(contents: Contents, untold: Untold) -> None:
    """Add news, in place of any with its key."""
    contents.untold[untold.key] = untold
    contents.untold = dict(list(contents.untold.items())[-MAX_UNTOLD:])
