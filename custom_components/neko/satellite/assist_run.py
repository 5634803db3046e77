"""Reads and mends Assist's record of a run, which its debug screen shows.

An agent is not told whether its text was spoken, and only this record, which is private to Home
Assistant, says so when the recogniser is not Neko's.
"""

from homeassistant.components.assist_pipeline import PipelineEvent, PipelineEventType
from homeassistant.components.assist_pipeline.runtime import KEY_ASSIST_PIPELINE
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN


class AssistRun:
    """The run that has just handed a conversation's text to its agent, if there is one."""

    def __init__(self, hass: HomeAssistant, conversation_id: str, text: str) -> None:
        def is_this(event: PipelineEvent) -> bool:
            wanted = {"conversation_id": conversation_id, "intent_input": text}
            return wanted.items() <= (event.data or {}).items()

        pipelines = hass.data[KEY_ASSIST_PIPELINE].pipeline_debug.values()
        runs = (run.events for each in pipelines for run in each.values())
        self._events = next((events for events in runs if events and is_this(events[-1])), [])

    @property
    def was_spoken(self) -> bool:
        """Whether it began with sound."""
        return any(each.type is PipelineEventType.STT_END for each in self._events)

    def rewrite(self, text: str) -> None:
        """Put another text in place of what was said."""
        for event in self._events:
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

    for runs in hass.data[KEY_ASSIST_PIPELINE].pipeline_debug.values():
        for run_id in [key for key, run in runs.items() if any(map(is_nekos, run.events))]:
            del runs[run_id]
