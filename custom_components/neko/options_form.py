"""The fields of the options form, by section."""

from typing import Any

import probatio
from homeassistant.const import CONF_MODEL, CONF_NAME
from homeassistant.helpers import selector

from . import const as c

type Fields = dict[str, Any]  # the selector, by option
type Labels = dict[str, str]  # by value

DEFAULTS = {
    CONF_NAME: c.DEFAULT_NAME,
    c.CONF_PERSONA: c.DEFAULT_PERSONA,
    c.CONF_ALLOW_UNLOCK: True,
    c.CONF_RETENTION_DAYS: 0,
    c.CONF_FIRST_TOKEN: c.DEFAULT_FIRST_TOKEN_S,
    c.CONF_DAILY_POSTS: c.DEFAULT_DAILY_POSTS,
}
SECRETS = (
    c.CONF_UNLOCK_PIN,
    c.CONF_BLUESKY_PASSWORD,
    c.CONF_MOLTBOOK_KEY,
    c.CONF_TAVILY_KEY,
    c.CONF_BRAVE_KEY,
)
# So that a browser does not fill in the password of Home Assistant itself.
_SECRET = selector.TextSelector(
    selector.TextSelectorConfig(
        type=selector.TextSelectorType.PASSWORD, autocomplete="new-password"
    )
)


def _number(low: int, high: int) -> selector.NumberSelector:
    return selector.NumberSelector(
        selector.NumberSelectorConfig(min=low, max=high, mode=selector.NumberSelectorMode.BOX)
    )


def _entity(
    *domains: str, multiple: bool = False, integration: str = ""
) -> selector.EntitySelector:
    config = selector.EntitySelectorConfig(domain=list(domains), multiple=multiple)
    if integration:
        config["integration"] = integration
    return selector.EntitySelector(config)


def _choice(options: list[str]) -> selector.SelectSelector:
    return selector.SelectSelector(
        selector.SelectSelectorConfig(options=options, custom_value=True)
    )


def _several(labels: Labels) -> selector.SelectSelector:
    options = [selector.SelectOptionDict(value=key, label=text) for key, text in labels.items()]
    return selector.SelectSelector(
        selector.SelectSelectorConfig(
            options=options, multiple=True, mode=selector.SelectSelectorMode.DROPDOWN
        )
    )


def main_fields(models: list[str]) -> Fields:
    """Return those that are always shown."""
    return {
        CONF_NAME: str,
        c.CONF_PERSONA: selector.TextSelector(selector.TextSelectorConfig(multiline=True)),
        CONF_MODEL: _choice(models),
        c.CONF_ALLOW_UNLOCK: bool,
        c.CONF_RETENTION_DAYS: _number(0, 36500),
    }


def sections(models: list[str], apis: Labels, scripts: Labels) -> dict[str, Fields]:
    """Return the rest."""
    return {
        "doors": {
            c.CONF_UNLOCK_PIN: _SECRET,
            **dict.fromkeys(
                (c.CONF_GUARDED_ENTITIES, c.CONF_SAFE_ENTITIES),
                selector.EntitySelector(selector.EntitySelectorConfig(multiple=True)),
            ),
        },
        "thinking": {
            c.CONF_DEEP_ROUTE: _choice(models),
            c.CONF_DEEP_AGENT: _entity("conversation"),
            c.CONF_FIRST_TOKEN: _number(1, 55),
        },
        "extras": {
            c.CONF_EXTRA_APIS: _several(apis),
            c.CONF_EXTRA_SCRIPTS: _several(scripts),
            c.CONF_EXTRAS_LOCAL: bool,
        },
        "seeing": {
            c.CONF_CAMERA: _entity("camera"),
            **{
                key: _entity("button", "input_button", "script")
                for key in c.CONF_CAMERA_TURNS.values()
            },
            c.CONF_CAMERA_CLOUD: bool,
        },
        "speaking": {
            c.CONF_SPEAKERS: _entity("assist_satellite", "media_player", multiple=True),
            c.CONF_ALEXA_SPEAKERS: _entity("notify", multiple=True, integration="alexa_devices"),
            c.CONF_ALEXA_ROUTINES: _entity("button", multiple=True, integration="alexa_devices"),
        },
        "posting": {
            c.CONF_BLUESKY_HANDLE: str,
            c.CONF_BLUESKY_PASSWORD: _SECRET,
            c.CONF_BLUESKY_SERVER: str,
            c.CONF_MOLTBOOK_KEY: _SECRET,
            c.CONF_MOLTBOOK_SUBMOLT: str,
            c.CONF_DAILY_POSTS: _number(0, 48),
            c.CONF_PERSONAL_POSTS: bool,
        },
        "searching": {
            c.CONF_WEB_SEARCH: bool,
            c.CONF_TAVILY_KEY: _SECRET,
            c.CONF_BRAVE_KEY: _SECRET,
        },
        "sharing": {
            c.CONF_PRESENCE: _entity("binary_sensor", "person", "zone", "sensor", multiple=True),
            c.CONF_MCP_MEMORY: bool,
            c.CONF_MCP_POSTING: bool,
        },
    }


def schema(fields: Fields, values: dict[str, Any]) -> dict[Any, Any]:
    """Return fields that show these values. One that is cleared is not submitted."""
    return {
        probatio.Optional(key, default=values.get(key, False))
        if kind is bool
        else probatio.Optional(key, description={"suggested_value": values.get(key)}): kind
        for key, kind in fields.items()
    }
