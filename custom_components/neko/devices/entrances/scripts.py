"""The steps of scripts, automations and template entities."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from homeassistant.core import HomeAssistant, SupportsResponse

from ...ha_internals.wiring import ScriptStep, wiring_of


def steps_in(sequence: Sequence[ScriptStep], trigger_id: str | None = None) -> Iterator[ScriptStep]:
    """Yield every step that could run, however deep, after this trigger or after any."""
    for step in sequence:
        if step.get("enabled") is False:
            continue
        if rules_out([step], trigger_id):
            return
        yield step
        branches = [
            *((each["conditions"], each["sequence"]) for each in step.get("choose", ())),
            (step.get("if", ()), step.get("then", ())),
            *(((), step.get(key, ())) for key in ("default", "else", "parallel", "sequence")),
            ((), step.get("repeat", {}).get("sequence", ())),
        ]
        for conditions, branch in branches:
            if branch and not rules_out(conditions, trigger_id):
                yield from steps_in(branch, trigger_id)


def rules_out(conditions: Sequence[Any], trigger_id: str | None) -> bool:
    """Return whether they ask for another trigger. Any other condition may come true."""
    return trigger_id is not None and any(
        isinstance(each, Mapping)
        and each.get("condition") == "trigger"
        and each.get("enabled", True) is True
        and trigger_id not in each["id"]
        for each in conditions
    )


def action_of(step: ScriptStep) -> Any:
    """Return the action that a step calls, which may be a template."""
    return step.get("action") or step.get("service_template")


def only_looks_up(hass: HomeAssistant, entity_id: str) -> bool:
    """Return whether it gives a response, and calls only actions that are made for theirs."""
    steps = list(steps_in(wiring_of(hass, entity_id).sequence))
    return any("stop" in step and "response_variable" in step for step in steps) and all(
        step.keys().isdisjoint({"scene", "event", "device_id"})
        and (not action_of(step) or is_query(hass, action_of(step)))
        for step in steps
    )


def is_query(hass: HomeAssistant, action: object) -> bool:
    """Return whether an action is made only for its response."""
    domain, _, name = str(action).partition(".")
    return (
        hass.services.has_service(domain, name)
        and hass.services.supports_response(domain, name) is SupportsResponse.ONLY
    )
