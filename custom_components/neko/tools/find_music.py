"""Tells whether some words name anything that a player has, and plays nothing."""

from typing import override

from ..devices.media.music import async_has_music
from ..types.facts import Fact
from ..types.results import Result, Status
from .context import Caller, ToolContext
from .tool import Arguments, Effect, Tool


class FindMusic(Tool):
    """A call gives an `entity_id` and the `words`. Only its status counts."""

    name = "find_music"
    usual_effect = Effect.READS

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact("not_found.any_more")

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        state = context.hass.states.get(arguments["entity_id"])
        has = state and await async_has_music(
            context.hass, state, arguments["words"], caller.context
        )
        return Result(Status.DONE if has else Status.NOT_FOUND, ())
