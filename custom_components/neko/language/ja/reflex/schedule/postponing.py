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
from .talk import Postponed, adding, due_at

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
    if len(controls) < len(requests) or not (item := _item(scope, controls, how, now)):
        return None
    item |= {"amends": True} if how.amends else {}
    time = how.when if isinstance(how.when, SaidTime) and not how.after else None
    return adding("call", item, time=time, order=order, how=replace(how, amends=False))


def _item(
    scope: Scope, controls: Sequence[Control], how: Postponed, now: datetime
) -> dict[str, Any] | None:
    calls = _arguments(controls)
    if not isinstance(said := how.when, SaidTime):
        return {"when": said, "calls": calls}
    if said == SaidTime():  # 「1時間つけて」
        ending = _ending(scope, controls, how.until, None, now) if how.until else None
        return ending and {**ending, "now": calls, "replaces": True}
    start = _after(said, how.after, now) if how.after else timing_of(said, now, _purpose(controls))
    if not start:
        return None
    item = {**due_at(start, said), "calls": calls}
    item |= {"replaces": True} if how.replaces or (said.is_length and not how.after) else {}
    if not how.until:
        return item
    ending = _ending(scope, controls, how.until, start, now)
    return ending and {**item, "until": ending}


def _ending(
    scope: Scope, controls: Sequence[Control], until: SaidTime, start: Timing | None, now: datetime
) -> dict[str, Any] | None:
    """Return the time and the calls that end 「1時間だけ」 or 「8時まで」."""
    back = [
        _taken_back(scope, each, device)
        for each in controls
        for device in each.devices
        # 「電気を30分消して」 must not turn on what was off.
        if not (each.sweep and each.command.action is Action.OFF) or scope.is_active(device)
    ]
    end = _after(until, start, now) if start else timing_of(until, now, Purpose.CLOSING)
    if not (end and back and all(back)):
        return None
    return {**due_at(end, until), "calls": _arguments([each for each in back if each])}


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
    return Control((device,), Command(action))


def _after(said: SaidTime, start: Timing, now: datetime) -> Timing | None:
    """Return the 「8時」 or the 「2時間」 that follows a start, as often as that comes round."""
    if start.sun:
        return replace(start, offset=start.offset + (said.seconds or 0)) if said.is_length else None
    began = start.at.astimezone(now.tzinfo) if start.at.tzinfo else start.at
    if said.is_length:
        end: Timing | None = Timing(start.at + timedelta(seconds=said.seconds or 0))
    else:
        end = timing_of(said, began.replace(tzinfo=now.tzinfo), Purpose.CLOSING)
    if not end or end.sun:
        return None
    if not (repeat := start.repeat):
        return end
    days = (end.at.date() - began.date()).days  # 「平日の夜11時から6時まで」 ends on a Saturday too
    if days and (repeat.nth or repeat.days):
        return None
    weekdays = sorted((each + days) % 7 for each in repeat.weekdays)
    return replace(end, repeat=replace(repeat, weekdays=tuple(weekdays)))
