"""Forgetting a request leaves what it added: an item of the schedule or of a list, or an event."""

from collections.abc import Sequence
from dataclasses import replace

from ..types.calls import Call, Consent, HeldCall
from ..types.facts import Fact
from ..types.parse import Parse, SpeechAct
from ..types.results import Result

_OFFER = Fact("ask.take_away_too")


def undoes_an_addition(undo: Call) -> bool:
    """Return whether a call takes away what was added, and brings nothing back."""
    match undo.tool, undo.arguments.get("op"):
        case "schedule_edit", "restore":
            return not undo.arguments["items"]
        case "lessons", "restore":
            return not undo.arguments["lessons"]
        case ("todo", "remove") | ("event_edit", "delete"):
            return True
    return False


def with_left_behind(forgotten: Result, added: Sequence[Call]) -> Result:
    """Say that it still stands, and offer to take it away unless there is already a question."""
    if not added:
        return forgotten
    stands = Fact("forget.still_there")
    if forgotten.held:
        return replace(forgotten, facts=(stands, *forgotten.facts))
    held = tuple(HeldCall(each, Consent.TO_THIS_CALL) for each in added)
    return replace(forgotten, facts=(*forgotten.facts, stands, _OFFER), held=held)


def takes_away(parse: Parse) -> bool:
    """Return whether it answers that offer. The reply would quote what has been forgotten."""
    return parse.situation.pending.question == _OFFER and parse.act is SpeechAct.YES
