"""Reads 「常夜灯にして」 and 「豆電球消して」."""

from dataclasses import replace

from .....types.commands import Action, Command
from ...names.options import NIGHT_LIGHT
from ..clause import Clause
from ..dialogue import Dialogue, Understanding
from ..meanings import Control, Read
from ..picking import likeliest, order
from ..targets import Scope, sort_noun
from .choosing import sent
from .siblings import night_light
from .wishes import CHOOSING, ENDING, STARTING, SettingWish, target_of


def read_night_light(scope: Scope, clause: Clause, wish: SettingWish) -> Understanding | None:
    """Return the order for a light, or for the night light that it has."""
    target = target_of(clause)
    if wish.about or clause.has_setting or clause.verb not in (*CHOOSING, *ENDING):
        return None
    places = scope.noun(target).places or scope.here
    lamps = scope.named(replace(sort_noun(NIGHT_LIGHT), places=places))
    if not target.has_thing:
        if lamps and (clause.verb in (*STARTING, *ENDING) or not places):
            return None  # a lamp of that name
        clause = replace(clause, targets=[replace(target, noun=target.noun + sort_noun("light"))])
    devices = likeliest(scope, clause, lambda each: NIGHT_LIGHT not in scope.names.sorts(each))
    if not devices or not all("light" in scope.names.sorts(each) for each in devices):
        return None
    if not target.has_thing:
        devices = scope.running(clause, devices)
        near = target.has_place or scope.within(devices, scope.here) or not scope.here
        if not (near or set(devices) <= set(scope.dialogue.devices)):
            return None
    if clause.verb in ENDING:
        return order(scope, clause, devices, Command(Action.OFF))
    controls = night_light(scope, devices[0]) if len(devices) == 1 else []
    if not (controls or target.has_thing) and len(lamps) == 1:
        controls = [Control(tuple(lamps), Command(Action.ON))]
    controls = controls or [Control(tuple(devices), Command(Action.SELECT, option=wish.option))]
    return sent(scope, clause, devices, controls, wish)


def tell_night_light(scope: Scope, clause: Clause, wish: SettingWish) -> Understanding | None:
    """Answer 「常夜灯ついてる？」 with how the room's light stands, unless a lamp has that name."""
    places = scope.noun(target_of(clause)).places or scope.here
    if wish.about or clause.state not in ("lit", "be") or clause.past or clause.is_for_later:
        return None
    if not places or target_of(clause).has_thing or scope.named(sort_noun(NIGHT_LIGHT)):
        return None
    lights = scope.running(clause, scope.named(replace(sort_noun("light"), places=places)))
    return Understanding((Read((*lights,)),), Dialogue((*lights,))) if len(lights) == 1 else None
