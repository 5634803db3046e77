"""Sets an alarm, a reminder or a later call."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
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
from ...types.catalog import Device
from ...types.commands import Command
from ...types.facts import Fact, Listed, clip
from ...types.results import Result, Status
from ...types.timing import Condition, Timing
from ..context import Caller, Right, ToolContext
from ..delivery import no_speaker
from ..targets import async_choose_speakers
from ..tool import Arguments, Effect, Resolved, Tool
from .access import async_may_change
from .describe import deed_fact, is_here, item_fact, item_row, places, when_fact, when_now
from .device_rules import async_may_heat, async_refusal, commands
from .storing import RefusalError, async_store, still_to_come
from .watching import condition_of

MAX_TEXT_LENGTH = 200


class AddToSchedule(Tool):
    """It takes a `kind`, and a `when` of a timing's or a condition's arguments.

    An alarm or a reminder may have a `text` and a `target`. A call has `calls`, each the arguments
    of `control_device` with `entity_ids`; those in `now` are made once it is stored, and with
    `replaces` it takes the place of a like one. `until` has the `when` and `calls` that end it,
    and both are stored or neither. `amends` takes the place of the calls just told of. `any_day`
    is for a sunset with no day.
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
        calls = [call for each in _parts(arguments) for call in _calls(each, "calls")]
        if refusal := await async_refusal(context, caller, (*calls, *_calls(arguments, "now"))):
            return [refusal]
        if (text := arguments.get("text")) and context.reach_finder.speech_reach(text):
            entrance = Fact("schedule.entrance", name=Fact("those_words"))
            return [Result.failure(Status.FORBIDDEN, entrance)]
        if (target := arguments.get("target")) and not await _async_targets(context, arguments):
            return [no_speaker(target)]
        try:
            when, *_ = [_when(context, caller, each) for each in _parts(arguments)]
        except RefusalError as refused:
            return [refused.result]
        # A yes is to the entities and the items that were read back.
        checked = {**arguments}
        if isinstance(when, Condition):
            checked["when"] = when.as_arguments()
        if checked.pop("amends", False):
            old = [e for e in context.schedule.items(ItemKind.CALL) if e.id in caller.about]
            if not await async_may_change(context, caller, old):
                return [Result.failure(Status.DENIED, Fact("schedule.not_yours"))]
            checked["instead_of"] = [each.id for each in old]
        if await async_may_heat(context, calls):
            checked["heats"] = True
        return None if checked == arguments else [Call(self.name, checked)]

    @override
    def commands(self, context: ToolContext, arguments: Arguments) -> list[tuple[Device, Command]]:
        calls = [call for each in _parts(arguments) for call in _calls(each, "calls")]
        return list(commands(context, calls))

    @override
    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        deeds = [_proposal(context, each) for each in _parts(arguments)]
        return reduce(lambda first, second: Fact("deeds", first=first, second=second), deeds)

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        asker = Asker(caller.context.user_id, caller.device_id, caller.language)
        speakers = await async_speakers(context, caller, arguments)
        try:
            items = [
                _item(each, _when(context, caller, each), asker, speakers)
                for each in _parts(arguments)
            ]
        except RefusalError as refused:
            return refused.result
        present = context.schedule.items(items[0].kind)
        twins = [_twin(context, present, each) for each in items]
        if all(twins):
            result = _already(context, caller, [each for each in twins if each])
        else:
            old = [e for e in present if e in twins or _gives_way(e, items[0], arguments)]
            facts = (fact for each in items for fact in said_back(context, caller, each))
            result = await async_store(context, items, old, *facts)
        return replace(result, then=_calls(arguments, "now")) if result.status.ok else result


def _parts(arguments: Arguments) -> list[Arguments]:
    """Return the arguments of each item: 「6時から8時まで」 is two."""
    until = arguments.get("until")
    return [arguments, {"kind": arguments["kind"], **until}] if until else [arguments]


def _proposal(context: ToolContext, arguments: Arguments) -> Fact:
    given = arguments["when"]
    when = Timing.from_arguments(given) if "at" in given else Condition.from_arguments(given)
    item = _item(arguments, when, Asker(), ())
    if item.kind is ItemKind.CALL:
        deed = deed_fact(context, item.calls)
        return Fact("deed.later", when=when_fact(context, item), deed=deed)
    return Fact("deed.schedule_add", item=item_fact(context, item))


def _already(context: ToolContext, caller: Caller, items: Sequence[Item]) -> Result:
    fact = Fact("schedule.already", item=Listed([item_fact(context, e, caller) for e in items]))
    rows = {"items": [item_row(context, each) for each in items]}
    return Result(Status.ALREADY, (fact,), rows, about=tuple(each.id for each in items))


def said_back(context: ToolContext, caller: Caller, item: Item) -> list[Fact]:
    """Return what was understood, and whatever else would be a surprise."""
    when, at = when_now(context, item), context.schedule.next_time(item)
    if item.kind is ItemKind.CALL:
        facts = [Fact("schedule.set.call", when=when, deed=deed_fact(context, item.calls))]
    elif item.kind is ItemKind.ALARM:
        key = "schedule.set.named_alarm" if item.text else "schedule.set.alarm"
        facts = [Fact(key, when=when, text=item.text)]
    else:
        key = "schedule.set.reminder" if item.text else "schedule.set.notice"
        facts = [Fact(key, when=when, text=item.text)]
    if at and item.timing and _needs_first_time(item.timing):
        key = "schedule.next" if item.repeats else "schedule.that_is"
        facts.append(Fact(key, time=day_and_time(at, dt_util.now().date())))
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
    return tuple(await _async_targets(context, arguments))


async def _async_targets(context: ToolContext, arguments: Arguments) -> list[str]:
    """A reminder may be for a whole floor. An alarm for 「寝室」 must not ring in two."""
    floors = arguments["kind"] == ItemKind.REMINDER
    return await async_choose_speakers(context, arguments.get("target"), floors=floors)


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


def _twin(context: ToolContext, present: Sequence[Item], item: Item) -> Item | None:
    return next((e for e in present if _is_alike(e, item) and _is_at_once(context, e, item)), None)


def _gives_way(old: Item, new: Item, arguments: Arguments) -> bool:
    """A sleep timer does, as on a remote control, and 「毎晩11時に消して」 does not."""
    restarts = bool(arguments.get("replaces")) and old.counts_down and _is_alike(old, new)
    return restarts or old.id in arguments.get("instead_of", ())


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
