"""Tells the time and the date, here or in another zone, and when the sun rises and sets."""

import math
from datetime import date, datetime, time, timedelta, tzinfo
from typing import override

from homeassistant.core import HomeAssistant
from homeassistant.helpers.sun import get_astral_event_date
from homeassistant.util import dt as dt_util

from ..language.timings import day_and_weekday, daytime
from ..types.facts import Day, Fact, Listed, Value
from ..types.results import Result
from ..types.timing import Sun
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

type _Zone = tuple[Value, tzinfo]  # with what to call it


class Clock(Tool):
    """It may `tell` only the `time` or the `date`. An empty `zone` is a place that is not known.

    Of another `day` it tells the `day`, `month` or `year`, the days `until` it or `left` to it, or
    the `sunrise` or `sunset`. Of two `zones`, each a name and a zone or `None` for the home's, it
    tells the `difference`, or a `time` in the first as `converted` to the second. Of a moment `at`,
    it tells the time `remaining`, or what the clock says `then`.
    """

    name = "clock"
    usual_effect = Effect.READS

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        if "zones" in arguments:
            zones = [await _async_zone(each) for each in arguments["zones"]]
            told = _converted(arguments, *zones) if "time" in arguments else _difference(*zones)
            return Result.of(told)
        if arguments.get("tell") in Sun:
            return _sun(context.hass, Sun(arguments["tell"]), date.fromisoformat(arguments["day"]))
        if "at" in arguments:
            return Result.of(_of_moment(datetime.fromisoformat(arguments["at"]), arguments["tell"]))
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


async def _async_zone(named: list[str] | None) -> _Zone:
    zone = named and await dt_util.async_get_time_zone(named[1])
    return (named[0], zone) if named and zone else (Fact("here"), dt_util.get_default_time_zone())


def _difference(*zones: _Zone) -> Fact:
    """Tell how the one abroad stands to the home's, or the second to the first."""
    now = dt_util.now()
    offsets = [(name, now.astimezone(zone).utcoffset() or timedelta()) for name, zone in zones]
    (other, base), (place, offset) = sorted(offsets, key=lambda each: each[1] != now.utcoffset())
    if offset == base:
        return Fact("clock.same", place=place, other=other)
    key = "clock.ahead" if offset > base else "clock.behind"
    return Fact(key, place=place, other=other, length=abs(offset - base))


def _converted(arguments: Arguments, *zones: _Zone) -> Fact:
    (other, source), (place, target) = zones
    day = date.fromisoformat(arguments["on"]) if "on" in arguments else dt_util.now(source).date()
    said = datetime.combine(day, time.fromisoformat(arguments["time"]), source)
    there = said.astimezone(target)
    offset = "same" if there.date() == day else "next" if there.date() > day else "before"
    return Fact(
        "clock.converted",
        other=other,
        time=daytime(said.time()),
        place=place,
        day=Fact(f"day_offset.{offset}"),
        there=daytime(there.time()),
    )


def _sun(hass: HomeAssistant, event: Sun, day: date) -> Result:
    named, sun = Day(day, dt_util.now().date()), Fact(f"sun.{event}")
    if not (found := get_astral_event_date(hass, event, day)):  # beyond the polar circles
        return Result.of(Fact("clock.no_sun", day=named, sun=sun))
    at = dt_util.as_local(found + timedelta(seconds=30)).replace(second=0, microsecond=0)
    return Result.of(Fact("clock.sun", day=named, sun=sun, time=at.time()), time=at.isoformat())


def _of_moment(at: datetime, tell: str) -> Fact:
    now, at = dt_util.now(), dt_util.as_local(at)
    day, clock = Day(at.date(), now.date()), daytime(time(at.hour, at.minute))
    if tell == "then":
        return Fact("clock.then", day=day, time=clock)
    minutes = math.ceil((at.timestamp() - now.timestamp()) / 60)
    return Fact("clock.remaining", day=day, time=clock, length=timedelta(minutes=max(minutes, 1)))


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
