"""Reads answers to the cat's questions, and 「やっぱりやめて」 after something was set."""

import re
from datetime import datetime

from ...text.folding import spell
from ...text.patterns import any_of
from ...time import joined
from ..dialogue import Dialogue, Understanding
from ..meanings import Simple
from ..readers import Sentence
from ..speech_acts import calls_off
from ..words import Mood
from .amendments import is_bare_setting, read_amendment
from .item_operations import approves
from .later_edits import of_devices
from .pieces import Cut, Sort
from .talk import Details, Told, Unfinished, editing
from .times import describing, with_corrections

_PADDING = (Sort.SMALL, Sort.PARTICLE, Sort.CORRECTION, Sort.THAT)
_TELLING = (Mood.STATEMENT, Mood.QUESTION, Mood.PROHIBITION, Mood.CONDITION)
_THE_ONE = re.compile("の(?:やつ|ほう|方|分|[はを]?(?:もう)?(?:取り消|きゃんせる|削除|いら))")
_ASKING = {"please", "make", "set", "wake"}
_NO_MESSAGE = re.compile(
    any_of("ありがとう なんでもない 何でもない なんだっけ 何だっけ 忘れた えーと えっと うーん")
)
_RETRACTING = ("cancel", "off", "unwanted")


def completed(sentence: Sentence, request: Unfinished, said: Cut) -> str | None:
    """Return the request with the answer in its place."""
    verbs = {each.label for each in said.of(Sort.VERB)}
    asks = [each for each in said.of(Sort.ASKS) if said.letters(each) != "かな"]
    if said.pieces and said.pieces[-1].sort is Sort.CORRECTION:
        return None  # 「7時じゃない」
    is_plain = not (asks or said.of(Sort.FREE, Sort.ITEM) or verbs - _ASKING)
    only_a_time = is_plain and said.times and "wake" not in verbs and not said.of(Sort.THING)
    if request.lacks_message and not only_a_time:
        message = re.sub("(?:って|と)?[。、 ]*$", "", said.text.source)
        return f"{message}って{request.words}" if _is_message(sentence, said) else None
    if sentence.scope.situation.asked == "ask.later_time" and is_bare_setting(sentence, said):
        return f"{request.words}、{said.text.source}"
    if not is_plain:
        return None
    said = with_corrections(said)
    if things := said.of(Sort.THING, Sort.ROOM):
        return None if said.times else f"{said.written(things)}の{request.words}"
    if not (times := said.of(Sort.TIME)):
        return None
    last = times[-1].time
    later = "後" if last and last.is_length and not last.after else ""
    return f"{said.written(times)}{later}に、{request.words}"


def _is_message(sentence: Sentence, said: Cut) -> bool:
    """「今何時」, 「ストップ」 and 「7時に起こして」 are none, and 「エアコン消す」 is one."""
    verbs, letters = {each.label for each in said.of(Sort.VERB)}, said.text.letters
    if said.is_asked or letters.endswith("は") or _NO_MESSAGE.fullmatch(letters):
        return False
    if said.of(Sort.FREE, Sort.THING, Sort.ROOM):
        return not calls_off(sentence.text.source, just_asked=True)
    return not (said.of(Sort.ASKS) or verbs & {*_RETRACTING, "stop", "wake"})


def read_follow_up(
    sentence: Sentence, said: Cut, told: Told, now: datetime
) -> Understanding | None:
    """Return what goes on from the items that the last turn was about."""
    if sentence.scope.situation.asked == "ask.which_item" and told.edit:
        return _chosen(sentence, said, told.edit, now)
    if amended := read_amendment(sentence, said, told, now):
        return amended
    verbs = [each for each in said.of(Sort.VERB) if each.label != "please"]
    bare = all(each.sort in (*_PADDING, Sort.VERB) for each in said.pieces) and not said.is_asked
    retracts = len(verbs) == 1 and verbs[0].label in _RETRACTING and not approves(said, verbs[0])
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
