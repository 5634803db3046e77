"""Follows a deed through scripts, scenes, groups, templates and automations to an entrance."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from homeassistant.const import STATE_UNKNOWN
from homeassistant.core import HomeAssistant, State, valid_entity_id
from homeassistant.helpers import entity_registry as er

from ...const import CONF_ALEXA_ROUTINES, CONF_GUARDED_ENTITIES, CONF_SAFE_ENTITIES
from ...language.ja.names.entrances import Says, says
from ...language.ja.text.folding import fold
from ...types.catalog import KINDS
from .followers import Follower, Followers, entities_from, members_of, wrapped_by
from .marks import marked
from .scripts import Step, entity_of, sequence_of, steps_in
from .steps import (
    APPLIANCES,
    HELPERS,
    STOPPED,
    Deed,
    Fire,
    MayOpen,
    Work,
    WorkAny,
    WorkNamed,
    call_of,
    deeds_of,
    scene_deeds,
)
from .templates import ANY
from .variables import Given, Variables
from .ways_in import CONTACTS, WAYS_IN, Reach, name_says, names_of, own_reach

MAX_CALLS = 256  # of one script with different variables, which may call itself without end

_SHUT = {"lock": ("locked", "locking"), "cover": ("closed", "closing", STOPPED)}
# Which of a template entity's actions leave it in a state. Any of the others may open.
_ACTIONS = {
    "off": ("turn_off",),
    "locked": ("lock",),
    "closed": ("close_cover", "set_cover_position"),
    STOPPED: ("stop_cover",),
}
_OPENING_ACTIONS = ("unlock", "open", "open_cover")
_SHUTTING_ACTIONS = ("turn_off", "lock", "close_cover", "stop_cover")
# A state that is the one asked for. A player that is turned on may be `idle` or `playing`.
_EXACT = frozenset(
    {"switch", "input_boolean", "light", "fan", "lock", "cover", "select", "script"}
    | {"input_select", "input_number"}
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
    given: Given = field(default_factory=Given)


type _Node = Deed | _Change | _Run
# An entity and the state that it is left in, or a call that leaves Home Assistant.
type _Stroke = tuple[str, str | None]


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
        self._calls: Counter[str] = Counter()

    def reach(self, deeds: Iterable[Deed]) -> Reach:
        """Return how near they could come to opening the house."""
        waiting = [_Link(each) for each in deeds]
        seen, doubt, glimpsed = set(waiting), False, False
        while waiting:
            node, sure, wary = waiting.pop()
            if node is Reach.ENTRANCE and sure:
                return Reach.ENTRANCE
            if isinstance(node, Reach):
                glimpsed |= node is Reach.ENTRANCE
                doubt |= glimpsed or (node is Reach.UNKNOWN and wary)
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
        return Reach.UNKNOWN if glimpsed or (doubt and self._has_entrance) else Reach.NOTHING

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
                    yield from self._work(state, node.to, node.given)
            case WorkAny():
                any_of = (Work(each, node.to, Given.untold()) for each in self._all(node.domain))
                yield from (_Link(each, sure=False) for each in any_of)
            case MayOpen():
                yield _Link(Reach.ENTRANCE, sure=False)
            case WorkNamed():
                yield from self._named(node.name, node.to)
            case Fire():
                heard = [each for each in self._followers.of_events if each[1].hears(node)]
                # If nothing hears it, it is meant for something outside.
                yield from [_Link(_Run(*each)) for each in heard] or [_Link(Reach.UNKNOWN)]
            case _Change():
                for owner, follower in self._followers.of_entity.get(node.entity_id, ()):
                    # What mirrors a lock, or unlocks on coming home, is no reason not to lock.
                    if follower.awaits(node.to) if node.shuts else follower.fires_at(node.to):
                        yield _Link(_Run(owner, follower), follower.sure, follower.sure)
            case _Run():
                yield from self._run(node.entity_id, node.follower, node.given)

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

    def _work(self, state: State, to: str | None, given: Given) -> Iterator[_Link]:
        entity_id, domain = state.entity_id, state.domain
        if domain == "automation":
            if to != "off":  # one that is only turned on may run later
                yield _Link(_Run(entity_id, given=given), sure=to != "on", wary=to != "on")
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
        if own and name_says(self._hass, entity_id) is Says.OPENER:
            yield _Link(MayOpen())
        inside = list(self._inside(entity_id, to, given))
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
        # One button for both ways opens a door that is shut already, or turns one back.
        shut = state.state in ("closed", "locked", STATE_UNKNOWN)
        if (shut or (state.state, to) == ("closing", "closed")) and self._also_opens(state, to):
            yield _Link(Reach.ENTRANCE)
        for each in self._inside(state.entity_id, to):
            if isinstance(each, Work) and _domain(each.entity_id) in WAYS_IN:
                yield _Link(each)
        yield _Link(_Change(state.entity_id, to, shuts=True), wary=False)

    def _also_opens(self, state: State, to: str | None) -> bool:
        """Return whether a template door's way of shutting does something that opening does."""
        entity = entity_of(self._hass, state.entity_id)
        done = {
            key: set(self._strokes(entity, script.sequence, None, set()))
            for key, script in getattr(entity, "_action_scripts", {}).items()
        }
        shuts = done.get(_ACTIONS.get(to or "", ("",))[0], set())
        # Letting go of a relay moves nothing, where one of the door's actions holds it.
        held = {what for each in done.values() for what, way in each if way != "off"}
        for opens in filter(None, map(done.get, _OPENING_ACTIONS)):
            if opens <= shuts or any(
                what == other
                and (way == other_way or None in (way, other_way))
                and not (what in held and "off" in (way, other_way))
                and self._may_drive(what)
                for what, way in opens
                for other, other_way in shuts
            ):
                return True
        return False

    def _may_drive(self, what: str) -> bool:
        """A lamp or a counter that both ways share moves no door."""
        return not valid_entity_id(what) or (
            _domain(what) in (*CONTACTS, *WAYS_IN, "input_select", "light", "fan", "valve")
            and name_says(self._hass, what) is not Says.ORDINARY
        )

    def _strokes(
        self, entity: Any, sequence: Sequence[Step], given: Given | None, seen: set[Deed]
    ) -> Iterator[_Stroke]:
        """Yield what a sequence comes down to, whichever scripts and groups it goes through."""
        for step, deed in self._steps(entity, sequence, given):
            yield from self._strokes_of(deed, step, seen)

    def _strokes_of(self, deed: Deed, step: Step, seen: set[Deed]) -> Iterator[_Stroke]:
        if isinstance(deed, Fire):
            yield repr(deed), "on"
        elif not isinstance(deed, Work):
            yield call_of(step), "on"
        elif deed not in seen:
            seen.add(deed)
            if _domain(deed.entity_id) not in ("script", "automation"):
                yield deed.entity_id, deed.to
                for each in self._inside(deed.entity_id, deed.to):
                    if isinstance(each, Work):
                        yield from self._strokes_of(each, step, seen)
            elif deed.to != "off":
                entity = entity_of(self._hass, deed.entity_id)
                yield from self._strokes(entity, sequence_of(entity), deed.given, seen)

    def _opens_by_name(self, entity_id: str, inside: Sequence[Deed]) -> bool:
        """A script called 解錠 is believed, unless all that it does is plainly something else."""
        return name_says(self._hass, entity_id) is Says.ENTRANCE and any(
            each is Reach.UNKNOWN
            or isinstance(each, WorkAny | MayOpen)
            or (isinstance(each, Work) and self._is_unnamed_contact(each.entity_id))
            for each in inside
        )

    def _inside(self, entity_id: str, to: str | None, given: Given | None = None) -> Iterator[Deed]:
        """Yield what working an entity does to others."""
        hass, domain = self._hass, _domain(entity_id)
        entity, entry = entity_of(hass, entity_id), er.async_get(hass).async_get(entity_id)
        platform = entry.platform if entry else None
        if domain == "script":
            yield from self._deeds(entity, sequence_of(entity), given)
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

    def _run(self, entity_id: str, follower: Follower | None, given: Given) -> Iterator[_Link]:
        entity = entity_of(self._hass, entity_id)
        sequence = follower.sequence if follower else sequence_of(entity)
        if sequence and entity_id in self._guarded:
            yield _Link(Reach.ENTRANCE)
        trigger_id = follower.trigger_id if follower else None
        if follower and trigger_id is None:  # it was waiting, since a call that is not known
            given = Given.untold()
        yield from map(_Link, self._deeds(entity, sequence, given, trigger_id))
        yield _Link(_Change(entity_id))

    def _deeds(
        self,
        entity: Any,
        sequence: Sequence[Step],
        given: Given | None = None,
        trigger_id: str | None = None,
    ) -> Iterator[Deed]:
        return (deed for _, deed in self._steps(entity, sequence, given, trigger_id))

    def _steps(
        self,
        entity: Any,
        sequence: Sequence[Step],
        given: Given | None,
        trigger_id: str | None = None,
    ) -> Iterator[tuple[Step, Deed]]:
        if not sequence:
            return
        if given and given.values:
            self._calls[entity.entity_id] += 1
            if self._calls[entity.entity_id] > MAX_CALLS:
                given = Given.untold(hints=given.hints)
        variables = Variables(self._hass, entity, sequence, given or Given())
        for step in steps_in(sequence, trigger_id):
            for each in variables.variants(step):
                yield from ((each, deed) for deed in deeds_of(self._hass, each, variables.hints))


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
