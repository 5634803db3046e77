"""Chooses the appliance that a setting belongs to."""

from collections.abc import Callable
from dataclasses import replace

from .....types.catalog import Device, Kind
from ...names.names import prefer
from ..clause import Clause
from ..dialogue import Understanding
from ..meanings import Control
from ..picking import likeliest, order
from ..targets import Scope
from .wishes import SettingTalk, SettingWish, target_of

_IN_THE_BACKGROUND = ("purifier", "vent", "floor_heating")
# With no device named, 風量 is not a vacuum's, nor 風向き a blind's.
_UNNAMED = {
    **dict.fromkeys(("speed", "swing"), (Kind.CLIMATE, Kind.FAN)),
    "vane": (Kind.CLIMATE,),
    "slats": (Kind.COVER, Kind.CLIMATE),
}


def candidates(
    scope: Scope, clause: Clause, wish: SettingWish, is_able: Callable[[Device], bool]
) -> list[Device]:
    """Return the devices that may be meant. One nearby that refuses comes before one far away."""
    target = target_of(clause)
    if target.has_thing:
        devices = likeliest(scope, clause, is_able)
        return scope.running(clause, devices) if target.implied else devices
    last = scope.dialogue.devices
    if not (wish.about or wish.is_mode):
        # A bare 「強にして」 could be about anything but what was just spoken of.
        return [each for each in likeliest(scope, clause, is_able) if each in last]

    def is_near(device: Device) -> bool:
        anywhere = target.has_place or not (scope.here and scope.names.places(device))
        return anywhere or device in last or bool(scope.within([device], scope.here))

    if wish.about not in _UNNAMED:
        devices = likeliest(scope, clause, is_able)
        far = wish.about in ("suction", "direction")
        return _in_front(scope, [each for each in devices if far or is_near(each)])
    kinds = _UNNAMED[wish.about]
    firsts = (Kind.FAN,) if wish.of_a_fan else (Kind.COVER,) if wish.about == "slats" else kinds

    def has_it(device: Device) -> bool:
        offers = scope.situation.options(device.entity_id)
        return any(each in offers for each in wish.settings(device.kind)) or is_able(device)

    def may_have_it(device: Device) -> bool:
        return device.kind is Kind.CLIMATE and "floor_heating" not in scope.names.sorts(device)

    tests: tuple[Callable[[Device], bool], ...] = (
        lambda each: each.kind in firsts and has_it(each),
        lambda each: (each.kind in kinds or each in last) and has_it(each),
        lambda each: each.kind in firsts and (may_have_it(each) or each.kind is Kind.FAN),
    )
    found = [likeliest(scope, clause, test) for test in tests]
    near = next((each for each in found if any(map(is_near, each))), found[0] or found[1])
    return prefer(_in_front(scope, near), is_able)


def _in_front(scope: Scope, devices: list[Device]) -> list[Device]:
    return prefer(devices, lambda each: scope.names.sorts(each).isdisjoint(_IN_THE_BACKGROUND))


def sent(
    scope: Scope, clause: Clause, devices: list[Device], controls: list[Control], wish: SettingWish
) -> Understanding | None:
    """Return the controls, unless the device has to be asked about first."""
    picked = order(scope, clause, devices, controls[0].command)
    if picked is None or not isinstance(picked.requests[0], Control):
        alone = len(controls) == 1 and controls[0].devices == tuple(devices)
        return picked if alone or clause.is_for_later else None
    return Understanding(
        tuple(controls), replace(picked.dialogue, subject=SettingTalk(wish, clause))
    )
