"""What scripts, automations, scenes and template entities do.

The public functions list only the entities that one names, and not what it does to them, when, or
by a template.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity import entity_sources
from homeassistant.helpers.entity_platform import async_get_platforms
from homeassistant.helpers.template import Template
from homeassistant.helpers.update_coordinator import CoordinatorEntity

from .reading import CHANGED, attempt, entity_object

type ScriptStep = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Wiring:
    """What one entity is set up to do, as Home Assistant has validated it."""

    readable: bool = True  # if not, it may do anything
    sequence: Sequence[ScriptStep] = ()
    variables: Mapping[str, Any] = field(default_factory=dict)
    written: Mapping[str, Any] = field(default_factory=dict)  # before validation
    triggers: Sequence[ScriptStep] = ()
    trigger_variables: Mapping[str, Any] = field(default_factory=dict)
    scene: Mapping[str, Any] | None = None
    # The rest are a template entity's.
    actions: Mapping[str, Sequence[ScriptStep]] = field(default_factory=dict)
    shown: Sequence[Any] = ()  # what its state is worked out from
    update_triggers: Sequence[ScriptStep] = ()
    update_sequence: Sequence[ScriptStep] = ()


_UNWIRED, _UNREADABLE = Wiring(), Wiring(readable=False)
# A reload makes new entities, so what was read from one holds for as long as it lives.
_WIRINGS: WeakKeyDictionary[Any, Wiring] = WeakKeyDictionary()


def wiring_of(hass: HomeAssistant, entity_id: str) -> Wiring:
    """Return an entity's, which is empty for most."""
    if (source := entity_sources(hass).get(entity_id)) is None:
        return _UNWIRED
    match entity_id.partition(".")[0], source["domain"]:
        case "script", _:
            read = _read_script
        case "automation", _:
            read = _read_automation
        case "scene", "homeassistant":
            read = _read_scene
        case _, "template":
            read = _read_template
        case _:
            return _UNWIRED
    return _wiring(attempt(lambda: entity_object(hass, entity_id)), read)


def triggered_wirings(hass: HomeAssistant) -> Iterator[tuple[str, Wiring]]:
    """Yield that of each entity that a change elsewhere can set off."""
    for entity_id in hass.states.async_entity_ids(("automation", "script")):
        yield entity_id, wiring_of(hass, entity_id)
    for platform in async_get_platforms(hass, "template"):
        for entity_id, entity in platform.entities.items():
            yield entity_id, _wiring(entity, _read_template)


def _wiring(entity: Any, read: Callable[[Any], Wiring]) -> Wiring:
    try:
        if entity not in _WIRINGS:
            _WIRINGS[entity] = read(entity)
        return _WIRINGS[entity]
    except CHANGED:
        return _UNREADABLE


def _values(variables: Any) -> Mapping[str, Any]:
    return variables.as_dict() if variables else {}


def _read_script(entity: Any) -> Wiring:
    if not entity.available:  # its configuration is wrong, so it runs nothing
        return _UNWIRED
    return Wiring(
        sequence=list(entity.script.sequence),
        variables=_values(entity.script.variables),
        written=entity.raw_config or {},
    )


def _read_automation(entity: Any) -> Wiring:
    if not entity.available:
        return _UNWIRED
    return Wiring(
        sequence=list(entity.action_script.sequence),
        variables=_values(entity._variables),
        written=entity.raw_config or {},
        triggers=list(entity._trigger_config),
        trigger_variables=_values(entity._trigger_variables),
    )


def _read_scene(entity: Any) -> Wiring:
    return Wiring(scene=dict(entity.scene_config.states))


def _read_template(entity: Any) -> Wiring:
    config = entity._config
    templates = [each for each in config.values() if isinstance(each, Template)]
    updates = entity.coordinator.config if isinstance(entity, CoordinatorEntity) else None
    return Wiring(
        actions={key: list(script.sequence) for key, script in entity._action_scripts.items()},
        shown=[templates, config.get("attributes"), _values(config.get("variables"))],
        update_triggers=updates["triggers"] if updates else (),
        update_sequence=updates.get("actions", ()) if updates else (),
    )


def wiring_works(hass: HomeAssistant) -> bool:
    """Return whether the parts above are as Neko expects them."""
    scenes = (wiring_of(hass, each) for each in hass.states.async_entity_ids("scene"))
    return all(each.readable for each in (*scenes, *dict(triggered_wirings(hass)).values()))
