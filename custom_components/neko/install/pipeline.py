"""The "Neko" Assist pipeline."""

from homeassistant.components.assist_pipeline import Pipeline
from homeassistant.components.assist_pipeline.pipeline import KEY_ASSIST_PIPELINE
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN, LANGUAGE, PIPELINE_NAME
from ..runtime import NekoConfigEntry
from .speech_engines import async_is_local


@callback
def async_get_own_pipeline(hass: HomeAssistant, pipeline_id: str | None) -> Pipeline | None:
    """Return the pipeline that set-up made, unless its owner has deleted it."""
    return hass.data[KEY_ASSIST_PIPELINE].pipeline_store.data.get(pipeline_id or "")


async def async_make_pipeline(hass: HomeAssistant, entry: NekoConfigEntry) -> None:
    """Make the pipeline, once. `SpeechKeeper` gives it speech."""
    store = entry.runtime_data.store
    if store.data.pipeline_id is None:
        store.data.pipeline_id = (await _async_find_or_make(hass, entry)).id
        await store.async_save()


async def _async_find_or_make(hass: HomeAssistant, entry: NekoConfigEntry) -> Pipeline:
    store = hass.data[KEY_ASSIST_PIPELINE].pipeline_store
    agent = er.async_get(hass).async_get_entity_id(Platform.CONVERSATION, DOMAIN, entry.entry_id)
    for pipeline in store.data.values():
        if (pipeline.name, pipeline.conversation_engine) == (PIPELINE_NAME, agent):
            return pipeline  # left by an earlier entry
    entry.runtime_data.store.data.picked_speech = {"stt": None, "tts": None}
    # Core's `async_create_default_pipeline` would make it in Home Assistant's own language.
    return await store.async_create_item(
        {
            "name": PIPELINE_NAME,
            "language": LANGUAGE,
            "conversation_engine": agent,
            "conversation_language": LANGUAGE,
            **dict.fromkeys(("stt_engine", "stt_language", "tts_engine", "tts_language")),
            **dict.fromkeys(("tts_voice", "wake_word_entity", "wake_word_id")),
        }
    )


async def async_remove_pipeline(hass: HomeAssistant, pipeline_id: str | None) -> None:
    """Delete it, unless it is the only one: Home Assistant must have one to prefer."""
    if KEY_ASSIST_PIPELINE not in hass.data:
        return
    store = hass.data[KEY_ASSIST_PIPELINE].pipeline_store
    others = [each for each in store.data.values() if each.id != pipeline_id]
    if pipeline_id in store.data and others:
        if store.async_get_preferred_item() == pipeline_id:
            local = [each for each in others if await _async_keeps_speech_at_home(hass, each)]
            store.async_set_preferred_item((local or others)[0].id)
        await store.async_delete_item(pipeline_id)


async def _async_keeps_speech_at_home(hass: HomeAssistant, pipeline: Pipeline) -> bool:
    engines = {Platform.STT: pipeline.stt_engine, Platform.TTS: pipeline.tts_engine}
    return all([await async_is_local(hass, kind, each) for kind, each in engines.items() if each])
