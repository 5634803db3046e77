"""The fields of the options form: one for each field of `Options`."""

from collections.abc import Collection
from typing import Any

import probatio
from homeassistant.data_entry_flow import section
from homeassistant.helpers import selector

from .language.languages import STYLES
from .options import DEFAULTS, SECRETS

type Selectors = dict[str, Any]  # by option
type Labels = dict[str, str]  # by value

_CAMERA_TURNS = ("camera_left", "camera_right", "camera_up", "camera_down")
# An option that is in none of these is always shown, above them.
SECTIONS = {
    "doors": ("unlock_pin", "guarded_entities", "safe_entities"),
    "thinking": ("deep_route", "deep_agent", "first_token_seconds"),
    "extras": ("extra_apis", "extra_scripts", "extras_local"),
    "seeing": ("camera", *_CAMERA_TURNS, "camera_cloud"),
    "speaking": ("speakers", "notify_targets", "duck_music", "alexa_speakers", "alexa_routines"),
    "posting": (
        "bluesky_handle",
        "bluesky_password",
        "bluesky_server",
        "moltbook_key",
        "moltbook_submolt",
        "daily_posts",
        "personal_posts",
    ),
    "searching": ("web_search", "tavily_key", "brave_key"),
    "sharing": ("presence", "mcp_memory", "mcp_posting"),
}
# An error in one of these may be corrected in another.
_CHECKED_TOGETHER = (
    ("guarded_entities", "safe_entities"),
    ("deep_route", "deep_agent"),
    ("bluesky_handle", "bluesky_password", "bluesky_server"),
)
MAIN = tuple(name for name in DEFAULTS if not any(name in each for each in SECTIONS.values()))

# So that a browser does not fill in the password of Home Assistant itself.
_SECRET = selector.TextSelector(
    selector.TextSelectorConfig(
        type=selector.TextSelectorType.PASSWORD, autocomplete="new-password"
    )
)


def selectors(models: list[str], apis: Labels, scripts: Labels) -> Selectors:
    """Return how each option is entered. Those not named here are a switch or a line of text."""
    plain = {name: bool if isinstance(each, bool) else str for name, each in DEFAULTS.items()}
    return {
        **plain,
        **dict.fromkeys(SECRETS, _SECRET),
        "style": selector.SelectSelector(
            selector.SelectSelectorConfig(options=list(STYLES), translation_key="style")
        ),
        "persona": selector.TextSelector(selector.TextSelectorConfig(multiline=True)),
        "model": _choice(models),
        "retention_days": _number(0, 36500),
        "guarded_entities": _entity(multiple=True),
        "safe_entities": _entity(multiple=True),
        "deep_route": _choice(models),
        "deep_agent": _entity("conversation"),
        "first_token_seconds": _number(1, 55),
        "extra_apis": _several(apis),
        "extra_scripts": _several(scripts),
        "camera": _entity("camera"),
        **dict.fromkeys(_CAMERA_TURNS, _entity("button", "input_button", "script")),
        "speakers": _entity("assist_satellite", "media_player", multiple=True),
        "notify_targets": _entity("notify", multiple=True),
        "alexa_speakers": _entity("notify", multiple=True, integration="alexa_devices"),
        "alexa_routines": _entity("button", multiple=True, integration="alexa_devices"),
        "daily_posts": _number(0, 48),
        "presence": _entity("binary_sensor", "person", "zone", "sensor", multiple=True),
    }


def checked_with(name: str) -> tuple[str, ...]:
    """Return the options in which an error in this one can be corrected."""
    return next((each for each in _CHECKED_TOGETHER if name in each), (name,))


def schema(names: Collection[str], kinds: Selectors, values: dict[str, Any]) -> probatio.Schema:
    """Return a form of these options. Its sections are closed if it has them all."""
    form = _fields([name for name in MAIN if name in names], kinds, values)
    for title, options in SECTIONS.items():
        if inner := _fields([name for name in options if name in names], kinds, values):
            closed = len(names) == len(DEFAULTS)
            form[probatio.Optional(title)] = section(probatio.Schema(inner), {"collapsed": closed})
    return probatio.Schema(form)


def _fields(names: list[str], kinds: Selectors, values: dict[str, Any]) -> dict[Any, Any]:
    """Return fields that show these values, or the defaults. A cleared one is not submitted."""

    def marker(name: str) -> probatio.Optional:
        value = values.get(name, DEFAULTS[name])
        if kinds[name] is bool:
            return probatio.Optional(name, default=value)
        return probatio.Optional(
            name, description={"suggested_value": None if value == () else value}
        )

    return {marker(name): kinds[name] for name in names}


def _number(low: int, high: int) -> selector.NumberSelector:
    return selector.NumberSelector(
        selector.NumberSelectorConfig(min=low, max=high, mode=selector.NumberSelectorMode.BOX)
    )


def _entity(
    *domains: str, multiple: bool = False, integration: str = ""
) -> selector.EntitySelector:
    config = selector.EntitySelectorConfig(multiple=multiple)
    if domains:
        config["domain"] = list(domains)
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
