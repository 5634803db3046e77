"""Reads a to-do list, adds to it, and ticks items off."""

from functools import partial
from typing import Any, override

from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import HomeAssistantError

from ..devices.entrances.ways_in import Reach
from ..error_log import log_fault
from ..language.ja.text.folding import fold
from ..types.calls import Call
from ..types.catalog import Kind, Label
from ..types.facts import Fact, Listed
from ..types.results import Result, Status
from .context import Caller, ToolContext
from .tool import Arguments, Effect, Resolved, Tool

MAX_ITEMS_READ = 10


class Todo(Tool):
    """The `op` is `read`, or `add` or `remove` with `items`."""

    name = "todo"

    @override
    def effect(self, arguments: Arguments) -> Effect:
        return Effect.READS if arguments["op"] == "read" else Effect.COMMITS

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        await context.home.async_catalog()
        if context.home.device(arguments["entity_id"]):
            return None
        return [Result.failure(Status.NOT_FOUND, Fact("not_found.any_more"))]

    @override
    def reach(self, context: ToolContext, arguments: Arguments) -> Reach:
        if arguments["op"] == "read":
            return Reach.NOTHING
        return context.reach_finder.list_reach(arguments["entity_id"])

    @override
    def subject(self, context: ToolContext, arguments: Arguments) -> Label:
        return context.home.label(*context.home.devices([arguments["entity_id"]]))

    @override
    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        items, name = Listed(arguments["items"]), self.subject(context, arguments)
        return Fact(f"deed.list_{arguments['op']}", items=items, list=name)

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        name = self.subject(context, arguments)
        act = partial(_async_act, context.hass, caller.context, arguments["entity_id"])
        listed = (await act("get_items", status="needs_action"))["items"]
        if arguments["op"] == "read":
            items = [item["summary"] for item in listed]
            told = Listed(items, MAX_ITEMS_READ)
            fact = Fact("list.items" if items else "list.empty", list=name, items=told)
            # Lists are shared with other people and apps.
            return Result(Status.DONE, (fact,), {"items": items}, untrusted=bool(items))
        remove, present = arguments["op"] == "remove", {fold(e["summary"]): e for e in listed}
        wanted = [item for item in arguments["items"] if (fold(item) in present) == remove]
        done: list[str] = []
        try:
            for item in wanted:
                if remove:
                    uid = present[fold(item)].get("uid", item)
                    await act("update_item", item=uid, status="completed")
                else:
                    await act("add_item", item=item)
                done.append(item)
        except HomeAssistantError as err:
            if not done:
                raise
            log_fault("A list took only some items", err)
        rest = [item for item in arguments["items"] if item not in wanted]
        keys = ("list.removed", "list.not_there") if remove else ("list.added", "list.there")
        facts = (
            Fact(key, list=name, items=Listed(items))
            for key, items in zip(keys, (done, rest), strict=True)
            if items
        )
        back = Call(self.name, {**arguments, "op": "add" if remove else "remove", "items": done})
        undo = (back,) if done else ()
        if failed := wanted[len(done) :]:
            sorry = Fact("list.not_for", items=Listed(failed))
            return Result(Status.FAILED, (*facts, sorry), {"items": done}, undo=undo)
        return Result(Status.DONE, tuple(facts), {"items": done}, undo=undo)

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact("list.unread" if arguments["op"] == "read" else "list.unchanged")


async def _async_act(
    hass: HomeAssistant, context: Context, entity_id: str, action: str, **data: str
) -> Any:
    answers = action == "get_items"
    response = await hass.services.async_call(
        Kind.TODO,
        action,
        {ATTR_ENTITY_ID: entity_id, **data},
        blocking=True,
        context=context,
        return_response=answers,
    )
    return response and response[entity_id]
