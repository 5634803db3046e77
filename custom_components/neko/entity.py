"""What the entities of several platforms share."""

import asyncio
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from operator import itemgetter
from typing import Any, ClassVar

from homeassistant.const import EVENT_CORE_CONFIG_UPDATE, Platform
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.device_registry import DeviceEntryType, DeviceInfo
from homeassistant.helpers.dispatcher import async_dispatcher_connect, async_dispatcher_send
from homeassistant.helpers.entity import Entity, EntityDescription
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.helpers.event import async_track_point_in_time
from homeassistant.helpers.update_coordinator import CoordinatorEntity
from homeassistant.util import dt as dt_util

from .const import DOMAIN, SIGNAL_SPEECH_ADDED
from .memory import SIGNAL_ACTIVITIES_CHANGED, Activity, MemoryUnavailableError
from .runtime import NekoConfigEntry
from .satellite import Satellite
from .schedule import SIGNAL_SCHEDULE, Item, Schedule
from .server.coordinator import ServerCoordinator
from .server.status import ServerPart
from .tools.activity import is_going_on


def cat_device(entry: NekoConfigEntry) -> DeviceInfo:
    """Return the device of every entity that is not a satellite's."""
    return DeviceInfo(
        identifiers={(DOMAIN, entry.entry_id)}, name="Neko", entry_type=DeviceEntryType.SERVICE
    )


class NekoEntity(Entity):
    """An entity of the cat, named by its translation key."""

    _attr_has_entity_name = True
    _attr_should_poll = False

    def __init__(self, entry: NekoConfigEntry, key: str) -> None:
        self.runtime = entry.runtime_data
        self._key = key
        self._attr_translation_key = key
        self._attr_unique_id = f"{entry.entry_id}-{key}"
        self._attr_device_info = cat_device(entry)

    @property
    def suggested_object_id(self) -> str:
        """Return the key, so that the ids in the manual hold in every language."""
        return self._key


class ActivityEntity(NekoEntity):
    """Follows what the household is doing now. Polling notices an entry's start and end."""

    _attr_should_poll = True
    _reading: asyncio.Task[None] | None = None
    current: Activity | None = None

    async def async_added_to_hass(self) -> None:
        """Follow the log."""
        await super().async_added_to_hass()
        self.async_on_remove(
            async_dispatcher_connect(self.hass, SIGNAL_ACTIVITIES_CHANGED, self._async_follow)
        )
        # A calendar that is written after its removal would leave its alarms behind.
        self.async_on_remove(self._async_stop_reading)
        await self.async_update()

    @callback
    def _async_follow(self) -> None:
        async def read() -> None:
            await self.async_update()
            self.async_write_ha_state()

        self._async_stop_reading()
        self._reading = self.hass.async_create_task(read())

    @callback
    def _async_stop_reading(self) -> None:
        if self._reading:
            self._reading.cancel()

    async def async_update(self) -> None:
        """Read the latest entry."""
        try:
            latest = await self.runtime.tools.memory.activities.async_latest()
        except MemoryUnavailableError:
            self._attr_available = False
        else:
            self._attr_available = True
            self.current = latest if latest and is_going_on(latest) else None


