"""Rings alarms. Neko's satellite is given its own ahead of time, and rings them by itself."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from itertools import islice

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.event import async_track_time_interval
from homeassistant.util import dt as dt_util

from ..satellite import Satellite, Satellites
from ..satellite.announcer import Announcer
from ..satellite.report import AlarmTime
from ..states import is_usable
from ..types.facts import clip
from ..types.timing import Timing
from .bell_devices import RING_S, async_start_timer, device_of, has_timers
from .file import Contents
from .item import Asker, Item, ItemKind, Occurrence
from .occurrences import occurrences
from .schedule import SIGNAL_SCHEDULE, Schedule

TIMES_AHEAD = 31  # of each alarm
MAX_TIMES = 256  # on each satellite
MAX_LABEL_LENGTH = 20  # more than the LCD shows, and a full list fits in one frame of 64 KiB
RESEND_EVERY = timedelta(minutes=1)  # with the time, and after any change of zone
SNOOZABLE_FOR = timedelta(minutes=10)
LONGEST_RING = timedelta(minutes=10)


class Alarms:
    """Another make of satellite rings through a timer of one second, or else speaks."""

    def __init__(
        self, entry: ConfigEntry, schedule: Schedule, satellites: Satellites, announcer: Announcer
    ) -> None:
        self._hass = schedule.hass
        self._entry = entry
        self._schedule = schedule
        self._satellites = satellites
        self._announcer = announcer
        self._sent: dict[str, list[AlarmTime]] = {}  # by satellite, while it is connected
        self._rang: dict[str | None, datetime] = {}  # by device
        self._last: dict[str | None, tuple[Item, datetime]] = {}  # by device: the alarm, and when
        self._ringing: dict[str, bool] = {}  # by satellite, as it last reported

    @callback
    def async_start(self) -> None:
        """Keep each satellite's alarms in step, until the entry is unloaded."""
        hass, on_unload = self._hass, self._entry.async_on_unload
        on_unload(async_dispatcher_connect(hass, SIGNAL_SCHEDULE, self._async_send))
        on_unload(
            async_track_time_interval(hass, self._async_send, RESEND_EVERY, cancel_on_shutdown=True)
        )
        for each in self._satellites:
            on_unload(
                async_dispatcher_connect(hass, each.signal_changed, partial(self._on_report, each))
            )

    def own(self, speakers: Iterable[str]) -> list[Satellite]:
        """Return those of some speakers that are Neko's own satellites."""
        own = self._satellites.by_entity_id()
        return [own[each] for each in speakers if each in own]

    def have_rung(self, item: Item, occurrence: Occurrence) -> bool:
        """Return whether one of Neko's satellites says that it rang for this."""
        return any(occurrence.key in (each.report.rung or ()) for each in self.own(item.speakers))

    def ring_by_themselves(self, item: Item) -> list[str]:
        """Return the speakers that keep their own alarms, or may, being away."""
        own = self._satellites.by_entity_id()
        return [
            each
            for each in item.speakers
            if each in own and (own[each].report.rung is not None or not own[each].connected)
        ]

    def rings_at(self, satellite_id: str | None) -> bool:
        """Return whether an alarm is ringing there, so that 「あと5分」 snoozes it."""
        return any(e.connected and e.report.alarm for e in self.own([satellite_id or ""]))

    def rang_lately(self, device_id: str | None) -> bool:
        """Return whether 「スヌーズ」 can mean an alarm that a wake word has already stopped."""
        at = self._rang.get(device_id)
        return at is not None and dt_util.utcnow() - at < SNOOZABLE_FOR

    def labelled(self, snooze: Item) -> Item:
        """Return a snooze with the label of the alarm that it puts off, which stays its user's."""
        devices = [device_of(self._hass, e) for e in snooze.speakers] or [snooze.asker.device_id]
        for item, at in filter(None, map(self._last.get, devices)):
            if item.text and dt_util.utcnow() - at < LONGEST_RING + SNOOZABLE_FOR:
                asker = replace(snooze.asker, user_id=item.asker.user_id)
                return replace(snooze, text=item.text, asker=asker)
        return snooze

    def can_ring(self, item: Item) -> bool:
        """Return whether there is anything for it to ring on."""
        return bool(item.speakers) or has_timers(self._hass, item.asker.device_id)

    async def async_ring_others(self, item: Item, name: str, speech: str) -> bool:
        """Ring wherever it will not ring by itself, and return whether any did."""
        rang, selves = False, self.ring_by_themselves(item)
        if not item.speakers and await self._async_ring_timer(item, item.asker.device_id, name):
            self._note_rung(item.asker.device_id, item)
            return True
        for speaker in item.speakers:
            if speaker not in selves and is_usable(self._hass, speaker):
                device_id = device_of(self._hass, speaker)
                if await self._async_ring_timer(
                    item, device_id, name
                ) or await self._announcer.async_say(speaker, speech):
                    self._note_rung(device_id, item)
                    rang = True
        return rang

    async def _async_ring_timer(self, item: Item, device_id: str | None, name: str) -> bool:
        hass, language = self._hass, item.asker.language
        return has_timers(hass, device_id) and await async_start_timer(
            hass, device_id, RING_S, name, language
        )

    def _note_rung(self, device_id: str | None, item: Item) -> None:
        self._rang[device_id] = now = dt_util.utcnow()
        self._last[device_id] = item, now

    def _item_of(self, key: str) -> Item | None:
        """A satellite may ring a moment before the time is found due here."""
        contents = self._schedule.contents
        firing = contents.firings.get(key)
        return firing.item if firing else contents.items.get(key.partition("@")[0])

    @callback
    def _on_report(self, satellite: Satellite) -> None:
        if not satellite.connected:
            self._sent.pop(satellite.id, None)
            self._ringing.pop(satellite.id, None)
            return
        own, report = self._satellites.by_entity_id(), satellite.report
        if not (speaker := next((key for key in own if own[key] is satellite), None)):
            return  # it is being removed
        device_id = device_of(self._hass, speaker)
        # A bell may ring for minutes between two reports, so its end counts too.
        if report.ringing or self._ringing.get(satellite.id):
            self._rang[device_id] = dt_util.utcnow()
        self._ringing[satellite.id] = report.ringing
        # With the link down, only the snooze shows that the last one has just rung.
        key = report.rung[-1] if report.snooze and report.rung else report.alarm
        if key and (item := self._item_of(key)):
            self._note_rung(device_id, item)
        if report.snooze:
            adopting = self._async_adopt(speaker, report.snooze)
            self._entry.async_create_task(self._hass, adopting, "neko snooze")
        if satellite.id not in self._sent:
            self._async_send()

    async def _async_adopt(self, speaker: str, snooze: AlarmTime) -> None:
        """Take over what the button has snoozed, so that it can be listed and cancelled."""
        asker = Asker(device_id=device_of(self._hass, speaker))
        timing, now = Timing(dt_util.utc_from_timestamp(snooze.at)), dt_util.utcnow()
        item = self.labelled(
            Item(snooze.key, ItemKind.ALARM, timing, asker, now, (speaker,), snoozed=True)
        )

        def adopt(contents: Contents) -> None:
            if item.id not in contents.firings:
                contents.items.setdefault(item.id, item)

        await self._schedule.async_change(adopt, anyway=True)

    @callback
    def _async_send(self, again: datetime | None = None) -> None:
        if not self._schedule.readable:  # an empty list would take away those that they have
            return
        for speaker, satellite in self._satellites.by_entity_id().items():
            if satellite.connected:
                times = self._times_at(speaker)
                if times != self._sent.get(satellite.id) or (again and times):
                    self._sent[satellite.id] = times
                    satellite.async_set_alarms(times)

    def _times_at(self, speaker: str) -> list[AlarmTime]:
        def is_here(item: Item) -> bool:
            return item.kind is ItemKind.ALARM and speaker in item.speakers

        def times(item: Item) -> Iterator[tuple[Occurrence, Item]]:
            return ((each, item) for each in islice(occurrences(self._hass, item), TIMES_AHEAD))

        contents = self._schedule.contents
        due = ([(e.due[-1], e.item)] for e in contents.firings.values() if is_here(e.item))
        # Lazily, as this runs on the loop at each change, and 200 alarms have 6200 times.
        coming = map(times, filter(is_here, contents.items.values()))
        found = heapq.merge(*due, *coming, key=lambda pair: pair[0].at)
        return [
            AlarmTime(
                each.key,
                each.at.timestamp(),
                f"{dt_util.as_local(each.at):%H:%M}",
                clip(item.text, MAX_LABEL_LENGTH),
            )
            for each, item in islice(found, MAX_TIMES)
        ]
