"""Reads 「電気消して7時に起こして」: an order for now, and an alarm."""

from dataclasses import replace
from datetime import datetime

from .....types.catalog import Kind
from .....types.commands import Action
from ...text.folding import spell
from ..dialogue import Understanding
from ..meanings import Control, Request
from ..readers import Sentence
from .items import read_item
from .pieces import Cut, Sort, cut
from .talk import Told


def read_order_and_alarm(sentence: Sentence, said: Cut, now: datetime) -> Understanding | None:
    """Return both, if the order comes first. One that follows may be for the morning."""
    text, times = said.text, said.of(Sort.TIME)
    if not (times and said.of(Sort.THING) and text.letters[: times[0].start].endswith("て")):
        return None
    at = text.spans[times[0].start][0]
    rest = cut(sentence.lexicon, spell(text.source[at:]), sentence.scope.effort)
    alarm = read_item(sentence, rest, now)
    if not (alarm and isinstance(told := alarm.dialogue.subject, Told) and told.timing):
        return None
    order = sentence.read(text.source[:at])
    if not (order and all(map(_is_for_tonight, order.requests))):
        return None
    return replace(alarm, requests=(*order.requests, *alarm.requests))


def _is_for_tonight(request: Request) -> bool:
    """「カーテン開けて7時に起こして」 may be how to wake them."""
    if not isinstance(request, Control):
        return False
    wakes = any(
        each.kind in (Kind.LIGHT, Kind.COVER, Kind.MEDIA_PLAYER) for each in request.devices
    )
    return not wakes or request.command.action in (Action.OFF, Action.CLOSE)
