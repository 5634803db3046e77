"""Who is at home, and when they came or left. A place is only ever a zone's name."""

from functools import partial
from typing import override

from homeassistant.components import conversation
from homeassistant.components.homeassistant import async_should_expose
from homeassistant.const import STATE_HOME, STATE_NOT_HOME
from homeassistant.core import HomeAssistant, State

from ..devices.people import PERSON, is_called
from ..language.ja.names.people import is_same_place
from ..states import is_known
from ..types.facts import Fact, Listed, clip
from ..types.history import Inquiry, Interval
from ..types.results import Result, Status
from .context import Caller, ToolContext
from .history.changes import TwoStates, async_changes
from .history.records import EntityRecord, async_or_why_not
from .permissions import async_may_read
from .tool import Arguments, Effect, Tool

MAX_PEOPLE = 8
MAX_PLACE_NAME = 30

_ZONE = "zone"


class ReadPeople(Tool):
    """A call may give `names`. With a `query`, it asks when they were `active`.

    That is at home, or else in the zone that a `place` means.
    """

    name = "people"
    usual_effect = Effect.READS

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact("history.failed")

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        hass = context.hass
        everybody = hass.states.async_all(PERSON)
        people = [
            e for e in everybody if async_should_expose(hass, conversation.DOMAIN, e.entity_id)
        ]
        chosen, unseen = [], []
        for name in (names := arguments.get("names", ())):
            if found := [each for each in people if is_called(hass, each, name)]:
                chosen += found
            else:
                unseen.append(Fact("schedule.no_such_person", name=name))
        if not (people or names):
            return Result.of(Fact("schedule.no_people"))
        may_read = await async_may_read(hass, caller)
        asked = chosen if names else people
        readable = [each for each in asked if may_read(each.entity_id)]
        if asked and (not readable or (names and len(readable) < len(asked))):
            return Result.failure(Status.DENIED, Fact("history.denied"))
        if "query" in arguments:
            facts = [
                fact
                for each in readable[:MAX_PEOPLE]
                for fact in await _async_comings(hass, each, arguments)
            ]
        else:
            facts = [*map(_where, readable)] if names else _who(readable, len(everybody))
        rows = [{"entity_id": e.entity_id, "name": e.name, "state": e.state} for e in readable]
        return Result(Status.DONE, tuple(_once([*facts, *unseen])), {"people": rows})


def _once(facts: list[Fact]) -> list[Fact]:
    return [each for at, each in enumerate(facts) if each not in facts[:at]]


def _where(person: State) -> Fact:
    if not is_known(person):
        return Fact("people.unknown", names=person.name)
    if person.state == STATE_HOME:
        return Fact("people.home", names=person.name)
    if person.state == STATE_NOT_HOME:
        return Fact("people.away", names=person.name)
    return Fact("people.in_zone", names=person.name, zone=clip(person.state, MAX_PLACE_NAME))


def _who(people: list[State], household: int) -> list[Fact]:
    """Name those at home first. The house is empty only if everybody is known to be out."""
    groups: dict[str, list[Fact]] = {}
    for fact in sorted(map(_where, people), key=lambda each: each.key != "people.home"):
        groups.setdefault(f"{fact.key} {fact.values.get('zone')}", []).append(fact)
    facts = [
        Fact(some[0].key, **{**some[0].values, "names": Listed(names, MAX_PEOPLE)})
        for some in groups.values()
        for names in [[each.values["names"] for each in some]]
    ]
    all_out = all(is_known(each) and each.state != STATE_HOME for each in people)
    return [Fact("people.nobody"), *facts] if all_out and len(people) == household else facts


async def _async_comings(hass: HomeAssistant, person: State, arguments: Arguments) -> list[Fact]:
    record = EntityRecord(hass, person.entity_id, person.name)
    thing = TwoStates(record, STATE_HOME.__eq__, ("away", "home"))
    if place := arguments.get("place"):
        zones = {e.name for e in hass.states.async_all(_ZONE) if is_same_place(place, e.name)}
        if not zones:
            return [Fact("people.no_zone", zone=place), _where(person)]
        thing = TwoStates(record, zones.__contains__, ("out_of_zone", "in_zone"), place)
    query, there = Inquiry(arguments["query"]), arguments.get("active")
    interval = Interval.from_arguments(arguments)
    told = await async_or_why_not(partial(async_changes, thing, query, interval, there))
    # Whoever came home yesterday may be out again.
    moved_on = there is not None and there != thing.is_active(person.state)
    return [*told, _where(person)] if moved_on and query is not Inquiry.SINCE else told
