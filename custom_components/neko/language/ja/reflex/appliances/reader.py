"""Sorts what is said of a setting into orders and questions."""

from dataclasses import replace

from .....types.catalog import Kind
from .....types.commands import Setting
from ...names.options import NIGHT_LIGHT, meaning_of
from ..adjustments import CHANGES
from ..clause import Clause
from ..dialogue import Understanding
from ..meanings import Control
from ..picking import is_plain_order
from ..readers import Sentence
from ..targets import Scope
from ..words import Part
from .mentions import mentions, plain_clauses
from .night import read_night_light, tell_night_light
from .orders import read_order
from .questions import answer, asks
from .wishes import SettingTalk, SettingWish, target_of


def read_appliance(sentence: Sentence) -> Understanding | None:
    """Return an order or a question about one setting of one appliance."""
    if not (spans := mentions(sentence)):
        talk = sentence.scope.dialogue.subject
        return _again(sentence, talk) if isinstance(talk, SettingTalk) else None
    for clause in sentence.clauses(spans):
        if (wish := SettingWish.of(clause)) is None:
            continue
        if wish.about and not wish.option and "固定" in sentence.text.letters:
            continue  # it is also a verb for "set", which would start the swinging, or ask
        if wish.option and clause.verb == "please":
            clause.verb = "set"  # 「風は自動でお願い」 does not ask what it is
        if sentence.scope.situation.asked == "ask.option":
            wish = _continued(sentence.scope, clause, wish)
            if clause.mood is None and not clause.has_predicate:
                clause.verb = "set"  # a bare 「下」 or 「スイング」 is the answer
        if asks(clause, wish):
            tell = tell_night_light if _is_night(wish) else answer
            understanding = tell(sentence.scope, clause, wish)
        elif not _is_an_order(clause, wish):
            continue
        elif _is_night(wish):
            understanding = read_night_light(sentence.scope, clause, wish)
        else:
            understanding = read_order(
                sentence.scope, clause, _continued(sentence.scope, clause, wish)
            )
        if understanding:
            other = _means_more(sentence, clause, wish) or _has_switch(sentence)
            return None if other else understanding
    return None


def _again(sentence: Sentence, talk: SettingTalk) -> Understanding | None:
    """Repeat the last order for 「寝室も」, or its step for 「もっと」."""
    scope, last = sentence.scope, talk.order
    if last is None:
        return None
    for clause in plain_clauses(sentence):
        if clause.has_predicate or clause.attributes or not is_plain_order(clause):
            continue
        if clause.targets and clause.is_additive:
            target = target_of(clause).with_thing_of(target_of(last))
            again = replace(last, targets=[target])
        elif not clause.targets and Part.DEGREE in clause.slots and last.verb in CHANGES:
            again = replace(last, targets=[])
        else:
            continue
        read = read_night_light if _is_night(talk.wish) else read_order
        return read(scope, again, talk.wish)
    return None


def _is_an_order(clause: Clause, wish: SettingWish) -> bool:
    """With no verb, 「花粉」 and 「風が強」 are remarks, and 「風量強」 and 「豆電球」 orders."""
    if not is_plain_order(clause) or clause.label(Part.PRONOUN) == "someone":
        return False
    if clause.mood or clause.verb or (wish.about and (wish.option or clause.has_setting)):
        return True
    if _is_night(wish):
        return {*clause.own.values()} <= {"", "to", "at"}
    marked = clause.particles & {"to", "at"} or target_of(clause).has_thing
    return bool(marked and (wish.option or wish.about == "swing"))


def _is_night(wish: SettingWish) -> bool:
    return meaning_of(wish.option, Setting.EFFECT) == NIGHT_LIGHT


def _continued(scope: Scope, clause: Clause, wish: SettingWish) -> SettingWish:
    talk = scope.dialogue.subject
    if not isinstance(talk, SettingTalk) or wish.about or wish.is_mode or clause.targets:
        return wish
    return replace(wish, about=talk.wish.about)


def _has_switch(sentence: Sentence) -> bool:
    """Tell whether the setting is a switch of its own, as 節電モード may be."""
    read = sentence.read(sentence.text.source)
    orders = [each for each in (read.requests if read else ()) if isinstance(each, Control)]
    return any(device.setting for order in orders for device in order.devices)


def _means_more(sentence: Sentence, clause: Clause, wish: SettingWish) -> bool:
    """Tell whether the words are a name, as of a scene that is called 映画モード."""
    if wish.about or not wish.option:
        return False
    read = sentence.read(sentence.text.source)
    devices = [
        d for r in (read.requests if read else ()) if isinstance(r, Control) for d in r.devices
    ]
    return any(each.kind in (Kind.SCENE, Kind.SCRIPT, Kind.BUTTON) for each in devices)
