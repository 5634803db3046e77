"""Which list is meant, and what is kept of a turn for 「あとバターも」."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .....types.calls import Call
from .....types.catalog import Device
from .....types.facts import Fact, Listed
from ...text.goods import is_goods, item_key
from ..dialogue import Dialogue, Understanding
from ..meanings import EditList, Read, Request, Say, Use
from ..targets import Scope
from .naming import lists_of

ASK_WHICH = "ask.which_list"
ASK_WHAT = "ask.list_items"
ASK_OFFER = "ask.list_offer"


@dataclass(frozen=True, slots=True)
class ListTalk:
    """What the last turn asked of a list. It may have lacked the list or the items."""

    lists: tuple[Device, ...]
    op: str
    items: tuple[str, ...] = ()
    offer: bool = False
    there: tuple[str, ...] = ()  # the items that the list had already


def last_talk(scope: Scope) -> ListTalk | None:
    """Return what the last turn was about, if that was a list that the home still has."""
    talk, devices = scope.dialogue.subject, scope.dialogue.devices
    if not isinstance(talk, ListTalk):
        talk = ListTalk(devices, "read")  # as the clause grammar leaves it
    return talk if talk.lists and set(talk.lists) <= set(lists_of(scope.names)) else None


def holding(scope: Scope, lists: Sequence[Device], items: Sequence[str]) -> tuple[Device, ...]:
    """Return the lists that have any of these items."""
    keys = set(map(item_key, items))
    return tuple(
        each
        for each in lists
        if not keys.isdisjoint(map(item_key, scope.situation.items(each.entity_id)))
    )


def settle(scope: Scope, talk: ListTalk) -> Understanding:
    """Return the request, or the question that has to come first."""
    talk = replace(talk, lists=_narrowed(scope, talk))
    there = tuple(each for each in talk.items if holding(scope, talk.lists, [each]))
    talk = replace(talk, there=there)
    request: Request
    if len(talk.lists) > 1 and talk.op != "read":
        request = Say(Fact("ask.which_list", lists=Listed([each.names[0] for each in talk.lists])))
    elif talk.op in ("add", "remove") and not talk.items:
        request = Say(Fact(f"ask.list_items.{talk.op}", list=talk.lists[0].names[0]))
    elif talk.op == "read":
        request = Read(talk.lists)
    elif talk.op in ("has", "count"):
        arguments = {"op": talk.op, "entity_id": talk.lists[0].entity_id, "items": [*talk.items]}
        request = Use(Call("todo", arguments), changes=False)
    else:
        request = EditList(talk.lists[0], talk.op, talk.items, talk.offer)
    return Understanding((request,), Dialogue(subject=talk))


def _narrowed(scope: Scope, talk: ListTalk) -> tuple[Device, ...]:
    last, lists = last_talk(scope), talk.lists
    if talk.op in ("remove", "has"):
        lists = holding(scope, lists, talk.items) or lists
    if talk.items and all(map(is_goods, talk.items)):
        lists = tuple(each for each in lists if each in lists_of(scope.names, "shopping")) or lists
    return last.lists if last and set(last.lists) <= set(lists) else lists
