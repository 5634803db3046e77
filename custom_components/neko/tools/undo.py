"""Takes back what the caller last had done."""

from typing import override

from ..types.calls import Call
from ..types.facts import Fact, Listed
from ..types.results import Result, Status
from .context import Caller, ToolContext
from .tool import Arguments, Effect, Resolved, Tool

NO_WAY_BACK = Call("undo", {"impossible": True})


class Undo(Tool):
    """It stands for the calls that those results hold: all, or those of one `tool` or `name`."""

    name = "undo"
    usual_effect = Effect.CONTROLS

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        if arguments.get("impossible"):
            return [Result.failure(Status.UNSUPPORTED, Fact("undo.cannot_that"))]
        deeds, others = caller.deeds, caller.undoing
        if "tool" in arguments:
            deeds = []
            others = [e for e in others if e.tool == arguments["tool"] or e == NO_WAY_BACK]
        elif meant := await _async_named(context, caller, arguments.get("name", "")):
            deeds = [each for each in deeds if each.device.entity_id in meant]
            others = [each for each in others if each.arguments.get("entity_id") in meant]
        calls = [*others, *(each.undo for each in reversed(deeds) if each.undo)]
        if stuck := [each.label for each in deeds if not each.undo]:
            sorry = Fact("undo.cannot", devices=Listed(stuck))
            return [*calls, Result.failure(Status.UNSUPPORTED, sorry)]
        return calls or [Result.failure(Status.UNSUPPORTED, Fact("undo.nothing"))]


async def _async_named(context: ToolContext, caller: Caller, name: str) -> set[str]:
    """Return all that a model may mean by a name. It may also write 「さっきの」, which is none."""
    if not name:
        return set()
    names = await context.home.async_names()
    return {each.entity_id for here in (caller.here, None) for each in names.find(name, here)}
