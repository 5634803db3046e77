"""The activity log, as a calendar."""

from datetime import datetime, timedelta
from itertools import pairwise

from homeassistant.components.calendar import CalendarEntity, CalendarEvent
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .const import DOMAIN, LANGUAGE
from .entity import ActivityEntity
from .language.ja.text.activities import WORDS
from .memory import Activity, MemoryUnavailableError
from .runtime import NekoConfigEntry
from .tools.activity import ASSUMED_DURATION_MIN, end_of
from .types.facts import Fact

PARALLEL_UPDATES = 0


async def async_setup_entry(
    _hass: HomeAssistant, entry: NekoConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add it."""
    async_add_entities([ActivityCalendar(entry)])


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
            raise HomeAssistantError(
                translation_domain=DOMAIN,
                translation_key="tool_no_memory",
                translation_placeholders={"speech": self._words(Fact("error.no_memory"))},
            ) from err
        events = [self._event(each, after) for after, each in pairwise([None, *entries]) if each]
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
