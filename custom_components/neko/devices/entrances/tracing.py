"""Follows an operation through scripts, scenes, groups and automations to an entrance."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from homeassistant.core import HomeAssistant, State

from ...ha_internals.wiring import wiring_of
from ...language.ja.names.entrances import Says, says
from ...language.ja.names.loose_key import loose_key
from ...options import Options
from ..kinds import KINDS
from .expansion import Expander
from .one_button import OneButtonCheck
from .operations import (
    APPLIANCES,
    HELPERS,
    FireEvent,
    MayOpen,
    Operate,
    OperateAny,
    OperateNamed,
    Operation,
    RunSteps,
)
from .overrides import resolved
from .results import STOPPED, result_of, result_of_command
from .templates import ANY
from .triggers import Trigger, TriggerIndex
from .variables import PassedVariables
from .ways_in import (
    CONTACTS,
    PANEL,
    WAYS_IN,
    Reach,
    domain_of,
    keeps_guard,
    locks_when_off,
    name_says,
    names_of,
    own_reach,
)

_NAMED_DOMAINS = frozenset(KINDS) - {"sensor", "binary_sensor"}
_SHUT = {"lock": ("locked", "locking"), "cover": ("closed", "closing", STOPPED)}
# A state that is the one asked for. A player that is turned on may be `idle` or `playing`.
_EXACT = frozenset(
    {"switch", "input_boolean", "light", "fan", "lock", "cover", "valve", "select", "script"}
    | {"input_select", "input_number", "number", "counter"}
)
_OUTSIDE_AUTOMATIONS = frozenset({"nodered", "pyscript"})


@dataclass(frozen=True, slots=True)
class _StateChange:
    """An entity's state changes."""

    entity_id: str
    to: str | None = None
    shuts: bool = False


@dataclass(frozen=True, slots=True)
class _Triggered:
    """An automation runs, after one of its triggers or after none."""

    entity_id: str
    trigger: Trigger | None = None
    given: PassedVariables = field(default_factory=PassedVariables)


type _Node = Operation | _StateChange | _Triggered


class _Edge(NamedTuple):
    node: _Node
    sure: bool = True  # if not, an entrance at its end is only one that may open
    suspect: bool = True  # if not, what cannot be seen through at its end is taken as harmless


def _as_node(operation: Operation) -> _Node:
    if not isinstance(operation, RunSteps):
        return operation
    trigger = Trigger(operation.sequence, operation.trigger_id)
    return _Triggered(operation.entity_id, trigger, PassedVariables.untold())


