"""A script's own action, and what it must be given."""

from collections.abc import Iterable, Mapping
from typing import Any

import probatio
from homeassistant.const import CONF_DEFAULT, CONF_NAME
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import llm, selector
from homeassistant.helpers.service import async_get_cached_service_description

from ..language.ja.names.units import seconds_in
from ..types.catalog import Area, FieldKind, FieldOption, ScriptField
from ..types.results import Status
from .plans import RefusedError


def script_action(hass: HomeAssistant, entity_id: str) -> str:
    """Return the name of its action, which stays when its entity is renamed."""
    entry = er.async_get(hass).async_get(entity_id)
    return entry.unique_id if entry else entity_id.partition(".")[2]


def script_tool(hass: HomeAssistant, entity_id: str) -> llm.Tool:
    """Return it as a tool for a model, with its fields as arguments."""
    tool = llm.ActionTool(hass, "script", script_action(hass, entity_id))
    tool.name = entity_id.replace(".", "__")
    if state := hass.states.get(entity_id):
        tool.title = state.name
    entry = er.async_get(hass).async_get(entity_id)
    if aliases := entry and er.async_get_entity_aliases(hass, entry):
        tool.description = ". ".join(
            filter(None, (tool.description, f"Aliases: {sorted(aliases)}"))
        )
    return tool


def script_fields(
    hass: HomeAssistant, entity_id: str, areas: Iterable[Area]
) -> tuple[ScriptField, ...]:
    """Return its fields, as the grammar needs to know them."""
    rooms = tuple(FieldOption(each.id, each.names) for each in areas)
    return tuple(_field(key, each, rooms) for key, each in _described(hass, entity_id).items())


def script_variables(
    hass: HomeAssistant, entity_id: str, given: Mapping[str, Any]
) -> dict[str, Any]:
    """Return what is given, and the defaults of its other required fields. Refuse if any is amiss.

    Home Assistant enforces neither `required` nor a selector, and applies no `default`. Only its
    forms do.
    """
    fields = _described(hass, entity_id)
    try:
        for key, value in given.items():
            if config := fields[key].get("selector"):
                probatio.Schema(selector.selector(config))(value)
    except KeyError, probatio.Invalid:
        raise RefusedError(Status.UNSUPPORTED) from None
    lacking = {key: e for key, e in fields.items() if e.get("required") and key not in given}
    if missing := tuple(e.get(CONF_NAME) or key for key, e in lacking.items() if _is_needed(e)):
        raise RefusedError(Status.NEEDS_VALUE, missing=missing)
    return {key: field[CONF_DEFAULT] for key, field in lacking.items()} | dict(given)


def _described(hass: HomeAssistant, entity_id: str) -> Mapping[str, Mapping[str, Any]]:
    described = async_get_cached_service_description(hass, "script", script_action(hass, entity_id))
    return described["fields"] if described else {}


def _is_needed(field: Mapping[str, Any]) -> bool:
    return bool(field.get("required")) and field.get(CONF_DEFAULT) in (None, "", [], {})


def _field(key: str, described: Mapping[str, Any], rooms: tuple[FieldOption, ...]) -> ScriptField:
    name = described.get(CONF_NAME) or key
    named_s = seconds_in(name) or seconds_in(key)
    guessed = {FieldKind.NUMBER if named_s else FieldKind.TEXT: None}
    sort, config = next(iter((described.get("selector") or guessed).items()))
    config = config or {}
    kind = FieldKind(sort) if sort in FieldKind else FieldKind.OTHER
    if kind is FieldKind.TEXT and config.get("multiple"):
        kind = FieldKind.OTHER
    common = (key, name, kind, _is_needed(described))
    if kind is FieldKind.NUMBER:
        unit = config.get("unit_of_measurement", "")
        return ScriptField(
            *common,
            low=config.get("min"),
            high=config.get("max"),
            unit=unit,
            unit_s=seconds_in(unit) if unit else named_s,
        )
    options = tuple(map(_option, config["options"])) if kind is FieldKind.SELECT else ()
    return ScriptField(
        *common, rooms if kind is FieldKind.AREA else options, bool(config.get("multiple"))
    )


def _option(option: str | Mapping[str, str]) -> FieldOption:
    if isinstance(option, str):
        return FieldOption(option, (option,))
    return FieldOption(option["value"], (option["label"], option["value"]))
