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
_DEFINES = re.compile("(?:って|とは)(?:何|なに|なん)(?![時かじ個件日分曜])")


def _is_order(said: Cut, verb: Piece) -> bool:
    return verb.asks_for and not (verb.mood is Mood.WISH and said.is_asked)


def operation(request: ItemRequest) -> str | None:
    """Return `set`, `list`, `cancel`, `skip`, `move`, `earlier` or `later`."""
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
    if request.told and request.told.kind == "alarm" and said.text.letters.endswith("にも"):
        return "set"
    if not said.of(Sort.ITEM):
        return "move" if said.times and (request.corrects or last.label == "at") else None
    if said.is_asked or said.letters(last) == "は" or said.of(Sort.NEXT):
        return "list"
    if any(each.label in ("copula", "subject") for each in said.of(Sort.PARTICLE)):
        return None
    if any(each.has_clock or each.seconds for each in said.times):
        return "move" if request.corrects else "set"
    return "list" if said.of(Sort.ALL, Sort.VERB) else None


def _told_operation(request: ItemRequest) -> str | None:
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
    of_state = last.mood is Mood.QUESTION and not said.letters(last).startswith("鳴")
    return "list" if said.is_asked or ends_asking or (of_state and not said.times) else None
