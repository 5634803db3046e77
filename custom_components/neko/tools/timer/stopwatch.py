"""The home's one stopwatch."""

from datetime import timedelta
from typing import override

from ...schedule.countdown import Elapsed
from ...schedule.schedule import ScheduleUnwritableError
from ...types.facts import Fact
from ...types.results import Result, Status
from ..context import Caller, ToolContext
from ..tool import Arguments, Effect, Tool


class Stopwatch(Tool):
    """The `op` is `start`, which is from zero, `status`, `pause`, `resume` or `cancel`."""

    name = "stopwatch"

    @override
    def effect(self, arguments: Arguments) -> Effect:
        return Effect.READS if arguments["op"] == "status" else Effect.COMMITS

    @override
    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        return Fact("deed.stopwatch")

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        op, before = arguments["op"], context.timers.stopwatch
        after: Elapsed | None
        if op == "start":
            after = Elapsed().going_on(running=True)
            key = "stopwatch.restarted" if before and before.running else "stopwatch.started"
        elif before is None:
            status = Status.DONE if op == "status" else Status.UNSUPPORTED
            return Result(status, (Fact("stopwatch.none"),), {"seconds": 0, "running": False})
        elif op == "cancel":
            after = None
            key = "stopwatch.reset"
        elif op == "status" or before.running == (op == "resume"):
            after = before
            key = "stopwatch.running" if before.running else "stopwatch.standing"
        else:
            after = before.going_on(running=op == "resume")
            key = "stopwatch.resumed" if after.running else "stopwatch.stopped"
        try:
            if after != before:
                await context.timers.async_set_stopwatch(after)
        except ScheduleUnwritableError:
            return Result.failure(Status.FAILED, Fact("schedule.unwritable"))
        fact = Fact(key, length=timedelta(seconds=int(before.total) if before else 0))
        now = after or Elapsed()
        return Result.of(fact, seconds=int(now.total), running=now.running)
