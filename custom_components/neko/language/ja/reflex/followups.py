"""Completes a clause from the one before it: follow-ups, answers, and orders with a reason."""

from dataclasses import replace

from ....types.catalog import Device
from ....types.facts import MAX_LISTED
from ..names.vocabulary import label
from .adjustments import CHANGES
from .clause import LIGHT_VERBS, SETTINGS, Clause, Target
from .dialogue import Dialogue
from .sensors import measures
from .targets import Scope
from .words import Mood, Part

_NOT_INHERITED = (Part.ALL, Part.ALSO, Part.THEN, Part.PRONOUN)
_MORE = ("on", "start", "up", "louder", "brighter", "unmute", "play", *LIGHT_VERBS)
_TIMES = {Part.DAY, Part.WHEN}
_LARGEST_REPEATED_STEP = 10


def is_fragment(clause: Clause, last: Clause) -> bool:
    """Tell whether a clause needs the last one's predicate: 「寝室も」, 「明日は？」."""
    if clause.state or clause.attributes or Part.TOPIC in clause.slots:
        return False
    if last.is_order:
        return not clause.is_question and (_repeats(clause, last) or _extends(clause))
    if clause.has_setting or clause.verb not in ("", "please", "tell"):
        return False
    if Part.TOPIC in last.slots:
        return bool(clause.slots.keys() & _TIMES) and not clause.targets
    return clause.label(Part.WH) in ("", "amount")


def _repeats(clause: Clause, last: Clause) -> bool:
    """Tell whether a clause asks for more of the last change: 「もっと」, 「もう1度」."""
    if last.verb not in CHANGES or clause.verb not in ("", "please") or clause.targets:
        return False
    if amount := clause.slots.get(Part.AMOUNT):
        return not (clause.absolute or last.absolute) and amount.value <= _LARGEST_REPEATED_STEP
    return Part.DEGREE in clause.slots and not clause.has_setting


def _extends(clause: Clause) -> bool:
    """Tell whether a clause only gives the last order another target."""
    if not (clause.targets or clause.spared or Part.ALL in clause.slots):
        return False
    if clause.has_predicate:  # the 暖房 of 「暖房も」 is a device, not what to do with one
        only_mode = clause.slots.keys() & SETTINGS == {Part.MODE} and clause.verb in ("", "please")
        return only_mode and "also" in clause.particles
    return bool(clause.is_additive or clause.corrects or Part.THEN in clause.slots)


def continued(scope: Scope, last: Clause, clause: Clause) -> Clause:
    """Return the last clause again, with what a fragment changes."""
    slots = {part: word for part, word in last.slots.items() if part not in _NOT_INHERITED}
    if any(target.has_thing for target in clause.targets):
        if last.is_question and measures(last):
            return replace(clause, mood=Mood.QUESTION)  # 「エアコンは？」 after a temperature
        slots.pop(Part.MODE, None)
        slots.pop(Part.JOB, None)
    times = last.times_with(clause)
    if clause.times and times == clause.times:
        slots = {part: word for part, word in slots.items() if part not in (*_TIMES, Part.STILL)}
    if Part.DEGREE in clause.slots:
        slots.pop(Part.AMOUNT, None)
    targets = clause.targets
    # After an order the devices say what sort is meant, and say it more broadly than their name.
    if last.targets and not (last.is_order and scope.dialogue.devices):
        targets = [target.with_thing_of(last.targets[-1]) for target in targets]
    asked = {Part.WH: slots[Part.WH]} if Part.WH in slots else {}
    return replace(
        last,
        targets=targets,
        spared=clause.spared,
        slots=slots | clause.slots | asked,
        indoors=last.stays_indoors(clause),
        times=times,
        past=last.past and not clause.slots.keys() & _TIMES,
        particles=clause.particles - {"copula", "onto"},
        mood=Mood.REQUEST if last.is_order else Mood.QUESTION,
        corrects=clause.corrects,
    )


