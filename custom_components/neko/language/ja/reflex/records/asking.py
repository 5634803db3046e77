"""What these readers share: the clause that is left, and the words that only ask."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from .....types.calls import Call
from .....types.catalog import Device, Kind
from ...names.vocabulary import Noun
from ...text.folding import Spelling, spell
from ..clause import Clause, Target
from ..dialogue import ANY_TIME, Dialogue, Understanding
from ..effort import WORD
from ..lexicon import Lexicon
from ..meanings import Use
from ..parser import parse
from ..readers import Sentence
from ..targets import Scope
from ..words import Mood, Part, Token
from .cues import Asked, cut

_ENDING = (Part.ASK, Part.PARTICLE, Part.SUFFIX)
_LONGEST_NAME = 24


@dataclass(frozen=True, slots=True)
class Heard:
    """One clause, and the letters of its verbs, which its meaning does not tell apart."""

    clause: Clause
    verbs: str


def now_of(sentence: Sentence) -> datetime:
    """Return the home's time, or any if only the sort of question matters."""
    return sentence.scope.situation.now or ANY_TIME


def asked_in(sentence: Sentence, text: Spelling | None = None) -> Asked | None:
    """Return what a sentence, or this rewording of it, asks of the past."""
    text = text or sentence.text
    is_name, ending = (
        partial(_is_name, sentence, text),
        partial(end_of_asking, sentence.lexicon, text),
    )
    return cut(text, now_of(sentence), is_name=is_name, ending=ending)


def end_of_asking(lexicon: Lexicon, text: Spelling, start: int) -> int:
    """Return where a 「だっけ」 or 「か教えて」 from here ends, if it ends its phrase."""
    reached, last = {start}, start
    for position in range(start, len(text.letters)):
        if position in reached and (position == start or not text.pauses[position]):
            reached.update(each.end for each in lexicon.at(text, position) if _only_asks(each))
        if position + 1 in reached and (
            text.pauses[position + 1] or position + 1 == len(text.letters)
        ):
            last = position + 1
    return last


def clauses_of(sentence: Sentence, words: str) -> Iterator[Heard]:
    """Yield each way to read some words as one clause that orders nothing, best first."""
    text, effort = spell(words), sentence.scope.effort
    for reading in sentence.lexicon.readings(text, 0, effort):
        effort.spend(WORD * len(reading))
        clauses = parse(text, reading) or ()
        if len(clauses) != 1 or (clause := clauses[0]).is_for_later or Part.TOPIC in clause.slots:
            continue
        if clause.is_question or clause.mood is None:
            verbs = (
                e for e in reading if e.word.part in (Part.VERB, Part.ACT) and not _only_asks(e)
            )
            yield Heard(clause, "".join(text.letters[each.start : each.end] for each in verbs))


def is_asking(clause: Clause) -> bool:
    """Tell 「昨日の湿度は」 and 「昨日の湿度」 from 「昨日の湿度だよ」."""
    return clause.is_question or (
        clause.mood is None and clause.particles.isdisjoint(("copula", "subject"))
    )


def with_sensors(scope: Scope, target: Target, classes: Sequence[str]) -> list[Device]:
    """Return the sensors of these classes that are named after a target, or else what it is."""
    noun = scope.noun(target)
    sensors = [
        each
        for each in scope.named(Noun(places=noun.places))
        if each.kind in (Kind.SENSOR, Kind.BINARY_SENSOR) and each.device_class in classes
        if all(scope.names.is_about(each, (tag,)) for tag in noun.tags)
    ]
    return list(dict.fromkeys((*sensors, *scope.fitting(noun))))


def answered(*calls: Call, dialogue: Dialogue | None = None) -> Understanding:
    """Return the understanding of a question that these calls answer."""
    uses = tuple(Use(each, changes=False) for each in calls)
    return Understanding(uses, dialogue or Dialogue())


def _only_asks(token: Token) -> bool:
    word = token.word
    if word.part is Part.VERB:
        return word.label in ("tell", "please") and word.mood is not Mood.PROHIBITION
    return word.part in _ENDING or (
        word.part is Part.FILLER and word.label in ("", "final", "joining")
    )


def _is_name(sentence: Sentence, text: Spelling, start: int, end: int) -> bool:
    """Tell whether some letters are within a device's name, as in a sensor called 最高気温."""
    return any(
        token.end >= end
        and token.end - token.start > end - start
        and (noun := token.word.noun)
        and noun.tags
        and sentence.scope.named(noun)
        for position in range(max(0, end - _LONGEST_NAME), start + 1)
        for token in sentence.lexicon.at(text, position)
    )
