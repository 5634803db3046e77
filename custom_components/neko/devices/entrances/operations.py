"""What one step of a script or an automation does to the home."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import unquote_plus

from homeassistant.const import ENTITY_MATCH_ALL, Platform
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.target import TargetSelection, async_extract_referenced_entity_ids

from ...const import DOMAIN
from ...ha_internals.wiring import ScriptStep
from ...language.ja.names.arming import DISARMED
from ...language.ja.names.entrances import Says, calls_assistant, says
from .results import result_of, result_of_call
from .scripts import action_of, is_query
from .templates import ANY, fixed, leaves, mentions, outputs, texts
from .variables import PassedVariables
from .ways_in import Reach, name_says

HELPERS = frozenset(
    {"counter", "timer"}
    | {f"input_{each}" for each in ("boolean", "button", "datetime", "number", "select", "text")}
)
APPLIANCES = frozenset(
    {"camera", "climate", "fan", "humidifier", "light", "media_player", "vacuum", "water_heater"}
)

_TARGET_KEYS = ("entity_id", "device_id", "area_id", "floor_id", "label_id")
_PROSE = ("message", "title")
# Any of their texts may be spoken aloud, where a smart speaker hears it.
_SPEAKERS = frozenset({"notify", "tts", "assist_satellite", "media_player", "chime_tts"})
_JINJA = re.compile(r"\{[{%].*?[}%]\}", re.DOTALL)
# Their actions work the entities that they are aimed at, and nothing else.
_PLAIN = (frozenset(Platform) | HELPERS | {"automation", "script"}) - {"conversation", "remote"}
_HARMLESS = frozenset(
    {"notify", "tts", "persistent_notification", "mobile_app", "telegram_bot", "shopping_list"}
    | {"logbook", "logger", "system_log", "recorder", "backup", "frontend", "schedule", "zone"}
    | {"hue", "lifx", "sonos", "cast", "music_assistant", "adaptive_lighting", "wake_on_lan"}
)


@dataclass(frozen=True, slots=True)
class Operate:
    """An entity is operated."""

    entity_id: str
    to: str | None = None  # the state that it is left in, if that is known
    given: PassedVariables = field(default_factory=PassedVariables)


@dataclass(frozen=True, slots=True)
class OperateAny:
    """An entity that a template picks is operated."""

    domain: str
    to: str | None


@dataclass(frozen=True, slots=True)
class OperateNamed:
    """Whatever goes by a name is operated."""

    name: str
    action: str = ""  # one of Neko's, if it is known


@dataclass(frozen=True, slots=True)
class FireEvent:
    """An event is fired."""

    event_type: str
    data: tuple[tuple[str, str], ...]  # as much of it as is known


@dataclass(frozen=True, slots=True)
class MayOpen:
    """Something is operated that may be an entrance, though the home shows no other."""


@dataclass(frozen=True, slots=True, eq=False)
class RunSteps:
    """The steps of an automation run after one of its triggers, or those of an intent."""

    entity_id: str  # empty for an intent
    sequence: Sequence[ScriptStep]
    trigger_id: str | None = None


# `Reach.UNKNOWN` is a step that leaves Home Assistant, or whose action a template picks.
type Operation = Operate | OperateAny | OperateNamed | FireEvent | MayOpen | RunSteps | Reach


def operations_of(
    hass: HomeAssistant, step: ScriptStep, hints: frozenset[str]
) -> Iterator[Operation]:
    """Yield what it does. The `hints` are the texts that its templates' variables come from."""
    if action := action_of(step):
        for each in outputs(action):
            yield from _spoken(each.lower(), step, hints)
            for operation in _call(hass, each.lower(), step, hints | mentions(action)):
                yield _with_data(operation, each.lower(), step, hints)
    elif "device_id" in step and "condition" not in step:
        aim = {"entity_id": step["entity_id"]} if "entity_id" in step else {}
        call = {"target": aim or {"device_id": step["device_id"]}, "data": _without_target(step)}
        yield from _call(hass, f"{step['domain']}.{step.get('type', ANY)}", call, hints)
    elif "scene" in step:
        yield Operate(step["scene"], "on")
    elif "event" in step:
        data = {**step.get("event_data", {}), **step.get("event_data_template", {})}
        yield FireEvent(step["event"], fixed_items(data))


def heard_as(text: str) -> Reach:
    """Return what a smart speaker that hears it could be made to do."""
    if not calls_assistant(text):
        return Reach.NOTHING
    return Reach.ENTRANCE if says(text) is Says.ENTRANCE else Reach.UNKNOWN


def call_of(step: ScriptStep) -> str:
    """Return a step's call without its alias, to be compared with another."""
    given = _merged(step, "data", "data_template", "target")
    others = {key: step[key] for key in (*_TARGET_KEYS, "type", "subtype") if key in step}
    items = sorted(
        (str(key), sorted(texts(each)) or [str(each)]) for key, each in (given | others).items()
    )
    return repr((list(texts(action_of(step))), items))


