"""The replies that a home is likely to need, before anybody has spoken."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import chain, islice, zip_longest

from ...devices.kind import Stateful
from ...devices.kinds import KINDS
from ...language.outcomes import as_facts
from ...tools import ToolContext
from ...types.catalog import Device, Kind
from ...types.commands import Action, Command, Mode
from ...types.facts import Fact, Listed
from ...types.results import Outcome, Status

MAX_DEVICES = 100
_MOST_USED = (Kind.LIGHT, Kind.CLIMATE, Kind.MEDIA_PLAYER, Kind.COVER, Kind.FAN, Kind.SWITCH)
_SWITCHING = (
    *(Action.ON, Action.OFF, Action.OPEN, Action.CLOSE),
    *(Action.LOCK, Action.UNLOCK, Action.PRESS, Action.DOCK),
)
_ADJUSTING = (
    *(Command(Action.AIRCON, mode=mode) for mode in (Mode.COOL, Mode.HEAT)),
    *(Command(action) for action in (Action.PLAY, Action.PAUSE, Action.STOP)),
)
_TIMER_MINUTES = (3, 5, 10, 1, 2, 15, 20, 30)
_GREETINGS = ("morning", "night", "leaving", "home", "thanks", "hello")


async def async_likely(
    context: ToolContext, devices: Sequence[Device]
) -> tuple[list[Fact], list[Fact]]:
    """Return the likeliest facts, and the less likely."""
    switched, adjusted, already = [], [], []
    for device in _in_turn(devices):
        await asyncio.sleep(0)
        for outcome in _done(context, device, [Command(each) for each in _SWITCHING]):
            switched += as_facts([outcome])
            if isinstance(KINDS[device.kind], Stateful):
                already += as_facts([replace(outcome, status=Status.ALREADY)])
        for outcome in _done(context, device, _ADJUSTING):
            adjusted += as_facts([outcome])
    timers = [
        Fact("timer.started", lengths=Listed([timedelta(minutes=each)])) for each in _TIMER_MINUTES
    ]
    greetings = [Fact(f"greeting.{each}") for each in _GREETINGS]
    return [*switched, *timers, Fact("bell.stopped"), *greetings], adjusted + already


def _in_turn(devices: Sequence[Device]) -> Iterator[Device]:
    """Take one of each kind in turn, so that a hundred lights leave room for the television."""
    by_kind = defaultdict[str, list[Device]](list, {kind: [] for kind in _MOST_USED})
    for device in devices:
        is_part = device.minor or device.setting or device.kind is Kind.AUTOMATION
        if not (is_part or device.actions.isdisjoint(_SWITCHING)):
            by_kind[device.kind].append(device)
    return islice(filter(None, chain.from_iterable(zip_longest(*by_kind.values()))), MAX_DEVICES)


def _done(context: ToolContext, device: Device, commands: Sequence[Command]) -> Iterator[Outcome]:
    """Yield what would be told if it obeyed, such as an air conditioner's mode and temperature."""
    state, kind = context.hass.states.get(device.entity_id), KINDS[device.kind]
    for command in commands:
        if state and command.action in device.actions:
            outcome = context.controller.foresee(device, command)
            if outcome.status.ok:
                outcome = replace(outcome, command=kind.as_done(outcome.command, state))
            if outcome.status.ok or outcome.status is Status.UNAVAILABLE:
                yield replace(outcome, status=Status.DONE)
