"""Reads what is said of an alarm, a reminder or a 予約: set, tell, cancel, skip or move it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from ...text.folding import Pause, spell
from ...text.patterns import any_of
from ...time import Purpose, SaidTime, joined
from ..dialogue import Understanding
from ..readers import Sentence
from ..words import Mood
from .pieces import Cut, Piece, Sort, less_ending
from .talk import Told, Unfinished, adding, asking, editing, when_of
from .times import describing, grouped, moving_to, with_corrections

MAX_LABEL_LETTERS = 20
_KINDS = {"alarm": "alarm", "reminder": "reminder"}
_OPS = {
    **dict.fromkeys(("set", "ring", "wake", "remind"), "set"),
    **dict.fromkeys(("stop", "off", "cancel"), "cancel"),
    **dict.fromkeys(("show", "tell", "say"), "list"),
    **{verb: verb for verb in ("skip", "move", "earlier", "later")},
}
_REFUSABLE = ("set", "ring", "wake", "remind", "tell", "say", "make")
_LINK = re.compile(f"{any_of('の 用 用の 用に という っていう って のための のために のため')}$")
# These are not the cat's.
_OTHERS = re.compile(
    any_of(
        "スマホ 携帯 ケータイ iphone アイフォン アレクサ alexa 火災 火事 防犯 警報 車 時計の 腕時計"
    )
)
_UNLIKE_A_NAME = re.compile("(?:[をがはにでて]|から|けど|[いだる]し)$")
_DEFINES = re.compile("(?:って|とは)(?:何|なに|なん)(?![時かじ個件日分曜])")
_DICTIONARY_FORM = re.compile("[るすう]$|ます$")
_NARROWING = {"days", "clocks", "hours", "weekdays", "repeats", "text", "entity_ids"}
_CALLED_FOR = (Sort.TIME, Sort.ITEM, Sort.NEXT, Sort.THAT, Sort.ALL, Sort.ROOM)


@dataclass(frozen=True, slots=True)
class Request:
    """The parts of a sentence about items, each of which is accounted for."""

    said: Cut
    now: datetime
    which: dict[str, Any]  # all that is said of them, apart from times
    verbs: tuple[Piece, ...]
    told: Told | None

    @property
    def labels(self) -> set[str]:
        """What its verbs mean."""
        return {each.label for each in self.verbs}

    @property
    def corrects(self) -> bool:
        """Whether it opens with 「やっぱり」, just after something was set."""
        first = next(iter(self.said.of(Sort.CORRECTION)), None)
        early = first and all(first.start < each.start for each in self.said.of(Sort.VERB))
        return bool(early and first and first.label != "soft" and self.told and self.told.changed)

    def picking(self, times: Sequence[SaidTime]) -> dict[str, Any] | None:
        """Return `which`, with what these times say."""
        if (whole := joined(times)) is None or (by_time := describing(whole, self.now)) is None:
            return None
        which = self.which | by_time
        # 「やっぱり7時にして」 is about the one just set.
        return which if which.keys() & {"every", *_NARROWING} else {"that": True} | which


def read_item(sentence: Sentence, said: Cut, now: datetime) -> Understanding | None:
    """Return the request of a sentence that names an item, or asks to be woken."""
    if not (request := _request(sentence, said, now)):
        return None
    match _operation(request):
        case "set":
            return _set(request)
        case "list":
            which = request.picking(request.said.times)
            return None if which is None else editing("list", _less(which, "that", "every"))
        case "cancel" | "skip" as op:
            return _cancel(request, op)
        case "move":
            return _move(request)
        case "earlier" | "later" as way:
            return _shift(request, -1 if way == "earlier" else 1)
    return None


def _less(which: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in which.items() if key not in keys}


def _request(sentence: Sentence, said: Cut, now: datetime) -> Request | None:
    subject = sentence.scope.dialogue.subject
    told = subject if isinstance(subject, Told) else None
    items = said.of(Sort.ITEM)
    wakes = any(each.label in ("wake", "rise", "ring") for each in said.of(Sort.VERB))
    if len({each.label for each in items}) > 1 or _OTHERS.search(said.text.letters):
        return None
    which: dict[str, Any] = {}
    if items:
        if (named := _named(sentence, said, items[0])) is None:
            return None
        said, which = named
    elif wakes or told:
        which = {"kind": "alarm"} if wakes else {"that": "only"}
    if not (items or which) or said.of(Sort.FREE, Sort.THING):
        return None
    for room in said.of(Sort.ROOM):
        if not (room.noun and (area := sentence.scope.names.area_of(room.noun))):
            return None
        which["room"] = area.names[0]
    for each in said.of(Sort.ALL):
        which |= {"every": True} | ({"everywhere": True} if each.label == "house" else {})
    which |= {"next": True} if said.of(Sort.NEXT) else {}
    return Request(said, now, which, tuple(_predicates(said)), told)


def _named(sentence: Sentence, said: Cut, item: Piece) -> tuple[Cut, dict[str, Any]] | None:
    """Take out the 薬の of 「薬のアラーム」, or the エアコンの of 「エアコンの予約」."""
    which: dict[str, Any] = {"kind": _KINDS[item.label]} if item.label in _KINDS else {}
    if item.label == "timer":  # 「7時にタイマー」 can only be an alarm
        anchored = any(each.has_clock for each in said.times)
        return (said, {"kind": "alarm"}) if anchored else None
    own = [e for e in said.of(Sort.FREE, Sort.THING) if e.end <= item.start]
    if not own:
        return (said, which) if item.label in (*_KINDS, "booking") else None
    stops = [
        each for each in said.pieces if each.end <= own[0].start and _ends_a_phrase(said, each)
    ]
    start = stops[-1].end if stops else 0
    label = [each for each in said.pieces if start <= each.start < item.start]
    if stops and stops[-1].sort in _CALLED_FOR and label[0].sort is Sort.PARTICLE:
        label.pop(0)
    text = less_ending(spell(said.written(label)), _LINK)
    rest = said.only([each for each in said.pieces if each not in label])
    if item.label == "booking":
        things = [each.noun for each in label if each.sort is Sort.THING and each.noun]
        devices = sentence.scope.named(things[0]) if len(things) == 1 else []
        placed = [e.noun.places for e in label if e.sort is Sort.ROOM and e.noun]
        devices = sentence.scope.within(devices, placed[0]) if placed else devices
        return (rest, {"entity_ids": [each.entity_id for each in devices]}) if devices else None
    is_name = 0 < len(text) <= MAX_LABEL_LETTERS and not _UNLIKE_A_NAME.search(text)
    if not is_name or any(each.time for each in label) or item.label not in _KINDS:
        return None
    return rest, which | {"text": text}


def _ends_a_phrase(said: Cut, piece: Piece) -> bool:
    return piece.sort in (Sort.TIME, Sort.THAT, Sort.NEXT, Sort.ALL) or (
        said.text.pauses[piece.end] >= Pause.SPACE
    )


def _predicates(said: Cut) -> list[Piece]:
    """Leave out the verbs of 「設定したアラーム」 and 「アラームの設定を消して」."""
    verbs = []
    for piece, following in zip(said.pieces, (*said.pieces[1:], None), strict=True):
        joins = following and said.text.pauses[piece.end] < Pause.COMMA
        describes = following and following.sort in _CALLED_FOR and not piece.asks_for
        is_noun = following and following.sort is Sort.PARTICLE and piece.asks_for
        is_noun = is_noun and said.letters(piece)[-1] not in "て"
        if piece.sort is Sort.VERB and not (joins and (describes or is_noun)):
            verbs.append(piece)
    return verbs


def _is_order(said: Cut, verb: Piece) -> bool:
    """「アラームを設定する」, said to the cat, is one. 「7時に起こす」 may be a plan."""
    if verb.mood is Mood.STATEMENT and said.of(Sort.ITEM) and not said.is_asked:
        return verb.label in _OPS and bool(_DICTIONARY_FORM.search(said.letters(verb)))
    return verb.asks_for and not (verb.mood is Mood.WISH and said.is_asked)


def _operation(request: Request) -> str | None:
    said, verbs = request.said, request.verbs
    orders = [each.label for each in verbs if _is_order(said, each)]
    ops = {_OPS[each] for each in orders if each in _OPS}
    if said.of(Sort.ASKS) or ops == {"list"}:
        return "list" if _is_question(request, ops) else None
    if not verbs:
        return _unsaid_operation(request)
    if len(orders) < len(verbs):
        return _told_operation(request)
    if "rise" in orders or set(orders) - {*_OPS, "make", "please"}:
        return None
    if ops == {"cancel", "set"}:  # 「8時のを消して7時にかけて」
        return "move" if len(grouped(said.times)) == 2 else None
    if ops - {"list"} in ({"set"}, set()):
        replaces = request.corrects or said.of(Sort.INSTEAD) or (not ops and "make" in orders)
        one_day = said.of(Sort.ONLY) and any(each.has_day for each in said.times)
        return "move" if (replaces or one_day) and said.times else "set"
    return ops.pop() if len(ops) == 1 else None


def _is_question(request: Request, ops: set[str]) -> bool:
    said, which = request.said, request.which
    if which.get("that") == "only" or any(e.mood is Mood.PROHIBITION for e in request.verbs):
        return False
    if not said.of(Sort.ITEM):  # 「明日何時に起きるんだっけ」
        recalls = said.text.letters.endswith("っけ") or "wake" in request.labels
        return recalls and any(said.letters(e) in ("何時", "なんじ") for e in said.of(Sort.ASKS))
    # 「アラームって何？」 asks what the word means.
    defines = not request.verbs and _DEFINES.search(said.text.letters)
    if defines or re.search("どう(?:やって|すれ|したら)", said.text.letters):
        return False
    return ops <= {"list", "set"} and ("set" not in ops or "list" in ops or not said.times)


def _unsaid_operation(request: Request) -> str | None:
    """「目覚まし6時」 sets one, and 「明日のアラームは？」 asks."""
    said = request.said
    last = said.pieces[-1]
    if not said.of(Sort.ITEM):
        return "move" if said.times and (request.corrects or last.label == "at") else None
    if said.is_asked or said.letters(last) == "は" or said.of(Sort.NEXT):
        return "list"
    if any(each.label in ("copula", "subject") for each in said.of(Sort.PARTICLE)):
        return None
    if any(each.has_clock or each.seconds for each in said.times):
        return "move" if request.corrects else "set"
    return None


def _told_operation(request: Request) -> str | None:
    """Read a verb that orders nothing: 「かかってる？」, 「明日はいらない」, 「起こさないで」."""
    said, last = request.said, request.verbs[-1]
    if len(request.verbs) > 1 and not all(
        each.label in ("set", "make", "be") for each in request.verbs
    ):
        return None
    unwanted = last.label == "unwanted" or (
        last.mood is Mood.PROHIBITION and last.label in _REFUSABLE
    )
    if unwanted and not said.is_asked:
        days = any(each.has_day for each in said.times)
        picked = said.times or said.of(Sort.THAT) or "text" in request.which
        return "cancel" if days or (picked and said.of(Sort.ITEM)) else None
    if not said.of(Sort.ITEM) or last.label not in ("set", "make", "be"):
        return None
    ends_asking = re.search("(?:か|かな|っけ|かしら|よね)$", said.text.letters)
    of_state = last.mood is Mood.QUESTION and not said.letters(last).startswith("鳴")
    return "list" if said.is_asked or ends_asking or (of_state and not said.times) else None


def _set(request: Request) -> Understanding | None:
    said, which = with_corrections(request.said), request.which
    if which.get("kind") != "alarm" or which.keys() & {"every", "next"} or said.of(Sort.THAT):
        return None
    times, named = grouped(said.times), bool(said.of(Sort.ITEM))
    if not named and ("wake" not in request.labels and not any(e.has_clock for e in times)):
        return None
    if not all(each.has_clock or each.is_length for each in times) or not times:
        return asking("ask.alarm_time", Unfinished(said.text.source)) if len(times) < 2 else None
    if not named and all(each.is_length for each in times) and "room" not in which:
        return None  # 「20分後に起こして」 is a timer
    wakes = "wake" in request.labels or re.search("目覚|めざま|もにんぐ", said.text.letters)
    whens = [when_of(e, request.now, Purpose.WAKING if wakes else Purpose.ALARM) for e in times]
    if not all(whens) or any(each.is_length and (each.seconds or 0) < 0 for each in times):
        return None
    extras = {"text": which.get("text"), "target": which.get("room")}
    given = {key: value for key, value in extras.items() if value}
    return adding("alarm", *(given | each for each in whens if each))


def _cancel(request: Request, op: str) -> Understanding | None:
    groups = grouped(request.said.times)
    picks = [request.picking([each]) for each in groups] or [request.picking([])]
    edits = [editing(op, each) for each in picks if each is not None]
    if len(edits) < len(picks):
        return None
    return replace(edits[-1], requests=tuple(each.requests[0] for each in edits))


def _move(request: Request) -> Understanding | None:
    """The last time is the new one. 「明日のを7時に」 and 「明日は7時に」 pick by the day."""
    said = request.said
    if not (times := said.times):
        return asking("ask.new_time", Unfinished(said.text.source))
    *old, new = times
    if not old and new.has_day and new.has_clock and "は" in said.text.letters[new.start : new.end]:
        old = [replace(new, hour=None, minute=None, part=None)]
    if old and old[-1].has_day and not new.has_day and new.has_clock:
        fresh = joined((replace(old[-1], hour=None, minute=None), new)) or new
    else:
        fresh = new
    which, to = request.picking(old), moving_to(new, request.now)
    if which is None or not to:
        return None
    more: dict[str, Any] = {}
    # With no alarm to move, 「アラーム7時にして」 asks for one.
    if which.get("kind") == "alarm" and "move" not in request.labels and "clocks" not in which:
        when = (fresh.has_clock or fresh.is_length) and when_of(fresh, request.now, Purpose.WAKING)
        place = {"target": which["room"]} if "room" in which else {}
        more = {"or_add": {"kind": "alarm", **when, **place}} if when else {}
    return editing("move", which, to=to, **more)


def _shift(request: Request, sign: int) -> Understanding | None:
    lengths = [each.seconds for each in request.said.times if each.is_length and each.seconds]
    which = request.picking([each for each in request.said.times if not each.is_length])
    if which is None or len(lengths) != 1:
        return None
    return editing("move", which, to={"shift": sign * abs(lengths[0])})