def revalued(last: Clause, clause: Clause) -> Clause:
    """Give a new value the level and unit of the last: 「15にして」, 「やっぱり40」."""
    amount, before = clause.slots[Part.AMOUNT], last.slots.get(Part.AMOUNT)
    if before and before.label == "percent" and not (amount.label or clause.attributes):
        clause = replace(
            clause, slots=clause.slots | {Part.AMOUNT: replace(before, value=amount.value)}
        )
    return replace(clause, attributes=clause.attributes or last.attributes)


def with_answer(scope: Scope, clauses: list[Clause]) -> tuple[Scope, list[Clause]]:
    """Put the answer to "which one?" into the clause that waits for it."""
    answer, (waiting, *rest) = clauses[0], scope.dialogue.waiting
    candidates = scope.dialogue.devices
    fresh = replace(scope, dialogue=Dialogue())
    if not _only_picks(answer, waiting):
        return fresh, clauses
    asked = waiting.targets[0] if waiting.targets else Target()
    targets = [target.with_thing_of(asked) for target in answer.targets] or [asked]
    if counted := _by_position(scope, answer):
        candidates, targets = (counted,), [asked]
    if not all(
        set(scope.fitting(scope.noun(target))) & set(candidates)
        for target in targets
        if target.has_thing and target.written
    ):
        return fresh, clauses  # another device altogether
    every = {Part.ALL: answer.slots[Part.ALL]} if Part.ALL in answer.slots else {}
    whole = replace(
        waiting,
        targets=[*targets, *waiting.targets[1:]],
        spared=answer.spared,
        slots=waiting.slots | every,
    )
    return replace(fresh, offered=candidates), [whole, *rest, *clauses[1:]]


def _by_position(scope: Scope, answer: Clause) -> Device | None:
    """Return the second device that Neko listed for 「2番目」, unless names have numbers."""
    candidates = scope.dialogue.devices
    numbered = scope.called(candidates, lambda name: any(tag[0] == "#" for tag in name.tags))
    if numbered or len(candidates) > MAX_LISTED:
        return None
    said = [target.noun for target in answer.targets]
    return next((each for n, each in enumerate(candidates, 1) if said == [label(n)]), None)


def _only_picks(answer: Clause, waiting: Clause) -> bool:
    """Tell whether an answer names devices and says nothing new of what to do."""
    news = {part for part, word in answer.slots.items() if waiting.slots.get(part) != word}
    return (
        bool(answer.targets or answer.spared or Part.ALL in answer.slots)
        and news.isdisjoint({*SETTINGS, Part.WH, Part.TOPIC, Part.WHEN, Part.DAY})
        and answer.verb in (*LIGHT_VERBS, waiting.verb)
        and answer.attributes <= waiting.attributes
        and not answer.state
    )


def after_remark(scope: Scope, remark: Clause, clause: Clause) -> tuple[Scope, Clause] | None:
    """Give a clause the room or the device of its reason: 「寝室が暗いから明るくして」."""
    if remark.is_for_later or len(remark.targets) > 1:
        return None
    topic = remark.targets[0] if remark.targets else Target()
    # 「外が暗いから電気つけて」 is for indoors.
    if not (remark.targets or remark.attributes) or topic.noun.places == scope.names.room(
        "outside"
    ):
        return scope, clause
    # 「テレビつけるから消して」 is about something else.
    if remark.verb in ("on", "start", "apply", "be") and not clause.targets:
        return None
    # So is 「テレビが聞こえないから止めて」.
    if remark.verb == "feel_lack" and not clause.targets and clause.verb not in _MORE:
        return None
    targets = [
        target.with_place_of(topic) if target.has_thing else target.with_thing_of(topic)
        for target in clause.targets
    ]
    # 「音がうるさいから下げて」 is about the sound, and 「テレビの音がうるさいから消して」 the TV.
    its_own = clause.targets or (clause.verb in ("off", "stop") and remark.targets)
    attributes = clause.attributes or (set() if its_own else remark.attributes)
    whole = replace(clause, targets=targets or remark.targets, attributes=attributes)
    return replace(scope, dialogue=Dialogue()), whole
