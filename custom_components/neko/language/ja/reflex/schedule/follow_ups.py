"""Reads answers to the cat's questions, and 「やっぱりやめて」 after something was set."""

import re
from datetime import datetime

from ...text.folding import spell
from ...time import joined
from ..dialogue import Dialogue, Understanding
from ..meanings import Simple
from ..readers import Sentence
from ..words import Mood
from .later import goes_on
from .later_edits import of_devices
from .pieces import Cut, Sort
from .postponing import postponed
from .talk import Details, Told, Unfinished, editing
from .times import describing, with_corrections

_PADDING = (Sort.SMALL, Sort.PARTICLE, Sort.CORRECTION, Sort.THAT)
_TELLING = (Mood.STATEMENT, Mood.QUESTION, Mood.PROHIBITION, Mood.CONDITION)
_THE_ONE = re.compile("の(?:やつ|ほう|方|分|[はを]?(?:もう)?(?:取り消|きゃんせる|削除|いら))")
_RETRACTING = ("cancel", "off", "unwanted")


def completed(request: Unfinished, said: Cut) -> str | None:
    """Return the request with the answer in its place."""
    verbs = {each.label for each in said.of(Sort.VERB)}
    if request.lacks_message:
        if (verbs and verbs <= {*_RETRACTING} and not said.of(Sort.FREE)) or said.is_asked:
            return None
        message = re.sub("(?:って|と)?[。、 ]*$", "", said.text.source)
        return f"{message}って{request.words}"
    if said.of(Sort.FREE, Sort.ASKS, Sort.ITEM) or verbs - {"please", "make", "set", "wake"}:
        return None
    said = with_corrections(said)
    if things := said.of(Sort.THING, Sort.ROOM):
        return None if said.times else f"{said.written(things)}の{request.words}"
    if not (times := said.of(Sort.TIME)):
        return None
    last = times[-1].time
    later = "後" if last and last.is_length and not last.after else ""
    return f"{said.written(times)}{later}に、{request.words}"


def read_follow_up(
    sentence: Sentence, said: Cut, told: Told, now: datetime
) -> Understanding | None:
    """Return what goes on from the items that the last turn was about."""
    if sentence.scope.situation.asked == "ask.which_item" and told.edit:
        return _chosen(sentence, said, told.edit, now)
    verbs = [each for each in said.of(Sort.VERB) if each.label != "please"]
    bare = all(each.sort in (*_PADDING, Sort.VERB) for each in said.pieces) and not said.is_asked
    retracts = len(verbs) == 1 and verbs[0].label in _RETRACTING
    # After a change, 「やっぱりやめて」 is about the change, and 「それ消して」 about the item.
    again = said.of(Sort.CORRECTION) or said.text.letters.startswith(("今の", "いまの"))
    if bare and retracts and again and told.changed and verbs[0].mood not in _TELLING:
        return Understanding((Simple.UNDO,), Dialogue())
    picks = any(_THE_ONE.match(said.following(e)) for e in said.of(Sort.FREE, Sort.THING))
    if (
        retracts
        and picks
        and not (said.is_asked or verbs[0].mood in _TELLING or said.of(Sort.ITEM))
    ):
        return _chosen(sentence, said, {"op": "cancel", "which": {}}, now)  # 「薬のやつやめて」
    if told.order and told.devices and not said.times and goes_on(said.text.source):
        order = sentence.read(said.text.source, told.devices)
        return order and postponed(sentence.scope, order, told.order, now)
    return None


def _chosen(sentence: Sentence, said: Cut, edit: Details, now: datetime) -> Understanding | None:
    """Read 「6時のほう」, 「薬の」 or 「両方」."""
    op, asked = edit["op"], edit["which"]
    fitting = {"cancel": {*_RETRACTING, "stop"}, "skip": {"skip"}, "move": {"move"}}.get(op, set())
    verbs = {each.label for each in said.of(Sort.VERB)} - {"please", "make"}
    time = joined(said.times)
    if verbs - fitting or said.of(Sort.ASKS) or time is None:
        return None
    which = {**asked, **(describing(time, now) or {}), "that": "only"}
    which |= {"nth": int(nth[0].label)} if (nth := said.of(Sort.NTH)) else {}
    if things := said.of(Sort.THING):
        which |= of_devices(sentence, said.only(said.of(Sort.THING, Sort.ROOM)))
    elif own := said.of(Sort.FREE):
        which["text"] = said.written(own)
    for room in said.of(Sort.ROOM)[: not things]:
        if area := room.noun and sentence.scope.names.area_of(room.noun):
            which["room"] = area.names[0]
    which |= {"every": True} if said.of(Sort.ALL) else {}
    for each in said.of(Sort.ITEM):
        which |= {"kind": each.label} if each.label in ("alarm", "reminder") else {}
    if which == {**asked, "that": "only"} or len(spell(which.get("text", "")).letters) > 20:
        return None
    return editing(op, which, **{key: edit[key] for key in edit.keys() & {"to"}})