def fixed_items(data: Mapping[Any, Any]) -> tuple[tuple[str, str], ...]:
    """Return the items of an event's data that are plain text."""
    return tuple((key, each) for key, each in data.items() if isinstance(each, str))


def scene_operations(states: Mapping[Any, Any]) -> Iterator[Operation]:
    """Yield what setting these states does."""
    for entity_id, wanted in states.items():
        if isinstance(wanted, State):
            details = {**wanted.attributes, "state": wanted.state}
        else:
            details = dict(wanted) if isinstance(wanted, Mapping) else {"state": wanted}
        state = details.get("state")
        to = ("on" if state else "off") if isinstance(state, bool) else fixed(state)
        for each in outputs(entity_id):
            ajar = details.get("current_position")
            yield Reach.UNKNOWN if ANY in each else Operate(each.lower(), "open" if ajar else to)


def entities_at(hass: HomeAssistant, target: Mapping[str, Any]) -> set[str]:
    """Return the entities that a target without templates holds, groups and members alike."""
    ids = {key: list(texts(target[key])) for key in _TARGET_KEYS if key in target}
    registry = er.async_get(hass)
    named = {part.strip().lower() for each in ids.get("entity_id", ()) for part in each.split(",")}
    ids["entity_id"] = [er.async_resolve_entity_id(registry, each) or each for each in named]
    found = async_extract_referenced_entity_ids(hass, TargetSelection(ids))
    return {*ids["entity_id"], *found.referenced, *found.indirectly_referenced}


def _spoken(action: str, step: ScriptStep, hints: frozenset[str]) -> Iterator[Operation]:
    domain, _, verb = action.partition(".")
    data = _merged(step, "data", "data_template")
    aloud = verb in ("speak", "notify") or (
        verb == "broadcast" and fixed(data.get("channel")) != "social"
    )
    if not (domain in _SPEAKERS or (domain == DOMAIN and aloud)):
        return
    data = {key: each for key, each in data.items() if key not in ("title", "target", "source")}
    said = {text for each in leaves(data) for text in outputs(each)}
    if any(ANY in each for each in said):
        said |= {*texts(data), *hints}
    yield from filter(None, (heard_as(unquote_plus(each)) for each in said))


def _with_data(
    operation: Operation, action: str, step: ScriptStep, hints: frozenset[str]
) -> Operation:
    """Hand a script or an automation the variables that it is called with."""
    if not (
        isinstance(operation, Operate)
        and operation.entity_id.startswith(("script.", "automation."))
    ):
        return operation
    domain, _, verb = action.partition(".")
    data = _merged(step, "data", "data_template")
    if ANY in action or ANY in data:
        given = PassedVariables.untold(data, hints)
    elif domain == "script" and verb not in ("turn_on", "turn_off", "toggle"):
        aim = {"entity_id": step["entity_id"]} if "entity_id" in step else {}
        given = PassedVariables.of(data | aim | _merged(step, "target"), hints)
    else:
        given = PassedVariables.of(data.get("variables", {}), hints)
    return replace(operation, given=given)


def _call(
    hass: HomeAssistant, action: str, step: ScriptStep, hints: frozenset[str]
) -> Iterator[Operation]:
    domain, _, verb = action.partition(".")
    data = _merged(step, "data", "data_template")
    if not action or domain in _HARMLESS or verb == "reload":
        return
    if ANY in domain:
        yield Reach.ENTRANCE if mentions(hints) & {"lock.unlock", "lock.open"} else Reach.UNKNOWN
        yield from _aimed(hass, ANY, None, step, hints)
    elif domain == DOMAIN:
        yield from _own_action(verb, data)
    elif domain == "homeassistant":
        if verb in ("turn_on", "turn_off", "toggle") or ANY in verb:
            for operation in _aimed(hass, ANY, result_of(verb), step, hints):
                if not isinstance(operation, Operate) or _has(hass, operation.entity_id, verb):
                    yield operation
    elif domain == "scene" and verb != "turn_on":
        yield from _scene_action(hass, verb, step, hints)
    elif domain == "script" and verb not in ("turn_on", "turn_off", "toggle"):
        renamed = er.async_get(hass).async_get_entity_id(domain, domain, verb)
        yield OperateAny(domain, "on") if ANY in verb else Operate(renamed or action, "on")
        if ANY in verb:
            yield from _aimed(hass, domain, "on", step, hints)
    elif domain in _PLAIN and fixed(data.get("media_content_type")) not in ("custom", "routine"):
        operations = list(_aimed(hass, domain, result_of_call(verb, data), step, hints))
        unlocks = (domain == "lock" and verb != "lock") or result_of(verb) == DISARMED
        known = operations and all(isinstance(each, Operate) for each in operations)
        yield from [Reach.ENTRANCE] if unlocks and not known else operations
    else:
        yield from _foreign(hass, action, step, data)


