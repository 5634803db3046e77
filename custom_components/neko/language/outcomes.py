"""Chooses the phrases for what became of commands. All that Neko claims to have done is here."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from ..types.catalog import Device, Kind, Label
from ..types.commands import MAX_OFFSET, Action, Command, Mode
from ..types.facts import MAX_LISTED, Fact, Listed, Value
from ..types.results import Outcome, Status
from .household_outcomes import household_deed, household_news
from .ja.names.bath import is_scalding
from .ja.names.roles import is_lock_switch
from .ja.text.folding import fold
from .media_outcomes import media_deed, media_news
from .option_words import choosing, option_news
from .script_values import given_values

MAX_ROOMS_OFFERED = 6

_AS_A_LOCK = {Action.ON: Action.UNLOCK, Action.OFF: Action.LOCK}
_LOCKING = (Action.LOCK, Action.UNLOCK)
_OPENING = (Action.UNLOCK, Action.OPEN, Action.CURTAIN)
_GUARDED = {
    Status.NEEDS_CONSENT: "ask.confirm",
    Status.NEEDS_PIN: "ask.pin",
    Status.NO_PIN: "guard.no_pin",
    Status.FORBIDDEN: "guard.forbidden",
    Status.NOT_BY_CHAT: "guard.not_by_chat",
}
_UNITS = {Action.AIRCON: "amount.degrees", Action.VOLUME: "amount.plain"}


def as_facts(told: Iterable[Fact | Outcome]) -> list[Fact]:
    """Return a fact for each group of devices with one fate, then the others; questions last."""
    told = list(told)
    outcomes = [each for each in told if isinstance(each, Outcome)]
    news = [each for each in outcomes if not (each.swept and each.status is Status.ALREADY)]
    groups: dict[str, list[Outcome]] = {}
    for outcome in sorted(news or outcomes, key=lambda each: not each.status.ok):
        groups.setdefault(repr(_fact(outcome, None)), []).append(outcome)
    facts = [_fact(some[0], Listed([each.label for each in some])) for some in groups.values()]
    facts += [each for each in told if isinstance(each, Fact)]
    return sorted(facts, key=lambda fact: fact.asks)


def deeds_of(outcomes: Iterable[Outcome]) -> list[Fact]:
    """Return what is to be done, with the devices of one deed together."""
    groups: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        groups.setdefault(repr(_deed(outcome, None)), []).append(outcome)
    return [_deed(some[0], Listed([each.label for each in some])) for some in groups.values()]


def with_room(device: Device) -> Label:
    """Return a device's name with its room, unless the name says the room."""
    name, area = device.names[0], device.area
    given = with_room(device.as_given()) if device.is_respoken else None
    if area is None or any(fold(room) in fold(name) for room in area.names):
        return Label(name, given=given)
    return Label(name, area.names[0], given)


def ask_which(devices: Sequence[Device]) -> Fact:
    """Ask which of several devices was meant, or, of many, which room."""
    labels = [with_room(device) for device in devices]
    rooms = list(dict.fromkeys(device.area.names[0] for device in devices if device.area))
    if len(labels) == 1:
        return Fact("ask.this_one", device=labels[0])
    if len(labels) > MAX_LISTED and len(rooms) > MAX_ROOMS_OFFERED:
        return Fact("ask.which_room")
    if len(labels) > MAX_LISTED and len(rooms) > 1 and all(device.area for device in devices):
        return Fact("ask.which_of_rooms", rooms=Listed(rooms, MAX_ROOMS_OFFERED, with_and=False))
    if len({(each.name, each.room) for each in labels}) == 1:
        return Fact("namesakes", device=labels[0], count=len(labels), devices=Listed(labels))
    return Fact("ask.which", devices=Listed(labels))


def of_routine(status: Status, name: Value, *, unseen: bool) -> Fact:
    """Return the guard's word on something that leads to an entrance, or may."""
    risk = Fact("risk.may_open" if unseen else "risk.opens", name=name)
    return Fact(f"{_GUARDED[status]}_risk", risk=risk, doing=Fact("doing.run"))


def offset(degrees: float) -> Fact:
    """Return the setting of a mode that takes an offset, and no temperature."""
    way = "above" if degrees > 0 else "below" if degrees else "none"
    return Fact(f"offset.{way}", degrees=abs(degrees))


