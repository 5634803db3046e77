"""Sets up Neko's schedule for a case, and reads it. A later call is known by what it does."""

import asyncio
from collections.abc import Iterator
from dataclasses import fields, replace
from datetime import datetime, timedelta
from typing import Self

from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util import dt as dt_util
from homeassistant.util.ulid import ulid_now

from custom_components.neko.schedule import SIGNAL_SCHEDULE, Asker, Item, ItemKind, Schedule
from custom_components.neko.schedule.file import Contents
from custom_components.neko.types.calls import Call
from custom_components.neko.types.timing import Change, Condition, Repeat, Timing
from demo.home import Home, Snapshot

from .case_clock import Clock
from .case_satellites import RoomSatellite
from .case_things import Spec, Thing, any_of, kinds_of, plain_rule, span_of

FIRING_TIMEOUT_S = 30
_STATES = {
    Change.FINISHES: "off",
    Change.STARTS: "on",
    Change.OPENS: "on",
    Change.CLOSES: "off",
    Change.ARRIVES: "home",
    Change.LEAVES: "not_home",
}


class Planner:
    """The schedule, in the terms of cases/README.md."""

    def __init__(self, home: Home, clock: Clock, schedule: Schedule) -> None:
        self._home, self._hass, self._clock, self._schedule = home, home.hass, clock, schedule

    @classmethod
    async def async_of(cls, home: Home, clock: Clock) -> Self:
        """Return that of a home."""
        return cls(home, clock, await Schedule.async_get(home.hass))

    async def async_clear(self) -> None:
        """Leave nothing in it."""

        def clear(contents: Contents) -> None:
            for each in fields(contents):
                setattr(contents, each.name, getattr(Contents(), each.name))

        await self._schedule.async_change(clear)

    async def async_add(self, spec: Spec, satellite: RoomSatellite) -> None:
        """Store an item as if it had been asked of this satellite."""
        (kind,), written = kinds_of(spec)
        when: Timing | Condition
        if "." in written:
            entity_id, change, *limit = written.split()
            when = Condition((entity_id,), Change(change), *map(float, limit))
        else:
            at, _ = span_of(written, self._clock.time)
            repeat = Repeat.read(spec["repeat"]) if "repeat" in spec else None
            when = Timing(at if written.startswith("+") else at.replace(tzinfo=None), repeat)
        calls = tuple(_call(*each) for each in spec.get("does", {}).items())
        item = Item(
            ulid_now(),
            ItemKind(kind),
            when,
            Asker(device_id=satellite.device_id),
            self._clock.time,
            () if calls else (satellite.entity_id,),
            any_of(spec.get("text", ""))[0],
            calls,
        )
        await self._schedule.async_put([item])

    def things(self) -> Iterator[Thing]:
        """Yield each item."""
        for item in self._schedule.items():
            details: dict[str, object] = {"text": item.text, "room": self._room(item)}
            details["calls"] = [each.arguments for each in item.calls]
            if isinstance(item.when, Condition):
                yield Thing(item.kind, _written(item.when), details, key=item.id)
            elif at := self._schedule.next_time(item):
                details["repeat"] = plain_rule(str(item.when.repeat or ""), at)
                skipped = sorted(day for day in item.when.skipped if day > at.date())
                details["skips"] = [f"{day.month}/{day.day}" for day in skipped]
                yield Thing(item.kind, at, details, key=item.id)

    async def async_try_out(self, things: list[Thing]) -> list[Thing]:
        """Return them, having let each call come due by itself. This empties the schedule."""
        items, tried = self._schedule.contents.items, []
        for thing in things:
            if thing.kind == ItemKind.CALL:
                does = await self._async_effect(items[thing.key], thing.what)
                tried.append(replace(thing, details={**thing.details, "does": does, "calls": []}))
            else:
                tried.append(thing)
        return tried

    async def _async_effect(self, item: Item, due: datetime | str) -> Snapshot:
        """Return the devices that change when it is due, or none if any does sooner."""
        await self.async_clear()
        before = self._home.snapshot()
        if isinstance(due, datetime):
            self._clock.time = due - timedelta(seconds=1)
        await self._schedule.async_put([replace(item, since=dt_util.utcnow())])
        await self._async_settle()
        if self._home.changed_since(before):
            return {}
        self._clock.time += timedelta(seconds=1)
        if isinstance(condition := item.when, Condition):
            beyond = (condition.limit or 0) + (1 if condition.change is Change.ABOVE else -1)
            if watched := self._home.devices.get(condition.entity_ids[0]):
                watched.change(state=_STATES.get(condition.change, beyond))
            before = self._home.snapshot()
        await self._async_settle()
        after = self._home.snapshot()
        return {each: after[each] for each in self._home.changed_since(before)}

    async def _async_settle(self) -> None:
        async_dispatcher_send(self._hass, SIGNAL_SCHEDULE)  # or it would look in ten seconds
        async with asyncio.timeout(FIRING_TIMEOUT_S):
            await self._hass.async_block_till_done()
            while self._schedule.contents.firings:  # noqa: ASYNC110  # they run in the background
                await asyncio.sleep(0.001)
            await self._hass.async_block_till_done()

    def _room(self, item: Item) -> str | None:
        entries = filter(None, map(er.async_get(self._hass).async_get, item.speakers))
        devices = (dr.async_get(self._hass).async_get(each.device_id or "") for each in entries)
        areas = {each.area_id for each in devices if each}
        return "+".join(room for room, key in self._home.areas.items() if key in areas) or None


def _written(condition: Condition) -> str:
    limit = "" if condition.limit is None else f" {condition.limit:g}"
    return f"{'+'.join(sorted(condition.entity_ids))} {condition.change}{limit}"


def _call(entity_id: str, wanted: Spec) -> Call:
    """Return the call that opens, closes, or turns on or off."""
    if "position" in wanted:
        action = "open" if wanted["position"] else "close"
    else:
        action = "off" if wanted["state"] == "off" else "on"
    return Call("control_device", {"entity_ids": [entity_id], "action": action})
