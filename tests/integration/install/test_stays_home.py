"""Speech and pictures leave the house only where the owner has chosen that."""

import ast
import asyncio
import socket
from datetime import timedelta
from ipaddress import ip_address

import pytest
from homeassistant.components import assist_pipeline
from homeassistant.components.assist_pipeline.pipeline import KEY_ASSIST_PIPELINE
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import issue_registry as ir
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import async_fire_time_changed

from devkit.toolchain import ROOT
from tests.integration.pipeline import pipelines
from tests.integration.speech_engines import add_speech
from tests.integration.things import Camera, install
from tests.integration.waiting import next_poll

PUBLIC = "93.184.216.34"
NONE, NEKO = (None, None), ("stt.neko", "tts.neko")
CLOUD, DESK = ("stt.cloud", "tts.cloud"), ("stt.desk", "tts.desk")
NO_SPEECH = {"no_local_stt", "no_local_tts"}


@pytest.fixture
def names(ha, monkeypatch):
    """The addresses of each host, as look-ups give them. No connection goes by these."""
    known = {}

    async def look_up(host, *_, **__):
        try:
            addresses = known.get(host) or [str(ip_address(host))]
        except ValueError as err:
            raise socket.gaierror from err
        return [(0, 0, 0, "", (address, 0)) for address in addresses]

    monkeypatch.setattr(ha.loop, "getaddrinfo", look_up)
    return known


@pytest.fixture
async def add_neko(ha, server, names):
    async def add():
        form = await ha.config_entries.flow.async_init("neko", context={"source": "user"})
        done = await ha.config_entries.flow.async_configure(form["flow_id"], {"url": server.url})
        await ha.async_block_till_done()
        return done["result"]

    yield add
    for entry in ha.config_entries.async_entries("neko"):
        await ha.config_entries.async_unload(entry.entry_id)


def speech(hass):
    [pipeline] = pipelines(hass)
    return pipeline.stt_engine, pipeline.tts_engine


def repairs(hass):
    return {issue for domain, issue in ir.async_get(hass).issues if domain == "neko"}


def settings(stt, tts):
    return {"stt_engine": stt, "stt_language": "ja-JP", "tts_engine": tts, "tts_language": "ja-JP"}


async def choose(hass, *engines):
    await assist_pipeline.async_update_pipeline(hass, pipelines(hass)[0], **settings(*engines))
    await hass.async_block_till_done()


async def reload(hass, entry):
    assert await hass.config_entries.async_reload(entry.entry_id)
    await hass.async_block_till_done()


async def make_pipeline(hass, name, *engines, voice=None):
    assert await async_setup_component(hass, "assist_pipeline", {})
    return await hass.data[KEY_ASSIST_PIPELINE].pipeline_store.async_create_item(
        {"name": name, "language": "ja", "conversation_language": "ja", "tts_voice": voice}
        | {"conversation_engine": "conversation.neko", **settings(*engines)}
        | {"wake_word_entity": None, "wake_word_id": None}
    )


@pytest.fixture
def as_released(ha, hass_storage):
    """Leaves the notes as version 0.1.0 wrote them."""

    def write():
        notes = {"pipeline_id": pipelines(ha)[0].id, "voice_take": 0, "aircon_modes": {}}
        notes |= {"monologue_on": True, "monologues": [], "owed": [], "blueprints": {}}
        hass_storage["neko"] = {"version": 1, "minor_version": 1, "key": "neko", "data": notes}

    return write


async def test_only_an_engine_in_the_house_is_picked(ha, server, add_neko, names):
    names |= {"both.example": ["192.168.1.5", PUBLIC], "desk.example": ["192.168.1.5", "fd00::5"]}
    await add_speech(ha, "cloud", "cloud")
    await add_speech(ha, "chat", "openai_conversation")
    await add_speech(ha, "away", "wyoming", host=PUBLIC, port=10300)
    await add_speech(ha, "both", "wyoming", host="both.example", port=10300)
    await add_speech(ha, "absent", "wyoming", host="nowhere.example", port=10300)
    await add_speech(ha, "azure", "wyoming", host="192.168.1.5", port=10300)
    await add_speech(ha, "by_url", "marytts", api={"base": f"https://{PUBLIC}/v1"})
    await add_speech(ha, "by_stranger", "no_such_integration")
    await add_speech(ha, "british", "wyoming", ["en-GB"], host="192.168.1.5", port=10300)
    await add_neko()
    assert (speech(ha), repairs(ha)) == (NONE, NO_SPEECH)

    await add_speech(ha, "desk", "wyoming", host="desk.example", port=10300)
    assert (speech(ha), repairs(ha)) == (DESK, set())
    assert pipelines(ha)[0].stt_language == "ja-JP"

    server.become_engine()
    await next_poll(ha)
    assert (speech(ha), pipelines(ha)[0].stt_language) == (NEKO, "ja")


