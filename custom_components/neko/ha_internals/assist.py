"""Assist's pipelines, and its record of their runs, which its debug screen shows.

An agent is not told whether its text was spoken, and only that record says so when the recogniser
is not Neko's. It also keeps what was said.
"""

from contextlib import suppress
from typing import Any

from homeassistant.components.assist_pipeline import (
    PipelineEvent,
    PipelineEventType,
)
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN
from .reading import CHANGED, attempt, has, private_module

_pipeline_runtime = private_module("components.assist_pipeline.runtime")


def _pipeline_data(hass: HomeAssistant) -> Any:
    return hass.data[_pipeline_runtime().KEY_ASSIST_PIPELINE]


def recorded_runs(hass: HomeAssistant) -> list[list[PipelineEvent]]:
    """Return each run's events. Raises if the record has changed."""
    pipelines = _pipeline_data(hass).pipeline_debug.values()
    return [run.events for each in pipelines for run in each.values()]


def _handed_over(event: PipelineEvent) -> tuple[str, str] | None:
    if event.type is not PipelineEventType.INTENT_START:
        return None
    data = event.data or {}
    return data["conversation_id"], data["intent_input"]


class AssistRun:
    """The run that has just handed a conversation's text to its agent, if there is one."""

    def __init__(self, hass: HomeAssistant, conversation_id: str, text: str) -> None:
        def find() -> list[PipelineEvent]:
            runs = filter(None, recorded_runs(hass))
            return next((r for r in runs if _handed_over(r[-1]) == (conversation_id, text)), [])

        self.events = attempt(find)

    @property
    def was_spoken(self) -> bool:
        """Whether it began with sound. If there is no telling it did, so a door needs the PIN."""
        return self.events is None or any(
            each.type is PipelineEventType.STT_END for each in self.events
        )

    def rewrite(self, text: str) -> None:
        """Put another text in place of what was said."""
        for event in self.events or ():
            if event.data and event.type is PipelineEventType.STT_END:
                event.data["stt_output"] = {"text": text}
            elif event.data and event.type is PipelineEventType.INTENT_START:
                event.data["intent_input"] = text


def forget_runs(hass: HomeAssistant) -> None:
    """Drop the record of every run that Neko answered. It does not say whose each was."""
    registry = er.async_get(hass)

    def is_nekos(event: PipelineEvent) -> bool:
        agent = registry.async_get(str((event.data or {}).get("engine")))
        return event.type is PipelineEventType.INTENT_START and bool(
            agent and agent.platform == DOMAIN
        )

    with suppress(*CHANGED):
        for runs in _pipeline_data(hass).pipeline_debug.values():
            for run_id in [key for key, run in runs.items() if any(map(is_nekos, run.events))]:
                del runs[run_id]


def assist_record_works(hass: HomeAssistant) -> bool:
    """Return whether the parts above are as Neko expects them."""
    handed = (_handed_over(event) for run in recorded_runs(hass) for event in run)
    return _pipeline_runtime().PipelineRunDebug().events == [] and all(
        isinstance(text, str) for _, text in filter(None, handed)
    )


def pipeline_store(hass: HomeAssistant) -> Any | None:
    """Return the collection of pipelines, or `None`.

    The public functions cannot delete a pipeline or tell of an edit, and make one only in Home
    Assistant's own language.
    """
    store = attempt(lambda: _pipeline_data(hass).pipeline_store)
    verbs = (
        "create_item",
        "delete_item",
        "add_listener",
        "get_preferred_item",
        "set_preferred_item",
    )
    return store if has(store, *(f"async_{each}" for each in verbs)) else None
