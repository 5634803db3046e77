"""A home's `past`: its states as they were, in Home Assistant's own recorder."""

from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from itertools import pairwise
from operator import itemgetter
from statistics import fmean
from typing import Any, override

from homeassistant.components.recorder import Recorder, get_instance, purge
from homeassistant.components.recorder.db_schema import Statistics, StatisticsShortTerm
from homeassistant.components.recorder.models import (
    StatisticData,
    StatisticMeanType,
    StatisticMetaData,
)
from homeassistant.components.recorder.statistics import STATISTIC_UNIT_TO_UNIT_CONVERTER
from homeassistant.components.recorder.tasks import RecorderTask
from homeassistant.util import dt as dt_util

from demo.home import Home

from .case_clock import Clock
from .case_things import span_of

type Steps = Sequence[tuple[datetime, Any]]

KEPT = timedelta(days=10)  # as the recorder keeps states. Only statistics are older.
_FOREVER = timedelta(days=36500)


class _Forget(RecorderTask):
    """Drops every state. The recorder must be told that the oldest is gone."""

    @override
    def run(self, instance: Recorder) -> None:
        while not purge.purge_entity_data(instance, bool, dt_util.utcnow() + _FOREVER):
            pass
        with instance.get_session() as session:
            instance.states_manager.load_from_db(session)


class Past:
    """Without a recorder, it shows only in when each state last changed."""

    def __init__(
        self, home: Home, clock: Clock, written: Mapping[str, Mapping[str, Any]], now: datetime
    ) -> None:
        self._home, self._clock, self._now = home, clock, now
        self._steps = {
            entity_id: sorted((span_of(when, now)[0], state) for when, state in states.items())
            for entity_id, states in written.items()
        }
        recorded = written and "recorder" in home.hass.config.components
        self._recorder = get_instance(home.hass) if recorded else None

    async def async_relive(self) -> None:
        """Forget the cases so far, and move the clock through the last days again."""
        if not self._steps:
            return
        home, start = self._home, self._now - KEPT
        self._clock.time = start
        home.reset({key: {"state": _at(steps, start)} for key, steps in self._steps.items()})
        if self._recorder:
            self._recorder.queue_task(_Forget())
        for state in filter(None, map(home.hass.states.get, home.devices)):
            home.hass.states.async_set(state.entity_id, state.state, state.attributes, True)
        changes = ((at, key, state) for key, steps in self._steps.items() for at, state in steps)
        for at, entity_id, state in sorted(changes, key=itemgetter(0)):
            if at > start:
                self._clock.time = at
                home.devices[entity_id].change(state=state)

    async def async_commit(self) -> None:
        """Wait until the recorder has written all that it has heard."""
        if self._recorder:
            await self._recorder.async_block_till_done()

    @asynccontextmanager
    async def with_statistics(self) -> AsyncIterator[None]:
        """Have those of each sensor with a `state_class`, up to the home's `now`."""
        sensors = [each for each in self._steps if "state_class" in self._home.devices[each].fields]
        if recorder := self._recorder:
            for each in sensors:
                self._import(recorder, self._home.devices[each].fields, self._steps[each])
        yield
        if recorder:
            recorder.async_clear_statistics(sensors)

    def _import(self, recorder: Recorder, fields: Mapping[str, Any], steps: Steps) -> None:
        is_meter = fields["state_class"] != "measurement"
        converter = STATISTIC_UNIT_TO_UNIT_CONVERTER.get(fields["unit"])
        metadata = StatisticMetaData(
            mean_type=StatisticMeanType.NONE if is_meter else StatisticMeanType.ARITHMETIC,
            has_sum=is_meter,
            name=None,
            source="recorder",
            statistic_id=fields["id"],
            unit_class=converter.UNIT_CLASS if converter else None,
            unit_of_measurement=fields["unit"],
        )
        hour = self._now.replace(minute=0) - Statistics.duration
        first = steps[0][0].replace(minute=0)
        for table, start in ((Statistics, first), (StatisticsShortTerm, hour)):
            count = (self._now - start) // table.duration
            edges = (dt_util.as_utc(start) + table.duration * each for each in range(count + 1))
            rows = [_row(steps, *each, is_meter=is_meter) for each in pairwise(edges)]
            recorder.async_import_statistics(metadata, rows, table)


def _row(steps: Steps, start: datetime, end: datetime, *, is_meter: bool) -> StatisticData:
    """A meter never goes back."""
    values = list(_between(steps, start, end))
    if is_meter:
        return StatisticData(start=start, state=values[-1], sum=values[-1] - steps[0][1])
    return StatisticData(start=start, mean=fmean(values), min=min(values), max=max(values))


def _between(steps: Steps, start: datetime, end: datetime) -> Iterator[Any]:
    yield _at(steps, start)
    yield from (state for at, state in steps if start < at < end)


def _at(steps: Steps, when: datetime) -> Any:
    """Before its first step, it was as it is then."""
    return next((state for at, state in reversed(steps) if at <= when), steps[0][1])