async def test_one_that_moves_out_of_the_house_is_dropped(ha, add_neko, names, notices):
    names["desk.example"] = ["192.168.1.5"]
    await add_speech(ha, "desk", "wyoming", host="desk.example", port=10300)
    entry = await add_neko()
    del names["desk.example"]
    await reload(ha, entry)
    assert (speech(ha), notices()) == (DESK, [])

    names["desk.example"] = [PUBLIC]
    async_fire_time_changed(ha, dt_util.utcnow() + timedelta(minutes=6))
    await ha.async_block_till_done()
    assert speech(ha) == NONE
    assert repairs(ha) >= NO_SPEECH


async def test_a_chat_server_outside_the_house_is_not_given_speech(ha, server, add_neko, names):
    server.offers_speech, names["127.0.0.1"] = True, [PUBLIC]
    entry = await add_neko()
    assert speech(ha) == NONE
    await choose(ha, *NEKO)
    await reload(ha, entry)
    assert speech(ha) == NEKO


async def test_what_the_owner_chose_stays(ha, server, add_neko, notices):
    await add_speech(ha, "cloud", "cloud")
    entry = await add_neko()
    await choose(ha, *CLOUD)
    assert repairs(ha) == set()
    server.become_engine()
    await next_poll(ha)
    await reload(ha, entry)
    assert (speech(ha), notices()) == (CLOUD, [])


@pytest.mark.parametrize("mended", [NEKO, DESK, NONE], ids=["engine", "another", "none"])
async def test_a_released_pipeline_is_mended_once(
    ha, server, add_neko, as_released, notices, mended
):
    await add_speech(ha, "cloud", "cloud")
    await make_pipeline(ha, "Neko", "stt.cloud", "google_translate")
    as_released()
    if mended == NEKO:
        server.become_engine()
    elif mended == DESK:
        await add_speech(ha, "desk", "wyoming", host="192.168.1.5", port=10300)
    entry = await add_neko()
    assert (speech(ha), repairs(ha)) == (mended, NO_SPEECH if mended == NONE else set())
    assert "stt.cloud" in notices()[0]

    await choose(ha, *CLOUD)
    await reload(ha, entry)
    assert speech(ha) == CLOUD


async def test_a_released_pipeline_keeps_a_local_engine_and_a_chosen_voice(
    ha, engine, add_neko, as_released
):
    await add_speech(ha, "cloud", "cloud")
    await add_speech(ha, "desk", "wyoming", host="192.168.1.5", port=10300)
    await make_pipeline(ha, "Neko", "stt.desk", "tts.cloud", voice="NanamiNeural")
    as_released()
    await add_neko()
    assert speech(ha) == ("stt.desk", "tts.cloud")


@pytest.mark.parametrize("had_speech", [True, False], ids=["Neko had speech", "added later"])
async def test_a_released_pipeline_keeps_what_neko_cannot_have_picked(
    ha, server, add_neko, as_released, had_speech
):
    if had_speech:
        server.become_engine()
        await add_speech(ha, "cloud", "cloud")
    entry = await add_neko()
    if not had_speech:
        await asyncio.sleep(0.002)  # the pipeline's id has its time in milliseconds
        await add_speech(ha, "cloud", "cloud")
    await choose(ha, *CLOUD)
    await ha.config_entries.async_unload(entry.entry_id)
    as_released()
    await reload(ha, entry)
    assert speech(ha) == CLOUD


async def test_removal_leaves_a_local_pipeline_preferred(ha, add_neko):
    await add_speech(ha, "cloud", "cloud")
    entry = await add_neko()
    store = ha.data[KEY_ASSIST_PIPELINE].pipeline_store
    await assist_pipeline.async_update_pipeline(
        ha, assist_pipeline.async_get_pipeline(ha), **settings(*CLOUD)
    )
    await make_pipeline(ha, "Typed", None, None)
    store.async_set_preferred_item(pipelines(ha)[0].id)
    await ha.config_entries.async_remove(entry.entry_id)
    assert assist_pipeline.async_get_pipeline(ha).name == "Typed"


async def test_a_fault_in_picking_is_logged_and_the_cat_works(ha, say, changes, caplog):
    await add_speech(ha, "desk", "wyoming", languages=[None], host="192.168.1.5")
    assert "Choosing the pipeline's stt failed" in caplog.text
    await say("寝室の照明をつけて")
    assert changes() == {"light.bedroom": {"state": "on"}}


async def test_pictures_go_only_where_every_address_is_in_the_house(
    ha, server, names, act, configure
):
    await install(ha, "camera.living", Camera(), "居間のカメラ")
    await configure(camera="camera.living")
    for other in (PUBLIC, "2606:2800:220:1::1", "2002:5db8:d822::1", "198.18.0.9"):
        names["127.0.0.1"] = ["192.168.1.5", other]
        with pytest.raises(HomeAssistantError) as caught:
            await act("observe", target="view")
        assert (caught.value.translation_key, server.requests) == ("tool_camera_private", [])
    names["127.0.0.1"] = ["192.168.1.5", "fe80::5"]
    server.will("青い壁が見える。")
    await act("observe", target="view")
    assert len(server.requests) == 1


def test_the_engine_and_the_integration_have_one_rule():
    copies = ("addon/neko_engine/network.py", "custom_components/neko/network.py")
    assert len({ast.dump(ast.parse((ROOT / path).read_text())) for path in copies}) == 1
