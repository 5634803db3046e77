"""The "Neko" Assist pipeline."""

from homeassistant.components.assist_pipeline import Pipeline, async_get_pipelines
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN, LANGUAGE, PIPELINE_NAME
from ..ha_internals.assist import pipeline_store
from ..store import Store
from .speech_engines import async_is_local


@callback
def async_get_own_pipeline(hass: HomeAssistant, pipeline_id: str | None) -> Pipeline | None:
    """Return the pipeline that set-up made, unless its owner has deleted it."""
    return next((each for each in async_get_pipelines(hass) if each.id == pipeline_id), None)


async def async_make_pipeline(hass: HomeAssistant, entry: ConfigEntry, store: Store) -> None:
    """Make the pipeline, once. `SpeechKeeper` gives it speech."""
    if store.data.pipeline_id is None and (made := await _async_find_or_make(hass, entry, store)):
        store.data.pipeline_id = made.id
        await store.async_save()


async def _async_find_or_make(
    hass: HomeAssistant, entry: ConfigEntry, store: Store
) -> Pipeline | None:
    agent = er.async_get(hass).async_get_entity_id(Platform.CONVERSATION, DOMAIN, entry.entry_id)
    if left := async_get_own_pipeline(hass, store.data.former_pipeline_id):
        return left
    for pipeline in async_get_pipelines(hass):
        if (pipeline.name, pipeline.conversation_engine) == (PIPELINE_NAME, agent):
            return pipeline  # made by the owner, or left by a release that kept no id
    if (pipelines := pipeline_store(hass)) is None:
        return None
    store.data.picked_speech = {"stt": None, "tts": None}
    made: Pipeline = await pipelines.async_create_item(
        {
            "name": PIPELINE_NAME,
            "language": LANGUAGE,
            "conversation_engine": agent,
            "conversation_language": LANGUAGE,
            **dict.fromkeys(("stt_engine", "stt_language", "tts_engine", "tts_language")),
            **dict.fromkeys(("tts_voice", "wake_word_entity", "wake_word_id")),
        }
    )
    return made


async def async_remove_pipeline(hass: HomeAssistant, pipeline_id: str | None) -> None:
    """Delete it, unless it is the only one: Home Assistant must have one to prefer."""
    if (store := pipeline_store(hass)) is None:
        return
    others = [each for each in async_get_pipelines(hass) if each.id != pipeline_id]
    if async_get_own_pipeline(hass, pipeline_id) and others:
        if store.async_get_preferred_item() == pipeline_id:
            local = [each for each in others if await _async_keeps_speech_at_home(hass, each)]
            store.async_set_preferred_item((local or others)[0].id)
        await store.async_delete_item(pipeline_id)


async def _async_keeps_speech_at_home(hass: HomeAssistant, pipeline: Pipeline) -> bool:
    engines = {Platform.STT: pipeline.stt_engine, Platform.TTS: pipeline.tts_engine}
    return all([await async_is_local(hass, kind, each) for kind, each in engines.items() if each])
