"""Changes the cat's face."""

from typing import override

import probatio

from ..satellite import Expression
from ..types.facts import Fact
from ..types.results import Result, Status
from .arguments import choice
from .context import Caller, ToolContext
from .targets import TARGET, async_on_all, async_screens
from .tool import Arguments, Effect, PublicTool


class SetExpression(PublicTool):
    """Sets it on the screens, and on the sensor that other makes of satellite follow."""

    name = "set_expression"
    description = "Change the cat's face for a while."
    schema = probatio.Schema({probatio.Required("expression"): choice(Expression), **TARGET})
    usual_effect = Effect.NOTES

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        face = Expression(arguments["expression"])
        screens = await async_screens(
            context, arguments.get("target"), context.announcer.satellites()
        )
        if screens is None:
            return Result.failure(Status.NO_SCREEN)
        context.face.async_wear(face)
        await async_on_all(each.async_set_expression(face) for each in screens.values())
        return Result.of(Fact("screen.face_changed"), satellites=list(screens))
