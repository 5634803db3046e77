"""Makes an order that has been read into items of the schedule."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from .....types.catalog import Device, Kind
from .....types.commands import Action, Command
from .....types.timing import Timing
from ...time import Purpose, SaidTime, timing_of
from ..calls import as_calls
from ..dialogue import Understanding
from ..meanings import Choose, Control, Missing
from ..targets import Scope
from .talk import Postponed, Told, adding, due_at

_OPPOSITES = {
    Action.ON: Action.OFF,
    Action.OFF: Action.ON,
    Action.OPEN: Action.CLOSE,
    Action.CLOSE: Action.OPEN,
    Action.PLAY: Action.PAUSE,
    Action.PAUSE: Action.PLAY,
    Action.MUTE: Action.UNMUTE,
}
_STARTS_IT_TOO = (Action.AIRCON, Action.SPEED, Action.BRIGHTNESS, Action.COLOR, Action.HUMIDITY)
_MOMENTARY = (Kind.SCENE, Kind.SCRIPT, Kind.BUTTON)


def postponed(
    scope: Scope, order: Understanding, how: Postponed, now: datetime
) -> Understanding | None:
    """Return the order for later. Whatever it must ask first, nothing of it is done now."""
    requests = order.requests
    if all(isinstance(each, Missing) for each in requests):
        return order
    if len(requests) == 1 and isinstance(requests[0], Choose):
        asks = any(clause.is_question for clause in order.dialogue.waiting)
        return None if asks else replace(order, dialogue=replace(order.dialogue, subject=how))
    controls = [each for each in requests if isinstance(each, Control) and not each.rooms]
    if len(controls) < len(requests) or not (items := _items(scope, controls, how, now)):
        return None
    return adding("call", *items, told=Told(kind="call", order=how, devices=order.dialogue))


def _items(
    scope: Scope, controls: Sequence[Control], how: Postponed, now: datetime
) -> list[dict[str, Any]]:
    calls = _arguments(controls)
    if not isinstance(said := how.when, SaidTime):
        return [{"when": said, "calls": calls}]
    at_once = said == SaidTime()
    start = None if at_once else timing_of(said, now, _purpose(controls))
    if not (at_once or start):
        return []
    replaces = {"replaces": True} if how.replaces or said.is_length or at_once else {}
    first = [{**due_at(start, said), "calls": calls, **replaces}] if start else []
    if not how.until:
        return first
    back = [_taken_back(scope, each, device) for each in controls for device in each.devices]
    if not (all(back) and (end := _end(how.until, start, now))):
        return []
    last = {**due_at(end, how.until), "calls": _arguments([each for each in back if each])}
    return [*first, last] if start else [{**last, "now": calls, **replaces}]


def _arguments(controls: Sequence[Control]) -> list[dict[str, Any]]:
    return [dict(call.arguments) for call in as_calls(controls)[0]]


def _purpose(controls: Sequence[Control]) -> Purpose:
    """「毎日6時にシャッター閉めて」 is for the evening."""
    action, kind = controls[0].command.action, controls[0].devices[0].kind
    darkens = action is Action.OFF and kind in (Kind.LIGHT, Kind.MEDIA_PLAYER)
    return Purpose.CLOSING if darkens or action in (Action.CLOSE, Action.LOCK) else Purpose.STARTING


def _taken_back(scope: Scope, control: Control, device: Device) -> Control | None:
    """Return what ends 「1時間だけ」. A setting of something that is on has no plain opposite."""
    command = control.command
    action = _OPPOSITES.get(command.action)
    if command.action in _STARTS_IT_TOO and not (command.has_amount and scope.is_active(device)):
        action = Action.OFF
    if device.kind is Kind.VACUUM:
        action = Action.DOCK if command.action is Action.ON else None
    if action not in device.actions or action is None or device.kind in _MOMENTARY:
        return None
    if action is Action.ON and control.sweep and not scope.is_active(device):
        return None  # 「全部30分消して」 must not turn on what was off
    return Control((device,), Command(action))


def _end(until: SaidTime, start: Timing | None, now: datetime) -> Timing | None:
    """Return when 「6時から8時まで」 or 「1時間だけ」 is over."""
    if start is None:
        return timing_of(until, now, Purpose.CLOSING)
    length = timedelta(seconds=until.seconds or 0)
    if start.sun:
        return replace(start, offset=start.offset + length.seconds) if until.is_length else None
    began = (
        start.at.astimezone(now.tzinfo) if start.at.tzinfo else start.at.replace(tzinfo=now.tzinfo)
    )
    end = (
        replace(start, at=start.at + length)
        if until.is_length
        else timing_of(until, began, Purpose.CLOSING)
    )
    if (
        not end
        or end.sun
        or (start.repeat and start.repeat.weekdays and end.at.date() != start.at.date())
    ):
        return None
    return replace(end, repeat=start.repeat)
