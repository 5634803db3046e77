"""Shows a notice on the cat's screens."""

from typing import override

import probatio

from ..satellite import NoticeKind
from ..types.calls import Call
from ..types.facts import Fact
from ..types.results import Result, Status
from .arguments import choice, flag, text
from .context import Caller, ToolContext
from .targets import TARGET, async_choose_speakers, async_on_all, async_screens
from .tool import Arguments, Effect, PublicTool, Resolved


class Notify(PublicTool):
    """With `speak`, it stands for a notice and a call of `speak`."""

    name = "notify"
    description = "Show a short notice on the cat's screen and LED, and optionally say it."
    schema = probatio.Schema(
        {
            probatio.Required("kind"): choice(NoticeKind),
            probatio.Required("summary"): text(200),
            probatio.Optional("speak", description="Default: false"): flag(),
            probatio.Optional("led", description="Default: true"): flag(),
            **TARGET,
        }
    )
    usual_effect = Effect.NOTES

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        if not arguments.get("speak"):
            return None
        target = arguments.get("target")
        speakers = await async_choose_speakers(context, target)
        speech = Call("speak", {"text": arguments["summary"], "target": target})
        if not await async_screens(context, target, speakers):
            return [speech]
        return [Call(self.name, {**arguments, "speak": False, "spares": speakers}), speech]

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        screens = await async_screens(context, arguments.get("target"), arguments.get("spares", ()))
        if not screens:
            return Result.failure(Status.NO_SCREEN)
        kind, summary, led = arguments["kind"], arguments["summary"], arguments.get("led", True)
        await async_on_all(
            each.async_show_notice(kind, summary, led=led) for each in screens.values()
        )
        return Result.of(Fact("screen.shown"), satellites=list(screens))
