"""Stops whatever the cat is sounding: a bell, or an announcement."""

from typing import override

from homeassistant.const import SERVICE_MEDIA_STOP, Platform
from homeassistant.helpers import entity_registry as er

from ...types.calls import Call
from ...types.facts import Fact
from ...types.results import Result, Status
from ..context import Caller, ToolContext
from ..tool import Arguments, Effect, Resolved, Tool
from .controls import async_work, control_of


class StopSpeech(Tool):
    """It stops speech where it is asked, or else anywhere. What is queued still comes."""

    name = "stop_speech"
    usual_effect = Effect.NOTES  # so that undoing reaches past it

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        rings = any(each.connected and each.report.ringing for each in context.satellites)
        here = context.announcer.just_announced(caller.device_id)
        return [Call("bell", {"op": "stop"})] if rings and not here else None

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        announcer = context.announcer
        speaking = announcer.announcing()
        if here := announcer.just_announced(caller.device_id):
            speaking = [each for each in speaking if each in here]
        elif not speaking:
            return Result(Status.ALREADY, (Fact("own.stop.nothing"),))
        stopped = [await _async_stop(context, caller, each) for each in speaking]
        if all(stopped):
            return Result.of(Fact("own.stop.done"))
        return Result.failure(Status.UNSUPPORTED, Fact("own.stop.cannot"))

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact("own.stop.cannot")


async def _async_stop(context: ToolContext, caller: Caller, entity_id: str) -> bool:
    if own := context.satellites.by_entity_id().get(entity_id):
        own.async_stop_speaking()
        return True
    entry = er.async_get(context.hass).async_get(entity_id)
    player = control_of(context.hass, entry.device_id if entry else None, Platform.MEDIA_PLAYER)
    if player:
        await async_work(context.hass, player, SERVICE_MEDIA_STOP, caller.context)
    return player is not None