class Tracer:
    """The home as it is wired at one moment. It keeps what it has worked out."""

    def __init__(self, hass: HomeAssistant, options: Options) -> None:
        self._hass = hass
        self._guarded = resolved(hass, options.guarded_entities)
        self._safe = resolved(hass, options.safe_entities) - self._guarded
        self._routines = resolved(hass, options.alexa_routines)
        self._expander = Expander(hass, self._routines)
        self._edges: dict[_Node, list[_Edge]] = {}
        self._harmless: set[_Edge] = set()

    def reach(self, operations: Iterable[Operation]) -> Reach:
        """Return how near they could come to opening the house."""
        waiting = [_Edge(_as_node(each)) for each in operations]
        seen, doubt, glimpsed = set(waiting), False, False
        while waiting:
            node, sure, suspect = waiting.pop()
            if node is Reach.ENTRANCE and sure:
                return Reach.ENTRANCE
            if isinstance(node, Reach):
                glimpsed |= node is Reach.ENTRANCE
                doubt |= glimpsed or (node is Reach.UNKNOWN and suspect)
                continue
            if isinstance(node, _StateChange) and not node.shuts:
                doubt |= not self._triggers.complete
            if node not in self._edges:
                self._edges[node] = list(self._leads_to(node))
            for edge in self._edges[node]:
                onward = _Edge(edge.node, sure and edge.sure, suspect and edge.suspect)
                if onward not in seen and onward not in self._harmless:
                    seen.add(onward)
                    waiting.append(onward)
        if not doubt:
            self._harmless |= seen
        return Reach.UNKNOWN if glimpsed or (doubt and self._has_entrance) else Reach.NOTHING

    @cached_property
    def _triggers(self) -> TriggerIndex:
        return TriggerIndex(self._hass)

    @cached_property
    def _has_entrance(self) -> bool:
        return bool(self._guarded) or any(
            entity_id not in self._safe and own_reach(self._hass, entity_id) is Reach.ENTRANCE
            for domain in (*WAYS_IN, PANEL, *CONTACTS)
            for entity_id in self._hass.states.async_entity_ids(domain)
        )

    @cached_property
    def _names(self) -> list[tuple[str, str]]:
        states = self._hass.states.async_all(_NAMED_DOMAINS)
        return [
            (loose_key(name), state.entity_id)
            for state in states
            for name in (state.entity_id, *names_of(self._hass, state))
        ]

    @cached_property
    def _relays(self) -> set[str]:
        """Return the switches and buttons that a virtual lock or door is opened with."""
        return {
            operation.entity_id
            for entity_id in self._expander.virtual
            if domain_of(entity_id) in WAYS_IN and self._own(entity_id)
            for operation in self._expander.inside(entity_id, "open")
            if isinstance(operation, Operate) and self._is_unnamed_contact(operation.entity_id)
        }

    def _own(self, entity_id: str, to: str | None = None) -> Reach:
        # Marking a valve guards only its opening, so that the gas can always be shut off.
        shuts_valve = domain_of(entity_id) == "valve" and to in _SHUT["cover"]
        if entity_id in self._guarded and not shuts_valve:
            return Reach.ENTRANCE
        return Reach.NOTHING if entity_id in self._safe else own_reach(self._hass, entity_id)

    def _is_unnamed_contact(self, entity_id: str) -> bool:
        return (
            domain_of(entity_id) in CONTACTS
            and entity_id not in self._safe
            and name_says(self._hass, entity_id) is not Says.ORDINARY
        )

    def _leads_to(self, node: _Node) -> Iterator[_Edge]:
        match node:
            case Operate() | _Triggered() if node.entity_id in self._safe:
                return
            case Operate():
                if state := self._hass.states.get(node.entity_id):
                    yield from self._operate(state, node.to, node.given)
            case OperateAny():
                any_of = (
                    Operate(each, node.to, PassedVariables.untold())
                    for each in self._all(node.domain)
                )
                yield from (_Edge(each, sure=False) for each in any_of)
            case MayOpen():
                yield _Edge(Reach.ENTRANCE, sure=False)
            case OperateNamed():
                yield from self._named(node.name, node.action)
            case FireEvent():
                heard = [each for each in self._triggers.of_events if each[1].hears(node)]
                # If nothing hears it, it is meant for something outside.
                yield from [_Edge(_Triggered(*each)) for each in heard] or [_Edge(Reach.UNKNOWN)]
            case _StateChange():
                for owner, trigger in self._triggers.of_entity.get(node.entity_id, ()):
                    # What mirrors a lock, or unlocks on coming home, is no reason not to lock.
                    if trigger.awaits(node.to) if node.shuts else trigger.fires_at(node.to):
                        yield _Edge(_Triggered(owner, trigger), trigger.sure, trigger.sure)
            case _Triggered():
                yield from self._run(node.entity_id, node.trigger, node.given)

    def _all(self, domain: str) -> Iterable[str]:
        """Leave out the lamps that lead nowhere, of which there may be a thousand."""
        found = self._hass.states.async_entity_ids(domain)
        if domain not in APPLIANCES:
            return found
        wired = self._guarded | self._expander.virtual | self._triggers.of_entity.keys()
        return wired.intersection(found)

    def _named(self, name: str, action: str) -> Iterator[_Edge]:
        """Names are matched more loosely than this when they are worked, so no match is a doubt."""
        wanted, said = loose_key(name), says(name)
        found = {each for known, each in self._names if known == wanted} or {
            each
            for known, each in self._names
            if wanted and known and (wanted in known or known in wanted)
            if said is not Says.ORDINARY or name_says(self._hass, each) is Says.ORDINARY
        }
        yield from (
            _Edge(Operate(each, result_of_command(domain_of(each), action))) for each in found
        )
        if said is Says.ENTRANCE and not found and result_of(action) not in ("locked", "closed"):
            yield _Edge(Reach.ENTRANCE)
        elif ANY in name or not (found or said is Says.ORDINARY):
            yield _Edge(Reach.UNKNOWN)

    def _operate(self, state: State, to: str | None, given: PassedVariables) -> Iterator[_Edge]:
        entity_id, domain = state.entity_id, state.domain
        if domain == "automation":
            if to != "off":  # one that is only turned on may run later
                yield _Edge(_Triggered(entity_id, given=given), sure=to != "on", suspect=to != "on")
            yield _Edge(_StateChange(entity_id, to))
            return
        if domain == "script" and to == "off":
            return
        if domain == PANEL and entity_id not in self._guarded and keeps_guard(state.state, to):
            inside = list(self._expander.inside(entity_id, to))
            yield from (_Edge(each, suspect=False) for each in inside)
            yield _Edge(_StateChange(entity_id, to, shuts=True), suspect=False)
            return
        own = self._own(entity_id, to)
        if own and (to in _SHUT.get(domain, ()) or (to == "off" and self._is_bolt(state))):
            yield from self._shut(state, to)
            return
        if own is Reach.ENTRANCE or (domain in CONTACTS and entity_id in self._relays):
            yield _Edge(Reach.ENTRANCE)
            return
        if own and name_says(self._hass, entity_id) is Says.OPENER:
            yield _Edge(MayOpen())
        inside = list(self._expander.inside(entity_id, to, given))
        is_routine = domain in ("script", "scene") or entity_id in self._routines
        if is_routine and self._opens_by_name(entity_id, inside):
            yield _Edge(Reach.ENTRANCE)
        # A lamp that is worked by a shell command, or logged by one, is still a lamp.
        suspect = is_routine or domain == "group" or self._is_unnamed_contact(entity_id)
        yield from (_Edge(each, suspect=suspect) for each in (own, *inside))
        exact = to == "off" or (domain in _EXACT and to != STOPPED)
        is_signal = domain in HELPERS or (suspect and entity_id in self._expander.virtual)
        yield _Edge(_StateChange(entity_id, to if exact else None), suspect=is_signal)
        if domain in HELPERS and not _OUTSIDE_AUTOMATIONS.isdisjoint(self._hass.config.components):
            yield _Edge(Reach.UNKNOWN)

    def _is_bolt(self, state: State) -> bool:
        """Tell whether off locks. A group, or a virtual door's switch, may work otherwise."""
        return (
            locks_when_off(self._hass, state)
            and state.entity_id not in self._expander.virtual
            and state.entity_id not in self._relays
        )

    def _shut(self, state: State, to: str | None) -> Iterator[_Edge]:
        """Its maker has said which way round its switches are, so only other doors are followed."""
        if not wiring_of(self._hass, state.entity_id).readable:
            yield _Edge(Reach.UNKNOWN)
        if OneButtonCheck(self._hass, self._expander).shutting_opens(state, to):
            yield _Edge(Reach.ENTRANCE)
        for each in self._expander.inside(state.entity_id, to):
            if isinstance(each, Operate) and domain_of(each.entity_id) in WAYS_IN:
                yield _Edge(each)
        yield _Edge(_StateChange(state.entity_id, to, shuts=True), suspect=False)

    def _opens_by_name(self, entity_id: str, inside: Sequence[Operation]) -> bool:
        """A script called 解錠 is believed, unless all that it does is plainly something else."""
        return name_says(self._hass, entity_id) is Says.ENTRANCE and any(
            each is Reach.UNKNOWN
            or isinstance(each, OperateAny | MayOpen)
            or (isinstance(each, Operate) and self._is_unnamed_contact(each.entity_id))
            for each in inside
        )

    def _run(
        self, entity_id: str, trigger: Trigger | None, given: PassedVariables
    ) -> Iterator[_Edge]:
        wiring = wiring_of(self._hass, entity_id)
        sequence = trigger.sequence if trigger else wiring.sequence
        if sequence and entity_id in self._guarded:
            yield _Edge(Reach.ENTRANCE)
        trigger_id = trigger.trigger_id if trigger else None
        if trigger and trigger_id is None:  # it was waiting, since a call that is not known
            given = PassedVariables.untold()
        yield from map(_Edge, self._expander.operations(wiring, sequence, given, trigger_id))
        yield _Edge(_StateChange(entity_id))
