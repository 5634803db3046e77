"""Follows a deed through scripts, scenes, groups, templates and automations to an entrance."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from homeassistant.const import STATE_UNKNOWN
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er

from ..const import CONF_ALEXA_ROUTINES, CONF_GUARDED_ENTITIES, CONF_SAFE_ENTITIES
from ..japanese.folding import fold
from .catalog import KINDS
from .deeds import (
    APPLIANCES,
    HELPERS,
    STOPPED,
    Deed,
    Fire,
    Work,
    WorkAny,
    WorkNamed,
    deeds_of,
    scene_deeds,
)
from .entrance_names import Says, says
from .entrances import CONTACTS, WAYS_IN, Reach, name_says, names_of, own_reach
from .followers import Follower, Followers, entities_from, members_of, wrapped_by
from .marks import marked
from .scripts import Step, entity_of, sequence_of, steps_in
from .templates import ANY, mentions

_SHUT = {"lock": ("locked", "locking"), "cover": ("closed", "closing", STOPPED)}
# Which of a template entity's actions leave it in a state. Any of the others may open.
_ACTIONS = {
    "off": ("turn_off",),
    "locked": ("lock",),
    "closed": ("close_cover", "set_cover_position"),
    STOPPED: ("stop_cover",),
}
_SHUTTING_ACTIONS = ("turn_off", "lock", "close_cover", "stop_cover")
# A state that is the one asked for. A player that is turned on may be `idle` or `playing`.
_EXACT = frozenset(
    {"switch", "input_boolean", "light", "fan", "lock", "cover", "select", "input_select", "script"}
)
_SCENES_WITHOUT_DOORS = frozenset(
    {"hue", "lifx", "deconz", "wiz", "nanoleaf", "litejet", "hunterdouglas_powerview"}
)
_OUTSIDE_AUTOMATIONS = frozenset({"nodered", "pyscript"})


@dataclass(frozen=True, slots=True)
class _Change:
    """An entity's state changes."""

    entity_id: str
    to: str | None = None
    shuts: bool = False


@dataclass(frozen=True, slots=True)
class _Run:
    """An automation runs, after one of its triggers or after none."""

    entity_id: str
    follower: Follower | None = None


type _Node = Deed | _Change | _Run


class _Link(NamedTuple):
    node: _Node
    sure: bool = True  # if not, an entrance at its end is only one that may open
    wary: bool = True  # if not, what cannot be seen through at its end is taken as harmless


