"""Home Assistant's cache of speech, which would save Neko's words where nothing can forget them.

Neither Assist nor `announce` has the `cache` option of `tts.speak`. Failing these, they are saved.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from typing import Any

from homeassistant.components import tts
from homeassistant.components.assist_pipeline import (
    PipelineEvent,
    PipelineEventType,
    async_get_pipeline,
)
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.entity import entity_sources

from .assist import recorded_runs
from .reading import CHANGED, entity_object, has


def _token(events: Sequence[PipelineEvent]) -> Any:
    return (events[0].data or {})["tts_output"]["token"]


@callback
def async_keep_reply_off_disk(hass: HomeAssistant, events: Sequence[PipelineEvent]) -> None:
    """Hold the speech of the run with these events in memory only."""
    with suppress(*CHANGED):
        if stream := tts.async_get_stream(hass, _token(events)):
            stream.use_file_cache = False


@callback
def async_keep_announcement_off_disk(hass: HomeAssistant, entity_id: str, text: str) -> None:
    """Begin the speech that a satellite is about to announce: what is in memory is not saved."""
    with suppress(*CHANGED, HomeAssistantError):
        satellite = entity_object(hass, entity_id)
        pipeline = async_get_pipeline(hass, satellite._resolve_pipeline())
        if engine := tts.async_resolve_engine(hass, pipeline.tts_engine):
            voice = {} if pipeline.tts_voice is None else {tts.ATTR_VOICE: pipeline.tts_voice}
            options = voice | (satellite.tts_options or {})
            stream = tts.async_create_stream(hass, engine, pipeline.tts_language, options)
            stream.use_file_cache = False
            stream.async_set_message(text)


def speech_cache_works(hass: HomeAssistant) -> bool:
    """Return whether the parts above are as Neko expects them."""
    spoken = (
        events
        for events in recorded_runs(hass)
        if any(each.type is PipelineEventType.TTS_START for each in events)
    )
    satellites = (
        entity_object(hass, each)
        for each in hass.states.async_entity_ids(Platform.ASSIST_SATELLITE)
        if each in entity_sources(hass)
    )
    return (
        has(tts, "async_get_stream", "async_create_stream", "async_resolve_engine")
        and has(tts.ResultStream, "async_set_message")
        and "use_file_cache" in {each.name for each in fields(tts.ResultStream)}
        and all(isinstance(_token(each), str) for each in spoken)
        and all(has(each, "_resolve_pipeline", "tts_options") for each in satellites)
    )
