"""Reads 「アラーム止めて」, 「スヌーズ」 and 「あと5分」."""

import re

from .....types.calls import Call
from ...text.patterns import any_of
from ..dialogue import Dialogue, Understanding
from ..meanings import Use
from ..readers import Sentence
from ..words import ASKS_OUTRIGHT
from .pieces import Cut, Sort
from .talk import Told

MAX_SNOOZE_S = 3 * 3600
_PLAIN = (Sort.VERB, Sort.ITEM, Sort.TIME, Sort.SMALL, Sort.PARTICLE, Sort.ONLY, Sort.CORRECTION)
_MORE = re.compile(any_of("あと 後 もう また まだ"))
_AWAKE = re.compile(
    f"{any_of('もう はい うん わかった')}*{any_of('起きた おきた 起きる 起きてる 起きました')}"
)


def read_bell(sentence: Sentence, said: Cut) -> Understanding | None:
    """Return the request to stop an alarm that rings, or to let it ring again soon."""
    items, verbs = {each.label for each in said.of(Sort.ITEM)}, said.of(Sort.VERB)
    ringing, letters = sentence.scope.situation.ringing, said.text.letters
    plain = (*_PLAIN, Sort.ALL, Sort.THAT) if ringing else _PLAIN
    if items - {"alarm"} or any(each.sort not in plain for each in said.pieces):
        return None
    labels = {each.label for each in verbs} - {"please", "make"}
    if ringing and labels == {"rise"} and _AWAKE.match(letters) and not said.is_asked:
        return _bell("stop")
    if ringing and items and labels == {"unwanted"} and not said.times:
        return _bell("stop")
    if not all(each.asks_for or each.label == "snooze" for each in verbs):
        return None
    if labels and labels <= {"stop", "off", "snooze"} and labels != {"snooze"}:
        # Straight after an order to a device, 「止めて」 is about that.
        bare = ringing and labels == {"stop"} and not sentence.scope.dialogue.devices
        if said.times or not (items or bare or "snooze" in labels):
            return None
        # With nothing ringing, 止めて may have come too late, and 消して is about the next one.
        cancel = {"op": "cancel", "which": {"kind": "alarm", "that": True}}
        return _bell("stop", or_else=cancel) if labels == {"off"} else _bell("stop")
    return _snooze(said, labels, ringing=ringing)


def _snooze(said: Cut, labels: set[str], *, ringing: bool) -> Understanding | None:
    times, letters = said.times, said.text.letters
    if len(times) > 1 or any(
        not 0 < ((e.is_length and e.seconds) or 0) <= MAX_SNOOZE_S for e in times
    ):
        return None
    if any(e.mood not in ASKS_OUTRIGHT for e in said.of(Sort.VERB)):
        return None
    more = bool(_MORE.search(letters))
    # 「30分寝かせて」 may be said of dough.
    plainly = labels == {"snooze"} and (more or ringing or bool(re.search("すぬ|snooze", letters)))
    lingers = ringing and labels <= {"snooze", "linger", "wake", "ring", "later"}
    if not (plainly or (lingers and (labels or (times and more)))):
        return None
    return _bell("snooze", seconds=times[0].seconds) if times else _bell("snooze")


def _bell(op: str, **more: object) -> Understanding:
    # If it comes to cancelling, the cat may have to ask which.
    edit = more.get("or_else")
    told = Told(kind="alarm", edit=edit) if isinstance(edit, dict) else None
    return Understanding((Use(Call("bell", {"op": op, **more})),), Dialogue(subject=told))
