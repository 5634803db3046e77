"""Turns an order about a setting into commands."""

from functools import cache

from .....types.catalog import Device, Kind
from .....types.commands import Action, Command, Mode, Setting
from .....types.facts import Fact
from ....outcomes import with_room
from ...names.options import meaning_of
from ..clause import Clause
from ..dialogue import Dialogue, Understanding
from ..meanings import Control, Say
from ..picking import order
from ..targets import Scope
from ..words import Part
from .choosing import candidates, sent
from .commands import Selection, fit
from .siblings import mode_switches, swing_switches
from .wishes import CHOOSING, ENDING, STARTING, SettingWish, target_of


def read_order(scope: Scope, clause: Clause, wish: SettingWish) -> Understanding | None:
    """Return the commands for the one device that is meant, or ask which."""

    @cache
    def fitted(device: Device) -> Selection | None:
        return fit(wish, clause, device, scope.situation.options(device.entity_id))

    def is_able(device: Device) -> bool:
        if not wish.settings(device.kind):
            return False
        found = fitted(device)
        if found is None and wish.about in ("", "speed") and Action.SPEED in device.actions:
            return True  # by its percentage, which the clause grammar knows
        return bool((found and found.offered) or _by_switches(scope, clause, wish, device))

    target = target_of(clause)
    vague = wish.is_unknown and not target.has_thing
    if vague or not (devices := candidates(scope, clause, wish, is_able)):
        # 「風量いちばん弱く」 has no device number 1.
        plain = not (clause.is_for_later or any(tag[0] == "#" for tag in target.noun.tags))
        plain &= not scope.names.is_device(target.written)  # a シーリングファン is no ceiling light
        missing = scope.missing(target) if wish.about and plain else None
        return Understanding((missing,), Dialogue()) if missing else None
    device = devices[0]
    found = fitted(device)
    switches = _by_switches(scope, clause, wish, device) or (
        None if found and found.offered else _by_mode_switch(scope, clause, wish, device)
    )
    if switches and len(devices) == 1:
        return sent(scope, clause, devices, [switches], wish)
    if found is None:
        return _no_such_swing(clause, wish, devices)
    if not (found.offered or wish.about or wish.is_mode or _is_of_its_kind(wish, found)):
        return None
    if (before := _with_it(clause, wish, device)) is None:
        return None
    commands = [*before, *found.commands]
    if len(devices) > 1:
        return order(scope, clause, devices, commands[0]) if len(commands) == 1 else None
    if device.kind is Kind.VACUUM:
        commands.reverse()  # so that it sets out quietly
    return sent(scope, clause, devices, [Control((device,), each) for each in commands], wish)


def _no_such_swing(clause: Clause, wish: SettingWish, fans: list[Device]) -> Understanding | None:
    """Refuse 「上下に首振りして」 for a fan that has no switch for it."""
    if (wish.about, wish.axis) != ("swing", "vertical") or clause.verb not in (*CHOOSING, *ENDING):
        return None
    if clause.has_setting or [each.kind for each in fans] != [Kind.FAN]:
        return None
    setting = Fact("setting.vertical_oscillation")
    refusal = Fact("device.no_setting", devices=with_room(fans[0]), setting=setting)
    return Understanding((Say(refusal),), Dialogue((*fans,)))


def _is_of_its_kind(wish: SettingWish, found: Selection) -> bool:
    """Tell 「エアコンを強にして」, which is worth a refusal, from 「電気を強にして」."""
    setting = found.commands[0].setting
    if setting is None:
        return True
    meaning = meaning_of(wish.option, setting)
    return setting is not Setting.EFFECT and meaning not in (None, "cool", "heat")


def _with_it(clause: Clause, wish: SettingWish, device: Device) -> list[Command] | None:
    """Return what else 「冷房26度、風量強でつけて」 asks for, or None if that is not clear."""
    amount, mode = clause.slots.get(Part.AMOUNT), clause.label(Part.MODE)
    degrees = amount.value if amount and amount.label == "degree" else None
    # 「エコモードでつけて」 starts it, and 「エコモードつけて」 only the mode.
    starts = clause.verb in STARTING and "at" in clause.own.values()
    if amount and wish.option and degrees is None:
        return None
    if device.kind is Kind.CLIMATE:
        marks_mode = len({"to", "at"} & clause.particles) > len(
            {"to", "at"} & {*clause.own.values()}
        )
        if degrees or (mode and (starts or marks_mode or not target_of(clause).implied)):
            return [Command(Action.AIRCON, degrees, mode=Mode(mode) if mode else None)]
        return [Command(Action.ON)] if starts else []
    if mode or degrees:
        return None
    cleans = device.kind is Kind.VACUUM and (starts or Part.JOB in clause.slots)
    if cleans and target_of(clause).has_place:
        return None  # 「寝室を静音で掃除して」 is not for the whole home
    return [Command(Action.ON)] if cleans or (starts and wish.about == "swing") else []


def _by_mode_switch(
    scope: Scope, clause: Clause, wish: SettingWish, device: Device
) -> Control | None:
    if not wish.option or clause.has_setting or clause.verb not in (*CHOOSING, *ENDING):
        return None
    switches = mode_switches(scope, device, wish.option)
    command = Command(Action.OFF if clause.verb in ENDING else Action.ON)
    return Control(tuple(switches), command) if len(switches) == 1 else None


def _by_switches(scope: Scope, clause: Clause, wish: SettingWish, device: Device) -> Control | None:
    """Swing a fan by its switches, if an axis is named or it has no other way."""
    if device.kind is not Kind.FAN or wish.about != "swing" or Part.AMOUNT in clause.slots:
        return None
    fixed = meaning_of(wish.option, Setting.SWING) == "off"
    if clause.verb not in (*CHOOSING, *ENDING) or (wish.option and not fixed):
        return None
    if not wish.axis and Setting.SWING in scope.situation.options(device.entity_id):
        return None
    stops = fixed or clause.verb in ENDING
    switches = swing_switches(scope, device, wish.axis or ("" if stops else "horizontal"))
    command = Command(Action.OFF if stops else Action.ON)
    return Control(tuple(switches), command, len(switches) > 1) if switches else None
