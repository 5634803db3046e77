"""What these readers share."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from .....types.catalog import Device
from .....types.commands import Command
from .....types.facts import Fact
from ...names.names import Names
from ..clause import Clause
from ..dialogue import Dialogue, Understanding
from ..meanings import Choose, Control, Read, Say, Simple
from ..readers import Sentence, Span
from ..targets import Scope
from ..words import Mood, Part

_MAX_READ = 3
_BY_KIND: WeakKeyDictionary[Names, dict[str, list[Device]]] = WeakKeyDictionary()


@dataclass(frozen=True, slots=True)
class Awaited:
    """The bath or the machine that the last turn asked about."""

    subject: str


def found(letters: str, patterns: Mapping[str, re.Pattern[str]]) -> Iterator[Span]:
    """Yield where each label's words are."""
    for label, pattern in patterns.items():
        yield from ((*match.span(), label) for match in pattern.finditer(letters))


def of_kinds(scope: Scope, *kinds: str) -> list[Device]:
    """Return all the home's devices of some kinds."""
    if (by_kind := _BY_KIND.get(scope.names)) is None:
        by_kind = _BY_KIND[scope.names] = {}
        for device in scope.names.catalog.devices:
            by_kind.setdefault(device.kind, []).append(device)
    return [device for kind in kinds for device in by_kind.get(kind, ())]


def asks(clause: Clause) -> bool:
    """Tell whether it asks how something is now, if only by a bare 「〜は」."""
    bare = clause.mood is None and not clause.has_predicate and "object" in clause.particles
    now = not (clause.is_for_later or clause.times or clause.label(Part.STILL) == "summary")
    defines = clause.label(Part.WH) == "which" and "topic" in clause.particles  # 「〜って何？」
    return now and not defines and (clause.is_question or bare) and clause.mood is not Mood.REMARK


def giving(clause: Clause, devices: Sequence[Device], command: Command) -> Understanding:
    """Give the command to the one device, or ask which."""
    if clause.is_for_later:
        return Understanding((Simple.LATER,), Dialogue())
    if len(devices) > 1:
        return Understanding((Choose(tuple(devices)),), Dialogue.choosing(devices, command))
    # 「もっと」 repeats a step.
    again = replace(clause, own={}, targets=[]) if command.step else None
    return Understanding(
        (Control((*devices,), command),), Dialogue((*devices,), again, single=True)
    )


def reading(devices: Sequence[Device]) -> Understanding:
    """Tell how they stand."""
    told = tuple(devices[:_MAX_READ])
    return Understanding((Read(told),), Dialogue(told, Clause(mood=Mood.QUESTION)))


def worked_by_grammar(sentence: Sentence) -> list[Device]:
    """Return the devices that the clause grammar would work or read."""
    read = sentence.clause_grammar(sentence.scope, sentence.text)
    requests = read.requests if read else ()
    return [d for each in requests if isinstance(each, Control | Read) for d in each.devices]


def refusing(fact: Fact) -> Understanding:
    """Say what cannot be done."""
    return Understanding((Say(fact),), Dialogue())


def declining(sentence: Sentence, fact: Fact) -> Understanding | None:
    """Do the same, unless a device has these words for its name."""
    return None if worked_by_grammar(sentence) else refusing(fact)
