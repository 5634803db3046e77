"""Reads 「リビングに誰かいる？」, which a motion or a presence sensor answers."""

import re

from ....types.catalog import Kind
from ..text.patterns import any_of
from .dialogue import Dialogue, Understanding
from .meanings import Read
from .readers import Sentence
from .words import Mood, Part

_MAX_READ = 3
_SENSES_PEOPLE = ("occupancy", "presence", "motion")
_WHO = re.compile(any_of("誰か だれか 誰も だれも どなたか 人 ひと 人の気配 人影"))
_THERE = re.compile(
    any_of("いる いて 居る います 居ます いない 居ない いません おる おらん おらへん いてる ある")
    + f"|{any_of('入って はいって 使って')}い?(?:る|ます|ない)"
)


def read_presence(sentence: Sentence) -> Understanding | None:
    """Return the sensors of the room that is asked about, if it has any."""
    letters, scope = sentence.text.letters, sentence.scope
    if not (who := _WHO.search(letters)) or not (there := _THERE.search(letters, who.end())):
        return None
    for clause in sentence.clauses([(*who.span(), "who"), (*there.span(), "there")]):
        asks = clause.is_question and clause.mood is not Mood.REMARK
        says_more = clause.has_setting or clause.attributes or clause.is_for_later or clause.past
        if not asks or says_more or Part.WH in clause.slots:
            continue
        if len(clause.own) < 2 or len(clause.targets) != 1:
            continue
        noun = scope.noun(clause.targets[0])
        if noun.tags or not noun.places or noun.wide:
            continue
        sensors = tuple(
            each
            for each in scope.named(noun)
            if each.kind is Kind.BINARY_SENSOR and each.device_class in _SENSES_PEOPLE
        )
        sensors = tuple(filter(scope.is_known_active, sensors)) or sensors
        if sensors:
            return Understanding((Read(sensors[:_MAX_READ]),), Dialogue())
    return None
