"""Reads 「風量は？」 and 「今なにモード？」."""

from .....types.calls import Call
from .....types.catalog import Device, Kind
from .....types.commands import Action, Setting
from ..clause import Clause
from ..dialogue import Dialogue, Understanding
from ..meanings import Read, Request, Use
from ..targets import Scope
from ..words import Mood, Part
from .choosing import candidates
from .wishes import SettingTalk, SettingWish, target_of

MAX_READ = 3

_ASKING = ("", "be", "set", "lit", "on", "off", "aim")


def asks(clause: Clause, wish: SettingWish) -> bool:
    """Tell 「風量は？」 and 「エコモードになってる？」 from 「風量どうする？」."""
    bare = clause.mood is None and not (clause.verb or wish.option or clause.has_setting)
    trails = bare and (wish.about == "mode" or [*clause.own.values()] == ["object"])
    return clause.is_question or trails


def answer(scope: Scope, clause: Clause, wish: SettingWish) -> Understanding | None:
    """Return what reads the setting out."""
    target = target_of(clause)
    if len(clause.targets) > 1 or clause.is_for_later or clause.past or clause.times:
        return None
    defines = clause.label(Part.WH) == "which" and "topic" in clause.particles  # 「〜って何？」
    if Part.ALL in clause.slots or "copula" in clause.particles or defines:
        return None
    if clause.state not in _ASKING or clause.verb not in ("", "tell", "please") or wish.is_unknown:
        return None
    if not wish.about and not (wish.is_mode and clause.state and clause.mood is Mood.QUESTION):
        return None

    def setting_of(device: Device) -> Setting | None:
        offers = scope.situation.options(device.entity_id)
        return next((each for each in wish.settings(device.kind) if each in offers), None)

    def is_able(device: Device) -> bool:
        if wish.about in ("", "mode"):
            return device.kind is Kind.CLIMATE or setting_of(device) is Setting.PRESET
        return bool(
            setting_of(device) or (wish.about == "speed" and Action.SPEED in device.actions)
        )

    devices = candidates(scope, clause, wish, is_able)
    if not (target.has_thing or target.has_place or wish.about == "suction") and scope.here:
        here = {*scope.within(devices, scope.here), *scope.dialogue.devices}
        devices = [each for each in devices if each in here]
    if not 0 < len(devices) <= MAX_READ or not all(wish.settings(each.kind) for each in devices):
        return None
    requests: list[Request] = []
    for device in devices:
        by_level = wish.about == "speed" and Action.SPEED in device.actions
        if wish.about in ("", "mode") or by_level or device.kind is Kind.COVER:
            requests.append(Read((device,)))
        else:
            tell = setting_of(device) or wish.settings(device.kind)[0]
            arguments = {"entity_ids": [device.entity_id], "tell": tell.value}
            requests.append(Use(Call("observe", arguments), changes=False))
    asked = Clause(mood=Mood.QUESTION)
    return Understanding(
        tuple(requests), Dialogue(tuple(devices), asked, subject=SettingTalk(wish))
    )