def _has(hass: HomeAssistant, entity_id: str, verb: str) -> bool:
    return ANY in verb or hass.services.has_service(entity_id.partition(".")[0], verb)


def _merged(step: ScriptStep, *keys: str) -> dict[str, Any]:
    """Join a step's mappings. One that is all a template goes under `ANY`."""
    merged: dict[str, Any] = {}
    for part in filter(None, map(step.get, keys)):
        merged |= part if isinstance(part, Mapping) else {ANY: part}
    return merged


def _without_target(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: each for key, each in data.items() if key not in _TARGET_KEYS}


def _aimed(
    hass: HomeAssistant, domain: str, to: str | None, step: ScriptStep, hints: frozenset[str]
) -> Iterator[Operation]:
    """Yield the operations on a call's targets, in one domain or in `ANY`."""
    places = (step, _merged(step, "data", "data_template"), _merged(step, "target"))
    target: dict[str, list[str]] = {}
    for place in places:
        for key in place.keys() & _TARGET_KEYS:
            values = place[key] if isinstance(place[key], list) else [place[key]]
            target.setdefault(key, []).extend(text for each in values for text in outputs(each))
    # A template may also write out a list.
    picked = any(mark in text for text in texts(target) for mark in (ANY, "["))
    if picked or ANY in places[2] or (ANY in places[1] and not places[2]):
        yield Reach.UNKNOWN if domain == ANY else OperateAny(domain, to)
        sources = [place.get(key) for place in places for key in (ANY, *_TARGET_KEYS)]
        target.setdefault("entity_id", []).extend(mentions([hints, sources]))
    found = entities_at(hass, target)
    if ENTITY_MATCH_ALL in found:
        found.update(hass.states.async_entity_ids(domain))
    for entity_id in found:
        if domain in (ANY, entity_id.partition(".")[0]) and hass.states.get(entity_id):
            yield Operate(entity_id, to)


def _scene_action(
    hass: HomeAssistant, verb: str, step: ScriptStep, hints: frozenset[str]
) -> Iterator[Operation]:
    """A scene that is created here is not there to be read yet, so that counts as applying it."""
    data = _merged(step, "data", "data_template")
    if isinstance(states := data.get("entities", {}), Mapping) and ANY not in data:
        yield from scene_operations(states)
    else:
        yield from _aimed(hass, ANY, None, {"entity_id": data.get(ANY, states)}, hints)
    if kept := data.get("snapshot_entities"):
        yield from _aimed(hass, ANY, None, {"entity_id": kept}, hints)
    if ANY in verb:
        yield from _aimed(hass, "scene", "on", step, hints)


def _own_action(verb: str, data: Mapping[str, Any]) -> Iterator[Operation]:
    if ANY in verb or (ANY in data and verb in ("control_device", "ir_send", "broadcast")):
        yield Reach.UNKNOWN
    elif verb in ("control_device", "ir_send"):
        for action in outputs(data.get("action")):
            for name in outputs(data.get("name") or data.get("device")):
                yield Reach.ENTRANCE if action == "unlock" else OperateNamed(name, action)
    elif verb == "broadcast" and fixed(data.get("channel")) in ("alexa_routine", None):
        for name in outputs(data.get("text")):
            yield OperateNamed(name, "on")


def _foreign(
    hass: HomeAssistant, action: str, step: ScriptStep, data: Mapping[str, Any]
) -> Iterator[Operation]:
    """Only its words can tell what a shell command, a message or a vendor's action does."""
    name = action.partition(".")[2]
    if is_query(hass, action):
        return
    places = (step, data, _merged(step, "target"))
    aimed = entities_at(hass, {"entity_id": [place.get("entity_id") for place in places]})
    to = result_of_call(name, data) if name == "arm" else None
    yield from (Operate(each, to) for each in aimed)
    given = {key: each for key, each in _without_target(data).items() if key not in _PROSE}
    said = {says(_JINJA.sub(" ", each)) for each in (name, *texts(given))}
    if action.startswith("remote."):
        said |= {name_says(hass, each) for each in aimed}
        ordinary = Says.ORDINARY in said
    else:
        on_appliances = bool(aimed) and all(each.partition(".")[0] in APPLIANCES for each in aimed)
        ordinary = says(name) is Says.ORDINARY or (
            on_appliances and not action.startswith(("media_player.", "alexa"))
        )
    if Says.ENTRANCE in said:
        yield Reach.ENTRANCE
    elif not ordinary:
        yield MayOpen() if says(name) is Says.OPENER else Reach.UNKNOWN
