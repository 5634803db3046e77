"""Reads the clauses of an utterance in order, each in the light of the one before."""

from collections.abc import Sequence
from dataclasses import replace

from ....types.catalog import Device, Kind
from ....types.commands import Action, Command
from ..names.names import prefer
from .choose_devices import OrderResolver
from .clause import Clause, Target
from .clock_calendar_weather import other_than_devices
from .dialogue import Dialogue, Understanding
from .followups import after_remark, continued, is_fragment, revalued, with_answer
from .meanings import Choose, Control, ListActive, Missing, Read, Request, Simple
from .questions import QuestionResolver
from .securing import ways_in
from .sensors import measures
from .targets import Scope
from .words import Mood, Part

_UNDOING = ("back", "cancel")
_NOT_IN_ORDERS = frozenset({Part.WH, Part.ASK, Part.STILL, Part.TOPIC, Part.ORIGIN})

type ClauseMeaning = tuple[list[Request], Dialogue]


def interpret(scope: Scope, clauses: list[Clause]) -> Understanding | None:
    """Return all that the clauses ask for, or None if any one of them is not understood."""
    kept = [clause for clause in clauses if clause.mood is Mood.PROHIBITION]
    clauses = [clause for clause in clauses if clause.mood is not Mood.PROHIBITION]
    if not all(clause.targets and not clause.is_for_later for clause in kept):
        return None
    # 「朝だよ」 and 「朝の支度して」 name a time, and put nothing off.
    orders = (c for c in clauses if c.is_order and (c.targets or c.verb != "fill"))
    if any(c.is_for_later and "copula" not in c.particles for c in orders):
        return Understanding((Simple.LATER,), Dialogue())
    spared = tuple(target for clause in kept for target in clause.targets)
    scope = replace(scope, spared=spared)
    if spared and (near := spared[0].noun.places) and spared[0].has_thing:
        clauses = [_near(clause, near) for clause in clauses]
    while clauses and clauses[-1].mood is Mood.REMARK:
        remark = clauses.pop()
        if any(target.has_place for target in remark.targets) or remark.label(Part.STILL) == "yet":
            return None  # 「電気つけて、寝室が暗いから」, 「消して、まだ見たいから」
    if clauses and scope.dialogue.waiting:
        scope, clauses = with_answer(scope, clauses)
    return _in_order(scope, clauses)


def _near(clause: Clause, places: frozenset[str]) -> Clause:
    if Part.ALL in clause.slots:
        return clause
    return replace(clause, targets=[replace(target, near=places) for target in clause.targets])


def _in_order(scope: Scope, clauses: list[Clause]) -> Understanding | None:
    requests: list[Request] = []
    asking: Dialogue | None = None
    for index, clause in enumerate(clauses):
        if clause.mood is Mood.REMARK:
            if (told := after_remark(scope, clause, clauses[index + 1])) is None:
                return None
            scope, clauses[index + 1] = told
            continue
        if scope.same_breath and not _may_follow(scope.dialogue.clause, clause):
            return None
        if (step := _step(scope, clause)) is None:
            return None
        made, dialogue = step
        if asking is None:  # what follows a question about which is checked, and waits
            requests += made
            if dialogue.waiting:
                asking = replace(dialogue, waiting=(*dialogue.waiting, *clauses[index + 1 :]))
        dialogue = replace(dialogue, waiting=(), single=dialogue.single and len(clauses) == 1)
        scope = replace(scope, dialogue=dialogue, same_breath=True, offered=())
    return Understanding(merged(requests), asking or scope.dialogue) if requests else None


def _may_follow(before: Clause | None, clause: Clause) -> bool:
    """Refuse 「電気消して、鍵閉めた？」, which asks about both, and 「つけて、やめて」."""
    if before is None or not before.is_order:
        return True
    if clause.is_question:
        return clause.state in ("", "be", "lit", "ajar") or clause.verb == "tell"
    return bool(clause.targets) or clause.verb not in ("quit", *_UNDOING)


def _step(scope: Scope, clause: Clause) -> ClauseMeaning | None:
    if _is_undo(scope, clause):
        return [Simple.UNDO], Dialogue(scope.dialogue.devices)
    last = scope.dialogue.clause
    fragment = last is not None and is_fragment(clause, last)
    if last and fragment:
        clause = continued(scope, last, clause)
    elif last and last.is_order and Part.AMOUNT in clause.slots and not clause.targets:
        clause = revalued(last, clause)
    if request := other_than_devices(scope, clause):
        return [request], Dialogue(clause=clause if Part.TOPIC in clause.slots else None)
    if Part.TOPIC in clause.slots:
        return None
    if clause.is_question:
        return _ask(scope, clause)
    if clause.mood is None and not clause.has_predicate and (step := _ask(scope, clause)):
        return step  # 「湿度は」
    if not _may_order(scope, clause) or (step := _order(scope, clause)) is None:
        return _bare_summary(scope, clause)
    made, dialogue = step
    if _takes_back(scope, clause, dialogue, fragment=fragment):
        return [Simple.UNDO, *made], dialogue
    return step


def _bare_summary(scope: Scope, clause: Clause) -> ClauseMeaning | None:
    """Read 「今日の最高温度」, whose 最高 looks like a level to set."""
    if clause.mood or clause.verb or any(target.has_thing for target in clause.targets):
        return None
    step = _ask(scope, clause) if measures(clause) else None
    return step if step and step[0] == [Simple.OTHER_TIME] else None


