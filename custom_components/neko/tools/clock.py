"""Tells the time and the date, here or in another zone."""

from datetime import date, datetime
from typing import override

from homeassistant.util import dt as dt_util

from ..language.timings import day_and_weekday
from ..types.facts import Day, Fact, Listed, Value
from ..types.results import Result
from .context import Caller, ToolContext
from .tool import Arguments, Effect, Tool

# Japan's eras, by their first and last years.
_ERAS = {
    "taisho": (1912, 1926),
    "showa": (1926, 1989),
    "heisei": (1989, 2019),
    "reiwa": (2019, date.max.year),
}
_NAMED_DAYS = 2  # up to あさって


class Clock(Tool):
    """It may `tell` only the `time` or the `date`. An empty `zone` is a place that is not known.

    Of another `day` it tells the `day`, `month` or `year`, or the days `until` it or `left` to it.
    """

    name = "clock"
    usual_effect = Effect.READS

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        if "day" in arguments:
            return Result.of(_of_day(date.fromisoformat(arguments["day"]), arguments["tell"]))
        if "zone" not in arguments:
            now = dt_util.now()
            told = Fact(f"clock.{arguments.get('tell', 'both')}", **moment_values(now))
            return Result.of(told, time=now.isoformat(timespec="seconds"))
        if not (zone := arguments["zone"] and await dt_util.async_get_time_zone(arguments["zone"])):
            return Result.of(Fact("cannot.other_places"))
        there = moment_values(dt_util.now(zone))
        return Result.of(Fact("clock.elsewhere", place=arguments["place"], **there))


def moment_values(now: datetime) -> dict[str, Value]:
    """Return the `date` and the `time` for a phrase."""
    clock = now.time()
    return {"date": now.date(), "time": clock if now.minute else Fact("on_the_hour", time=clock)}


def _of_day(day: date, tell: str) -> Fact:
    today = dt_util.now().date()
    ahead = (day - today).days
    match tell:
        case "year" if eras := _eras(day.year):
            return Fact("date.era", year=day.year, eras=Listed(eras))
        case "year":
            return Fact("date.year", year=day.year)
        case "month":
            return Fact("date.month", year=day.year, month=day.month)
        case "until" | "left" if ahead > 0:
            return Fact("date.until", day=day_and_weekday(day, today), days=ahead)
        case "left":
            return Fact("date.last_day")
    if abs(ahead) <= _NAMED_DAYS:
        return Fact("date.near", day=Day(day, today), date=day)
    return Fact("date.far", date=day)


def _eras(year: int) -> list[Fact]:
    return [
        Fact(
            "era_year.first" if year == first else "era_year",
            era=Fact(f"era.{era}"),
            year=year - first + 1,
        )
        for era, (first, last) in _ERAS.items()
        if first <= year <= last
    ]
