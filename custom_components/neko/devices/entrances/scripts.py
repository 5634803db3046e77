"""The steps of scripts, automations and template entities."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from homeassistant.core import HomeAssistant, SupportsResponse
from homeassistant.helpers.entity_component import DATA_INSTANCES

type Step = Mapping[str, Any]


def entity_of(hass: HomeAssistant, entity_id: str) -> Any:
    """Return an entity's object. It is read by attribute, as its class moves between releases."""
    component = hass.data.get(DATA_INSTANCES, {}).get(entity_id.partition(".")[0])
    return component.get_entity(entity_id) if component else None


def sequence_of(entity: Any) -> Sequence[Step]:
    """Return what a script or an automation runs. A broken one runs nothing."""
    loaded = getattr(entity, "script", None) or getattr(entity, "action_script", None)
    return loaded.sequence if loaded else ()


def steps_in(sequence: Sequence[Step], trigger_id: str | None = None) -> Iterator[Step]:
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


def action_of(step: Step) -> Any:
    """Return the action that a step calls, which may be a template."""
    return step.get("action") or step.get("service_template")


def only_looks_up(hass: HomeAssistant, entity_id: str) -> bool:
    """Return whether it gives a response, and calls only actions that are made for theirs."""
    steps = list(steps_in(sequence_of(entity_of(hass, entity_id))))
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
