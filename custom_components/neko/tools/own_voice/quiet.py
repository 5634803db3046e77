"""Keeps the cat from speaking unasked: for a time, or by the monologue's switch."""

from datetime import timedelta
from typing import override

from homeassistant.util import dt as dt_util

from ...types.facts import Fact
from ...types.own_voice import hush_call, monologue_call
from ...types.results import Result, Status
from ..context import Caller, ToolContext
from ..tool import Arguments, Effect, Tool

USUAL_HUSH_S = 3600
LONGEST_HUSH = timedelta(hours=36)  # enough for "until tomorrow evening"


class Hush(Tool):
    """Takes `seconds`, or `until` as a POSIX time. One that is over ends the quiet."""

    name = "hush"
    usual_effect = Effect.CONTROLS

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        now, old = dt_util.utcnow().timestamp(), context.voice.hushed_until
        seconds = arguments.get("seconds", USUAL_HUSH_S)
        until = arguments.get("until", now + seconds)
        if until - now > LONGEST_HUSH.total_seconds():
            return Result.failure(Status.OUT_OF_RANGE, Fact("own.hush.limit", length=LONGEST_HUSH))
        if until <= now and not old:
            return Result(Status.ALREADY, (Fact("own.hush.none"),))
        context.voice.async_hush(until)
        if until <= now:
            told: tuple[Fact, ...] = (Fact("own.hush.ended"),)
        elif "until" in arguments:
            end = dt_util.as_local(dt_util.utc_from_timestamp(until)).time()
            told = (Fact("own.hush.until", time=end), Fact("own.hush.still"))
        else:
            told = (Fact("own.hush.for", length=timedelta(seconds=seconds)), Fact("own.hush.still"))
        return Result(Status.DONE, told, undo=(hush_call(until=old),))


class SetMonologue(Tool):
    """Takes `on`."""

    name = "own_monologue"
    usual_effect = Effect.CONTROLS

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        on, voice = arguments["on"], context.voice
        told = Fact("own.monologue.on") if on else Fact("own.monologue.off")
        undo = [monologue_call(on=not on)] if on != voice.thinks_aloud else []
        voice.async_set_monologue(on=on)
        if on and (hushed_until := voice.hushed_until):
            undo.append(hush_call(until=hushed_until))
            voice.async_hush(0)
        return Result(Status.DONE if undo else Status.ALREADY, (told,), undo=tuple(undo))
