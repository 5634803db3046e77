"""Runs a script once it has what it needs, and until then asks for one field at a time."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from .....types.catalog import Device, FieldKind, ScriptField
from .....types.commands import Action, Command
from ....script_values import ask_for, ask_within_range
from ...text.folding import Spelling
from ..dialogue import Dialogue, Understanding
from ..meanings import Control, Missing, Say, Simple
from ..readers import Sentence
from ..set_phrases import set_phrase
from ..small_words import hesitates
from ..speech_acts import calls_off
from .greetings import past_the_call, says_nothing
from .values import ValueReader

_QUOTED = re.compile('[「『"“](.+)[」』"”]')
_HANDED_OVER = re.compile(
    "(?<=.)(?:って(?:言って|いって|伝えて|お願い)|(?<=[よねてだ])って|でお願い(?:します)?)$"
)


@dataclass(frozen=True, slots=True)
class Filling:
    """A script that waits for a field."""

    device: Device
    values: Mapping[str, Any]
    asked: ScriptField


def run_or_ask(device: Device, values: Mapping[str, Any]) -> Understanding:
    """Return the order, or the question that has to come first."""
    for field in device.fields:
        if field.key in values and not field.is_in_range(values[field.key]):
            rest = {key: value for key, value in values.items() if key != field.key}
            question = Say(ask_within_range(field))
            return Understanding((question,), Dialogue(subject=Filling(device, rest, field)))
    lacking = [each for each in device.fields if each.needed and each.key not in values]
    # If one of them cannot be spoken, the script is refused before anybody is asked in vain.
    if lacking and all(each.kind is not FieldKind.OTHER for each in lacking):
        question = Say(ask_for(lacking[0]))
        return Understanding((question,), Dialogue(subject=Filling(device, values, lacking[0])))
    order = Control((device,), Command(Action.ON, fields=values or None))
    return Understanding((order,), Dialogue.about((device,)))


def asking_for_fields(understanding: Understanding | None) -> Understanding | None:
    """Put a question in place of an order for one script that lacks a field."""
    match understanding and understanding.requests:
        case (Control((device,), Command(Action.ON)),) if any(f.needed for f in device.fields):
            return run_or_ask(device, {})
    return understanding


def read_answer(sentence: Sentence, filling: Filling) -> Understanding | None:
    """Read what follows the question for a field."""
    text, device, asked = sentence.text, filling.device, filling.asked
    values = ValueReader(sentence, text, device.fields, asked).read()
    if not (values and asked.key in values):
        simple = set_phrase(
            sentence.lexicon, text, replace(sentence.scope.situation, confirming=True)
        )
        if simple is Simple.NO or calls_off(text.source, just_asked=True):
            return Understanding((Simple.NO,), Dialogue())
        if hesitates(sentence.lexicon, text) or says_nothing(sentence.lexicon, text):
            return run_or_ask(device, filling.values)
        if asked.kind is FieldKind.TEXT and not simple:
            values = None if _is_of_the_home(sentence) else {asked.key: _as_text(sentence)}
    return run_or_ask(device, {**filling.values, **values}) if values else None


def quoted(text: Spelling) -> re.Match[str] | None:
    """Return where a text has words in quotation marks."""
    return _QUOTED.search(text.source)


def _is_of_the_home(sentence: Sentence) -> bool:
    """Tell whether the speaker has gone on to something else: 「電気つけて」."""
    read = None if quoted(sentence.text) else sentence.read(sentence.text.source)
    return bool(read and not any(isinstance(each, Missing) for each in read.requests))


def _as_text(sentence: Sentence) -> str:
    text = sentence.text
    if marks := quoted(text):
        return marks[1]
    ending = _HANDED_OVER.search(text.letters)
    end = ending.start() if ending else len(text.letters)
    return text.written(past_the_call(sentence.lexicon, text), end) or text.written(0, end)
