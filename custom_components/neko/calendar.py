"""The activity log and the schedule, as calendars."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice, pairwise, takewhile
from operator import itemgetter
from typing import Any

from homeassistant.components.calendar import CalendarEntity, CalendarEntityFeature, CalendarEvent
from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.util import dt as dt_util

from .action_errors import action_error
from .callers import async_caller
from .const import DOMAIN, LANGUAGE
from .entity import ActivityEntity, NekoEntity, UpcomingEntity
from .language.ja.text.activities import WORDS
from .memory import Activity, MemoryUnavailableError
from .runtime import NekoConfigEntry
from .schedule import Item
from .schedule.occurrences import occurrences
from .schedule.schedule import MAX_AHEAD
from .tools import Right
from .tools.activity import ASSUMED_DURATION_MIN, end_of
from .tools.schedule import UseSchedule
from .tools.schedule.describe import places
from .tools.schedule.titles import title
from .types.calls import Call, Consent
from .types.facts import Fact
from .types.results import Result, Status

PARALLEL_UPDATES = 0
MAX_EVENTS = 2000


async def async_setup_entry(
    _hass: HomeAssistant, entry: NekoConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add them."""
    async_add_entities([ActivityCalendar(entry), ScheduleCalendar(entry)])


class ActivityCalendar(ActivityEntity, CalendarEntity):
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
            entries = await self.runtime.tools.memory.activities.async_list(
                start_date - margin, end_date + margin
            )
        except MemoryUnavailableError as err:
            raise action_error(self.runtime.tools, Result.failure(Status.NO_MEMORY)) from err
        lasting = [each for each in entries if not each.is_told]  # a dose ends no other activity
        events = [self._event(each, after) for after, each in pairwise([None, *lasting]) if each]
        events += [self._event(each, None) for each in entries if each.is_told]
        events.sort(key=lambda each: each.start, reverse=True)
        return [
            each for each in reversed(events) if each.start < end_date and each.end > start_date
        ]

    def _words(self, fact: Fact) -> str:
        return self.runtime.tools.languages.japanese.words(fact)

    def _event(self, entry: Activity, after: Activity | None) -> CalendarEvent:
        end = end_of(entry)
        if after and not entry.duration_min and entry.ts < after.ts:
            end = min(end, after.ts)
        worded = self.hass.config.language == LANGUAGE and entry.activity in WORDS
        summary = self._words(Fact(f"pastime.{entry.activity}")) if worded else entry.activity
        return CalendarEvent(
            entry.ts, end, summary, entry.description, entry.location, str(entry.id)
        )


class ScheduleCalendar(NekoEntity, UpcomingEntity, CalendarEntity):
    """What is still to come. Every user can read it, so it lacks the words that any user wrote."""

    _attr_supported_features = CalendarEntityFeature.DELETE_EVENT
    _unrecorded_attributes = frozenset({"message", "description", "location"})
    linger = timedelta(minutes=1)  # which is how long an event lasts

    def __init__(self, entry: NekoConfigEntry) -> None:
        super().__init__(entry, "schedule")
        self.schedule = self.runtime.tools.schedule

    async def async_added_to_hass(self) -> None:
        """Learn the names of any devices first."""
        if any(each.calls for each in self.schedule.contents.items.values()):
            await self.runtime.tools.home.async_catalog()
        await super().async_added_to_hass()

    @property
    def event(self) -> CalendarEvent | None:
        """Return the next, or the one that has just come due."""
        return self._events([self.upcoming])[0] if self.upcoming else None

    async def async_get_events(
        self, hass: HomeAssistant, start_date: datetime, end_date: datetime
    ) -> list[CalendarEvent]:
        """Return the first of the times in a period."""
        await self.runtime.tools.home.async_catalog()
        end = min(end_date, dt_util.now() + MAX_AHEAD)

        def times(item: Item) -> Iterator[tuple[datetime, Item]]:
            found = takewhile(lambda each: each.at < end, occurrences(hass, item))
            return ((each.at, item) for each in found if each.at + self.linger > start_date)

        merged = heapq.merge(*map(times, self.schedule.contents.items.values()), key=itemgetter(0))
        # A far period is reached by way of every earlier day.
        return self._events(
            await hass.async_add_executor_job(lambda: [*islice(merged, MAX_EVENTS)])
        )

    async def async_delete_event(
        self, uid: str, recurrence_id: str | None = None, recurrence_range: str | None = None
    ) -> None:
        """Cancel an item, or skip one of its days."""
        tools, arguments = self.runtime.tools, {"op": "cancel", "id": uid}
        item = self.schedule.contents.items.get(uid)
        if recurrence_id and not recurrence_range:
            arguments["when"] = recurrence_id
        elif recurrence_id and item and recurrence_id != _day(self.schedule.next_time(item)):
            raise HomeAssistantError(translation_domain=DOMAIN, translation_key="no_last_day")
        # Home Assistant does not say who is asking.
        caller = await async_caller(tools, Context(), Consent.TO_THIS_CALL)
        result = await self.runtime.executor.async_run(
            Call(UseSchedule.name, arguments), replace(caller, denied=frozenset({Right.MEMORY}))
        )
        if not result.status.ok:
            raise action_error(tools, result)

    def _events(self, times: Sequence[tuple[datetime, Item]]) -> list[CalendarEvent]:
        items = {item.id: item for _, item in times}
        details = {key: self._details(item) for key, item in items.items()}
        return [
            CalendarEvent(
                start := dt_util.as_local(at),
                dt_util.as_local(at + self.linger),
                recurrence_id=_day(start) if item.repeats else None,
                **details[item.id],
            )
            for at, item in times
        ]

    def _details(self, item: Item) -> dict[str, Any]:
        tools, timing = self.runtime.tools, item.timing
        words = tools.languages.of(self.hass.config.language).words
        summary = words(title(tools, replace(item, text="") if item.asker.user_id else item))
        return {
            "summary": summary[:1].upper() + summary[1:],
            "location": words(places(tools, item.speakers)) if item.speakers else None,
            "uid": item.id,
            "rrule": str(timing.repeat) if timing and timing.repeat else None,
        }


def _day(at: datetime | None) -> str | None:
    return at.date().isoformat() if at else None
