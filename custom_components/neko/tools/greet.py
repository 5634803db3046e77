"""Answers a greeting that no routine has taken."""

from collections.abc import Iterator
from dataclasses import replace
from typing import override

from homeassistant.const import ATTR_SUPPORTED_FEATURES
from homeassistant.util import dt as dt_util

from ..language.timings import daytime
from ..schedule import Item, ItemKind
from ..states import is_known
from ..types.calls import Call, Consent, HeldCall, device_call
from ..types.catalog import Device, Kind
from ..types.commands import Action, Command
from ..types.facts import Fact, Listed, clip
from ..types.results import Result, Status
from .calendars.sources import async_calendars
from .context import Caller, ToolContext
from .readings import read_active
from .schedule.access import has_strangers_words, may_see
from .schedule.choosing import nearest
from .schedule.describe import item_fact
from .tool import Arguments, Effect, Resolved, Tool


class Greet(Tool):
    """Takes a `greeting`, and for a farewell the ids of what is `on`, `open` and could be `shut`.

    With `only` it is one part of the morning's briefing: the `hello`, or the `reminders`.
    """

    name = "greet"
    usual_effect = Effect.READS

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        devices = (await context.home.async_catalog()).devices
        if arguments["greeting"] != "morning" or "only" in arguments:
            return None
        hello, reminders = (
            Call(self.name, {**arguments, "only": e}) for e in ("hello", "reminders")
        )
        calls = [hello, *list(_weather(context, devices))[:1]]
        if not isinstance(await async_calendars(context.hass, caller), Result):
            calls.append(Call("agenda", {"days_ahead": 0, "days": 1}))
        return [*calls, reminders]

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        if arguments.get("only") == "reminders":
            return _reminders(context, caller)
        hello = Result.of(Fact(f"greeting.{arguments['greeting']}"))
        if "on" not in arguments:
            return hello
        home = context.home
        on, ajar, shut = (
            list(filter(home.is_active, home.devices(arguments[key])))
            for key in ("on", "open", "shut")
        )
        alarm = _next_alarm(context, caller) if arguments["greeting"] == "night" else ()
        return Result.joined(
            [
                replace(hello, facts=(*hello.facts, *alarm)),
                read_active(home, ajar, ways_in=True),
                read_active(home, on, ways_in=False),
                _offer(context, on, shut),
            ]
        )


def _weather(context: ToolContext, devices: tuple[Device, ...]) -> Iterator[Call]:
    for device in (each for each in devices if each.kind is Kind.WEATHER):
        state = context.hass.states.get(device.entity_id)
        if state and is_known(state) and state.attributes.get(ATTR_SUPPORTED_FEATURES):
            yield Call("forecast", {"entity_id": device.entity_id, "days_ahead": 0})
        elif state and is_known(state):
            yield Call("observe", {"entity_ids": [device.entity_id], "tell": "states"})


def _theirs(context: ToolContext, caller: Caller, kind: ItemKind) -> list[Item]:
    """Leave out what another user has set, if it is a user who is greeting."""
    user_id = caller.context.user_id
    items = (each for each in context.schedule.items(kind) if may_see(caller, each))
    return [each for each in items if not user_id or each.asker.user_id in (None, user_id)]


def _reminders(context: ToolContext, caller: Caller) -> Result:
    todays = [
        (item, at)
        for item in _theirs(context, caller, ItemKind.REMINDER)
        if item.text and (at := context.schedule.next_time(item))
        if at.date() == dt_util.now().date()
    ]
    told = [Fact("reminder_at", time=daytime(at.time()), text=clip(e.text, 40)) for e, at in todays]
    facts = (Fact("todays_reminders", reminders=Listed(told)),) if told else ()
    return Result(Status.DONE, facts, untrusted=has_strangers_words(e for e, _ in todays))


def _next_alarm(context: ToolContext, caller: Caller) -> tuple[Fact, ...]:
    alarms = nearest(context, caller, _theirs(context, caller, ItemKind.ALARM))
    return tuple(Fact("next_alarm", item=item_fact(context, each, caller)) for each in alarms[:1])


def _offer(context: ToolContext, on: list[Device], shut: list[Device]) -> Result:
    groups = {
        Action.OFF: on,
        Action.LOCK: [each for each in shut if each.kind is Kind.LOCK],
        Action.CLOSE: [each for each in shut if each.kind is not Kind.LOCK],
    }
    held = tuple(
        HeldCall(device_call(some, Command(action), swept=True), Consent.ASKED)
        for action, some in groups.items()
        if some
    )
    what = "both" if on and shut else "off" if on else "shut"
    labels = Listed([context.home.label(each) for each in shut])
    question = Fact(f"ask.see_to.{what}", devices=labels)
    return Result(Status.DONE, (question,) if held else (), held=held)
