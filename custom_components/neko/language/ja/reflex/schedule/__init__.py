"""Alarms, reminders and later calls, and the talk about them that follows."""

import re
from dataclasses import replace
from datetime import datetime

from ...text.folding import spell
from ...time import find_times
from ..dialogue import Dialogue, Understanding
from ..meanings import Control, Simple
from ..readers import Sentence
from ..targets import Scope
from .amendments import with_order_kept
from .bedtime import read_order_and_alarm
from .bell import read_bell
from .conditions import read_conditional
from .device_timers import read_device_timer
from .follow_ups import completed, read_follow_up
from .items import read_item
from .later import read_later
from .later_edits import read_later_edit
from .pieces import Cut, cut, own_words
from .postponing import postponed
from .reasons import without_reason
from .reminders import read_reminder
from .talk import Postponed, Told, Unfinished
from .times import is_bounded

__all__ = ["own_words", "read_schedule", "repeats_later_order", "still_postponed"]

# One of these, or a time, is in every such sentence but a follow-up.
_CUES = re.compile(
    "あら|目[覚ざ]|めざ|もにんぐ|りまいん|予約|よやく|たいま|すりぷ|すぬ|起|おこ|寝|ね[かさ]|眠"
    "|思い出|忘れ|知らせ|通知|声かけ|何時に|いつ|あと[何ど]|たら|た時|たとき|以[上下]|alarm|snooze|remind"
)


def read_schedule(sentence: Sentence) -> Understanding | None:
    """Return what a sentence asks of the schedule."""
    scope, text = sentence.scope, sentence.text
    if not (now := scope.situation.now):
        return None
    subject = scope.dialogue.subject
    follows = isinstance(subject, Told | Unfinished) or scope.situation.ringing
    if not (follows or _CUES.search(text.letters) or find_times(text)):
        return None
    said = cut(sentence.lexicon, text, scope.effort)
    if isinstance(subject, Unfinished) and scope.situation.asked:
        whole = replace(sentence, text=spell(completed(sentence, subject, said) or ""))
        if found := _read(whole, cut(sentence.lexicon, whole.text, scope.effort), now):
            return found
    if isinstance(subject, Told) and (found := read_follow_up(sentence, said, subject, now)):
        return found
    found = read_bell(sentence, said) or _read(sentence, said, now)
    return with_order_kept(found, said, subject) if found and isinstance(subject, Told) else found


def _read(sentence: Sentence, said: Cut, now: datetime) -> Understanding | None:
    if not said.pieces or is_bounded(said):
        return None

    def of_items(words: Cut | None) -> Understanding | None:
        readers = (read_device_timer, read_item, read_later, read_later_edit)
        return (
            next(filter(None, (e(sentence, words, now) for e in readers)), None) if words else None
        )

    return (
        read_conditional(sentence, now)
        or read_reminder(sentence, said, now)
        or of_items(said)
        or of_items(without_reason(sentence, said))
        or read_order_and_alarm(sentence, said, now)
    )


def still_postponed(scope: Scope, answer: Understanding | None) -> Understanding | None:
    """Keep an order for later once the cat has had its yes, or been told which device it is for."""
    asked, how, now = scope.dialogue, scope.dialogue.subject, scope.situation.now
    if answer and answer.requests == (Simple.YES,) and isinstance(how, Told):
        return replace(answer, dialogue=asked)
    if not (answer and now and isinstance(how, Postponed) and asked.waiting):
        return answer
    return postponed(scope, answer, how, now) if _picks(asked, answer) else answer


def repeats_later_order(guess: Understanding | None, answer: Understanding | None) -> bool:
    """Tell whether 「うん、テレビ消して」 only agrees that 「30分後にテレビ消して」 was said."""
    told = guess and guess.dialogue.subject
    order = told.order if isinstance(told, Told) else None
    return bool(order and answer and order.requests == answer.requests)


def _picks(asked: Dialogue, answer: Understanding) -> bool:
    """After 「30分後に消して」, 「加湿器消して」 is an answer and 「テレビつけて」 is not."""
    waiting, clause = asked.waiting[0], answer.dialogue.clause
    worked = {d for each in answer.requests if isinstance(each, Control) for d in each.devices}
    offered = not set(asked.devices).isdisjoint(worked or answer.dialogue.devices)
    verbs = {each.verb for each in asked.waiting}
    verbs |= {"off", "stop"} if verbs & {"off", "stop"} else set()
    if not clause:
        return offered
    return clause.verb in verbs and (offered or not waiting.targets)
