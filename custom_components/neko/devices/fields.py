"""What a script must be given."""

from typing import Any

from homeassistant.components import script
from homeassistant.const import CONF_DEFAULT, CONF_NAME
from homeassistant.core import HomeAssistant

from ..types.outcomes import RefusedError, Status


def required_variables(hass: HomeAssistant, entity_id: str) -> dict[str, Any]:
    """Return the defaults of its required fields, or refuse if one has none.

    Home Assistant neither enforces `required` nor applies `default`. Only its forms do.
    """
    component = hass.data.get(script.DOMAIN)
    fields = getattr(component and component.get_entity(entity_id), "fields", {})
    required = {key: field for key, field in fields.items() if field.get("required")}
    if missing := tuple(
        field.get(CONF_NAME) or key
        for key, field in required.items()
        if field.get(CONF_DEFAULT) in (None, "", [], {})
    ):
        raise RefusedError(Status.NEEDS_VALUE, missing=missing)
    return {key: field[CONF_DEFAULT] for key, field in required.items()}