def _fact(outcome: Outcome, devices: Value) -> Fact:
    command, fact = outcome.command, partial(Fact, devices=devices)
    tellers = (household_news, media_news, option_news)
    if news := next(filter(None, (each(outcome, devices) for each in tellers)), None):
        return news
    match outcome.status:
        case Status.DONE:
            deed = _deed(outcome, devices)
            return Fact(deed.key.replace("deed", "done", 1), deed=deed, **deed.values)
        case Status.NEEDS_APPROVAL if is_scalding(outcome.device, command):
            return Fact("ask.confirm_scalding", deed=_deed(outcome, devices))
        case Status.NEEDS_APPROVAL:
            return Fact("ask.confirm", deed=_deed(outcome, devices))
        case Status.ALREADY:
            return fact(f"already.{_action(outcome)}.{outcome.device.kind}")
        case status if status in _GUARDED:
            return _guarded(outcome, devices)
        case Status.OUT_OF_RANGE if outcome.limits:
            return _out_of_range(command, *outcome.limits, fact)
        case Status.NEEDS_VALUE if outcome.missing:
            fields = Listed([Fact("quote", text=each) for each in outcome.missing])
            return fact("device.needs_fields", fields=fields)
        case Status.NEEDS_VALUE:
            return fact(f"ask.value.{command.action}")
        case Status.UNSUPPORTED if (
            outcome.device.kind is Kind.SWITCH and command.action in _LOCKING
        ):
            return fact("device.either_way")
        case Status.UNSUPPORTED if command.color:
            return fact("device.no_such_color", color=_color(command))
    return fact(f"device.{outcome.status}")


def _action(outcome: Outcome) -> Action:
    action = outcome.command.action
    if outcome.device.on_unlocks and is_lock_switch(outcome.device):
        return _AS_A_LOCK.get(action, action)
    return action


def _deed(outcome: Outcome, devices: Value) -> Fact:
    command, action = outcome.command, _action(outcome)
    if deed := household_deed(outcome, devices) or media_deed(outcome, devices):
        return deed
    if command.fields:
        given = given_values(outcome.device, command.fields)
        return Fact("deed.run_with", name=devices, given=given)
    if action is Action.SELECT or (action is Action.ON and command.option):
        return choosing(outcome, devices)
    if command.value is None and command.step:
        what = action.value if action in (Action.VOLUME, Action.BRIGHTNESS) else "setting"
        way = "up" if command.step > 0 else "down"
        return Fact(f"deed.{what}_{way}", devices=devices, step=abs(command.step))
    value, color = command.value, _color(command)
    if color:
        key = "deed.color" if value is None else "deed.color_and_brightness"
        return Fact(key, devices=devices, color=color, value=value)
    if action is Action.AIRCON and (setting := _setting(command)):
        return Fact("deed.aircon", devices=devices, setting=setting)
    key = f"deed.{Action.ON if action is Action.AIRCON else action}.{outcome.device.kind}"
    return Fact(key, devices=devices, value=value, color=None)


def _color(command: Command) -> Value:
    return Fact("that_color") if (command.color or "").startswith("#") else command.color


def _setting(command: Command) -> Fact | None:
    mode, value = Fact(f"mode.{command.mode}") if command.mode else None, command.value
    if value is None:
        return mode
    is_offset = command.mode in (Mode.AUTO, Mode.DRY) and value <= MAX_OFFSET
    setting = offset(value) if is_offset else Fact("amount.degrees", value=value)
    return Fact("mode_at", mode=mode, setting=setting) if mode else setting


def _guarded(outcome: Outcome, devices: Value) -> Fact:
    key, action = _GUARDED[outcome.status], outcome.command.action
    if outcome.device.kind is Kind.ALARM_PANEL and not outcome.unseen:
        risk = Fact("risk.disarms", name=devices)
        return Fact(f"{key}_risk", risk=risk, doing=Fact("doing.operate"))
    if outcome.disarms:
        risk = Fact("risk.lowers_guard", name=devices)
        return Fact(f"{key}_risk", risk=risk, doing=Fact("doing.run"))
    if outcome.device.kind in (Kind.SCENE, Kind.SCRIPT):
        return of_routine(outcome.status, devices, unseen=outcome.unseen)
    if outcome.unseen or action not in _OPENING:
        # It may have been told to lock, and nothing says which way round a switch is.
        risk = Fact("risk.may_open" if outcome.unseen else "risk.can_open", name=devices)
        return Fact(f"{key}_risk", risk=risk, doing=Fact("doing.operate"))
    deed = Fact("deed.unlock" if action is Action.UNLOCK else "deed.open", devices=devices)
    return Fact(key, devices=devices, deed=deed)


def _out_of_range(command: Command, low: float, high: float, fact: Callable[..., Fact]) -> Fact:
    rising = (command.step or 0) > 0
    if command.color and low > 100:  # not the brightness that may have come with it
        least, most = (Fact("amount.kelvin", value=each) for each in (low, high))
        return fact("range.outside", asked=command.color, low=least, high=most)
    if command.action is Action.AIRCON and high <= MAX_OFFSET:
        if low == high:
            return fact("range.no_temperature")
        if command.value is not None:
            return fact("range.only_offset")
        return fact("range.no_higher" if rising else "range.no_lower")

    def amount(value: float) -> Fact:
        return Fact(_UNITS.get(command.action, "amount.percent"), value=value)

    if command.value is None:
        return fact("range.at_limit", limit=amount(high if rising else low))
    return fact("range.outside", asked=amount(command.value), low=amount(low), high=amount(high))