class UpcomingEntity(Entity):
    """Follows the next item of the schedule, and stays on one for a while after it is due.

    The schedule moves on at once, and a trigger on the state would be called off before it ran.
    """

    linger: ClassVar[timedelta]
    schedule: Schedule
    upcoming: tuple[datetime, Item] | None = None
    _stop_lingering: CALLBACK_TYPE | None = None

    def follows(self, item: Item) -> bool:
        """Return whether it is one of those that this shows."""
        return True

    async def async_added_to_hass(self) -> None:
        """Follow the schedule, and the home's zone."""
        await super().async_added_to_hass()
        hass, on_remove = self.hass, self.async_on_remove
        on_remove(async_dispatcher_connect(hass, SIGNAL_SCHEDULE, self._async_follow))
        on_remove(hass.bus.async_listen(EVENT_CORE_CONFIG_UPDATE, self._async_follow))
        on_remove(self._async_stop_lingering)
        self.upcoming = self._soonest()

    @callback
    def _async_follow(self, _cause: object = None) -> None:
        self._async_stop_lingering()
        if self.upcoming and (at := self.upcoming[0]) <= dt_util.utcnow() < at + self.linger:
            end = at + self.linger
            self._stop_lingering = async_track_point_in_time(self.hass, self._async_move_on, end)
            self.async_write_ha_state()
        else:
            self._async_move_on()

    @callback
    def _async_move_on(self, _now: datetime | None = None) -> None:
        self.upcoming = self._soonest()
        self.async_write_ha_state()

    @callback
    def _async_stop_lingering(self) -> None:
        if self._stop_lingering:
            self._stop_lingering()
            self._stop_lingering = None

    def _soonest(self) -> tuple[datetime, Item] | None:
        items = filter(self.follows, self.schedule.contents.items.values())
        timed = ((at, each) for each in items if (at := self.schedule.next_time(each)))
        return min(timed, key=itemgetter(0), default=None)


class SpeechEntity(CoordinatorEntity[ServerCoordinator]):
    """Speech in or out, on the server."""

    kind: ClassVar[Platform]
    _attr_name = "Neko"  # Home Assistant refuses to synthesise with an entity that has none

    def __init__(self, entry: NekoConfigEntry) -> None:
        super().__init__(entry.runtime_data.coordinator)
        self.runtime = entry.runtime_data
        self._attr_unique_id = entry.entry_id
        self._attr_device_info = cat_device(entry)

    @classmethod
    @callback
    def async_add_when_offered(
        cls, hass: HomeAssistant, entry: NekoConfigEntry, add: Callable[[list[Entity]], None]
    ) -> None:
        """Add the entity once the server has offered it, now or before."""
        entity, added = cls(entry), False

        @callback
        def check() -> None:
            nonlocal added
            known = er.async_get(hass).async_get_entity_id(cls.kind, DOMAIN, entry.entry_id)
            if not added and (known or entity.part):
                added = True
                add([entity])

        entry.async_on_unload(entity.coordinator.async_add_listener(check))
        check()

    @property
    def part(self) -> ServerPart | None:
        """Return what the server last said of it."""
        part: ServerPart | None = getattr(self.coordinator.data, self.kind, None)
        return part

    @property
    def available(self) -> bool:
        """Return whether the server can do it now."""
        return super().available and self.part is not None and self.part.ready

    async def async_added_to_hass(self) -> None:
        """Let the pipeline take it up."""
        await super().async_added_to_hass()
        async_dispatcher_send(self.hass, SIGNAL_SPEECH_ADDED)


class SatelliteEntity(Entity):
    """Shows part of a satellite's report."""

    _attr_has_entity_name = True
    _attr_should_poll = False

    def __init__(self, satellite: Satellite, description: EntityDescription) -> None:
        self.satellite = satellite
        self.entity_description = description
        self._attr_translation_key = description.translation_key or description.key
        self._attr_unique_id = f"{satellite.id}-{description.key}"
        self._attr_device_info = satellite.device_info

    @property
    def available(self) -> bool:
        """Return whether the satellite is connected."""
        return self.satellite.connected

    async def async_added_to_hass(self) -> None:
        """Follow the reports."""
        await super().async_added_to_hass()
        signal = self.satellite.signal_changed
        self.async_on_remove(async_dispatcher_connect(self.hass, signal, self.async_write_ha_state))


class SatelliteSetting(SatelliteEntity):
    """Shows and changes the field of the report that its key names."""

    @property
    def reported(self) -> Any:
        """Return what the satellite last said of it."""
        return getattr(self.satellite.report, self.entity_description.key)

    async def async_change(self, value: object) -> None:
        """Have the satellite change it."""
        await self.satellite.async_prefer(**{self.entity_description.key: value})


@callback
def async_add_to_satellites(
    entry: NekoConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
    make: Callable[[Satellite], Iterable[Entity]],
) -> None:
    """Add entities to each satellite's device."""
    for satellite in entry.runtime_data.tools.satellites:
        async_add_entities(make(satellite), config_subentry_id=satellite.subentry.subentry_id)