class Tracer:
    """The home as it is wired at one moment. It keeps what it has worked out."""

    def __init__(self, hass: HomeAssistant, options: Mapping[str, Any]) -> None:
        self._hass = hass
        self._guarded = marked(hass, options, CONF_GUARDED_ENTITIES)
        self._safe = marked(hass, options, CONF_SAFE_ENTITIES) - self._guarded
        self._routines = marked(hass, options, CONF_ALEXA_ROUTINES)
        self._links: dict[_Node, list[_Link]] = {}
        self._harmless: set[_Link] = set()

    def reach(self, deeds: Iterable[Deed]) -> Reach:
        """Return how near they could come to opening the house."""
        waiting = [_Link(each) for each in deeds]
        seen, doubt = set(waiting), False
        while waiting:
            node, sure, wary = waiting.pop()
            if node is Reach.ENTRANCE and sure:
                return Reach.ENTRANCE
            if isinstance(node, Reach):
                doubt |= node is Reach.ENTRANCE or (node is Reach.UNKNOWN and wary)
                continue
            if node not in self._links:
                self._links[node] = list(self._leads_to(node))
            for link in self._links[node]:
                onward = _Link(link.node, sure and link.sure, wary and link.wary)
                if onward not in seen and onward not in self._harmless:
                    seen.add(onward)
                    waiting.append(onward)
        if not doubt:
            self._harmless |= seen
        return Reach.UNKNOWN if doubt and self._has_entrance else Reach.NOTHING

    @cached_property
    def _followers(self) -> Followers:
        return Followers(self._hass)

    @cached_property
    def _has_entrance(self) -> bool:
        return bool(self._guarded) or any(
            entity_id not in self._safe and own_reach(self._hass, entity_id) is Reach.ENTRANCE
            for domain in ("lock", "cover", *CONTACTS)
            for entity_id in self._hass.states.async_entity_ids(domain)
        )

    @cached_property
    def _names(self) -> list[tuple[str, str]]:
        states = self._hass.states.async_all(set(KINDS) - {"sensor", "binary_sensor"})
        return [
            (_squeezed(name), state.entity_id)
            for state in states
            for name in (state.entity_id, *names_of(self._hass, state))
        ]

    @cached_property
    def _made_up(self) -> list[Any]:
        return [*entities_from(self._hass, "template"), *entities_from(self._hass, "switch_as_x")]

    @cached_property
    def _relays(self) -> set[str]:
        """Return the switches and buttons that a made-up lock or door is opened with."""
        return {
            deed.entity_id
            for entity in self._made_up
            if _domain(entity.entity_id) in WAYS_IN and self._own(entity.entity_id)
            for deed in self._inside(entity.entity_id, "open")
            if isinstance(deed, Work) and self._is_unnamed_contact(deed.entity_id)
        }

    def _own(self, entity_id: str) -> Reach:
        if entity_id in self._guarded:
            return Reach.ENTRANCE
        return Reach.NOTHING if entity_id in self._safe else own_reach(self._hass, entity_id)

    def _is_unnamed_contact(self, entity_id: str) -> bool:
        return (
            _domain(entity_id) in CONTACTS
            and entity_id not in self._safe
            and name_says(self._hass, entity_id) is not Says.ORDINARY
        )

    def _leads_to(self, node: _Node) -> Iterator[_Link]:
        match node:
            case Work() | _Run() if node.entity_id in self._safe:
                return
            case Work():
                if state := self._hass.states.get(node.entity_id):
                    yield from self._work(state, node.to)
            case WorkAny():
                yield from (
                    _Link(Work(each, node.to), sure=False) for each in self._all(node.domain)
                )
            case WorkNamed():
                yield from self._named(node.name, node.to)
            case Fire():
                heard = [each for each in self._followers.of_events if each[1].hears(node)]
                yield from (_Link(_Run(*each)) for each in heard)
                if not heard:  # so it is meant for something outside
                    yield _Link(Reach.UNKNOWN)
            case _Change():
                for owner, follower in self._followers.of_entity.get(node.entity_id, ()):
                    # What mirrors a lock, or unlocks on coming home, is no reason not to lock.
                    if follower.awaits(node.to) if node.shuts else follower.fires_at(node.to):
                        yield _Link(_Run(owner, follower), follower.sure, follower.sure)
            case _Run():
                yield from self._run(node.entity_id, node.follower)

    def _all(self, domain: str) -> Iterable[str]:
        """Leave out the lamps that lead nowhere, of which there may be a thousand."""
        found = self._hass.states.async_entity_ids(domain)
        if domain not in APPLIANCES:
            return found
        made_up = {each.entity_id for each in self._made_up}
        return (self._guarded | made_up | self._followers.of_entity.keys()).intersection(found)

    def _named(self, name: str, to: str | None) -> Iterator[_Link]:
        """Names are matched more loosely than this when they are worked, so no match is a doubt."""
        wanted, said = _squeezed(name), says(name)
        found = {each for known, each in self._names if known == wanted} or {
            each
            for known, each in self._names
            if wanted and known and (wanted in known or known in wanted)
            if said is not Says.ORDINARY or name_says(self._hass, each) is Says.ORDINARY
        }
        yield from (_Link(Work(each, in_its_terms(_domain(each), to))) for each in found)
        if said is Says.ENTRANCE and not found and to not in ("locked", "closed"):
            yield _Link(Reach.ENTRANCE)
        elif ANY in name or not (found or said is Says.ORDINARY):
            yield _Link(Reach.UNKNOWN)

    def _work(self, state: State, to: str | None) -> Iterator[_Link]:
        entity_id, domain = state.entity_id, state.domain
        if domain == "automation":
            if to != "off":  # one that is only turned on may run later
                yield _Link(_Run(entity_id), sure=to != "on", wary=to != "on")
            yield _Link(_Change(entity_id, to))
            return
        if domain == "script" and to == "off":
            return
        own = self._own(entity_id)
        if own and to in _SHUT.get(domain, ()):
            yield from self._shut(state, to)
            return
        if own is Reach.ENTRANCE or (domain in CONTACTS and entity_id in self._relays):
            yield _Link(Reach.ENTRANCE)
            return
        inside = list(self._inside(entity_id, to))
        is_routine = domain in ("script", "scene") or entity_id in self._routines
        if is_routine and self._opens_by_name(entity_id, inside):
            yield _Link(Reach.ENTRANCE)
        # A lamp that is worked by a shell command, or logged by one, is still a lamp.
        wary = is_routine or domain == "group" or self._is_unnamed_contact(entity_id)
        yield from (_Link(each, wary=wary) for each in (own, *inside))
        exact = to == "off" or (domain in _EXACT and to != STOPPED)
        is_signal = domain in HELPERS or (
            wary and entity_of(self._hass, entity_id) in self._made_up
        )
        yield _Link(_Change(entity_id, to if exact else None), wary=is_signal)
        if domain in HELPERS and not _OUTSIDE_AUTOMATIONS.isdisjoint(self._hass.config.components):
            yield _Link(Reach.UNKNOWN)

    def _shut(self, state: State, to: str | None) -> Iterator[_Link]:
        """Its maker has said which way round its switches are, so only other doors are followed."""
        scripts = getattr(entity_of(self._hass, state.entity_id), "_action_scripts", {})
        shuts, opens = (
            [scripts[key].sequence for key in keys if key in scripts]
            for keys in (_ACTIONS.get(to or "", ())[:1], ("unlock", "open_cover"))
        )
        # One button for both ways opens a door that is shut already.
        if any(shuts) and shuts == opens and state.state in ("closed", "locked", STATE_UNKNOWN):
            yield _Link(Reach.ENTRANCE)
        for each in self._inside(state.entity_id, to):
            if isinstance(each, Work) and _domain(each.entity_id) in WAYS_IN:
                yield _Link(each)
        yield _Link(_Change(state.entity_id, to, shuts=True), wary=False)

    def _opens_by_name(self, entity_id: str, inside: Sequence[Deed]) -> bool:
        """A script called 解錠 is believed, unless all that it does is plainly something else."""
        return name_says(self._hass, entity_id) is Says.ENTRANCE and any(
            each is Reach.UNKNOWN
            or isinstance(each, WorkAny)
            or (isinstance(each, Work) and self._is_unnamed_contact(each.entity_id))
            for each in inside
        )

    def _inside(self, entity_id: str, to: str | None) -> Iterator[Deed]:
        """Yield what working an entity does to others."""
        hass, domain = self._hass, _domain(entity_id)
        entity, entry = entity_of(hass, entity_id), er.async_get(hass).async_get(entity_id)
        platform = entry.platform if entry else None
        if domain == "script":
            yield from self._deeds(entity, sequence_of(entity))
        elif domain == "scene":
            if config := getattr(entity, "scene_config", None):
                yield from scene_deeds(config.states)
            elif entry and entry.config_entry_id and platform not in _SCENES_WITHOUT_DOORS:
                yield Reach.UNKNOWN  # it is kept on a hub
        elif entity_id in self._routines or (domain, platform) == ("button", "alexa_devices"):
            yield Reach.UNKNOWN
        elif switch := wrapped_by(entity):
            yield Work(switch, to if to in ("on", "off") else None)
        elif scripts := getattr(entity, "_action_scripts", None):
            chosen = [key for key in _ACTIONS.get(to or "", ()) if key in scripts][:1]
            if to not in _ACTIONS or (to == "off" and not chosen and domain not in CONTACTS):
                chosen = [key for key in scripts if to is None or key not in _SHUTTING_ACTIONS]
            for key in chosen:
                yield from self._deeds(entity, scripts[key].sequence)
        elif state := hass.states.get(entity_id):
            yield from (Work(member, to) for member in members_of(state))

    def _run(self, entity_id: str, follower: Follower | None) -> Iterator[_Link]:
        entity = entity_of(self._hass, entity_id)
        sequence = follower.sequence if follower else sequence_of(entity)
        if sequence and entity_id in self._guarded:
            yield _Link(Reach.ENTRANCE)
        trigger_id = follower.trigger_id if follower else None
        yield from map(_Link, self._deeds(entity, sequence, trigger_id))
        yield _Link(_Change(entity_id))

    def _deeds(
        self, entity: Any, sequence: Sequence[Step], trigger_id: str | None = None
    ) -> Iterator[Deed]:
        steps = list(steps_in(sequence, trigger_id))
        config = getattr(entity, "raw_config", None) or {}
        hints = mentions(
            [
                [config.get("variables"), config.get("fields")],
                [getattr(step.get("variables"), "variables", None) for step in steps],
                [step["repeat"].get("for_each") for step in steps if "repeat" in step],
            ]
        )
        for step in steps:
            yield from deeds_of(self._hass, step, hints)


def _domain(entity_id: str) -> str:
    return entity_id.partition(".")[0]


def _squeezed(name: str) -> str:
    return "".join(each for each in fold(name) if each.isalnum() and each != "の")


def in_its_terms(domain: str, to: str | None) -> str | None:
    """Return the state that one of Neko's commands leaves, since 「閉めて」 also locks."""
    match domain, to:
        case "lock", "closed":
            return "locked"
        case "cover", "off":
            return "closed"
        case "cover", "on":
            return "open"
        case _, "closed" | "locked" | "unlocked" | "stopped" if domain not in WAYS_IN:
            return None
    return to
