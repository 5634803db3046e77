"""Set-up, and the life of the "Neko" pipeline."""

import asyncio

import pytest
from homeassistant.components import assist_pipeline
from homeassistant.components.assist_pipeline.pipeline import KEY_ASSIST_PIPELINE
from homeassistant.config_entries import ConfigEntryState
from homeassistant.exceptions import ServiceValidationError
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import MockConfigEntry, async_fire_time_changed

from custom_components.neko.server.coordinator import WAITING_INTERVAL
from measure.scripted import Reply
from tests.integration.conftest import Talker
from tests.integration.phrases import phrase
from tests.integration.pipeline import pipelines, sentences
from tests.integration.speech_engines import add_speech
from tests.integration.waiting import next_poll, until


def speech(hass):
    [pipeline] = pipelines(hass)
    return pipeline.stt_engine, pipeline.stt_language, pipeline.tts_engine, pipeline.tts_language


def store(hass):
    return hass.data[KEY_ASSIST_PIPELINE].pipeline_store


@pytest.fixture
async def set_up(ha, server):
    async def add(url):
        entry = MockConfigEntry(domain="neko", title="Neko", data={"url": url})
        entry.add_to_hass(ha)
        assert await ha.config_entries.async_setup(entry.entry_id)
        await ha.async_block_till_done()
        return entry

    yield add
    for entry in ha.config_entries.async_entries("neko"):
        await ha.config_entries.async_unload(entry.entry_id)


async def reload(hass, entry):
    assert await hass.config_entries.async_reload(entry.entry_id)
    await hass.async_block_till_done()


async def test_the_pipeline_is_ready_and_japanese_in_an_english_home(ha, engine, entry):
    assert ha.config.language == "en"
    [pipeline] = pipelines(ha)
    assert pipeline.conversation_engine == "conversation.neko"
    assert pipeline.language == pipeline.conversation_language == "ja"
    assert not pipeline.prefer_local_intents
    assert speech(ha) == ("stt.neko", "ja", "tts.neko", "ja")


async def test_the_pipeline_gets_a_sentence_while_the_model_is_still_writing(
    ha, server, entry, hass_ws_client
):
    finish = asyncio.Event()
    server.will(Reply("よい朝である。飯は", hold=finish, rest="まだか。"))
    streamed = []
    async for sentence in sentences(ha, await hass_ws_client(ha), "ちょっと話そうよ"):
        streamed.append(sentence)
        finish.set()
    assert streamed == ["よい朝である。", "飯はまだか。"]


async def test_a_reload_keeps_the_pipeline_as_its_owner_left_it(ha, engine, entry):
    await assist_pipeline.async_update_pipeline(
        ha, pipelines(ha)[0], tts_engine="tts.other", tts_language="ja-JP"
    )
    before = pipelines(ha)
    await reload(ha, entry)
    assert pipelines(ha) == before


async def test_a_deleted_pipeline_stays_deleted(ha, entry):
    await store(ha).async_delete_item(pipelines(ha)[0].id)
    await reload(ha, entry)
    assert pipelines(ha) == []


async def test_speech_that_is_offered_later_is_taken_up(ha, server, entry):
    assert speech(ha) == (None, None, None, None)
    server.become_engine()
    await next_poll(ha)
    assert speech(ha) == ("stt.neko", "ja", "tts.neko", "ja")


@pytest.mark.parametrize(
    ("languages", "chosen"),
    [(("en-US", "ja-JP"), ("tts.other", "ja-JP")), (("en-US",), (None, None))],
)
async def test_a_bare_server_borrows_a_voice_that_knows_japanese(
    ha, server, set_up, languages, chosen
):
    await add_speech(ha, "other", "picotts", languages)
    await set_up(server.url)
    assert speech(ha)[2:] == chosen


@pytest.mark.parametrize("preferred", [False, True])
async def test_the_pipeline_goes_with_the_entry(ha, server, set_up, preferred):
    entry = await set_up(server.url)
    if preferred:
        store(ha).async_set_preferred_item(pipelines(ha)[0].id)
    await ha.config_entries.async_remove(entry.entry_id)
    assert pipelines(ha) == []
    assert assist_pipeline.async_get_pipeline(ha).name == "Home Assistant"
    await set_up(server.url)
    assert len(pipelines(ha)) == 1


async def test_the_last_pipeline_cannot_go_and_so_is_used_again(ha, server, set_up):
    entry = await set_up(server.url)
    default = store(ha).async_get_preferred_item()
    store(ha).async_set_preferred_item(pipelines(ha)[0].id)
    await store(ha).async_delete_item(default)
    await ha.config_entries.async_remove(entry.entry_id)
    await set_up(server.url)
    assert len(pipelines(ha)) == 1


async def test_with_the_server_down_the_home_still_works(ha, home, changes, set_up, nowhere):
    entry = await set_up(nowhere)
    assert entry.state is ConfigEntryState.LOADED
    say = Talker(ha, home, entry)
    await say("寝室の照明をつけて")
    assert "19.2度" in await say("寝室の温度は？")
    assert await say("何かおもしろい話をして") == phrase("server.cannot_connect")
    assert changes() == {"light.bedroom": {"state": "on"}}
    assert len(pipelines(ha)) == 1


async def test_speech_is_unavailable_while_the_server_is_and_comes_back(ha, engine, entry):
    engine.api_key = "changed"
    await reload(ha, entry)
    assert ha.states.is_state("stt.neko", "unavailable")
    assert ha.states.is_state("tts.neko", "unavailable")
    engine.api_key = None
    async_fire_time_changed(ha, dt_util.utcnow() + WAITING_INTERVAL * 1.2)
    await until(lambda: not ha.states.is_state("stt.neko", "unavailable"))
    assert not ha.states.is_state("tts.neko", "unavailable")


async def test_an_unloaded_cat_does_nothing_and_says_why(ha, entry, changes):
    assert await ha.config_entries.async_unload(entry.entry_id)
    with pytest.raises(ServiceValidationError) as caught:
        await ha.services.async_call(
            "neko", "control_device", {"name": "扇風機", "action": "on"}, blocking=True
        )
    assert caught.value.translation_key == "not_loaded"
    assert changes() == {}
