"""A home's weather, by day and by hour."""

import math
from datetime import date, datetime, timedelta
from typing import Any, override

from homeassistant.components import weather
from homeassistant.const import UnitOfSpeed, UnitOfTemperature
from homeassistant.util import dt as dt_util

from .case_services import Service
from .case_things import span_of

_DAYS = 7
_HOURS = 48
_WARMEST_HOUR = 15


class Weather(Service, weather.WeatherEntity):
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

    @override
    def refill(self, now: datetime) -> None:
        self._today = now.date()
        self.async_write_ha_state()

    @property
    @override
    def condition(self) -> str:
        return str(self.fields["state"])

    @property
    @override
    def native_temperature(self) -> float:
        _, high, low, *_ = self._day(dt_util.now())
        return float(self.fields.get("temperature", (high + low) / 2))

    @property
    @override
    def native_wind_speed(self) -> float | None:
        wind: float | None = self._day(dt_util.now())[-1]
        return wind

    @override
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

    @override
    async def async_forecast_hourly(self) -> list[weather.Forecast]:
        first = dt_util.now().replace(minute=0, second=0, microsecond=0)
        return [self._hour(first + timedelta(hours=each)) for each in range(_HOURS)]

    def _hour(self, at: datetime) -> weather.Forecast:
        condition, high, low, chance, wind = self._day(at)
        for since, outlook in self.fields["hours"].items():
            if (start := span_of(since, at)[0]).date() == at.date() and start <= at:
                condition, chance = outlook
        warmth = (1 + math.cos((at.hour - _WARMEST_HOUR) * math.tau / 24)) / 2
        return weather.Forecast(
            datetime=at.isoformat(),
            condition=condition,
            native_temperature=round(low + (high - low) * warmth),
            precipitation_probability=chance,
            native_wind_speed=wind,
        )

    def _day(self, at: datetime) -> list[Any]:
        fields = self.fields
        if "days" not in fields:
            return [fields["state"], fields["high"], fields["low"], None, None]
        ahead = (at.date() - (self._today or at.date())).days
        return list(fields["days"][min(max(ahead, 0), len(fields["days"]) - 1)])
