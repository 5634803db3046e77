"""Reads 「26度で」, 「寝室も」 and 「違う、テレビ」 after an order for later. None is for now."""

import re
from dataclasses import replace
from datetime import datetime

from .....types.commands import Action
from ...text.patterns import any_of
from ...time import SaidTime, joined
from ..clause import LIGHT_VERBS, Clause
from ..dialogue import Dialogue, Understanding
from ..interpreter import merged
from ..meanings import Control, Simple
from ..readers import Sentence
from ..words import Mood, Part
from .later import says_now
from .pieces import Cut, Sort
from .postponing import postponed
from .talk import Postponed, Told, editing
from .times import corrected

_GOES_ON = re.compile(f"も{any_of('ね よろしく お願い おねがい お願いします')}?$")
_IN_ADVANCE = re.compile("[とど]いて|てお[いく]")
_YES = re.compile("うん|はい")
_THEN = re.compile("(?:その(?:時間|時|とき)|同じ時間|おなじ時間)(?:には?|は)?")
_MOVING = (Action.OPEN, Action.CLOSE)
_STOPPING = (Action.OFF, Action.STOP, Action.PAUSE, Action.DOCK, Action.LOCK)
_SMALL = (Sort.TIME, Sort.SMALL, Sort.PARTICLE, Sort.CORRECTION)
_JUST_SET = {"that": "only", "every": True}
_CANNOT = Understanding((Simple.LATER,), Dialogue())


def read_amendment(
    sentence: Sentence, said: Cut, told: Told, now: datetime
) -> Understanding | None:
    """Return what is added to the item that has just been set, or changed in it."""
    if said.times:
        return _at_another_time(sentence, said, told, now)
    if not (told.order and told.how) or _THEN.search(said.text.source):
        return _at_that_time(sentence, said, told, now)
    if _is_called_off(sentence, said, told.order):
        return editing("cancel", _JUST_SET)
    found = _amended(sentence, said, told.order, told.how, now)
    # A bare 「26度で」 that does not fit the order is still not for now.
    waits = told.how.when != SaidTime() and not (_stops(told.order) or says_now(said))
    return found or (_CANNOT if waits and is_bare_setting(sentence, said) else None)


def is_bare_setting(sentence: Sentence, said: Cut) -> bool:
    """Tell 「26度で」, which has neither a verb nor a device."""
    order = None if said.times else sentence.read(said.text.source, Dialogue())
    clause = order and order.dialogue.clause
    return bool(clause and clause.mood is None and clause.has_setting and not _names_one(clause))


def _names_one(clause: Clause) -> bool:
    return any(e.has_place or (e.has_thing and not e.implied) for e in clause.targets)


def _stops(order: Understanding) -> bool:
    return any(isinstance(e, Control) and e.command.action in _STOPPING for e in order.requests)


def _amended(
    sentence: Sentence, said: Cut, old: Understanding, how: Postponed, now: datetime
) -> Understanding | None:
    order, before = sentence.read(said.text.source, old.dialogue), old.dialogue.clause
    if not (order and (clause := order.dialogue.clause) and clause.is_order):
        return None
    # The grammar would take back a deed, but nothing has been done.
    corrects = Simple.UNDO in order.requests or (
        sentence.scope.situation.confirming and bool(clause.corrects)
    )
    order = replace(order, requests=tuple(e for e in order.requests if e is not Simple.UNDO))
    if says_now(said):
        return _for_now(order, clause, old)
    if sentence.scope.situation.confirming and order.requests == old.requests:
        agrees = _YES.match(said.text.letters)  # 「うん、つけて」
        return (
            Understanding((Simple.YES,), Dialogue())
            if agrees
            else postponed(sentence.scope, old, how, now)
        )
    begun = how.when == SaidTime()  # 「1時間つけて」
    likewise = "also" in clause.particles and before and clause.verb == before.verb
    if _GOES_ON.search(said.text.letters) or (likewise and not begun):
        return postponed(sentence.scope, order, how, now) or _CANNOT
    if whole := _with_setting(sentence, said, clause, old, order):
        # 「28度になったらつけて」, 「やっぱり30度」 may be about either number.
        if clause.corrects and not isinstance(how.when, SaidTime) and how.when.get("limit"):
            return _CANNOT
        order, corrects = whole, True
    if begun or not corrects:
        return None
    return postponed(sentence.scope, order, replace(how, amends=True), now) or _CANNOT


