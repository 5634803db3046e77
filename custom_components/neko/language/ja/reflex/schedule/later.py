"""Reads 「30分後に消して」 and 「こたつ1時間つけて」: an order like any other, and a time."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from .....types.facts import Fact
from ...text.folding import spell
from ...text.patterns import any_of
from ...time import SaidTime, joined
from ..dialogue import Dialogue, Understanding
from ..meanings import Choose, Control
from ..readers import Sentence
from ..words import Mood, Part
from .orders import read_order
from .pieces import Cut, Piece
from .postponing import postponed
from .talk import Postponed, Unfinished, asking
from .times import corrected, with_corrections

MAX_STEPS = 4
_ROLES = re.compile(
    f"(?P<at>{any_of('に には にも で')}(?!んき|も寝))|(?P<start>から)|(?P<until>までに?)"
    f"|(?P<only>{any_of('だけ のみ の間 の間だけ 間だけ')})|(?P<topic>は|も)|"
)
_TELLS_THE_TIME = re.compile("(?:もう|今|いま|まだ)$")


def read_later(sentence: Sentence, said: Cut, now: datetime) -> Understanding | None:
    """Return the orders of a sentence, each for its own time."""
    said = with_corrections(said)
    steps = _steps(sentence, said)
    if not said.times or len(steps) > MAX_STEPS:
        return None
    requests: list[Understanding] = []
    dialogue, before = sentence.scope.dialogue, None
    for pieces in steps:
        words, timed = _parted(said, pieces)
        when = _when(said, timed, before) if timed else None
        if (timed and not when) or not (order := read_order(sentence, words, dialogue)):
            return None
        if when and isinstance(when.when, SaidTime) and _lacks_clock(when.when):
            acts = all(isinstance(each, Control | Choose) for each in order.requests)
            return asking(Fact("ask.later_time"), Unfinished(said.text.source)) if acts else None
        if not (step := postponed(sentence.scope, order, when, now) if when else order):
            return None
        if step.dialogue.waiting and len(steps) > 1:
            return None
        requests.append(step)
        dialogue, before = Dialogue.about(order.dialogue.devices), when
    return replace(requests[-1], requests=tuple(r for each in requests for r in each.requests))


def _steps(sentence: Sentence, said: Cut) -> list[list[Piece]]:
    """Part 「エアコンつけて|2時間後に消して」. An afterthought stays with its order."""

    def orders(start: int, end: int) -> bool:
        words = (each.word for each in sentence.lexicon.skim(said.text, start, end))
        return any(
            (each.mood is Mood.REQUEST and each.label != "please") or each.part is Part.ACT
            for each in words
        )

    steps: list[list[Piece]] = [[]]
    for piece in said.pieces:
        done = piece.time and steps[-1] and orders(steps[-1][0].start, piece.start)
        if done and orders(piece.end, len(said.text.letters)):
            steps.append([])
        steps[-1].append(piece)
    return steps


def _role(said: Cut, piece: Piece) -> re.Match[str]:
    found = _ROLES.match(said.text.letters, piece.end)
    assert found
    return found


def _parted(said: Cut, pieces: Sequence[Piece]) -> tuple[str, list[Piece]]:
    """Return the words of an order with its times left out, and those."""
    text, timed = said.text, [each for each in pieces if each.time]
    parts, at = [], text.spans[pieces[0].start][0]
    for each in timed:
        parts.append(text.source[at : text.spans[each.start][0]])
        at = text.spans[max(_role(said, each).end(), each.end) - 1][1]
    last = pieces[-1].end
    end = text.spans[last][0] if last < len(text.letters) else len(text.source)
    return " ".join((*parts, text.source[at:end])).strip("、 　"), timed


def _when(said: Cut, timed: Sequence[Piece], before: Postponed | None) -> Postponed | None:
    starts: list[SaidTime] = []
    until, marked = None, False
    for piece in timed:
        time, role = piece.time, _role(said, piece).lastgroup
        assert time
        if _TELLS_THE_TIME.search(said.text.letters, 0, piece.start) and not role:
            return None  # 「もう7時、カーテン開けて」
        lasts = time.is_length and not time.after and role != "at"
        if lasts or (role == "until" and not said.following(piece).startswith("までに")):
            if until or not (time.has_clock or time.part or (time.seconds or 0) > 0):
                return None
            until = time
        else:
            starts.append(time)
            marked |= role in ("at", "start") or time.after
    if (start := joined(starts)) is None or (start.is_length and (start.seconds or 0) < 0):
        return None
    if not starts:
        return Postponed(SaidTime(), until)
    if before and isinstance(before.when, SaidTime) and not before.when.is_length:
        start = corrected(replace(before.when, part=None), start)
    # 「今夜は暖房つけて」 and 「今日は電気消して」 are for now.
    is_now = replace(start, part=None) in (SaidTime(days=0), SaidTime()) and not marked
    if is_now or (start.days or 0) < 0:
        return Postponed(SaidTime(), until) if until and is_now else None
    return Postponed(start, until)


def _lacks_clock(time: SaidTime) -> bool:
    return bool(time.has_day or time.every) and not (time.has_clock or time.part)


def goes_on(text: str) -> bool:
    """Tell whether words only add a device to the last order: 「エアコンも」."""
    return bool(
        re.search(f"も{any_of('ね よろしく お願い おねがい お願いします')}?$", spell(text).letters)
    )
