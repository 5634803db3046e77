"""Stops or snoozes what is ringing."""

from datetime import timedelta
from typing import override

from homeassistant.util import dt as dt_util
from homeassistant.util.ulid import ulid_now

from ...satellite import Satellite
from ...schedule import Asker, Item, ItemKind
from ...types.calls import Call
from ...types.facts import Fact
from ...types.results import Result, Status
from ...types.timing import Timing
from ..context import Caller, ToolContext
from ..targets import async_on_all
from ..tool import Arguments, Effect, Resolved, Tool
from .access import may_see
from .add import async_speakers
from .describe import is_here
from .storing import async_store

SNOOZE_S = 300


class Bell(Tool):
    """The `op` is `stop`, or `snooze` with any `seconds`. If none rings, it does `or_else`."""

    name = "bell"
    usual_effect = Effect.CONTROLS

    @override
    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        return Fact(f"deed.bell_{arguments['op']}")

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        if await _async_ringing(context, caller, arguments):
            return None
        lately = context.alarms.rang_lately(caller.device_id)
        if arguments["op"] == "snooze" and (lately or "seconds" in arguments):
            return None
        if arguments["op"] == "stop" and (snoozes := _snoozes(context, caller)):
            which = {"ids": [each.id for each in snoozes]}
            return [Call("schedule_edit", {"op": "cancel", "which": which})]
        # Said just after the bell, 「アラーム消して」 is not about tomorrow's.
        if "or_else" in arguments and not lately:
            return [Call("schedule_edit", arguments["or_else"])]
        status = Status.ALREADY if arguments["op"] == "stop" else Status.NOT_FOUND
        return [Result(status, (Fact("bell.silent"),))]

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        ringing = await _async_ringing(context, caller, arguments)
        result = Result.of(Fact("bell.stopped"))
        if arguments["op"] == "snooze":  # stored first: a bell that stops for good wakes nobody
            length, now = timedelta(seconds=arguments.get("seconds", SNOOZE_S)), dt_util.utcnow()
            here = await async_speakers(context, caller, {**arguments, "kind": ItemKind.ALARM})
            asker = Asker(caller.context.user_id, caller.device_id, caller.language)
            timing, speakers = Timing((now + length).replace(microsecond=0)), (*ringing,) or here
            item = Item(ulid_now(), ItemKind.ALARM, timing, asker, now, speakers, snoozed=True)
            item = labelled if may_see(caller, labelled := context.alarms.labelled(item)) else item
            old = [each for each in _snoozes(context, caller) if each.speakers == speakers]
            result = await async_store(context, [item], old, Fact("bell.snoozed", length=length))
        if result.status.ok:
            await async_on_all(each.async_set_ringing(False) for each in ringing.values())
        return result

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact("bell.failed")


async def _async_ringing(
    context: ToolContext, caller: Caller, arguments: Arguments
) -> dict[str, Satellite]:
    """Return the satellites that ring: the caller's own if it does, and else any."""
    own = context.satellites.by_entity_id()
    ringing = {key: each for key, each in own.items() if each.connected and each.report.ringing}
    here = await async_speakers(context, caller, {**arguments, "kind": ItemKind.ALARM})
    nearest = {key: each for key, each in ringing.items() if key in here}
    # Somebody who wants to sleep on does not mean the bell in another room.
    only_here = "target" in arguments or (arguments["op"] == "snooze" and caller.device_id)
    return nearest if nearest or only_here else ringing


def _snoozes(context: ToolContext, caller: Caller) -> list[Item]:
    snoozes = [each for each in context.schedule.items(ItemKind.ALARM) if each.snoozed]
    return [each for each in snoozes if not caller.device_id or is_here(context, each, caller)]
