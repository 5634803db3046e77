"""Tells a weather entity's forecast."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any, override

from homeassistant.components.weather import WeatherEntityFeature
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.util import dt as dt_util

from ..language.timings import hours_fact
from ..states import has_feature
from ..types.catalog import Kind
from ..types.facts import Day, Fact, Listed, Value
from ..types.results import Result, Status
from .context import Caller, ToolContext
from .tool import Arguments, Effect, Tool

_KINDS = {
    "daily": WeatherEntityFeature.FORECAST_DAILY,
    "twice_daily": WeatherEntityFeature.FORECAST_TWICE_DAILY,
    "hourly": WeatherEntityFeature.FORECAST_HOURLY,
}
_HALF_DAY = timedelta(hours=12)
_WET = ("rainy", "pouring", "lightning-rainy", "snowy", "snowy-rainy", "hail")

type _Period = dict[str, Any]


class ReadForecast(Tool):
    """Takes `days_ahead` and perhaps `hours`. Without an `entity_id`, it reads the first."""

    name = "forecast"
    usual_effect = Effect.READS

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        devices = (await context.home.async_catalog()).devices
        weathers = [each.entity_id for each in devices if each.kind is Kind.WEATHER]
        if (entity_id := arguments.get("entity_id", next(iter(weathers), None))) not in weathers:
            return Result.failure(Status.UNAVAILABLE, Fact("forecast.no_weather"))
        today, hours = dt_util.now().date(), arguments.get("hours")
        day = Day(today + timedelta(arguments["days_ahead"]), today)
        when = Fact("when.hours", day=day, hours=hours_fact(hours)) if hours else day
        state = context.hass.states.get(entity_id)
        kinds = [kind for kind, bit in _KINDS.items() if state and has_feature(state, bit)]
        for kind in reversed(kinds) if hours else kinds:
            response: Any = await context.hass.services.async_call(
                Kind.WEATHER,
                "get_forecasts",
                {ATTR_ENTITY_ID: entity_id, "type": kind},
                blocking=True,
                context=caller.context,
                return_response=True,
            )
            periods = _covering(response[entity_id].get("forecast") or (), kind, day.day, hours)
            if (
                hours
                and kind == "daily"
                and (facts := _tell(Fact("when.all_day", day=day), periods))
            ):
                facts.insert(0, Fact("forecast.not_by_hour", when=when))
            else:
                facts = _tell(when, periods)
            if facts:
                return Result(Status.DONE, tuple(facts), {"forecast": periods})
        return Result.of(Fact("forecast.none", when=when), forecast=[])

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact("forecast.failed")


def _covering(
    periods: Sequence[_Period], kind: str, day: date, hours: Sequence[int] | None
) -> list[_Period]:
    if not hours or kind == "daily":
        return [each for each in periods if _start(each).date() == day]
    start, end = (dt_util.start_of_local_day(day) + timedelta(hours=each) for each in hours)
    if kind == "hourly":
        return [each for each in periods if start <= _start(each) < end]
    middle = start + (end - start) / 2
    return [each for each in periods if middle - _HALF_DAY < _start(each) <= middle]


def _start(period: _Period) -> datetime:
    return dt_util.as_local(dt_util.parse_datetime(period["datetime"], raise_on_error=True))


def _tell(when: Value, periods: Sequence[_Period]) -> list[Fact]:
    def values(*keys: str) -> list[Any]:
        return [each[key] for each in periods for key in keys if each.get(key) is not None]

    facts, figures = [], []
    if skies := values("condition"):
        usual = max(skies, key=skies.count)
        sky = Fact(f"sky.{usual}")
        # One wet hour is what 「雨降る？」 wants to know.
        if wet := next((each for each in skies if each in _WET and usual not in _WET), None):
            sky = Fact("sky_at_times", sky=sky, other=Fact(f"sky.{wet}"))
        facts.append(Fact("forecast.sky", when=when, sky=sky))
    if degrees := values("temperature", "templow"):
        figures.append(Fact("figure.high", degrees=max(degrees)))
    if len(degrees) > 1:
        figures.append(Fact("figure.low", degrees=min(degrees)))
    if rain := values("precipitation_probability"):
        figures.append(Fact("figure.rain", percent=max(rain)))
    if figures:
        key = "forecast.figures" if facts else "forecast.only_figures"
        facts.append(Fact(key, when=when, figures=Listed(figures, with_and=False)))
    return facts
