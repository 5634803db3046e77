"""Reads a to-do list, adds to it, ticks items off, and sends it to a phone."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, override

from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import HomeAssistantError

from ..devices.entrances.ways_in import Reach
from ..error_log import log_fault
from ..language.ja.text.goods import has_amount, item_key
from ..notifications import SEND_TIMEOUT_S, async_send_to
from ..states import name_of
from ..types.calls import Call, Consent, HeldCall
from ..types.catalog import Kind, Label
from ..types.facts import Fact, Listed
from ..types.results import Result, Status
from .context import Caller, ToolContext
from .tool import TOOL_TIMEOUT_S, Arguments, Effect, Resolved, Tool

MAX_ITEMS_READ = 10
MAX_EDITS = 100
EDITS_TIMEOUT_S = 12  # less than the tool's, so that a slow list's first edits can be undone

_READING = ("read", "count", "has")
_TO_DO, _TICKED = "needs_action", "completed"

type Entry = dict[str, str]  # as `todo.get_items` gives it
type Act = Callable[..., Awaitable[Any]]


@dataclass(frozen=True, slots=True)
class ItemEdit:
    """One action on a list, and the entry as it was before."""

    item: str
    action: str
    data: dict[str, str]
    was: Entry = field(default_factory=dict)


class Todo(Tool):
    """Works on the list `entity_id`. With `offer`, it asks first.

    The `op` is `read`, `count`, `send`, `clear` (tick all off) or `purge` (delete what is ticked);
    `has`, `add` or `remove` with `items`; or `restore` with `items` and their `entries`.
    """

    name = "todo"
    timeout_s = TOOL_TIMEOUT_S + SEND_TIMEOUT_S

    @override
    def effect(self, arguments: Arguments) -> Effect:
        return Effect.READS if arguments["op"] in _READING else Effect.COMMITS

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        await context.home.async_catalog()
        if not context.home.device(arguments["entity_id"]):
            return [Result.failure(Status.NOT_FOUND, Fact("not_found.any_more"))]
        if arguments["op"] == "send" and not context.options.notify_targets:
            return [Result.failure(Status.UNDELIVERED, Fact("list.no_phone"))]
        if not arguments.get("offer") or Consent.TO_THIS_CALL in caller.consent:
            return None
        act = partial(_async_act, context.hass, caller.context, arguments["entity_id"])
        if not any(_edits(arguments, (await act("get_items"))["items"])):
            return None  # nothing would change, and running it says why
        key = "ask.list_offer" if arguments["op"] == "add" else "ask.list_clear"
        items, name = Listed(arguments.get("items", ())), self.subject(context, arguments)
        held = HeldCall(Call(self.name, arguments), Consent.TO_THIS_CALL)
        return [Result(Status.NEEDS_APPROVAL, (Fact(key, items=items, list=name),), held=(held,))]

    @override
    def reach(self, context: ToolContext, arguments: Arguments) -> Reach:
        if arguments["op"] in (*_READING, "send"):
            return Reach.NOTHING
        return context.reach_finder.list_reach(arguments["entity_id"])

    @override
    def subject(self, context: ToolContext, arguments: Arguments) -> Label:
        return context.home.label(*context.home.devices([arguments["entity_id"]]))

    @override
    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        items, name = Listed(arguments.get("items", ())), self.subject(context, arguments)
        return Fact(f"deed.list_{arguments['op']}", items=items, list=name)

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        name = self.subject(context, arguments)
        act = partial(_async_act, context.hass, caller.context, arguments["entity_id"])
        entries: list[Entry] = (await act("get_items"))["items"]
        items = [each["summary"] for each in entries if each.get("status") == _TO_DO]
        match arguments["op"]:
            case "read" | "count" | "send" | "clear" if not items:
                return Result.of(Fact("list.empty", list=name), items=items)
            case "read":
                fact = Fact("list.items", list=name, items=Listed(items, MAX_ITEMS_READ))
                # Lists are shared with other people and apps.
                return Result(Status.DONE, (fact,), {"items": items}, untrusted=True)
            case "count":
                return Result.of(Fact("list.count", list=name, count=len(items)))
            case "has":
                return _has(name, arguments["items"], items)
            case "send":
                return await _async_send(context, caller, name, items)
            case "purge":
                if not (count := len(entries) - len(items)):
                    return Result(Status.ALREADY, (Fact("list.none_ticked", list=name),))
                await act("remove_completed_items")
                return Result.of(Fact("list.purged", list=name, count=count))
        if len(edits := list(_edits(arguments, entries))) > MAX_EDITS:
            return Result.failure(Status.OUT_OF_RANGE, Fact("list.too_many", count=MAX_EDITS))
        return _edited(name, arguments, edits, await _async_edit(act, edits))

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact("list.unread" if arguments["op"] in (*_READING, "send") else "list.unchanged")


def _has(name: Label, asked: Sequence[str], items: Sequence[str]) -> Result:
    keys = {each: item_key(each) for each in items}
    # 牛乳 is answered by 低脂肪牛乳, but パン not by パン粉.
    found = {
        item: [each for each, key in keys.items() if key.endswith(item_key(item))] for item in asked
    }
    there = list(dict.fromkeys(each for some in found.values() for each in some))
    facts = [Fact("list.has", list=name, items=Listed(there))] if there else []
    if missing := [item for item in asked if not found[item]]:
        facts.append(Fact("list.not_there", list=name, items=Listed(missing)))
    return Result(Status.DONE, tuple(facts), {"items": there}, untrusted=bool(there))


async def _async_send(
    context: ToolContext, caller: Caller, name: Label, items: Sequence[str]
) -> Result:
    title = context.languages.of(caller.language).words(name)
    targets = context.options.notify_targets
    sent = await async_send_to(context.hass, targets, "\n- ".join((title, *items)))
    phones = [name_of(context.hass, each) for each in sent]
    facts = [Fact("list.sent", list=name, phones=Listed(phones))] if sent else []
    if failed := [name_of(context.hass, each) for each in targets if each not in sent]:
        facts.append(Fact("list.unsent", phones=Listed(failed)))
    return Result(Status.DONE if sent else Status.UNDELIVERED, tuple(facts))


def _edits(arguments: Arguments, entries: Sequence[Entry]) -> Iterator[ItemEdit]:
    """Yield the actions that would change something."""
    op, left = arguments["op"], [each for each in entries if each.get("status") == _TO_DO]
    if op == "restore":
        kept = {_uid(each) for each in entries}
        yield from (_restoring(each, kept=_uid(each) in kept) for each in arguments["entries"])
        return
    if op == "clear":
        yield from (_ticking(each["summary"], each) for each in left)
        return
    for key, item in {item_key(each): each for each in arguments["items"]}.items():
        same = [each for each in left if item_key(each["summary"]) == key]
        exact = [each for each in same if each["summary"] == item]
        if op == "remove":
            for each in exact or same[:1]:  # 「牛乳1本買った」 takes off all of 牛乳2本
                counted = has_amount(item) and has_amount(each["summary"])
                yield _ticking(each["summary"] if counted else item, each)
        elif not same:
            yield ItemEdit(item, "add_item", {"item": item})
        elif has_amount(item) and not exact:  # 牛乳2本 takes the place of 牛乳
            yield ItemEdit(item, "update_item", {"item": _uid(same[0]), "rename": item}, same[0])


def _restoring(entry: Entry, *, kept: bool) -> ItemEdit:
    """Some lists drop what is ticked off, so that it has to be written again."""
    item = entry["summary"]
    if kept:
        back = {"item": _uid(entry), "rename": item, "status": _TO_DO}
        return ItemEdit(item, "update_item", back)
    due = entry.get("due", "")
    details = {
        "due_datetime" if "T" in due else "due_date": due,
        "description": entry.get("description", ""),
    }
    return ItemEdit(item, "add_item", {"item": item} | {k: v for k, v in details.items() if v})


def _ticking(item: str, entry: Entry) -> ItemEdit:
    return ItemEdit(item, "update_item", {"item": _uid(entry), "status": _TICKED}, entry)


def _uid(entry: Entry) -> str:
    return entry.get("uid", entry["summary"])


async def _async_edit(act: Act, edits: Sequence[ItemEdit]) -> int:
    """Return how many were made. Raises if the first was not."""
    count = 0
    try:
        async with asyncio.timeout(EDITS_TIMEOUT_S):
            for each in edits:
                await act(each.action, **each.data)
                count += 1
    except (HomeAssistantError, TimeoutError) as err:
        if not count:
            raise
        log_fault("A list took only some items", err)
    return count


def _edited(name: Label, arguments: Arguments, edits: Sequence[ItemEdit], count: int) -> Result:
    op, done = arguments["op"], edits[:count]
    items = [each.item for each in done]
    tried = {item_key(each.item) for each in edits}
    rest = [each for each in arguments.get("items", ()) if item_key(each) not in tried]
    facts = [_done(name, op, items, whole=count == len(edits))] if items else []
    if rest:
        key = "list.there" if op == "add" else "list.not_there"
        facts.append(Fact(key, list=name, items=Listed(rest)))
    if failed := [each.item for each in edits[count:]]:
        facts.append(Fact("list.not_for", items=Listed(failed)))
    which, undo = {"entity_id": arguments["entity_id"]}, []
    if added := [each.item for each in done if not each.was]:
        undo.append(Call(Todo.name, {**which, "op": "remove", "items": added}))
    if was := [each.was for each in done if each.was]:
        entries = {"items": [each["summary"] for each in was], "entries": was}
        undo.append(Call(Todo.name, {**which, "op": "restore", **entries}))
    status = Status.DONE if count == len(edits) else Status.FAILED
    # The list's own words, and not the caller's.
    quotes = op in ("clear", "restore") or not set(items) <= set(arguments["items"])
    return Result(status, tuple(facts), {"items": items}, untrusted=quotes, undo=tuple(undo))


def _done(name: Label, op: str, items: Sequence[str], *, whole: bool) -> Fact:
    if op == "clear" and whole:
        return Fact("list.cleared", list=name, count=len(items))
    key = {"add": "list.added", "restore": "list.restored"}.get(op, "list.removed")
    return Fact(key, list=name, items=Listed([*dict.fromkeys(items)], MAX_ITEMS_READ))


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