def with_order_kept(found: Understanding, said: Cut, told: Told) -> Understanding:
    """After 「やっぱり7時」, 「26度で」 is still about the order, at its new time."""
    moved, how, time = found.dialogue.subject, told.how, joined(said.times)
    if not (isinstance(moved, Told) and how and time and isinstance(how.when, SaidTime)):
        return found
    to_a_time = "to" in moved.edit and "shift" not in moved.edit["to"]
    if not to_a_time or moved.edit["which"] != {"that": "only"} or how.until or how.after:
        return found
    kept = replace(moved, order=told.order, how=replace(how, when=corrected(how.when, time)))
    return replace(found, dialogue=Dialogue(subject=kept))


def _at_another_time(
    sentence: Sentence, said: Cut, told: Told, now: datetime
) -> Understanding | None:
    """Read 「やっぱり7時」 while the cat waits for a yes, when there is no item to move."""
    how, time = told.how, joined(said.times)
    if not (sentence.scope.situation.confirming and told.order and how and time):
        return None
    if how.until or not isinstance(how.when, SaidTime):
        return None
    if not all(e.sort in _SMALL or (e.label == "make" and e.asks_for) for e in said.pieces):
        return None
    return postponed(sentence.scope, told.order, replace(how, when=corrected(how.when, time)), now)


def _at_that_time(sentence: Sentence, said: Cut, told: Told, now: datetime) -> Understanding | None:
    """Read 「その時に電気つけて」, or 「カーテンも開けて」 after an alarm."""
    words, says_then = _THEN.subn("", said.text.source)
    if not (told.timing and (says_then or "も" in said.text.letters)) or says_now(said):
        return None
    order = sentence.read(words, told.order.dialogue if told.order else Dialogue())
    if not (order and (clause := order.dialogue.clause) and clause.is_order):
        return None
    opens = told.kind == "alarm" and clause.is_additive and clause.verb == "open"
    how = Postponed(told.timing.as_arguments())
    return (postponed(sentence.scope, order, how, now) or _CANNOT) if says_then or opens else None


def _is_called_off(sentence: Sentence, said: Cut, order: Understanding) -> bool:
    """Tell 「やっぱり消さないで」."""
    size, clause = len(said.text.letters), order.dialogue.clause
    if not clause or said.is_asked or said.of(Sort.THING, Sort.ROOM):
        return False
    tokens = sentence.lexicon.skim(said.text, 0, size)
    words = [e.word for e in tokens if e.word.part not in (Part.FILLER, Part.CORRECTION)]
    refused = [(each.label, each.mood) for each in words] == [(clause.verb, Mood.PROHIBITION)]
    return refused and tokens[-1].end == size


def _for_now(order: Understanding, clause: Clause, old: Understanding) -> Understanding | None:
    """「今つけて」 leaves the item as it is, and 「やっぱり今つけて」 drops it."""
    if order.requests != old.requests:
        return None
    cancel = editing("cancel", _JUST_SET).requests if clause.corrects else ()
    return replace(order, requests=(*order.requests, *cancel))


def _with_setting(
    sentence: Sentence, said: Cut, clause: Clause, old: Understanding, new: Understanding
) -> Understanding | None:
    """Return the old order with 「26度で」 in it, unless that is rather meant for now."""
    was = [each for each in old.requests if isinstance(each, Control)]
    settings = [each for each in new.requests if isinstance(each, Control)]
    devices, actions = set(new.dialogue.devices), {each.command.action for each in settings}
    if not devices <= set(old.dialogue.devices) or len(settings) < len(new.requests):
        return None
    if _stops(old) or actions & {Action.ON, *_STOPPING}:
        return None
    # 「26度にして」 may be for one that is running.
    idle = not any(map(sentence.scope.is_known_active, devices))
    waits = idle or clause.corrects or _IN_ADVANCE.search(said.text.letters)
    if clause.mood and not (clause.verb in LIGHT_VERBS and waits and not _names_one(clause)):
        return None
    outdated = (actions - {Action.AIRCON}).union(_MOVING)
    kept = [each for each in was if each.command.action not in outdated]
    return replace(old, requests=merged([*kept, *settings]))
