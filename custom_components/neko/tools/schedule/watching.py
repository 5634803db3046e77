"""Chooses the entities that can tell when a condition has come about."""

from homeassistant.components import conversation
from homeassistant.components.homeassistant import async_should_expose

from ...devices.people import PERSON, is_called
from ...types.facts import Fact
from ...types.results import Status
from ...types.timing import Change, Condition
from ..context import Caller, ToolContext
from ..tool import Arguments
from .storing import RefusalError


def condition_of(context: ToolContext, caller: Caller, given: Arguments) -> Condition:
    """Read a condition, which may name a `person`: the caller, or anybody, if that is empty."""
    if "person" not in given:
        condition = Condition.from_arguments(given)
        if not all(can_watch(context, each) for each in condition.entity_ids):
            raise RefusalError(Status.NOT_FOUND, Fact("not_found.any_more"))
        return condition
    people = [e for e in context.hass.states.async_all(PERSON) if can_watch(context, e.entity_id)]
    if name := given["person"]:
        people = [each for each in people if is_called(context.hass, each, name)]
    elif user_id := caller.context.user_id:
        people = [each for each in people if each.attributes.get("user_id") == user_id] or people
    if not people:
        fact = Fact("schedule.no_such_person", name=name) if name else Fact("schedule.no_people")
        raise RefusalError(Status.NOT_FOUND, fact)
    return Condition(tuple(each.entity_id for each in people), Change(given["change"]))


def can_watch(context: ToolContext, entity_id: str) -> bool:
    """Return whether it is there, and exposed."""
    hass = context.hass
    there = hass.states.get(entity_id) is not None
    return there and async_should_expose(hass, conversation.DOMAIN, entity_id)
