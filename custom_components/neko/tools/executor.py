"""Runs every call, whoever made it, and holds every rule on acting.

The reflex, a model, an action, an intent and MCP differ only in their `Caller`. A call passes, in
this order: the caller's rights, the resolving of its names, approval, the rule on entrances and,
for a model's, grounding. One that lacks consent comes back held, and passes all of them again after
the yes or the PIN.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from homeassistant.exceptions import Unauthorized

from ..devices.entrances.ways_in import Reach
from ..error_log import log_fault
from ..memory import MemoryUnavailableError
from ..options import Options
from ..types.calls import Call, Consent, HeldCall
from ..types.facts import Fact
from ..types.results import Result, Status
from .context import Caller, Right, ToolContext
from .grounding import async_is_grounded
from .tool import Effect, Tool
from .undo import NO_WAY_BACK

STARTED_AT_ONCE = 20  # so that 「全部消して」 in a large home leaves the event loop free

_NEEDED = {
    Effect.CONTROLS: Consent.TO_CONTROL,
    Effect.COMMITS: Consent.TO_COMMIT,
    Effect.ANNOUNCES: Consent.TO_ANNOUNCE,
}


class Executor:
    """The only way to a tool."""

    def __init__(self, context: ToolContext, tools: Iterable[Tool]) -> None:
        self.context = context
        self.tools = {tool.name: tool for tool in tools}

    async def async_run(self, call: Call, caller: Caller) -> Result:
        """Carry out a call, or say why not."""
        tool = self.tools[call.tool]
        if (right := tool.right(call.arguments)) in caller.denied:
            return Result.failure(Status.NOT_ALLOWED, Fact(f"not_allowed.{right}"))
        try:
            async with asyncio.timeout(tool.timeout_s):
                parts = await tool.async_resolve(self.context, caller, call.arguments)
                if parts is None:
                    stopped = await self._async_stopped(tool, call, caller)
                    result = stopped or await self._async_do(tool, call, caller)
                    if not result.then:
                        return result
                    parts = [*result.then, result]
        except TimeoutError:
            return Result.failure(Status.TIMEOUT, tool.failure(call.arguments))
        except Unauthorized:
            denied = Fact("device.denied", devices=tool.subject(self.context, call.arguments))
            return Result.failure(Status.DENIED, denied)
        except MemoryUnavailableError:  # a repair says why
            return Result.failure(Status.NO_MEMORY)
        except Exception as err:  # integrations let their vendors' errors through
            if not (failure := tool.failure(call.arguments)):
                raise
            log_fault(f"The tool {tool.name} failed", err)
            return Result.failure(Status.FAILED, failure)
        calls = [(each, caller) for each in parts if isinstance(each, Call)]
        results = [result async for _, result in self.async_run_all(calls)]
        return Result.joined([*results, *(each for each in parts if isinstance(each, Result))])

    async def async_run_all(
        self, calls: Sequence[tuple[Call, Caller]]
    ) -> AsyncIterator[tuple[Call, Result]]:
        """Carry out calls in their order, and yield each with its result as it comes."""
        for name, group in groupby(calls, key=lambda each: each[0].tool):
            run = list(group)
            for batch in _batches(run) if self.tools[name].together else [[each] for each in run]:
                for (call, _), result in zip(batch, await self._async_together(batch), strict=True):
                    yield call, result

    async def _async_do(self, tool: Tool, call: Call, caller: Caller) -> Result:
        """Run it. 「元に戻して」 must then not reach past it to an older deed."""
        result = await tool.async_run(self.context, caller, call.arguments)
        changes = tool.effect(call.arguments) not in (Effect.READS, Effect.NOTES)
        if changes and result.status is Status.DONE and not (result.outcomes or result.undo):
            return replace(result, undo=(NO_WAY_BACK,))
        return result

    async def _async_together(self, calls: Sequence[tuple[Call, Caller]]) -> list[Result]:
        if len(calls) == 1:
            return [await self.async_run(*calls[0])]
        tasks = []
        async with asyncio.TaskGroup() as group:
            for count, each in enumerate(calls, 1):
                tasks.append(group.create_task(self.async_run(*each)))
                if count % STARTED_AT_ONCE == 0:
                    await asyncio.sleep(0)
        return [task.result() for task in tasks]

    async def _async_stopped(self, tool: Tool, call: Call, caller: Caller) -> Result | None:
        """Return the question or the refusal that stands in an exact call's way."""
        reach = Reach.NOTHING
        if Consent.TO_SCALD not in caller.consent and tool.scalds(self.context, call.arguments):
            status, granted = Status.NEEDS_APPROVAL, Consent.TO_THIS_CALL | Consent.TO_SCALD
        elif _lacks_approval(tool, call, caller):
            status, granted = Status.NEEDS_APPROVAL, Consent.TO_THIS_CALL
        elif refusal := self._door_rule(reach := tool.reach(self.context, call.arguments), caller):
            status, granted = refusal, Consent.TO_OPEN
        elif not await async_is_grounded(self.context, caller, tool, call.arguments):
            status, granted = Status.NEEDS_APPROVAL, Consent.TO_THIS_CALL
        else:
            return None
        result = tool.stopped(self.context, call.arguments, status, unseen=reach is Reach.UNKNOWN)
        # Whoever answers has to show for themselves who they are.
        held = HeldCall(call, (caller.consent | granted) & ~Consent.IDENTITY)
        return replace(result, held=(held,)) if status.waits else result

    def _door_rule(self, reach: Reach, caller: Caller) -> Status | None:
        """A door needs more than a voice, and whatever may be one needs a yes."""
        if reach is Reach.NOTHING:
            return None
        options = Options.of(self.context.entry)  # as they are now: a turn outlasts a reload
        if not options.allow_unlock:
            return Status.FORBIDDEN
        if Right.UNLOCKING in caller.denied:
            return Status.NOT_BY_CHAT
        if reach is Reach.ENTRANCE and Consent.IDENTITY not in caller.consent:
            return Status.NEEDS_PIN if options.unlock_pin else Status.NO_PIN
        return None if Consent.TO_OPEN in caller.consent else Status.NEEDS_CONSENT


def _batches(calls: Sequence[tuple[Call, Caller]]) -> Iterator[list[tuple[Call, Caller]]]:
    """Keep apart two commands for one device, since the second is planned from its new state."""
    batch: list[tuple[Call, Caller]] = []
    taken: set[str] = set()
    for each in calls:
        entity_ids = each[0].arguments.get("entity_ids", ())
        if not taken.isdisjoint(entity_ids):
            yield batch
            batch, taken = [], set()
        batch.append(each)
        taken.update(entity_ids)
    yield batch


def _lacks_approval(tool: Tool, call: Call, caller: Caller) -> bool:
    """A message or a risk is read back. So is a deed unasked, or after a stranger's text."""
    effect = tool.effect(call.arguments)
    if effect in (Effect.READS, Effect.NOTES) or Consent.TO_THIS_CALL in caller.consent:
        return False
    if effect is Effect.UNKNOWN:  # a server may follow up its own results
        return not caller.has_read <= {tool.source(call.arguments)}
    if effect in (Effect.PUBLISHES, Effect.RISKS) or caller.has_read:
        return True
    return _NEEDED[effect] not in caller.consent
