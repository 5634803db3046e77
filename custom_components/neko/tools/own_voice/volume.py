"""The volume of the satellite that was spoken to."""

from typing import override

from ...types.facts import Fact, Value
from ...types.own_voice import TOP_LEVEL, volume_call
from ...types.results import Result, Status
from ..context import Caller, ToolContext
from ..tool import Arguments, Effect, Tool
from .controls import FULL, async_set_volume, percent_of, volume_control

LEAST_BY_STEPS = 20  # percent. A cat that cannot be heard seems broken.


class SetOwnVolume(Tool):
    """Takes a `step` in levels or a `percent`. With neither, it tells the level."""

    name = "own_volume"

    @override
    def effect(self, arguments: Arguments) -> Effect:
        if not arguments:
            return Effect.READS
        return Effect.RISKS if arguments.get("percent") == 0 else Effect.CONTROLS

    @override
    def subject(self, context: ToolContext, arguments: Arguments) -> Value:
        return Fact("own_voice")

    @override
    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        return Fact("deed.own_silence")

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        if not (control := volume_control(context.hass, caller.device_id)):
            return Result.failure(Status.UNSUPPORTED, Fact("own.volume.cannot"))
        old, step = percent_of(control), arguments.get("step", 0)
        new = arguments.get("percent", old)
        if step:
            new = min(max(old + step * FULL / TOP_LEVEL, min(old, LEAST_BY_STEPS)), FULL)
        if not 0 <= new <= FULL:
            return Result.failure(Status.OUT_OF_RANGE, Fact("own.volume.range", most=TOP_LEVEL))
        level = new * TOP_LEVEL / FULL
        if new == old:
            limit = Fact("own.volume.most") if step > 0 else Fact("own.volume.least")
            return Result(Status.ALREADY, (limit if step else Fact("own.volume.is", level=level),))
        await async_set_volume(context.hass, control, new, caller.context)
        told = Fact("own.volume.set", level=level)
        return Result(Status.DONE, (told,), undo=(volume_call(percent=old),))

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact("own.failed")
