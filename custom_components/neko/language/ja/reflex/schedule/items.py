"""Reads what is said of an alarm, a reminder or a 予約: set, tell, cancel, skip or move it."""

import re
from dataclasses import replace
from datetime import datetime
from typing import Any

from .....types.facts import Fact
from ...time import Purpose, SaidTime, joined
from ..dialogue import Understanding
from ..readers import Sentence
from .item_operations import operation
from .item_request import ItemRequest, item_request
from .pieces import Cut, Sort
from .talk import Unfinished, adding, asking, editing, when_of
from .times import as_corrected, corrected, moving_to


def read_item(sentence: Sentence, said: Cut, now: datetime) -> Understanding | None:
    """Return the request of a sentence that names an item, or asks to be woken."""
    if not (request := item_request(sentence, said, now)):
        return None
    match operation(request):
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


def _set(request: ItemRequest) -> Understanding | None:
    said, which = request.said, request.which
    if request.labels <= {"please"} and request.told and "kind" not in which:  # 「7時半にも」
        which = {"kind": request.told.kind}
    picks = which.keys() & {"every", "next", "nth"} or said.of(Sort.THAT)
    if which.get("kind") != "alarm" or picks:
        return None
    times, named = as_corrected(said), bool(said.of(Sort.ITEM))
    if _from_a_day_on(said) and not any(each.every or each.weekdays[1:] for each in times):
        return None
    if not named and ("wake" not in request.labels and not any(e.has_clock for e in times)):
        return None
    if not all(each.has_clock or each.is_length for each in times) or not times:
        return (
            asking(Fact("ask.alarm_time"), Unfinished(said.text.source)) if len(times) < 2 else None
        )
    if not named and all(each.is_length for each in times) and "room" not in which:
        return None  # 「20分後に起こして」 is a timer
    wakes = "wake" in request.labels or re.search("目覚|めざま|もにんぐ", said.text.letters)
    whens = [when_of(e, request.now, Purpose.WAKING if wakes else Purpose.ALARM) for e in times]
    if not all(whens) or any(each.is_length and (each.seconds or 0) < 0 for each in times):
        return None
    extras = {"text": which.get("text"), "target": which.get("room")}
    given = {key: value for key, value in extras.items() if value}
    return adding("alarm", *(given | each for each in whens if each), time=times[-1])


def _from_a_day_on(said: Cut) -> bool:
    """「明日から6時に起こして」 is for more than one day, but does not say which."""
    days = (each for each in said.pieces if each.time and not each.time.has_clock)
    return any(said.following(each).startswith("から") for each in days)


def _cancel(request: ItemRequest, op: str) -> Understanding | None:
    said = request.said
    if not said.only(said.pieces[: said.pieces.index(request.verbs[-1])]).of(Sort.VERB) and any(
        said.following(each).startswith("に") and each.time and each.time.has_clock
        for each in said.of(Sort.TIME)
    ):
        return None  # 「7時にアラーム止めて」 is not about the 7時 one
    if any(said.following(each).startswith(("から", "まで")) for each in said.of(Sort.TIME)):
        return None
    picks = [request.picking([each]) for each in as_corrected(said)] or [request.picking([])]
    edits = [editing(op, each) for each in picks if each is not None]
    if len(edits) < len(picks):
        return None
    return replace(edits[-1], requests=tuple(each.requests[0] for each in edits))


def _move(request: ItemRequest) -> Understanding | None:
    """「明日のを7時に」 and 「明日は7時に」 both pick an item by its day."""
    said = request.said
    naming = [e for e in said.of(Sort.TIME) if said.following(e).startswith(("の", "から", "を"))]
    if len(naming) == len(said.times) > 1:  # 「9時のアラームの代わりに5時のを」
        naming.pop()
    if not (others := said.only([each for each in said.pieces if each not in naming]).times):
        return asking(Fact("ask.new_time"), Unfinished(said.text.source))
    old, new = [*said.only(naming).times, *others[:-1]], others[-1]
    if not (new.has_clock or new.part) and said.text.letters.startswith("は", new.end):
        return None  # 「明日はそれでいい」
    if not old and new.has_day and new.has_clock and "は" in said.text.letters[new.start : new.end]:
        old = [replace(new, hour=None, minute=None, part=None)]
    if old and old[-1].has_day and not new.has_day and new.has_clock:
        fresh = joined((replace(old[-1], hour=None, minute=None), new)) or new
    else:
        fresh = new
    which, to = request.picking(old), moving_to(new, request.now)
    if which is None or not to:
        return None
    if which == {"that": "only"} and (told := request.told) and told.time:
        which, to = _as_correction(which, to, told.time, new, request.now)
    more: dict[str, Any] = {}
    # With no alarm to move, 「アラーム7時にして」 asks for one.
    if which.get("kind") == "alarm" and "move" not in request.labels and "clocks" not in which:
        when = (fresh.has_clock or fresh.is_length) and when_of(fresh, request.now, Purpose.WAKING)
        place = {"target": which["room"]} if "room" in which else {}
        more = {"or_add": {"kind": "alarm", **when, **place}} if when else {}
    return editing("move", which, to=to, **more)


def _as_correction(
    which: dict[str, Any], to: dict[str, Any], was: SaidTime, new: SaidTime, now: datetime
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Read a change against the words that have just set the item."""
    if to.keys() == {"repeat"}:  # 「毎日ね」 is for both ends of 「6時から8時まで」
        return which | {"every": True}, to
    # 「違う、夜の7時」 may be on another day than the 7時 that the cat took.
    half = new.part and not (new.has_day or new.every)
    when = half and when_of(corrected(was, new), now, Purpose.ALARM)
    return which, when or to


def _shift(request: ItemRequest, sign: int) -> Understanding | None:
    lengths = [each.seconds for each in request.said.times if each.is_length and each.seconds]
    which = request.picking([each for each in request.said.times if not each.is_length])
    if which is None or len(lengths) != 1:
        return None
    return editing("move", which, to={"shift": sign * abs(lengths[0])})
