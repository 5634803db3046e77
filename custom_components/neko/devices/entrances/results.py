"""The state that an action leaves an entity in, or `None` where that cannot be told."""

from collections.abc import Mapping
from typing import Any

from ...language.ja.names.arming import AWAY, DISARMED, MODE_WORDS
from .templates import fixed

STOPPED = "stopped"
ARMED = (*MODE_WORDS, "armed_custom_bypass")

# By an action's name, a device action's type or one of Neko's actions.
_RESULTS = {
    **dict.fromkeys(("turn_on", "on"), "on"),
    **dict.fromkeys(("turn_off", "off"), "off"),
    **dict.fromkeys(
        ("close", "close_cover", "close_cover_tilt", "close_tilt", "close_valve"), "closed"
    ),
    **dict.fromkeys(("open_cover", "open_cover_tilt", "open_valve"), "open"),
    **dict.fromkeys(("stop", "stop_cover", "stop_cover_tilt", "stop_valve"), STOPPED),
    "lock": "locked",
    "unlock": "unlocked",
    "alarm_trigger": "triggered",
    **dict.fromkeys(("disarm", "alarm_disarm"), DISARMED),
    **{each + mode.replace("armed", "arm"): mode for mode in ARMED for each in ("", "alarm_")},
}


def result_of(verb: str) -> str | None:
    """Return the state that a verb leaves, if it is always the same."""
    return _RESULTS.get(verb)


def result_of_call(verb: str, data: Mapping[str, Any]) -> str | None:
    """Return the state that one of Home Assistant's actions leaves."""
    if verb in ("set_cover_position", "set_valve_position", "set_position"):
        return "closed" if fixed(data.get("position")) == "0" else None
    if verb == "arm":  # Alarmo's
        return result_of(f"arm_{fixed(data.get('mode', 'away'))}")
    if verb == "set_value":
        return fixed(data.get("value"))
    return fixed(data.get("option")) if verb == "select_option" else result_of(verb)


def result_of_command(domain: str, action: str) -> str | None:
    """Return the state that one of Neko's commands leaves, since 「閉めて」 also locks."""
    to = result_of(action)
    match domain, to or action:
        case "alarm_control_panel", _:
            return {"on": AWAY, "off": DISARMED}.get(action)
        case "lock", "closed":
            return "locked"
        case "cover" | "valve", "off":
            return "closed"
        case ("cover" | "valve", "on") | ("valve", "open"):
            return "open"
        case "lock" | "cover" | "valve", _:
            return to
    return to if to in ("on", "off") else None
