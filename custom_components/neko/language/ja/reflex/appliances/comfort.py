"""Reads a bare 「寒い」 or 「暑い」 as a wish for the room's air conditioner."""

import re

from .....types.catalog import Device, Kind
from .....types.commands import Action, Command, Mode
from .....types.facts import Fact
from ....outcomes import with_room
from ...names.vocabulary import Noun
from ..clause import Clause, Target
from ..dialogue import Dialogue, Understanding
from ..meanings import Choose, Control, Say
from ..readers import Sentence
from ..targets import Scope, sort_noun
from ..words import Mood, Part
from .mentions import plain_clauses

_COLD = re.compile("寒|さっ?[むみぶ]|冷えて|ひえて")
_HOT = re.compile("暑|あっ?[つち]")
# Of another time, the start of a reason, or small talk that only wants agreement.
NOT_NOW = re.compile("かった|から|ので|[いう]し$|ね[えぇ]?$|よね|そう")
_SLOTS = frozenset({Part.DEGREE, Part.STILL, Part.THEN})
_AT_REST = ("off", "fan_only")


def read_discomfort(sentence: Sentence) -> Understanding | None:
    """Return a degree more or less, or an offer to start. 「つけて」 accepts the offer."""
    scope, letters = sentence.scope, sentence.text.letters
    if scope.situation.asked == "ask.start_aircon" and (accepted := _accepted(sentence)):
        return accepted
    cold, hot = bool(_COLD.search(letters)), bool(_HOT.search(letters))
    if cold == hot or NOT_NOW.search(letters):
        return None
    clause = next(filter(_is_a_complaint, plain_clauses(sentence)), None)
    if clause is None:
        return None
    target = clause.targets[0] if clause.targets else Target()
    if not (aircons := _aircons(scope, scope.noun(target).places or scope.here)):
        return None
    if running := [each for each in aircons if scope.state(each) not in _AT_REST]:
        step = Command(Action.AIRCON, step=1 if cold else -1)
        if len(running) > 1:
            return Understanding((Choose(tuple(running)),), Dialogue.choosing(running, step))
        # As if it had been said outright, so that 「もっと」 goes on.
        said = Clause(verb="warmer" if cold else "cooler", mood=Mood.REQUEST)
        return Understanding((Control(tuple(running), step),), Dialogue(tuple(running), said))
    if len(aircons) > 1:
        return None
    mode = Mode.HEAT if cold else Mode.COOL
    offer = Fact("ask.start_aircon", device=with_room(aircons[0]), mode=Fact(f"mode.{mode}"))
    return Understanding(
        (Say(offer),), Dialogue.choosing(aircons, Command(Action.AIRCON, mode=mode))
    )


def _is_a_complaint(clause: Clause) -> bool:
    return (
        (clause.verb, clause.mood) == ("feel_heat", Mood.REMARK)
        and not (clause.attributes or clause.times)
        and clause.slots.keys() <= _SLOTS
        and len(clause.targets) < 2
        and not any(each.noun.tags - {"climate"} for each in clause.targets)
    )


def _aircons(scope: Scope, places: frozenset[str] | None) -> list[Device]:
    devices = scope.named(sort_noun("climate") + Noun(places=places)) if places else []
    return [
        each
        for each in devices
        if each.kind is Kind.CLIMATE
        and scope.names.sorts(each).isdisjoint(("floor_heating", "heater", "boiler"))
        and scope.state(each) not in (None, "unknown", "unavailable")
    ]


def _accepted(sentence: Sentence) -> Understanding | None:
    dialogue = sentence.scope.dialogue
    command = dialogue.waiting[0].command if dialogue.waiting else None
    agrees = any(
        each.verb in ("on", "start", "apply")
        and each.mood is Mood.REQUEST
        and not (each.targets or each.has_setting or each.is_for_later or each.corrects)
        for each in plain_clauses(sentence)
    )
    if not (command and agrees):
        return None
    return Understanding((Control(dialogue.devices, command),), Dialogue(dialogue.devices))
