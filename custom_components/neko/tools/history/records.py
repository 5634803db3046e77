"""Reads the recorder, in its own threads, and never more than `MAX_STATES` rows of an entity."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Literal

from homeassistant.components.recorder import history, is_entity_recorded, statistics
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers.recorder import DATA_INSTANCE, get_instance
from homeassistant.util import dt as dt_util

from ...types.facts import Fact, Value
from ...types.history import Interval

MAX_STATES = 10_000
MAX_DAYS = 366
MAX_ATTRIBUTE_DAYS = 31  # the recorder has no limit on the rows of such a query
# A record that begins this soon after the time asked for counts as whole.
SLACK = timedelta(hours=1)

_INSTANT = timedelta(milliseconds=1)

type Statistic = Literal["change", "last_reset", "max", "mean", "min", "state", "sum"]


class NoRecordError(Exception):
    """The record cannot answer, for a reason that is to be said."""

    def __init__(self, fact: Fact) -> None:
        super().__init__(fact.key)
        self.fact = fact


@dataclass(frozen=True, slots=True)
class Recorded:
    """A state or an attribute, which held until the next."""

    at: datetime
    value: str


@dataclass(frozen=True, slots=True)
class EntityRecord:
    """What is kept of one entity."""

    hass: HomeAssistant
    entity_id: str
    label: Value
    attribute: str = ""  # that is read in place of its state

    async def async_entries(self, interval: Interval) -> list[Recorded] | None:
        """Return what held at the start and each change after it; `None` if there are too many."""
        self._check(interval)
        end = min(interval.end, dt_util.utcnow())
        entries = await get_instance(self.hass).async_add_executor_job(
            self._read, interval.start, end
        )
        if len(entries) >= MAX_STATES:
            return None
        # The last seconds are not written yet, and a state that has long held may be purged.
        if state := self.hass.states.get(self.entity_id):
            since = state.last_updated if self.attribute else state.last_changed
            if since <= end and (not entries or since > entries[-1].at):
                entries.append(Recorded(max(since, interval.start), self._value(state)))
        return entries

    async def async_hours(
        self, interval: Interval, *types: Statistic
    ) -> list[statistics.StatisticsRow]:
        """Return the hourly statistics, which outlast the states."""
        if self.attribute:
            return []
        start = dt_util.as_utc(interval.start)
        if interval.is_moment:
            start = start.replace(minute=0, second=0, microsecond=0)
        end = max(interval.end, start + _INSTANT)
        read = partial(statistics.statistics_during_period, self.hass, start, end)
        rows = await get_instance(self.hass).async_add_executor_job(
            read, {self.entity_id}, "hour", None, set(types)
        )
        return [row for row in rows.get(self.entity_id, ()) if row.get(types[0]) is not None]

    def too_long(self) -> NoRecordError:
        """Return the refusal of more than can be read."""
        return NoRecordError(Fact("history.too_much", device=self.label))

    def empty(self, when: Value) -> NoRecordError:
        """Return the answer for a time of which nothing is kept."""
        return NoRecordError(Fact("history.no_data", device=self.label, when=when))

    def _check(self, interval: Interval) -> None:
        if DATA_INSTANCE not in self.hass.data or "recorder" not in self.hass.config.components:
            raise NoRecordError(Fact("history.no_recorder"))
        if not is_entity_recorded(self.hass, self.entity_id):
            raise NoRecordError(Fact("history.excluded", device=self.label))
        days = (min(interval.end, dt_util.utcnow()) - interval.start).days
        if days > (MAX_ATTRIBUTE_DAYS if self.attribute else MAX_DAYS):
            raise self.too_long()

    def _read(self, start: datetime, end: datetime) -> list[Recorded]:
        # The recorder leaves out what falls on either bound.
        bounds = (self.hass, start - _INSTANT, end + _INSTANT)
        if self.attribute:
            found = history.get_significant_states(
                *bounds, [self.entity_id], significant_changes_only=False
            ).get(self.entity_id, [])
            states = [each for each in found if isinstance(each, State)]
        else:
            states = history.state_changes_during_period(
                *bounds, self.entity_id, no_attributes=True, limit=MAX_STATES
            ).get(self.entity_id, [])
        entries = [Recorded(each.last_updated, self._value(each)) for each in states]
        return sorted(entries, key=lambda each: each.at)

    def _value(self, state: State) -> str:
        return str(state.attributes.get(self.attribute)) if self.attribute else state.state


async def async_or_why_not(answer: Callable[[], Awaitable[list[Fact]]]) -> list[Fact]:
    """Return an answer, or the reason that there is none."""
    try:
        return await answer()
    except NoRecordError as err:
        return [err.fact]
