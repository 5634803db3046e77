"""Reads 「暗い」, 「明るすぎる」 or 「音が大きすぎる」 as a wish for the room's light or player."""

import re
from dataclasses import replace

from ..choose_devices import OrderResolver
from ..clause import Clause, Target
from ..dialogue import Dialogue, Understanding
from ..may_act import ends_asking
from ..meanings import Control
from ..readers import Sentence
from ..targets import Scope, sort_noun
from ..words import Mood, Part
from .comfort import NOT_NOW
from .mentions import plain_clauses

# What would mend each. A bare 「まぶしい」 may be the sun.
_COMPLAINTS = re.compile(
    "(?P<brighter>暗[いす過]|くらい$|真っ暗)|(?P<dimmer>明る[す過]|(?:照明|電気|らいと)が?(?:眩|まぶ)し)"
    "|(?P<quieter>うるさ|(?:音|ぼりゅむ)量?が?大き[いす過])"
    "|(?P<louder>聞こえ[なにづんへ]|(?:音|ぼりゅむ)量?が?小さ[いす過])"
)
_SLOTS = frozenset({Part.DEGREE, Part.STILL, Part.THEN})
_WANTS = ("頼む", "よろしく", "ちょうだい", "照明", "電気", "らいと", "音", "曲")
_OF_SOUND = {"sound", "volume"}


def read_complaint(sentence: Sentence) -> Understanding | None:
    """Return a notch the other way, for what is in the room and could be the cause."""
    scope, letters = sentence.scope, sentence.text.letters
    if not (found := _COMPLAINTS.search(letters)) or NOT_NOW.search(letters):
        return None
    if ends_asking(sentence.text) or letters.endswith(_WANTS):
        return None  # 「暗い照明をお願い」 wants it dark
    clause = next(filter(_is_a_complaint, plain_clauses(sentence)), None)
    if clause is None or not (verb := found.lastgroup):
        return None
    target = clause.targets[0] if clause.targets else Target()
    sort = "light" if verb in ("brighter", "dimmer") else "media_player"
    noun = scope.noun(target)
    if (noun.tags and sort not in noun.tags) or scope.names.is_outside(noun):
        return None
    if not (places := noun.places or scope.here):
        return None
    target = Target(replace(noun if noun.tags else sort_noun(sort), places=places))
    order = Clause([target], verb=verb, mood=Mood.REQUEST)
    controls = OrderResolver(replace(scope, dialogue=Dialogue()), order, target).resolve()
    if not isinstance(controls, list) or not all(_may_be_cause(scope, e, verb) for e in controls):
        return None
    devices = tuple(d for each in controls for d in each.devices)
    return Understanding(tuple(controls), Dialogue(devices, order))


def _is_a_complaint(clause: Clause) -> bool:
    return (
        clause.verb in ("feel", "feel_lack")
        and clause.mood is Mood.REMARK
        and clause.attributes <= _OF_SOUND
        and not (clause.times or clause.state)
        and clause.slots.keys() <= _SLOTS
        and len(clause.targets) < 2
    )


def _may_be_cause(scope: Scope, control: Control, verb: str) -> bool:
    states = {"brighter": ("on", "off"), "dimmer": ("on",)}.get(verb, ("playing",))
    return all(scope.state(each) in states for each in control.devices)