def _takes_back(scope: Scope, clause: Clause, after: Dialogue, *, fragment: bool) -> bool:
    """Tell whether 「違う、寝室」 should also put back the light that was wrongly lit."""
    before = scope.dialogue
    if not (before.single and before.clause and after.single) or scope.situation.confirming:
        return False
    if clause.is_additive or set(before.devices) & set(after.devices):
        return False
    same_order = clause.corrects == "strong" and clause.verb == before.clause.verb
    return same_order or (fragment and bool(clause.corrects))


def _is_undo(scope: Scope, clause: Clause) -> bool:
    if clause.verb not in _UNDOING or clause.mood is not Mood.REQUEST:
        return False
    partly = clause.slots.keys() & {Part.TOPIC, Part.DEGREE}  # 「少し戻して」
    if clause.has_setting or partly or "dock" in clause.attributes:
        return False
    last = scope.dialogue.devices
    if any(device.kind is Kind.VACUUM for device in last) and Part.ORIGIN not in clause.slots:
        return False
    if not clause.targets:
        return scope.dialogue.acted or (clause.verb == "back" and not clause.attributes)
    named = {d for target in clause.targets for d in scope.fitting(scope.noun(target))}
    return scope.dialogue.acted and set(last) <= named


def _may_order(scope: Scope, clause: Clause) -> bool:
    if clause.slots.keys() & _NOT_IN_ORDERS or "topic" in clause.particles:
        return False
    if "copula" in clause.particles:  # only 「ごめん、23度だった」
        amends = clause.corrects == "strong" and scope.dialogue.acted
        return amends and clause.has_setting and not (clause.is_for_later or clause.state)
    if clause.is_for_later or (clause.state and clause.state not in ("lit", "ajar", "open", "on")):
        return False
    if clause.label(Part.PRONOUN) == "someone" and not clause.state:
        return False  # 「誰か電気消して」 is not said to the cat
    if clause.label(Part.THEN) == "next" and not scope.dialogue.devices:
        return False
    if clause.mood is not None:
        return True
    # Without a verb it may be a remark: 「電気がオフ」, 「いま26度」, 「冷房」.
    if clause.particles & {"subject", "dangling"}:
        return False
    if Part.COLOR in clause.slots and not (clause.targets or clause.attributes):
        return bool(scope.dialogue.devices)  # 「白で」 may be about wine
    if scope.dialogue.devices or clause.particles & {"to", "at"}:
        return True
    if any(target.has_thing and not target.implied for target in clause.targets):
        return True
    if Part.AMOUNT in clause.slots and clause.verb != "light":
        level = clause.attributes and (clause.verb or not measures(clause))
        return Part.MODE in clause.slots or bool(level)
    return bool(clause.verb)


def _order(scope: Scope, clause: Clause) -> ClauseMeaning | None:
    requests: list[Request] = []
    devices: list[Device] = []
    for index, target in enumerate(clause.targets or [Target()]):
        match OrderResolver(scope, clause, target).resolve():
            case None:
                return None
            case Choose() as choice:
                rest = replace(clause, targets=clause.targets[index:])
                return [*requests, choice], Dialogue(choice.candidates, clause, (rest,))
            case Missing() | Simple() as refusal:
                requests.append(refusal)
            case controls:
                requests += controls
                devices += [device for control in controls for device in _worked(scope, control)]
    if clause.secures and devices:
        places = [scope.noun(target).places for target in clause.targets or [Target()]]
        worked = set(devices)
        left = {d: None for each in places for d in ways_in(scope, each) if d not in worked}
        if still_open := tuple(filter(scope.is_known_active, left)):
            requests.append(ListActive(still_open, ways_in=True))
    single = bool(devices) and not scope.same_breath
    return requests, Dialogue(tuple(devices), replace(clause, command=None), single=single)


def _worked(scope: Scope, control: Control) -> Sequence[Device]:
    """Leave out what was off already, so that 「やっぱりつけて」 does not turn it on."""
    off = control.command.action is Action.OFF
    return prefer(control.devices, scope.is_active) if off else control.devices


def _ask(scope: Scope, clause: Clause) -> ClauseMeaning | None:
    requests: list[Request] = []
    devices: list[Device] = []
    for index, target in enumerate(clause.targets or [Target()]):
        answer = QuestionResolver(scope, clause, target).resolve()
        if answer is None:
            return None
        requests.append(answer)
        if isinstance(answer, Choose):
            rest = replace(clause, targets=clause.targets[index:])
            return requests, Dialogue(answer.candidates, clause, (rest,))
        if isinstance(answer, Read):
            devices += answer.devices
        elif isinstance(answer, ListActive):
            devices += [device for device in answer.devices if scope.is_known_active(device)]
    return requests, Dialogue(tuple(devices), replace(clause, mood=Mood.QUESTION))


def merged(requests: list[Request]) -> tuple[Request, ...]:
    """Make one command of 「つけて26度にして」: a remote sends its whole state each time."""
    fewer: list[Request] = []
    for request in requests:
        before = fewer[-1] if fewer else None
        if (
            isinstance(before, Control)
            and isinstance(request, Control)
            and before.devices == request.devices
            and (command := _both(before.command, request.command))
        ):
            fewer[-1] = replace(request, command=command, rooms=before.rooms | request.rooms)
        else:
            fewer.append(request)
    return tuple(fewer)


def _both(first: Command, second: Command) -> Command | None:
    if first == second and first.step is None:
        return first
    if second.action is not Action.AIRCON:
        return None
    if first.action in (Action.ON, Action.OFF):
        return second if second.step is None else None
    if first.step is not None or (first.value is not None and second.step is not None):
        return None
    value = first.value if second.value is None else second.value
    return replace(second, value=value, mode=second.mode or first.mode)
