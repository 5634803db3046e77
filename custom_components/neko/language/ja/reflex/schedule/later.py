"""Reads 「30分後に消して」 and 「こたつ1時間つけて」: an order like any other, and a time."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import groupby

from .....types.facts import Fact
from ...text.patterns import any_of
from ...time import SaidTime, joined
from ..dialogue import Dialogue, Understanding
from ..meanings import Choose, Control, Use
from ..readers import Sentence
from ..words import Mood, Part
from .orders import read_order
from .pieces import Cut, Piece, Sort
from .postponing import postponed
from .reasons import is_in_reason
from .talk import Postponed, Told, Unfinished, asking
from .times import corrected, with_corrections

MAX_STEPS = 4
_ROLES = re.compile(
    f"(?P<enough>(?:だけ)?で(?:いい|ええ)(?:から|ので|んで))"
    f"|(?P<at>{any_of('に には にも で')}(?!んき|も寝))|(?P<start>から)|(?P<until>までに?)"
    f"|(?P<only>{any_of('だけ のみ の間 の間だけ 間だけ')})|(?P<topic>は|も)|"
)
_NOW = re.compile(any_of("今 いま 今は いまは 今すぐ いますぐ すぐ すぐに 今から"))
_TELLS_THE_TIME = re.compile("(?:もう|今|いま|まだ)$")


def read_later(sentence: Sentence, said: Cut, now: datetime) -> Understanding | None:
    """Return the orders of a sentence, each for its own time."""
    said = with_corrections(said)
    if not said.times or len(steps := _steps(sentence, said)) > MAX_STEPS:
        return None
    done: list[Understanding] = []
    dialogue, before = sentence.scope.dialogue, None
    told = dialogue.subject
    if isinstance(told, Told) and told.order and not said.of(Sort.THING, Sort.ROOM):
        dialogue, before = told.order.dialogue, told  # 「6時にエアコンつけて」, 「8時に消して」
    for pieces in steps:
        words, timed = _parted(said, pieces)
        when = _when(said, timed) if timed else None
        if (timed and not when) or not (order := read_order(sentence, words, dialogue)):
            return None
        if when and isinstance(when.when, SaidTime) and _lacks_clock(when.when):
            acts = all(isinstance(each, Control | Choose) for each in order.requests)
            return asking(Fact("ask.later_time"), Unfinished(said.text.source)) if acts else None
        if when and before:
            when = _following(before, order, when, same_breath=bool(done))
        step = postponed(sentence.scope, order, when, now) if when else order
        if not step or (step.dialogue.waiting and len(steps) > 1):
            return None
        if done and before and (whole := _as_one(sentence, before, step, now)):
            done.pop()
            step = whole
        done.append(step)
        dialogue, told = Dialogue.about(order.dialogue.devices), step.dialogue.subject
        before = told if isinstance(told, Told) else None
    requests = tuple(each for step in done for each in step.requests)
    # Of several items, a follow-up could be about any.
    several = sum(isinstance(each, Use) for each in requests) > 1
    return Understanding(
        requests, Dialogue(subject=Told(kind="call")) if several else done[-1].dialogue
    )


def _as_one(
    sentence: Sentence, first: Told, second: Understanding, now: datetime
) -> Understanding | None:
    """Make 「6時から8時までつけて」 of 「6時につけて8時に消して」, so that one yes covers both."""
    last = second.dialogue.subject
    if not (isinstance(last, Told) and last.how and last.how.after and first.order and first.how):
        return None
    if first.how.until or last.how.until or not isinstance(until := last.how.when, SaidTime):
        return None
    whole = postponed(sentence.scope, first.order, replace(first.how, until=until), now)
    match whole and (*whole.requests, *second.requests):
        case (Use(both), Use(end)) if both.arguments["until"]["calls"] == end.arguments["calls"]:
            return whole
    return None


def _following(
    before: Told, order: Understanding, how: Postponed, *, same_breath: bool
) -> Postponed:
    """Give a time what it leaves to the order before: its day, or the moment to count from."""
    first, time = before.how and before.how.when, how.when
    if not (isinstance(first, SaidTime) and isinstance(time, SaidTime) and before.order):
        return how
    if first.is_length or time.has_day or time.every or time == SaidTime():
        return how
    same_devices = set(order.dialogue.devices) <= set(before.order.dialogue.devices)
    if same_devices and order.requests != before.order.requests:
        return replace(how, after=before.timing)
    return replace(how, when=corrected(replace(first, part=None), time)) if same_breath else how


def _steps(sentence: Sentence, said: Cut) -> list[list[Piece]]:
    """Part 「エアコンつけて|2時間後に消して」. An order with no time goes with the one before."""
    ends = [
        each.end
        for each in sentence.lexicon.skim(said.text, 0, len(said.text.letters))
        if each.word.mood in (Mood.REQUEST, Mood.PROHIBITION) or each.word.part is Part.ACT
        if not each.word.label.startswith(("please", "feel"))  # the 乾燥 of 浴室乾燥 orders nothing
    ]
    steps: list[list[Piece]] = []
    # A time after the last verb is an afterthought, and parts nothing.
    for _, group in groupby(said.pieces, lambda each: bisect_right(ends[:-1], each.start)):
        pieces = list(group)
        clause = said.only([each for each in pieces if each.start < max(ends, default=0)])
        if not steps or clause.times or says_now(clause):
            steps.append([])
        steps[-1] += pieces
    return steps


def says_now(said: Cut) -> bool:
    """Tell whether it has a 「今」 or a 「すぐ」."""
    return any(_NOW.fullmatch(said.letters(each)) for each in said.pieces)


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
    # A pause after 「テレビは」 would make a question of it.
    words = "".join(each if each.endswith("は") else f"{each} " for each in parts)
    return (words + text.source[at:end]).strip("、 　"), timed


def _when(said: Cut, timed: Sequence[Piece]) -> Postponed | None:
    starts: list[SaidTime] = []
    until, marked = None, False
    for piece in timed:
        time, role = piece.time, _role(said, piece).lastgroup
        assert time
        if _TELLS_THE_TIME.search(said.text.letters, 0, piece.start) and not role:
            return None  # 「もう7時、カーテン開けて」
        if role != "enough" and is_in_reason(said, piece):
            return None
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
    # 「今夜は暖房つけて」 and 「今日は電気消して」 are for now.
    is_now = replace(start, part=None) in (SaidTime(days=0), SaidTime()) and not marked
    if is_now or (start.days or 0) < 0:
        return Postponed(SaidTime(), until) if until and is_now else None
    return Postponed(start, until)


def _lacks_clock(time: SaidTime) -> bool:
    return bool(time.has_day or time.every) and not (time.has_clock or time.part)
