"""Music is turned down for a turn, and always comes back."""

import asyncio

import pytest
from homeassistant.components import assist_pipeline
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from pytest_homeassistant_custom_component.common import MockModule, mock_integration

from custom_components.neko.devices import dips, ducking
from tests.integration.things import Jukebox, Satellite, install
from tests.integration.waiting import until


@pytest.fixture(autouse=True)
def brief_waits(monkeypatch):
    monkeypatch.setattr(ducking, "SETTLE_S", 0)
    monkeypatch.setattr(dips, "SPARE_S", 0)
    monkeypatch.setattr(dips, "CONFIRM_WAITS_S", (0.02, 0.02, 5))


@pytest.fixture
async def music(voice, ha, home):
    return await install(ha, "media_player.music", Jukebox(), "スピーカー", home.areas["リビング"])


async def become(satellite, state):
    satellite.become(state)
    await asyncio.sleep(0.02)


async def duck(satellite, music):
    satellite.become("listening")
    await until(lambda: music.volume_level < 0.2)


async def test_only_exposed_music_in_the_room_goes_down_until_all_is_said(
    voice, music, ha, home, changes
):
    living, calls = home.areas["リビング"], []
    second = await install(ha, "assist_satellite.sofa", Satellite(), "ソファ", living)
    await install(ha, "media_player.bed", Jukebox(), "ラジカセ", home.areas["寝室"])
    await install(ha, "media_player.hidden", Jukebox(), "コンポ", living)
    async_expose_entity(ha, "conversation", "media_player.hidden", False)
    ha.bus.async_listen(EVENT_CALL_SERVICE, lambda event: calls.append(event.data["service_data"]))
    await duck(voice, music)
    for satellite, state in ((second, "listening"), (voice, "responding"), (voice, "idle")):
        await become(satellite, state)
    assert music.levels == [0.12]
    await second.async_remove(force_remove=True)
    await until(lambda: music.levels == [0.12, 0.4])
    assert {each["entity_id"] for each in calls} == {"media_player.music"}
    assert not changes()  # the TV is playing too


async def test_orders_and_questions_go_by_the_real_volume(voice, music, say):
    await duck(voice, music)
    assert "40" in await say("スピーカーの音量いくつ？", "リビング")
    await say("スピーカーの音量上げて", "リビング")
    await become(voice, "idle")
    assert music.volume_level == 0.45
    await duck(voice, music)
    await say("元に戻して", "リビング")
    await become(voice, "idle")
    assert music.volume_level == 0.4
    await duck(voice, music)
    await say("スピーカーの音量を12にして", "リビング")
    await become(voice, "idle")
    assert music.volume_level == 0.12


async def test_a_change_by_hand_stays_and_a_players_own_rounding_is_none(voice, music):
    await duck(voice, music)
    music.report(0.14)
    for state in ("processing", "idle"):
        await become(voice, state)
    assert (music.volume_level, music.levels) == (0.14, [0.12])

    music.report(0.5)
    music.notch = 0.04
    await duck(voice, music)
    voice.become("idle")
    await until(lambda: music.volume_level > 0.45)


async def test_it_comes_back_after_a_failure_an_absence_and_a_satellite_that_hangs(
    voice, music, monkeypatch
):
    await duck(voice, music)
    music.failures = 2
    voice.become("idle")
    await until(lambda: music.volume_level == 0.4)

    await duck(voice, music)
    music.report(state="off")
    await become(voice, "idle")
    assert music.volume_level == 0.12
    music.report(state="playing")
    await until(lambda: music.volume_level == 0.4)

    monkeypatch.setattr(ducking, "LONGEST_S", 0.1)
    music.levels.clear()
    voice.become("responding")
    await until(lambda: music.levels == [0.12, 0.4])


async def test_it_comes_back_after_a_reload_a_kill_and_a_stop(
    voice, music, ha, entry, hass_storage
):
    await duck(voice, music)
    on_disk = hass_storage["neko"]
    await ha.config_entries.async_unload(entry.entry_id)
    assert (music.volume_level, hass_storage["neko"]["data"]["ducked"]) == (0.4, {})

    hass_storage["neko"] = on_disk
    music.report(0.12)
    await become(voice, "idle")
    await ha.config_entries.async_setup(entry.entry_id)
    await until(lambda: music.volume_level == 0.4)

    await duck(voice, music)
    await ha.async_stop(force=True)
    assert music.volume_level == 0.4


async def test_not_for_another_assistant_nor_with_the_option_off(voice, music, ha, configure):
    await configure(duck_music=False)
    await become(voice, "listening")
    await configure(duck_music=True)
    await assist_pipeline.async_update_pipeline(
        ha,
        assist_pipeline.async_get_pipeline(ha),
        conversation_engine="conversation.home_assistant",
    )
    await become(voice, "processing")
    assert music.levels == []


async def test_the_cats_own_voice_is_left_alone_and_a_cloud_is_spared(voice, music, ha, home):
    living, devices, entities = home.areas["リビング"], dr.async_get(ha), er.async_get(ha)
    mock_integration(ha, MockModule("sky", partial_manifest={"iot_class": "cloud_polling"}))
    cloud = await install(ha, "media_player.sky", Jukebox(), "雲", living, integration="sky")
    own = await install(ha, "media_player.own", Jukebox(), "端末の音", living)
    twin = await install(ha, "media_player.twin", Jukebox(), "端末の写し", living)
    for each, owner in ((voice, voice), (own, voice), (twin, twin)):
        devices.async_update_device(owner.device_id, name="Voice PE")
        entities.async_update_entity(each.entity_id, device_id=owner.device_id)
    for turns in (1, 2):
        await duck(voice, music)
        await become(voice, "idle")
        await until(lambda turns=turns: music.levels == [0.12, 0.4] * turns)
    assert (cloud.levels, own.levels, twin.levels) == ([0.12, 0.4], [], [])
