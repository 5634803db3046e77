"""A simulated calendar, and the weather by day and by hour."""

import math
from datetime import date, datetime, timedelta
from typing import Any

from homeassistant.components import calendar, weather
from homeassistant.const import UnitOfSpeed, UnitOfTemperature
from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util
from homeassistant.util.ulid import ulid_now

from .base import Simulated

_DAYS = 7
_HOURS = 48
_WARMEST_HOUR = 15


class Calendar(Simulated, calendar.CalendarEntity):
    """It keeps an event's rule, but lists only its first time."""

    _events: tuple[calendar.CalendarEvent, ...] = ()

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        features = () if fields.get("read_only") else calendar.CalendarEntityFeature
        self._attr_supported_features = calendar.CalendarEntityFeature(sum(features))

    @property
    def event(self) -> calendar.CalendarEvent | None:
        return next((e for e in self._events if e.end_datetime_local > dt_util.now()), None)

    async def async_get_events(
        self, hass: HomeAssistant, start_date: datetime, end_date: datetime
    ) -> list[calendar.CalendarEvent]:
        return [
            each
            for each in self._events
            if each.start_datetime_local < end_date and each.end_datetime_local > start_date
        ]

    async def async_create_event(self, **kwargs: Any) -> None:
        start, end, name = kwargs["dtstart"], kwargs["dtend"], kwargs["summary"]
        new = calendar.CalendarEvent(start, end, name, uid=ulid_now(), rrule=kwargs.get("rrule"))
        self._hold(*self._events, new)

    async def async_delete_event(self, uid: str, *_which: Any, **_named: Any) -> None:
        self._hold(*(each for each in self._events if each.uid != uid))

    async def async_update_event(
        self, uid: str, event: dict[str, Any], *_which: Any, **_named: Any
    ) -> None:
        await self.async_delete_event(uid)
        await self.async_create_event(**event)

    def _hold(self, *events: calendar.CalendarEvent) -> None:
        self._events = tuple(sorted(events, key=lambda each: each.start_datetime_local))
        self.async_write_ha_state()


class Weather(Simulated, weather.WeatherEntity):
    """Without `days`, every day is like today. Without `hours`, it has none."""

    _attr_native_temperature_unit = UnitOfTemperature.CELSIUS
    _attr_native_wind_speed_unit = UnitOfSpeed.METERS_PER_SECOND
    _today: date | None = None  # the home's

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        flag = weather.WeatherEntityFeature
        self._attr_supported_features = flag.FORECAST_DAILY | self.declared(
            hours=flag.FORECAST_HOURLY
        )

    @property
    def condition(self) -> str:
        return str(self.fields["state"])

    @property
    def native_temperature(self) -> float:
        _, high, low, *_ = self._day(dt_util.now())
        return float(self.fields.get("temperature", (high + low) / 2))

    @property
    def native_wind_speed(self) -> float | None:
        wind: float | None = self._day(dt_util.now())[-1]
        return wind

    async def async_forecast_daily(self) -> list[weather.Forecast]:
        noon = dt_util.start_of_local_day() + timedelta(hours=12)
        return [
            weather.Forecast(
                datetime=at.isoformat(),
                condition=condition,
                native_temperature=high,
                native_templow=low,
                precipitation_probability=chance,
                native_wind_speed=wind,
            )
            for at in (noon + timedelta(days) for days in range(_DAYS))
            for condition, high, low, chance, wind in [self._day(at)]
        ]

    async def async_forecast_hourly(self) -> list[weather.Forecast]:
        first = dt_util.now().replace(minute=0, second=0, microsecond=0)
        return [self._hour(first + timedelta(hours=each)) for each in range(_HOURS)]

    def _hour(self, at: datetime) -> weather.Forecast:
        condition, high, low, chance, wind = self._day(at)
        condition, chance = self._outlook(at) or (condition, chance)
        warmth = (1 + math.cos((at.hour - _WARMEST_HOUR) * math.tau / 24)) / 2
        return weather.Forecast(
            datetime=at.isoformat(),
            condition=condition,
            native_temperature=round(low + (high - low) * warmth),
            precipitation_probability=chance,
            native_wind_speed=wind,
        )

    def _outlook(self, at: datetime) -> tuple[str, int] | None:
        """Return an hour's condition and chance of rain, if they are not the day's."""
        return None

    def _day(self, at: datetime) -> list[Any]:
        fields = self.fields
        if "days" not in fields:
            return [fields["state"], fields["high"], fields["low"], None, None]
        ahead = (at.date() - (self._today or dt_util.now().date())).days
        return list(fields["days"][min(max(ahead, 0), len(fields["days"]) - 1)])
