"""The activity log, as a calendar and as a sensor."""

import asyncio
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Any

from homeassistant.components.calendar import CalendarEntity, CalendarEvent
from homeassistant.components.sensor import SensorEntity
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError

from ..const import DOMAIN
from ..language.ja.text.activities import WORDS, activity_word
from ..memory import Activity, MemoryUnavailableError
from ..runtime import NekoConfigEntry
from ..tools.activity import ASSUMED_DURATION_MIN, end_of, is_going_on
from ..tools.base import NO_MEMORY
from .base import CatEntity

_DETAILS = ("id", "ts", "activity", "description", "location", "duration_min", "mood", "confidence")


class _Current(CatEntity):
    """Follows what is going on now. Polling notices an entry's start and end."""

    _attr_should_poll = True
    _reading: asyncio.Task[None] | None = None
    current: Activity | None = None

    async def async_added_to_hass(self) -> None:
        """Follow the log."""
        await super().async_added_to_hass()
        self.async_on_remove(self.runtime.memory.activities.async_add_listener(self._async_follow))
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
            latest = await self.runtime.memory.activities.async_latest()
        except MemoryUnavailableError:
            self._attr_available = False
        else:
            self._attr_available = True
            self.current = latest if latest and is_going_on(latest) else None


class ActivitySensor(_Current, SensorEntity):
    """What the household is doing."""

    _unrecorded_attributes = frozenset(_DETAILS)

    def __init__(self, entry: NekoConfigEntry) -> None:
        super().__init__(entry, "activity")

    @property
    def native_value(self) -> str | None:
        """Return a usual activity. Any other is in somebody's words, and states are recorded."""
        if self.current is None:
            return None
        return self.current.activity if self.current.activity in WORDS else "other"

    @property
    def extra_state_attributes(self) -> dict[str, Any]:
        """Return its fields."""
        return {name: getattr(self.current, name) for name in _DETAILS if self.current}


class ActivityCalendar(_Current, CalendarEntity):
    """The whole log. An entry without a duration lasts until the next, or two hours."""

    _unrecorded_attributes = frozenset({"message", "description", "location"})

    def __init__(self, entry: NekoConfigEntry) -> None:
        super().__init__(entry, "activities")

    @property
    def event(self) -> CalendarEvent | None:
        """Return what is going on."""
        return self._event(self.current, None) if self.current else None

    async def async_get_events(
        self, hass: HomeAssistant, start_date: datetime, end_date: datetime
    ) -> list[CalendarEvent]:
        """Return the entries that overlap a period."""
        margin = timedelta(minutes=ASSUMED_DURATION_MIN)
        try:
            entries = await self.runtime.memory.activities.async_list(
                start_date - margin, end_date + margin
            )
        except MemoryUnavailableError as err:
            raise HomeAssistantError(
                translation_domain=DOMAIN,
                translation_key="tool_no_memory",
                translation_placeholders={"speech": NO_MEMORY},
            ) from err
        events = [self._event(each, after) for after, each in pairwise([None, *entries]) if each]
        return [
            each for each in reversed(events) if each.start < end_date and each.end > start_date
        ]

    def _event(self, entry: Activity, after: Activity | None) -> CalendarEvent:
        end = end_of(entry)
        if after and not entry.duration_min and entry.ts < after.ts:
            end = min(end, after.ts)
        japanese = self.hass.config.language == "ja"
        summary = activity_word(entry.activity) if japanese else entry.activity
        return CalendarEvent(
            entry.ts, end, summary, entry.description, entry.location, str(entry.id)
        )
