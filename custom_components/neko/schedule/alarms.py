"""Rings alarms. Neko's satellite is given its own ahead of time, and rings them by itself."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial
from itertools import islice

from homeassistant.components import conversation
from homeassistant.components.intent import async_device_supports_timers
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import intent
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.event import async_track_time_interval
from homeassistant.util import dt as dt_util

from ..const import DOMAIN
from ..satellite import Satellite, Satellites
from ..satellite.announcer import Announcer
from ..satellite.report import AlarmTime
from ..states import is_usable
from ..types.facts import clip
from ..types.timing import Timing
from .file import Contents
from .item import Asker, Firing, Item, ItemKind, Occurrence
from .occurrences import occurrences
from .schedule import SIGNAL_SCHEDULE, Schedule

TIMES_AHEAD = 31  # of each alarm
MAX_TIMES = 256  # on each satellite
MAX_LABEL_LENGTH = 20  # more than the LCD shows, and a full list fits in one frame of 64 KiB
RESEND_EVERY = timedelta(minutes=1)  # with the time, and after any change of zone
SNOOZABLE_FOR = timedelta(minutes=10)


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

    def can_ring(self, item: Item) -> bool:
        """Return whether there is anything for it to ring on."""
        return bool(item.speakers) or self._has_timers(item.asker.device_id)

    async def async_ring_others(self, item: Item, name: str, speech: str) -> bool:
        """Ring wherever it will not ring by itself, and return whether any did."""
        rang, selves = False, self.ring_by_themselves(item)
        if not item.speakers:
            return await self._async_ring_timer(item, item.asker.device_id, name)
        for speaker in item.speakers:
            if speaker not in selves and is_usable(self._hass, speaker):
                device_id = self._device_of(speaker)
                if await self._async_ring_timer(
                    item, device_id, name
                ) or await self._announcer.async_say(speaker, speech):
                    rang, self._rang[device_id] = True, dt_util.utcnow()
        return rang

    async def _async_ring_timer(self, item: Item, device_id: str | None, name: str) -> bool:
        if not self._has_timers(device_id):
            return False
        try:
            await intent.async_handle(
                self._hass,
                DOMAIN,
                intent.INTENT_START_TIMER,
                {"seconds": {"value": 1}, "name": {"value": name}},
                language=item.asker.language,
                assistant=conversation.DOMAIN,
                device_id=device_id,
            )
        except HomeAssistantError:
            return False
        self._rang[device_id] = dt_util.utcnow()
        return True

    def _has_timers(self, device_id: str | None) -> bool:
        return device_id is not None and async_device_supports_timers(self._hass, device_id)

    def _device_of(self, entity_id: str) -> str | None:
        entry = er.async_get(self._hass).async_get(entity_id)
        return entry.device_id if entry else None

    @callback
    def _on_report(self, satellite: Satellite) -> None:
        if not satellite.connected:
            self._sent.pop(satellite.id, None)
            self._ringing.pop(satellite.id, None)
            return
        speaker = next(
            k for k, each in self._satellites.by_entity_id().items() if each is satellite
        )
        # A bell may ring for minutes between two reports, so its end counts too.
        if satellite.report.ringing or self._ringing.get(satellite.id):
            self._rang[self._device_of(speaker)] = dt_util.utcnow()
        self._ringing[satellite.id] = satellite.report.ringing
        if snooze := satellite.report.snooze:
            adopting = self._async_adopt(speaker, snooze)
            self._entry.async_create_task(self._hass, adopting, "neko snooze")
        if satellite.id not in self._sent:
            self._async_send()

    async def _async_adopt(self, speaker: str, snooze: AlarmTime) -> None:
        """Take over what the button has snoozed, so that it can be listed and cancelled."""
        asker, at = Asker(device_id=self._device_of(speaker)), dt_util.utc_from_timestamp(snooze.at)
        item = Item(
            snooze.key,
            ItemKind.ALARM,
            Timing(at),
            asker,
            dt_util.utcnow(),
            (speaker,),
            snoozed=True,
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

        contents = self._schedule.contents
        firings: Iterable[Firing] = contents.firings.values()
        found = [(each.due[-1], each.item) for each in firings if is_here(each.item)]
        for item in filter(is_here, contents.items.values()):
            found += ((e, item) for e in islice(occurrences(self._hass, item), TIMES_AHEAD))
        found.sort(key=lambda pair: pair[0].at)
        return [
            AlarmTime(
                each.key,
                each.at.timestamp(),
                f"{dt_util.as_local(each.at):%H:%M}",
                clip(item.text, MAX_LABEL_LENGTH),
            )
            for each, item in found[:MAX_TIMES]
        ]
