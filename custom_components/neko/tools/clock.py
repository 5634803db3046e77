"""Tells the time and the date, here or in another zone."""

from datetime import datetime
from typing import override

from homeassistant.util import dt as dt_util

from ..types.facts import Fact, Value
from ..types.results import Result
from .context import Caller, ToolContext
from .tool import Arguments, Effect, Tool


class Clock(Tool):
    """It may `tell` only the `time` or the `date`. An empty `zone` is a place that is not known."""

    name = "clock"
    usual_effect = Effect.READS

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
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
