"""A script's own action, and what it must be given."""

from typing import Any

from homeassistant.const import CONF_DEFAULT, CONF_NAME
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import llm
from homeassistant.helpers.service import async_get_cached_service_description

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


def required_variables(hass: HomeAssistant, entity_id: str) -> dict[str, Any]:
    """Return the defaults of its required fields, or refuse if one has none.

    Home Assistant neither enforces `required` nor applies `default`. Only its forms do.
    """
    described = async_get_cached_service_description(hass, "script", script_action(hass, entity_id))
    fields = described["fields"] if described else {}
    required = {key: field for key, field in fields.items() if field.get("required")}
    if missing := tuple(
        field.get(CONF_NAME) or key
        for key, field in required.items()
        if field.get(CONF_DEFAULT) in (None, "", [], {})
    ):
        raise RefusedError(Status.NEEDS_VALUE, missing=missing)
    return {key: field[CONF_DEFAULT] for key, field in required.items()}
