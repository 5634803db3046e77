"""Finds the one device that a reader's order is for."""

from collections.abc import Callable, Sequence

from ....types.catalog import Device
from ....types.commands import Command
from ..names.names import prefer
from ..names.vocabulary import Noun
from .clause import Clause, Target
from .dialogue import Dialogue, Understanding
from .meanings import Choose, Control, Simple
from .targets import Scope
from .words import Mood, Part

_NOT_IN_ORDERS = frozenset({Part.WH, Part.ASK, Part.STILL, Part.TOPIC, Part.ORIGIN, Part.ALL})


def is_plain_order(clause: Clause) -> bool:
    """Tell whether it asks for something, of at most one device."""
    return (
        clause.mood in (None, Mood.REQUEST)
        and not (clause.is_question or clause.state or clause.spared)
        and len(clause.targets) < 2
        and clause.slots.keys().isdisjoint(_NOT_IN_ORDERS)
        and clause.particles.isdisjoint({"topic", "copula"})
        and (clause.mood is not None or "subject" not in clause.particles)
    )


def likeliest(scope: Scope, clause: Clause, able: Callable[[Device], bool]) -> list[Device]:
    """Return the devices that a clause may be about. One that it names need not be `able`."""
    scope.begin_target()
    target = clause.targets[0] if clause.targets else Target()
    noun = scope.noun(target)
    if target.has_thing:
        devices = scope.fitting(noun)
        devices = devices if target.has_place else scope.nearest(clause, target, devices)
        if scope.names.is_open_choice(noun, devices := prefer(devices, able)):
            return devices
        return scope.names.closest(noun, devices)
    devices = list(filter(able, scope.named(Noun(places=noun.places))))
    return scope.running(clause, scope.nearest(clause, target, devices))


def order(
    scope: Scope, clause: Clause, devices: Sequence[Device], command: Command
) -> Understanding | None:
    """Give the command to the one device, or ask which. A room that nobody named is asked too."""
    target = clause.targets[0] if clause.targets else Target()
    if clause.is_for_later:
        return Understanding((Simple.LATER,), Dialogue())
    if not devices:
        missing = scope.missing(target)
        return Understanding((missing,), Dialogue()) if missing else None
    device, named = devices[0], target.has_thing or target.has_place
    here = not (scope.here and scope.names.places(device)) or scope.within(devices, scope.here)
    if len(devices) > 1 or not (named or here or device in scope.dialogue.devices):
        return Understanding((Choose(tuple(devices)),), Dialogue.choosing(devices, command))
    return Understanding((Control((device,), command),), Dialogue((device,), single=True))
