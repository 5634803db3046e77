"""Tells what is to be done with an item, from the verbs and the way that they end."""

import re

from ..words import Mood
from .item_request import ItemRequest
from .pieces import Cut, Piece, Sort
from .times import grouped

_OPS = {
    **dict.fromkeys(("set", "ring", "wake", "remind", "be"), "set"),
    **dict.fromkeys(("stop", "off", "cancel"), "cancel"),
    **dict.fromkeys(("show", "tell", "say"), "list"),
    **{verb: verb for verb in ("skip", "move", "earlier", "later")},
}
_REFUSABLE = ("set", "ring", "wake", "remind", "tell", "say", "make")
_FINE = re.compile("いい|ええ|結構|大丈夫")
_DEFINES = re.compile("(?:って|とは)(?:何|なに|なん)(?![時かじ個件日分曜])")


def _is_order(said: Cut, verb: Piece) -> bool:
    return verb.asks_for and not (verb.mood is Mood.WISH and said.is_asked)


def approves(said: Cut, verb: Piece) -> bool:
    """Tell the 「いいね」 and 「それで大丈夫」 that accept from the 「もういい」 that refuses."""
    before, rest = said.text.letters[: verb.start], said.text.letters[verb.start :]
    if not (fine := _FINE.match(rest)):
        return False
    offered = before.endswith(("で", "が")) or rest.startswith(("ね", "か", "な"), fine.end())
    # 「アラーム大丈夫」 asks whether it is.
    return offered or (
        fine[0] == "大丈夫" and not before.endswith(("は", "もう", "やっぱ", "やっぱり"))
    )


def operation(request: ItemRequest) -> str | None:
    """Return `set`, `list`, `cancel`, `skip`, `move`, `earlier` or `later`."""
    said, verbs = request.said, request.verbs
    orders = [each.label for each in verbs if _is_order(said, each)]
    ops = {_OPS[each] for each in orders if each in _OPS}
    if said.of(Sort.ASKS) or ops == {"list"}:
        return "list" if _is_question(request, ops) else None
    if not verbs or (request.which.get("that") == "only" and request.labels == {"please"}):
        return _unsaid_operation(request)
    if len(orders) < len(verbs):
        return _told_operation(request)
    if "rise" in orders or set(orders) - {*_OPS, "make", "please"}:
        return None
    if ops == {"cancel", "set"} or (
        ops == {"cancel"} and orders[-1] == "make"
    ):  # 「8時のを消して7時にかけて」
        return "move" if len(grouped(said.times)) == 2 else None
    if ops - {"list"} in ({"set"}, set()):
        replaces = request.corrects or said.of(Sort.INSTEAD) or (not ops and "make" in orders)
        one_day = said.of(Sort.ONLY) and any(each.has_day for each in said.times)
        return "move" if (replaces or one_day) and said.times else "set"
    return ops.pop() if len(ops) == 1 else None


def _is_question(request: ItemRequest, ops: set[str]) -> bool:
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


def _unsaid_operation(request: ItemRequest) -> str | None:
    """「目覚まし6時」 sets one, and 「明日のアラームは？」 asks."""
    said = request.said
    last = said.pieces[-1]
    if not said.of(Sort.ITEM):
        return _after_setting(request)
    if said.is_asked or said.letters(last) == "は" or said.of(Sort.NEXT):
        return "list"
    if any(each.label in ("copula", "subject") for each in said.of(Sort.PARTICLE)):
        return None
    if any(each.has_clock or each.seconds for each in said.times):
        contrasts = any(said.following(each).startswith("は") for each in said.of(Sort.ITEM))
        return "move" if request.corrects or (contrasts and last.label == "at") else "set"
    return "list" if said.of(Sort.ALL, Sort.VERB) else None


def _after_setting(request: ItemRequest) -> str | None:
    """「7時半も」 is one more, and 「8時で」 and 「毎日ね」 change the one just set."""
    said, told = request.said, request.told
    if not said.times or said.is_asked:
        return None
    if any(each.label == "also" for each in said.of(Sort.PARTICLE)):
        adds = told and told.kind == "alarm" and told.edit.get("op") in (None, "move")
        return "set" if adds and all(each.has_clock for each in said.times) else None
    plain = all(e.every or e.weekdays[1:] or (e.part and e.has_clock) for e in said.times)
    just_set = told and told.timing and "は" not in said.text.letters
    changes = request.corrects or said.pieces[-1].label == "at" or (plain and just_set)
    return "move" if changes else None


def _told_operation(request: ItemRequest) -> str | None:
    """Read a verb that orders nothing: 「かかってる？」, 「明日はいらない」, 「起こさないで」."""
    said, last = request.said, request.verbs[-1]
    if len(request.verbs) > 1 and not all(
        each.label in ("set", "make", "be") for each in request.verbs
    ):
        return None
    if last.mood is Mood.HINT or approves(said, last):
        return None
    unwanted = last.label == "unwanted" or (
        last.mood is Mood.PROHIBITION and last.label in _REFUSABLE
    )
    if unwanted and not said.is_asked:
        days = any(each.has_day for each in said.times)
        picked = (
            said.letters(last).startswith(("いら", "要ら"))
            or said.times
            or said.of(Sort.THAT)
            or "text" in request.which
        )
        return "cancel" if days or (picked and said.of(Sort.ITEM)) else None
    if not said.of(Sort.ITEM) or last.label not in ("set", "make", "be"):
        return None
    ends_asking = re.search("(?:か|かな|っけ|かしら|よね)$", said.text.letters)
    # A recogniser drops the question mark of 「リマインダーある？」.
    if "kind" in request.which and said.letters(last) in ("ある", "あります"):
        return "list"
    of_state = last.mood is Mood.QUESTION and not said.letters(last).startswith("鳴")
    return "list" if said.is_asked or ends_asking or (of_state and not said.times) else None
