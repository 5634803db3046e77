"""Fetches a weather entity's forecasts, and picks the periods that cover a stretch of time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import Any

from homeassistant.components.weather import WeatherEntityFeature
from homeassistant.const import ATTR_ENTITY_ID, UnitOfLength, UnitOfSpeed, UnitOfTemperature
from homeassistant.core import Context, HomeAssistant, State
from homeassistant.util import dt as dt_util
from homeassistant.util.unit_conversion import (
    BaseUnitConverter,
    DistanceConverter,
    SpeedConverter,
    TemperatureConverter,
)

from ...states import has_feature
from ...types.catalog import Kind

HOUR, DAY = timedelta(hours=1), timedelta(days=1)

_KINDS = {
    "hourly": WeatherEntityFeature.FORECAST_HOURLY,
    "twice_daily": WeatherEntityFeature.FORECAST_TWICE_DAILY,
    "daily": WeatherEntityFeature.FORECAST_DAILY,
}
_LONGEST_STEP = 6 * HOUR  # some "hourly" forecasts go by three hours, or six


@dataclass(frozen=True, slots=True)
class WeatherPeriod:
    """One entry of a forecast, or the present. What it lacks is `None`."""

    start: datetime
    end: datetime
    given: Mapping[str, Any]
    units: Mapping[str, Any]  # the entity's attributes

    @property
    def sky(self) -> str | None:
        """Its condition."""
        return self.given.get("condition")

    def figure(self, key: str) -> float | None:
        """Return a figure. Precipitation is in mm and wind in m/s, whatever the entity's units."""
        if not isinstance(value := self.given.get(key), int | float):
            return None
        if key == "precipitation":
            return self._in(DistanceConverter, value, key, UnitOfLength.MILLIMETERS)
        if key == "wind_speed":
            return self._in(SpeedConverter, value, key, UnitOfSpeed.METERS_PER_SECOND)
        return value

    def celsius(self, degrees: float) -> float:
        """Return one of its temperatures on the scale by which they are judged."""
        return self._in(TemperatureConverter, degrees, "temperature", UnitOfTemperature.CELSIUS)

    def _in(self, converter: type[BaseUnitConverter], value: float, key: str, unit: str) -> float:
        return converter.convert(value, self.units.get(f"{key}_unit") or unit, unit)


def figures_of(periods: Sequence[WeatherPeriod], *keys: str) -> list[float]:
    """Return those that the periods have."""
    return [value for each in periods for key in keys if (value := each.figure(key)) is not None]


@dataclass(frozen=True, slots=True)
class Outlook:
    """All that one entity knows."""

    present: WeatherPeriod
    hourly: Sequence[WeatherPeriod]
    twice_daily: Sequence[WeatherPeriod]
    daily: Sequence[WeatherPeriod]

    @property
    def now(self) -> datetime:
        """When it was fetched."""
        return self.present.start

    def by_hour(self, start: datetime, end: datetime) -> list[WeatherPeriod]:
        """Return the hours of a stretch that are not over, unless the forecast ends before it."""
        found = _within(self.hourly, start if end <= self.now else max(start, self.now), end)
        return found if found and found[-1].end >= end else []

    def of_hours(self, start: datetime, end: datetime) -> list[WeatherPeriod]:
        """Return the hours of a stretch, or else the half day that holds its middle."""
        middle = start + (end - start) / 2
        halves = [each for each in self.twice_daily if each.start <= middle < each.end]
        return self.by_hour(start, end) or halves

    def of_day(self, day: date) -> list[WeatherPeriod]:
        """Return the fewest periods that cover a day."""
        for periods in (self.daily, self.twice_daily):
            if found := [each for each in periods if each.start.date() == day]:
                return found
        start = dt_util.start_of_local_day(day)
        return self.by_hour(start, start + DAY)

    def some_hours(self, start: datetime, end: datetime) -> list[WeatherPeriod]:
        """Return whatever hours it has of a stretch."""
        return _within(self.hourly, max(start, self.now), end)


def _within(
    periods: Sequence[WeatherPeriod], start: datetime, end: datetime
) -> list[WeatherPeriod]:
    return [each for each in periods if start < each.end and each.start < end]


async def async_outlook(hass: HomeAssistant, state: State, context: Context) -> Outlook:
    """Fetch each kind of forecast that the entity offers."""
    kinds: dict[str, list[WeatherPeriod]] = {kind: [] for kind in _KINDS}
    for kind in (kind for kind, feature in _KINDS.items() if has_feature(state, feature)):
        response: Any = await hass.services.async_call(
            Kind.WEATHER,
            "get_forecasts",
            {ATTR_ENTITY_ID: state.entity_id, "type": kind},
            blocking=True,
            context=context,
            return_response=True,
        )
        kinds[kind] = _periods(response[state.entity_id].get("forecast") or (), kind, state)
    now = dt_util.now()
    present = WeatherPeriod(
        now, now, {**state.attributes, "condition": state.state}, state.attributes
    )
    return Outlook(present, **kinds)


def _periods(entries: Sequence[Mapping[str, Any]], kind: str, state: State) -> list[WeatherPeriod]:
    periods = []
    for entry in entries:
        start = dt_util.as_local(
            dt_util.parse_datetime(str(entry["datetime"]), raise_on_error=True)
        )
        start = dt_util.start_of_local_day(start) if kind == "daily" else start
        length = {"daily": DAY, "twice_daily": DAY / 2}.get(kind, HOUR)
        periods.append(WeatherPeriod(start, start + length, entry, state.attributes))
    periods.sort(key=lambda each: each.start)
    if kind == "hourly":
        for at, after in enumerate(periods[1:]):
            periods[at] = replace(
                periods[at], end=min(after.start, periods[at].start + _LONGEST_STEP)
            )
    return periods
