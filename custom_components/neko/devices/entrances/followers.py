"""What is set off when an entity changes or an event is fired."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from math import inf
from typing import Any
from weakref import WeakKeyDictionary

from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity_component import DATA_INSTANCES
from homeassistant.helpers.entity_platform import async_get_platforms
from homeassistant.helpers.template import Template

from .scripts import Step, sequence_of, steps_in
from .steps import HELPERS, Fire, entities_at, fixed_items
from .templates import mentions, outputs, texts

# The types of device triggers, and the names of triggers such as `lock.unlocked`.
_AWAITED = {
    "turned_on": "on",
    "turned_off": "off",
    "opened": "open",
    **{each: each for each in ("locked", "unlocked", "closed", "opening", "closing", "jammed")},
}
_ON_THE_WAY = {"locked": "locking", "unlocked": "unlocking", "open": "opening", "closed": "closing"}


@dataclass(frozen=True, slots=True, eq=False)
class Follower:
    """One trigger, and what runs after it."""

    sequence: Sequence[Step] = ()
    trigger_id: str | None = None
    watched: frozenset[str] = frozenset()  # entity ids, or the registry's
    target: Mapping[str, Any] = field(default_factory=dict)
    to: frozenset[str] = frozenset()  # the states that it waits for, if it says
    not_to: frozenset[str] = frozenset()
    event_types: frozenset[str] = frozenset()
    event_data: tuple[tuple[str, str], ...] = ()
    sure: bool = True  # a condition only lets something else set it off
    between: tuple[float, float] = (-inf, inf)

    def awaits(self, state: str | None) -> bool:
        """Return whether it names this state."""
        return not self.to.isdisjoint({state, _ON_THE_WAY.get(state or "")})

    def fires_at(self, state: str | None) -> bool:
        """Return whether a change to this state, or to an unknown one, could set it off."""
        if (number := _number(state)) is not None:
            above, below = self.between
            return above < number < below and (not self.to or number in map(_number, self.to))
        if state is None or self.to:
            return state is None or self.awaits(state)
        return state not in self.not_to or state in _ON_THE_WAY

    def hears(self, event: Fire) -> bool:
        """Return whether this event could set it off."""
        data = dict(event.data)
        return any(fnmatchcase(event.event_type, each) for each in self.event_types) and all(
            data.get(key, wanted) == wanted for key, wanted in self.event_data
        )


type Following = tuple[str, Follower]  # with the entity that it belongs to

# A reload makes new entities, so what was read from one holds for as long as it lives.
_READ: WeakKeyDictionary[Any, list[Follower]] = WeakKeyDictionary()


class Followers:
    """The home's automations, template entities and groups, by what they follow."""

    def __init__(self, hass: HomeAssistant) -> None:
        self.of_entity: defaultdict[str, list[Following]] = defaultdict(list)
        self.of_events: list[Following] = []
        registry, components = er.async_get(hass), hass.data.get(DATA_INSTANCES, {})
        routines = (components[each] for each in ("automation", "script") if each in components)
        for entity in (
            *(each for component in routines for each in component.entities),
            *entities_from(hass, "template"),
            *entities_from(hass, "switch_as_x"),
        ):
            if (followers := _READ.get(entity)) is None:
                followers = _READ[entity] = list(_read(entity))
            for follower in followers:
                following = (entity.entity_id, follower)
                aimed = entities_at(hass, follower.target) if follower.target else ()
                for each in (*follower.watched, *aimed):
                    entry = None if "." in each else registry.async_get(each)
                    self.of_entity[entry.entity_id if entry else each].append(following)
                if follower.event_types:
                    self.of_events.append(following)
        mirror = Follower()
        for state in hass.states.async_all():
            for member in members_of(state):
                self.of_entity[member].append((state.entity_id, mirror))


def entities_from(hass: HomeAssistant, integration: str) -> Iterator[Any]:
    """Yield an integration's entities."""
    for platform in async_get_platforms(hass, integration):
        yield from platform.entities.values()


def members_of(state: State) -> Iterable[str]:
    """Return what a group holds. A scene lists its entities too, but is none."""
    members = state.attributes.get(ATTR_ENTITY_ID) or state.attributes.get("group_entities")
    return texts(members) if members and state.domain != "scene" else ()


