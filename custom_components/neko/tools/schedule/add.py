"""Sets an alarm, a reminder or a later call."""

from dataclasses import replace
from typing import override

from homeassistant.components import assist_satellite
from homeassistant.components.intent import async_device_supports_timers
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util
from homeassistant.util.ulid import ulid_now

from ...language.timings import day_and_time
from ...schedule import Asker, Item, ItemKind
from ...schedule.item import PATIENCE
from ...types.calls import Call
from ...types.facts import Fact, clip
from ...types.results import Result, Status
from ...types.timing import Condition, Timing
from ..context import Caller, Right, ToolContext
from ..delivery import no_speaker
from ..targets import async_choose_speakers
from ..tool import Arguments, Effect, Resolved, Tool
from .describe import deed_fact, is_here, item_fact, item_row, places, when_fact, when_now
from .device_rules import async_may_heat, async_refusal
from .storing import RefusalError, async_store, still_to_come
from .watching import condition_of

MAX_TEXT_LENGTH = 200


class AddToSchedule(Tool):
    """It takes a `kind`, and a `when` of a timing's or a condition's arguments.

    An alarm or a reminder may have a `text` and a `target`. A call has `calls`, each the arguments
    of `control_device` with `entity_ids`; those in `now` are made once it is stored, and with
    `replaces` it takes the place of a like one. `any_day` is for a sunset with no day.
    """

    name = "schedule_add"

    @override
    def effect(self, arguments: Arguments) -> Effect:
        return Effect.RISKS if arguments.get("heats") else Effect.COMMITS

    @override
    def right(self, arguments: Arguments) -> Right | None:
        return Right.HEATING if arguments.get("heats") else None

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        calls, text = _calls(arguments, "calls"), arguments.get("text", "")
        if refusal := await async_refusal(context, caller, (*calls, *_calls(arguments, "now"))):
            return [refusal]
        if text and context.reach_finder.speech_reach(text):
            entrance = Fact("schedule.entrance", name=Fact("those_words"))
            return [Result.failure(Status.FORBIDDEN, entrance)]
        if (target := arguments.get("target")) and not await async_choose_speakers(context, target):
            return [no_speaker(target)]
        try:
            when = _when(context, caller, arguments)
        except RefusalError as refused:
            return [refused.result]
        heats = await async_may_heat(context, calls)
        # A yes is to the entities that were read back.
        exact = {"when": when.as_arguments()} if isinstance(when, Condition) else {}
        checked = {**arguments, **exact, **({"heats": True} if heats else {})}
        return None if checked == arguments else [Call(self.name, checked)]

    @override
    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        given = arguments["when"]
        when = Timing.from_arguments(given) if "at" in given else Condition.from_arguments(given)
        item = _item(arguments, when, Asker(), ())
        if item.kind is ItemKind.CALL:
            deed = deed_fact(context, item.calls)
            return Fact("deed.later", when=when_fact(context, item), deed=deed)
        return Fact("deed.schedule_add", item=item_fact(context, item))

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        asker = Asker(caller.context.user_id, caller.device_id, caller.language)
        speakers = await async_speakers(context, caller, arguments)
        try:
            item = _item(arguments, _when(context, caller, arguments), asker, speakers)
        except RefusalError as refused:
            return refused.result
        alike = [each for each in context.schedule.items(item.kind) if _is_alike(each, item)]
        if same := next((each for each in alike if _is_at_once(context, each, item)), None):
            fact = Fact("schedule.already", item=item_fact(context, same, caller))
            rows = {"items": [item_row(context, same)]}
            return Result(Status.ALREADY, (fact,), rows, about=(same.id,))
        # A new sleep timer, as on a remote control, and not 「毎晩11時に消して」.
        old = [each for each in alike if arguments.get("replaces") and each.counts_down]
        result = await async_store(context, [item], old, *said_back(context, caller, item))
        return replace(result, then=_calls(arguments, "now")) if result.status.ok else result


def said_back(context: ToolContext, caller: Caller, item: Item) -> list[Fact]:
    """Return what was understood, and whatever else would be a surprise."""
    when, at = when_now(context, item), context.schedule.next_time(item)
    if item.kind is ItemKind.CALL:
        facts = [Fact("schedule.set.call", when=when, deed=deed_fact(context, item.calls))]
    elif item.kind is ItemKind.ALARM:
        facts = [Fact("schedule.set.alarm", when=when)]
    else:
        key = "schedule.set.reminder" if item.text else "schedule.set.notice"
        facts = [Fact(key, when=when, text=item.text)]
    if at and item.timing and _needs_first_time(item.timing):
        facts.append(Fact("schedule.next", time=day_and_time(at, dt_util.now().date())))
    if item.kind is ItemKind.CALL:
        patience = PATIENCE[item.kind]
        return facts if item.timing else [*facts, Fact("schedule.watches_for", length=patience)]
    if item.speakers and not is_here(context, item, caller):
        facts.append(Fact("schedule.there", place=places(context, item.speakers)))
    elif not (item.speakers or (item.kind is ItemKind.ALARM and context.alarms.can_ring(item))):
        facts.append(Fact("schedule.by_notice"))
    return facts


async def async_speakers(
    context: ToolContext, caller: Caller, arguments: Arguments
) -> tuple[str, ...]:
    """Return the target, else the satellite that was spoken to, else the usual speakers."""
    kind, device_id = arguments["kind"], caller.device_id
    if kind == ItemKind.CALL:
        return ()
    if device_id and not arguments.get("target"):
        entities = er.async_entries_for_device(er.async_get(context.hass), device_id)
        if own := tuple(e.entity_id for e in entities if e.domain == assist_satellite.DOMAIN):
            return own
        if kind == ItemKind.ALARM and async_device_supports_timers(context.hass, device_id):
            return ()  # a phone
    return tuple(await async_choose_speakers(context, arguments.get("target")))


def _when(context: ToolContext, caller: Caller, arguments: Arguments) -> Timing | Condition:
    if "at" not in (given := arguments["when"]):
        return condition_of(context, caller, given)
    any_day = arguments.get("any_day", False)
    return still_to_come(context, Timing.from_arguments(given), any_day=any_day)


def _item(
    arguments: Arguments, when: Timing | Condition, asker: Asker, speakers: tuple[str, ...]
) -> Item:
    kind, text = ItemKind(arguments["kind"]), clip(arguments.get("text", ""), MAX_TEXT_LENGTH)
    calls = _calls(arguments, "calls")
    return Item(ulid_now(), kind, when, asker, dt_util.utcnow(), speakers, text, calls)


def _calls(arguments: Arguments, key: str) -> tuple[Call, ...]:
    return tuple(Call("control_device", each) for each in arguments.get(key, ()))


def _is_alike(one: Item, other: Item) -> bool:
    def gist(item: Item) -> object:
        return item.speakers or item.calls or item.asker.device_id, item.text

    return gist(one) == gist(other)


def _is_at_once(context: ToolContext, one: Item, other: Item) -> bool:
    if not (one.timing and other.timing):
        return one.when == other.when
    times = {context.schedule.next_time(each) for each in (one, other)}
    return len(times) == 1 and one.timing.repeat == other.timing.repeat and not other.counts_down


def _needs_first_time(timing: Timing) -> bool:
    """Tell whether the rule alone leaves a listener to work out when it first comes."""
    repeat = timing.repeat
    return bool(timing.sun or (repeat and (repeat.interval > 1 or repeat.nth)))
