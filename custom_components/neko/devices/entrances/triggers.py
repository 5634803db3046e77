"""What is set off when an entity changes or an event is fired."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from math import inf
from typing import Any
from weakref import WeakKeyDictionary

from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from ...ha_internals.wiring import ScriptStep, Wiring, triggered_wirings
from .expansion import members_of, wrapped_switches
from .operations import HELPERS, FireEvent, entities_at, fixed_items
from .results import ARMED
from .scripts import steps_in
from .templates import mentions, outputs, texts

# The types of device triggers, and the names of triggers such as `lock.unlocked`.
_AWAITED = {
    "turned_on": "on",
    "turned_off": "off",
    "opened": "open",
    **{each: each for each in ("locked", "unlocked", "closed", "opening", "closing", "jammed")},
    **{each: each for each in (*ARMED, "arming", "disarmed", "triggered")},
}
_ON_THE_WAY = {"locked": "locking", "unlocked": "unlocking", "open": "opening", "closed": "closing"}
_ON_THE_WAY |= dict.fromkeys(ARMED, "arming")


@dataclass(frozen=True, slots=True, eq=False)
class Trigger:
    """One trigger, and what runs after it."""

    sequence: Sequence[ScriptStep] = ()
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

    def hears(self, event: FireEvent) -> bool:
        """Return whether this event could set it off."""
        data = dict(event.data)
        return any(fnmatchcase(event.event_type, each) for each in self.event_types) and all(
            data.get(key, wanted) == wanted for key, wanted in self.event_data
        )


type OwnedTrigger = tuple[str, Trigger]  # with the entity that it belongs to

_READ: WeakKeyDictionary[Wiring, list[Trigger]] = WeakKeyDictionary()


class TriggerIndex:
    """The home's automations, template entities and groups, by what sets them off."""

    def __init__(self, hass: HomeAssistant) -> None:
        self.of_entity: defaultdict[str, list[OwnedTrigger]] = defaultdict(list)
        self.of_events: list[OwnedTrigger] = []
        self.complete = True  # if not, any change may set anything off
        registry = er.async_get(hass)
        for owner, wiring in triggered_wirings(hass):
            self.complete &= wiring.readable
            if wiring not in _READ:
                _READ[wiring] = list(_read(wiring))
            for trigger in _READ[wiring]:
                aimed = entities_at(hass, trigger.target) if trigger.target else ()
                for each in (*trigger.watched, *aimed):
                    entry = None if "." in each else registry.async_get(each)
                    self.of_entity[entry.entity_id if entry else each].append((owner, trigger))
                if trigger.event_types:
                    self.of_events.append((owner, trigger))
        mirror = Trigger()
        for wrapper, switch in wrapped_switches(hass).items():
            self.of_entity[switch].append((wrapper, mirror))
        for state in hass.states.async_all():
            for member in members_of(state):
                self.of_entity[member].append((state.entity_id, mirror))


def _read(wiring: Wiring) -> Iterator[Trigger]:
    if wiring.shown:
        yield Trigger(watched=frozenset(mentions(wiring.shown)))
    yield from _triggered(wiring.update_triggers, wiring.update_sequence, None)
    variables = wiring.trigger_variables
    yield from _triggered(wiring.triggers, wiring.sequence, variables)
    steps = list(steps_in(wiring.sequence))
    for place, step in enumerate(steps):
        if "wait_template" in step:
            yield Trigger(steps[place + 1 :], watched=frozenset(mentions(step["wait_template"])))
        for trigger in step.get("wait_for_trigger", ()):
            yield _trigger(trigger, steps[place + 1 :], None, variables)
    if wiring.triggers:
        yield from _enablers(wiring, steps)


def _enablers(automation: Wiring, steps: Sequence[ScriptStep]) -> Iterator[Trigger]:
    """Yield its conditions on helpers, such as a guest mode in which the bell unlocks."""
    config = automation.written
    gates = [(config.get("conditions") or config.get("condition"), automation.sequence)]
    for place, step in enumerate(steps):
        gates += [(each["conditions"], each["sequence"]) for each in step.get("choose", ())]
        gates += [(step["if"], step["then"])] if "if" in step else []
        gates += [(step, steps[place + 1 :])] if "condition" in step else []
    for conditions, sequence in gates:
        for each in conditions if isinstance(conditions, list) else [conditions]:
            helpers = frozenset(id_ for id_ in mentions(each) if id_.partition(".")[0] in HELPERS)
            if helpers:
                to = texts(each.get("state")) if isinstance(each, Mapping) else ()
                yield Trigger(sequence, watched=helpers, to=frozenset(to), sure=False)


def _triggered(
    triggers: Sequence[ScriptStep], sequence: Sequence[ScriptStep], variables: Any
) -> Iterator[Trigger]:
    for place, trigger in enumerate(triggers):
        if trigger.get("enabled") is not False:
            yield _trigger(trigger, sequence, str(trigger.get("id", place)), variables)


def _trigger(
    trigger: ScriptStep, sequence: Sequence[ScriptStep], trigger_id: str | None, variables: Any
) -> Trigger:
    kind = str(trigger.get("platform") or trigger.get("trigger"))
    settings = {**trigger, **trigger.get("options", {})}
    awaited = _AWAITED.get(settings.get("type") or kind.rpartition(".")[2])
    on_state = kind == "state" and "attribute" not in settings
    to = set(texts(settings.get("to") if on_state else awaited))
    not_to = set(texts(settings.get("not_to"))) if on_state else set()
    if on_state and len(left := set(texts(settings.get("from")))) == 1:
        not_to |= left
    types = settings.get("event_type", ()) if kind == "event" else ()
    return Trigger(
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


def _bounds(trigger: ScriptStep) -> tuple[float, float]:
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
