"""How fast the cat speaks."""

from typing import override

from ...types.facts import Fact
from ...types.own_voice import speed_call
from ...types.results import Result, Status
from ..context import Caller, ToolContext
from ..tool import Arguments, Effect, Tool

SPEEDS = (0.6, 0.7, 0.85, 1, 1.15, 1.3, 1.5)


class SetSpeed(Tool):
    """Takes a `step` along those, or the nearest to a `speed`."""

    name = "own_speed"
    usual_effect = Effect.CONTROLS

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        voice, step = context.voice, arguments.get("step", 0)
        if not voice.sets_speed_of(caller.device_id):
            return Result.failure(Status.UNSUPPORTED, Fact("own.speed.cannot"))
        old = voice.speed
        start = arguments.get("speed", old)
        at = SPEEDS.index(min(SPEEDS, key=lambda each: abs(each - start)))
        new = SPEEDS[min(max(at + step, 0), len(SPEEDS) - 1)]
        if new == old:
            limits = {SPEEDS[0]: Fact("own.speed.least"), SPEEDS[-1]: Fact("own.speed.most")}
            told = limits.get(new, Fact("own.speed.usual") if new == 1 else Fact("left_alone"))
            return Result(Status.ALREADY, (told,))
        voice.async_set_speed(new)
        told = Fact("own.speed.faster") if new > old else Fact("own.speed.slower")
        told = Fact("own.speed.usual") if new == 1 else told
        return Result(Status.DONE, (told,), undo=(speed_call(speed=old),))
