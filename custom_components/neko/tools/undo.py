"""Takes back what the caller last had done to devices."""

from typing import override

from ..types.facts import Fact, Listed
from ..types.results import Result, Status
from .context import Caller, ToolContext
from .tool import Arguments, Effect, Resolved, Tool


class Undo(Tool):
    """It stands for the calls that those results hold."""

    name = "undo"
    usual_effect = Effect.CONTROLS

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        calls = [each.undo for each in reversed(caller.deeds) if each.undo]
        if stuck := [each.label for each in caller.deeds if not each.undo]:
            sorry = Fact("undo.cannot", devices=Listed(stuck))
            return [*calls, Result.failure(Status.UNSUPPORTED, sorry)]
        return calls or [Result.failure(Status.UNSUPPORTED, Fact("undo.nothing"))]