def wrapped_by(entity: Any) -> str | None:
    """Return the switch that `switch_as_x` shows as this entity."""
    return getattr(entity, "_switch_entity_id", None)


def _read(entity: Any) -> Iterator[Follower]:
    if switch := wrapped_by(entity):
        yield Follower(watched=frozenset({switch}))
    if isinstance(config := getattr(entity, "_config", None), Mapping):
        shown = [each for each in config.values() if isinstance(each, Template)]
        variables = getattr(config.get("variables"), "variables", None)
        yield Follower(watched=frozenset(mentions([shown, config.get("attributes"), variables])))
    if config := getattr(getattr(entity, "coordinator", None), "config", None):
        yield from _triggered(config.get("triggers", ()), config.get("actions", ()), None)
    variables = getattr(getattr(entity, "_trigger_variables", None), "variables", None)
    yield from _triggered(getattr(entity, "_trigger_config", ()), sequence_of(entity), variables)
    steps = list(steps_in(sequence_of(entity)))
    for place, step in enumerate(steps):
        if "wait_template" in step:
            yield Follower(steps[place + 1 :], watched=frozenset(mentions(step["wait_template"])))
        for trigger in step.get("wait_for_trigger", ()):
            yield _follower(trigger, steps[place + 1 :], None, variables)
    if getattr(entity, "_trigger_config", None):
        yield from _enablers(entity, steps)


def _enablers(automation: Any, steps: Sequence[Step]) -> Iterator[Follower]:
    """Yield its conditions on helpers, such as a guest mode in which the bell unlocks."""
    config = automation.raw_config or {}
    gates = [(config.get("conditions") or config.get("condition"), sequence_of(automation))]
    for place, step in enumerate(steps):
        gates += [(each["conditions"], each["sequence"]) for each in step.get("choose", ())]
        gates += [(step["if"], step["then"])] if "if" in step else []
        gates += [(step, steps[place + 1 :])] if "condition" in step else []
    for conditions, sequence in gates:
        for each in conditions if isinstance(conditions, list) else [conditions]:
            helpers = frozenset(id_ for id_ in mentions(each) if id_.partition(".")[0] in HELPERS)
            if helpers:
                to = texts(each.get("state")) if isinstance(each, Mapping) else ()
                yield Follower(sequence, watched=helpers, to=frozenset(to), sure=False)


def _triggered(
    triggers: Sequence[Step], sequence: Sequence[Step], variables: Any
) -> Iterator[Follower]:
    for place, trigger in enumerate(triggers):
        if trigger.get("enabled") is not False:
            yield _follower(trigger, sequence, str(trigger.get("id", place)), variables)


def _follower(
    trigger: Step, sequence: Sequence[Step], trigger_id: str | None, variables: Any
) -> Follower:
    kind = str(trigger.get("platform") or trigger.get("trigger"))
    settings = {**trigger, **trigger.get("options", {})}
    awaited = _AWAITED.get(settings.get("type") or kind.rpartition(".")[2])
    on_state = kind == "state" and "attribute" not in settings
    to = set(texts(settings.get("to") if on_state else awaited))
    not_to = set(texts(settings.get("not_to"))) if on_state else set()
    if on_state and len(left := set(texts(settings.get("from")))) == 1:
        not_to |= left
    types = settings.get("event_type", ()) if kind == "event" else ()
    return Follower(
        sequence,
        trigger_id,
        frozenset(mentions([settings, variables if "value_template" in settings else None])),
        settings.get("target", {}),
        frozenset(() if "*" in to else to),
        frozenset(not_to),
        frozenset(text for each in types for text in outputs(each)),
        fixed_items(settings.get("event_data", {})),
        between=_bounds(settings) if kind == "numeric_state" else (-inf, inf),
    )


def _bounds(trigger: Step) -> tuple[float, float]:
    """They hold only for the state itself, and only if no other entity gives one."""
    above, below = _number(trigger.get("above", -inf)), _number(trigger.get("below", inf))
    if above is None or below is None or trigger.keys() & {"attribute", "value_template"}:
        return -inf, inf
    return above, below


def _number(value: Any) -> float | None:
    try:
        return float(value)
    except TypeError, ValueError:
        return None
