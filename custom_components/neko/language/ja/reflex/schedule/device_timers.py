"""Reads 「切タイマー1時間」 and 「エアコンのタイマー解除して」, as on a remote control."""

from datetime import datetime
from typing import Any

from .....types.catalog import Device
from .....types.commands import Action
from .....types.facts import Fact
from ...time import joined
from ..dialogue import Dialogue, Understanding
from ..everyday import EVERYDAY
from ..meanings import Choose, Control
from ..readers import Sentence
from ..targets import Scope
from ..words import Mood
from .orders import running_here, switching
from .pieces import Cut, Piece, Sort
from .postponing import postponed
from .talk import Postponed, Unfinished, asking, editing

_PLAYERS, _AIR = {"media_player", "tv"}, {"climate", "fan"}
# What each is for when it names no device, likeliest first.
_USUAL = {
    "sleep_timer": (_PLAYERS, _AIR, EVERYDAY),
    "night_timer": (_PLAYERS | _AIR, EVERYDAY),
    "off_timer": (_AIR, EVERYDAY - {"light"}, EVERYDAY),
    "on_timer": (),
    "timer": (),
}
_SETTING = {"set", "make", "please", "move"}
_SIGNS = {"later": 1, "earlier": -1}


def read_device_timer(sentence: Sentence, said: Cut, now: datetime) -> Understanding | None:
    """Return the request. 「オーブンのタイマー10分」 is none: that one is to ring."""
    items, named = said.of(Sort.ITEM), said.of(Sort.THING, Sort.ROOM)
    if len(items) != 1 or (sort := items[0].label) not in _USUAL or said.of(Sort.FREE):
        return None
    if sort == "timer" and not said.of(Sort.THING):
        return None
    time = joined(said.times)
    starts = sort == "on_timer" or (sort == "timer" and bool(time and time.has_clock))
    order = _order(sentence, said, named, sort, starts=starts)
    devices = _devices(order)
    if time is None or (sort == "timer" and not _are_everyday(sentence.scope, devices)):
        return None
    which: dict[str, Any] = {"kind": "call"}
    which |= {"entity_ids": [each.entity_id for each in devices]} if named else {}
    which |= {} if sort == "timer" and not time.seconds else {"stops": not starts}
    if edit := _edit(said, which, time.seconds):
        return edit
    verbs = said.of(Sort.VERB)
    if not all(each.label in _SETTING and each.asks_for for each in verbs) or said.is_asked:
        return None
    if not order:
        return None if starts else asking(Fact("ask.timer_device"), Unfinished(said.text.source))
    if sort == "timer" and starts and any(map(sentence.scope.is_known_active, devices)):
        return None  # it may be to go off then
    if not (time.is_length or time.has_clock):
        question = Fact("ask.later_time") if starts else Fact("ask.off_timer_length")
        return asking(question, Unfinished(said.text.source))
    return postponed(sentence.scope, order, Postponed(time, replaces=True), now)


def _order(
    sentence: Sentence, said: Cut, named: list[Piece], sort: str, *, starts: bool
) -> Understanding | None:
    scope, words = sentence.scope, "の".join(said.written([each]) for each in named)
    if said.of(Sort.THING):
        return sentence.read(words + ("をつけて" if starts else "を消して"), Dialogue())
    if starts or named:
        return sentence.read(f"{words}エアコンを{'つけて' if starts else '消して'}", Dialogue())
    last = [each for each in scope.dialogue.devices if _are_everyday(scope, [each])]
    running = (running_here(scope, sorts) for sorts in _USUAL[sort])
    return switching(last or next(filter(None, running), []), Action.OFF)


def _devices(order: Understanding | None) -> list[Device]:
    requests = order.requests if order else ()
    worked = [d for each in requests if isinstance(each, Control) for d in each.devices]
    return worked or [d for each in requests if isinstance(each, Choose) for d in each.candidates]


def _are_everyday(scope: Scope, devices: list[Device]) -> bool:
    return bool(devices) and all(scope.names.sorts(each) & EVERYDAY for each in devices)


def _edit(said: Cut, which: dict[str, Any], seconds: int | None) -> Understanding | None:
    verbs = [each for each in said.of(Sort.VERB) if each.label not in ("please", "make")]
    label = verbs[-1].label if verbs else ""
    asks_for = all(each.asks_for for each in verbs[-1:])
    if label in ("stop", "off", "cancel") and asks_for and not said.of(Sort.ASKS):
        return editing("cancel", which | {"that": True, "every": bool(said.of(Sort.ALL))})
    if label in _SIGNS and asks_for and seconds:
        return editing("move", which | {"that": True}, to={"shift": _SIGNS[label] * seconds})
    of_state = bool(verbs) and verbs[-1].mood is Mood.QUESTION
    if said.of(Sort.ASKS) or of_state or (label in ("show", "tell") and asks_for):
        return editing("list", which)
    return None
