"""What stops the cat is mended, or is told in a repair, on the LCD and on the card."""

import re
from datetime import timedelta

import pytest
from homeassistant.components import assist_pipeline, stt
from homeassistant.components.assist_pipeline.pipeline import KEY_ASSIST_PIPELINE
from homeassistant.core import State
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers import restore_state
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.neko.health.server import START_GRACE
from custom_components.neko.health.troubles import GRACE, TroubleKind
from custom_components.neko.satellite import wire
from custom_components.neko.satellite.speech_failures import FAILURES_IN_A_ROW
from custom_components.neko.server.trials import Trials
from devkit.toolchain import ROOT
from tests.integration import test_repairs
from tests.integration.fake_engine import voiced, wav
from tests.integration.pipeline import pipelines
from tests.integration.speech_engines import Recogniser, Voice, add_speech
from tests.integration.things import Satellite, install
from tests.integration.waiting import finished, next_poll, until

repairs_after = test_repairs.after
NOW = timedelta()
BY_OWNER = er.RegistryEntryDisabler.USER


@pytest.fixture(autouse=True)
def patient_link(monkeypatch):
    """Time jumps, which must not look like a satellite's silence."""
    monkeypatch.setattr(wire, "TIMEOUT_S", 24 * 3600)


@pytest.fixture
def after(ha, repairs_after):
    """A jump starts a poll, which must end before the next could time it out."""

    async def repairs(wait=GRACE):
        await repairs_after(wait)
        await next_poll(ha)
        return await repairs_after(NOW)

    return repairs


def store(hass):
    return hass.data[KEY_ASSIST_PIPELINE].pipeline_store


def select_of(hass):
    [select] = [each for each in hass.states.async_entity_ids("select") if "assistant" in each]
    return select


async def edit(hass, pipeline_id, **changes):
    pipeline = assist_pipeline.async_get_pipeline(hass, pipeline_id)
    await assist_pipeline.async_update_pipeline(hass, pipeline, **changes)
    await hass.async_block_till_done()


async def copy_of(hass, pipeline, **changes):
    settings = {key: value for key, value in pipeline.to_json().items() if key != "id"}
    return await store(hass).async_create_item(settings | changes)


async def choose(hass, select, option):
    data = {"entity_id": select, "option": option}
    await hass.services.async_call("select", "select_option", data, blocking=True)
    await hass.async_block_till_done()


async def linked(hass):
    await until(lambda: [s.state for s in hass.states.async_all("assist_satellite")] == ["idle"])


async def lcd_shows(living, loss, *, has_repair=True, starting=False):
    shown = loss and {"loss": loss, "starting": starting, "has_repair": has_repair}
    await until(lambda: living.satellite.trouble == shown)


@pytest.fixture
def causes(act):
    async def get():
        await finished("neko repairs")
        return [each["cause"] for each in (await act("get_status"))["troubles"]]

    return get


def test_every_cause_that_takes_something_has_its_words_on_the_card():
    source = (ROOT / "custom_components/neko/frontend/trouble.js").read_text()
    only_repairs = {
        TroubleKind.FALLBACK_VOICE,
        TroubleKind.NOTHING_EXPOSED,
        TroubleKind.CACHE_MISSING,
    }
    tables = re.findall(r"causes: \{(.*?)\n  \}", source, re.DOTALL)
    keys = [set(re.findall(r"^ +(\w+):", each, re.MULTILINE)) for each in tables]
    assert keys == [set(TroubleKind) - only_repairs] * 2


async def test_a_deleted_pipeline_is_told_everywhere_and_made_again_on_a_yes(
    living, ha, after, hass_client, hass_ws_client
):
    assert await async_setup_component(ha, "repairs", {})
    card = await hass_ws_client(ha)
    await card.send_json_auto_id({"type": "neko/subscribe"})
    await store(ha).async_delete_item(pipelines(ha)[0].id)
    await lcd_shows(living, "hearing")
    while not (seen := (await card.receive_json()).get("event", {}).get("troubles")):
        pass
    assert seen == [
        {"cause": "pipeline_deleted", "loss": "hearing", "name": None, "has_repair": True}
    ]

    client, fix = await hass_client(), "/api/repairs/issues/fix"
    for answer in ("ignore", "remake"):
        started = await client.post(fix, json={"handler": "neko", "issue_id": "pipeline_deleted"})
        await client.post(
            f"{fix}/{(await started.json())['flow_id']}", json={"next_step_id": answer}
        )
        await lcd_shows(living, None)
        assert len(pipelines(ha)) == (answer == "remake")
    await linked(ha)
    assert await living("今何時？")
    assert (await after(), living.satellite.trouble) == ({}, None)


async def test_a_satellite_knows_its_pipeline_by_id(living, ha, entry, engine, after):
    [own], select = pipelines(ha), select_of(ha)
    other = await copy_of(ha, own, name="寝室用", stt_language="en")
    await choose(ha, select, "寝室用")
    await ha.config_entries.async_unload(entry.entry_id)
    await edit(ha, own.id, name="猫")
    await edit(ha, other.id, name="猫")
    await ha.config_entries.async_setup(entry.entry_id)
    await linked(ha)
    await living("今何時？")
    await store(ha).async_delete_item(other.id)
    assert await living("今何時？")
    assert [each["language"] for each in engine.recordings] == ["en", "ja"]
    assert await after() == {}

    # An owner who has put another in its place is not asked for it back.
    await copy_of(ha, own, name="自作")
    await choose(ha, select, "自作")
    await store(ha).async_delete_item(own.id)
    assert await after() == {}


@pytest.mark.parametrize(
    ("name", "preferred_hears", "now"),
    [("寝室用", False, "二階"), ("preferred", True, "preferred"), ("preferred", False, "Neko")],
)
async def test_a_choice_that_was_kept_by_name_is_taken_up_unless_it_is_deaf(
    living, ha, entry, hass_storage, name, preferred_hears, now
):
    select, other = select_of(ha), await copy_of(ha, pipelines(ha)[0], name="寝室用")
    if preferred_hears:
        store(ha).async_set_preferred_item(other.id)
    await ha.config_entries.async_unload(entry.entry_id)
    kept = {"state": State(select, name).as_dict(), "last_seen": dt_util.utcnow().isoformat()}
    hass_storage["core.restore_state"] = {"version": 1, "data": [kept]}
    await restore_state.async_get(ha).async_load()
    await ha.config_entries.async_setup(entry.entry_id)
    await edit(ha, other.id, name="二階")
    assert ha.states.get(select).state == now


async def test_a_satellite_on_a_pipeline_with_no_ears(living, ha, after):
    await choose(ha, select_of(ha), "preferred")
    await lcd_shows(living, "hearing")
    assert {each.partition(":")[0] for each in await after(NOW)} == {"pipeline_stt", "pipeline_tts"}
    await choose(ha, select_of(ha), "Neko")
    await lcd_shows(living, None)
    assert await after(NOW) == {}


async def test_another_makes_select_survives_a_rename(ha, engine, entry):
    select = assist_pipeline.AssistPipelineSelect(ha, "other", "voice")
    await install(ha, "select.voice_assistant", select, "Assistant", None)
    await choose(ha, select.entity_id, "Neko")
    await edit(ha, pipelines(ha)[0].id, name="猫")
    assert select.state == "猫"
    await choose(ha, select.entity_id, "preferred")
    assert select.state == "preferred"


async def test_a_renamed_pipeline_that_outlives_neko_is_taken_up_again(ha, engine, home, after):
    async def add_neko():
        entry = MockConfigEntry(domain="neko", title="Neko", data={"url": engine.url})
        entry.add_to_hass(ha)
        assert await ha.config_entries.async_setup(entry.entry_id)
        await ha.async_block_till_done()
        return entry

    entry = await add_neko()
    [own], default = pipelines(ha), store(ha).async_get_preferred_item()
    store(ha).async_set_preferred_item(own.id)
    await store(ha).async_delete_item(default)
    await edit(ha, own.id, name="猫")
    for kind in ("conversation", "stt"):
        er.async_get(ha).async_update_entity(f"{kind}.neko", new_entity_id=f"{kind}.tama")
    await ha.async_block_till_done()
    [now] = assist_pipeline.async_get_pipelines(ha)
    assert (now.conversation_engine, now.stt_engine) == ("conversation.tama", "stt.tama")

    await ha.config_entries.async_remove(entry.entry_id)
    again = await add_neko()
    assert await after() == {}
    [now] = assist_pipeline.async_get_pipelines(ha)
    assert (now.name, now.conversation_engine, now.stt_engine) == (
        "猫",
        "conversation.neko",
        "stt.neko",
    )
    await ha.config_entries.async_unload(again.entry_id)


async def test_a_stage_that_is_disabled_or_gone(living, ha, after):
    registry, [own] = er.async_get(ha), pipelines(ha)
    await add_speech(ha, "cloud", "cloud")
    await edit(ha, own.id, conversation_engine="conversation.home_assistant")
    assert (await after(), pipelines(ha)[0].conversation_engine) == (
        {},
        "conversation.home_assistant",
    )
    await edit(ha, own.id, conversation_engine="conversation.neko")
    await edit(ha, own.id, tts_engine="tts.cloud", tts_language="ja-JP")
    assert await after() == {}
    registry.async_remove("tts.cloud")
    await lcd_shows(living, "speaking", has_repair=False)
    assert "`tts.cloud`" in (await after())[f"pipeline_tts:{own.id}"]
    assert pipelines(ha)[0].tts_engine == "tts.cloud"
    await edit(ha, own.id, tts_engine="tts.neko", tts_language="ja")
    assert await after(NOW) == {}

    registry.async_update_entity("conversation.neko", disabled_by=BY_OWNER)
    await lcd_shows(living, "answering")
    registry.async_update_entity("stt.neko", disabled_by=BY_OWNER)
    await lcd_shows(living, "hearing")
    assert set(await after(NOW)) == {f"pipeline_{each}:{own.id}" for each in ("stt", "agent")}
    await add_speech(ha, "desk", "wyoming", host="127.0.0.1", port=10300)
    await lcd_shows(living, "answering")


async def test_a_server_without_speech(living, ha, engine, entry, after):
    [own] = pipelines(ha)
    await edit(ha, own.id, tts_voice="3")  # which makes the voice the owner's choice
    engine.parts, engine.offers_speech = None, False
    await next_poll(ha)
    await lcd_shows(living, "hearing")
    assert set(await after()) == {"no_local_stt", f"pipeline_tts:{own.id}"}
    engine.become_engine()
    await next_poll(ha)
    await lcd_shows(living, None)
    assert await after(NOW) == {}


async def test_reconfiguring_to_the_same_address_looks_for_speech_again(ha, server, entry, causes):
    await until(lambda: entry.runtime_data.troubles.shown)
    assert "no_local_stt" in await causes()
    server.offers_speech = True
    flow = await entry.start_reconfigure_flow(ha)
    await ha.config_entries.flow.async_configure(flow["flow_id"], {"url": server.url})
    await ha.async_block_till_done()
    await until(lambda: pipelines(ha)[0].stt_engine == "stt.neko")


async def test_an_engine_with_no_model(living, ha, engine, after, causes):
    async def become(state, percent=None):
        engine.parts["chat"] |= {"state": state, "percent": percent}
        await next_poll(ha)

    await become("downloading", 10)
    await lcd_shows(living, "thinking", has_repair=False, starting=True)
    assert await after() == {}
    assert list(await after(START_GRACE)) == ["engine_starting:10"]
    await become("downloading", 11)
    assert await after(NOW) == {}

    # One that crashes and is started again, over and over.
    await become("missing")
    await become("starting")
    assert await after() == {}
    await become("missing")
    assert list(await after(NOW)) == await causes() == ["model_missing"]
    await lcd_shows(living, "thinking")
    ir.async_ignore_issue(ha, "neko", "model_missing", True)
    await lcd_shows(living, None)
    assert await causes() == []
    await become("ready")
    assert await after(NOW) == {}


async def test_a_mistyped_model(ha, server, configure, act, after):
    server.every_chat_fails = (404, {"message": "model 'gemma4:e2' not found"})
    await configure(model="gemma4:e2")
    assert (await act("get_status"))["backends"]["local"]["up"] is False
    assert ha.states.get("binary_sensor.neko_local_model").state == "off"
    assert "has: `gemma-4-E2B-it`" in (await after(NOW))["model_unknown"]
    server.every_chat_fails = None
    await configure(model="gemma-4-E2B-it")
    assert "model_unknown" not in await after(NOW)


async def test_parts_that_are_said_to_be_ready_but_keep_failing(living, ha, engine, say, after):
    engine.every_chat_fails, engine.speech_fails = (500, {"message": "Out of memory"}), True
    for _ in range(3):
        await say("退屈だなあ")
        await living("今何時？")
    await finished("neko health")
    assert set(await after()) == {"model_failing", "server_stt_down"}
    assert ha.states.get("binary_sensor.neko_local_model").state == "off"
    engine.every_chat_fails, engine.speech_fails = None, False
    await next_poll(ha)
    assert await after(NOW) == {}
    assert await living("今何時？")


@pytest.fixture
def trials(monkeypatch):
    """The parts that have been tried."""
    tried, real = [], Trials._async_try

    async def noted(self, part, model):
        tried.append(part)
        await real(self, part, model)

    monkeypatch.setattr(Trials, "_async_try", noted)
    return tried


async def test_failures_that_are_far_apart_or_explained_cost_no_trial(ha, server, say, trials):
    for _ in range(3):
        server.every_chat_fails = (500, {"message": "Out of memory"})
        await say("退屈だなあ")
        server.every_chat_fails = None
        server.will("ふむ。")
        await say("退屈だなあ")
    server.api_key = "changed"
    for _ in range(3):
        await say("退屈だなあ")
    await finished("neko health")
    server.api_key = None
    await next_poll(ha)
    assert trials == []


async def test_a_model_over_its_limit_is_left_alone_until_it_answers(
    ha, server, say, trials, causes
):
    server.every_chat_fails = (429, {"message": "Too many requests"})
    for _ in range(4):
        await say("退屈だなあ")
    await finished("neko health")
    await next_poll(ha)
    assert (trials, "model_failing" in await causes()) == (["chat"], True)
    server.every_chat_fails = None
    server.will("ふむ。")
    await say("退屈だなあ")
    await finished("neko health")
    assert (trials, "model_failing" in await causes()) == (["chat"], False)


@pytest.mark.parametrize(("stage", "loss"), [("stt", "hearing"), ("tts", "speaking")])
async def test_another_integration_that_is_available_but_keeps_failing(
    living, ha, after, causes, monkeypatch, stage, loss
):
    works, [own] = False, pipelines(ha)

    async def recognise(_self, metadata, stream):
        state = stt.SpeechResultState.SUCCESS if works else stt.SpeechResultState.ERROR
        return stt.SpeechResult("今何時？", state)

    async def speak(_self, message, language, options):
        if not works:
            raise ConnectionRefusedError
        return "wav", wav(voiced(message))

    monkeypatch.setattr(Recogniser, "check_metadata", lambda *_: True)
    monkeypatch.setattr(Recogniser, "async_process_audio_stream", recognise)
    monkeypatch.setattr(Voice, "async_get_tts_audio", speak)
    monkeypatch.setattr(Voice, "supported_options", ["preferred_format"], raising=False)
    await add_speech(ha, "desk", "wyoming", host="127.0.0.1", port=10300)
    await edit(ha, own.id, **{f"{stage}_engine": f"{stage}.desk", f"{stage}_language": "ja-JP"})
    for _ in range(FAILURES_IN_A_ROW):
        assert await causes() == []
        await living("今何時？")
    await lcd_shows(living, loss, has_repair=False)
    assert list(await after()) == [f"pipeline_{stage}:{own.id}"]
    works = True
    assert await living("今何時？")
    await lcd_shows(living, None)
    assert await after(NOW) == {}


async def test_the_request_for_a_key_goes_when_the_old_one_works_again(living, ha, engine, causes):
    def asked():
        return [each for _, each in ir.async_get(ha).issues if "reauth" in each]

    engine.api_key = "changed"
    await next_poll(ha)
    assert (len(asked()), await causes()) == (1, ["key_refused"])
    await lcd_shows(living, "hearing")
    engine.api_key = None
    await next_poll(ha)
    assert (asked(), await causes()) == ([], [])


async def test_a_dead_microphone_or_speaker(living, after):
    await living.satellite.async_report(microphone_fault=True, speaker_fault=True)
    await living.satellite.async_catch_up()
    assert await after(NOW) == {}
    assert set(await after()) == {"satellite_microphone:scripted", "satellite_speaker:scripted"}
    await living.satellite.async_report(microphone_fault=False, speaker_fault=False, muted=True)
    await living.satellite.async_catch_up()
    assert await after() == {}


async def test_another_satellite_stands_in_for_a_deleted_one_but_not_an_offline_one(
    voice, ha, home, entry, configure, act, after
):
    registry = er.async_get(ha)
    await install(ha, "assist_satellite.old", Satellite(), "寝室の端末", home.areas["寝室"])
    await configure(speakers=["assist_satellite.old"])
    registry.async_update_entity(
        "assist_satellite.old", new_entity_id=(new := "assist_satellite.b")
    )
    await ha.async_block_till_done()
    assert entry.options["speakers"] == [new]
    await act("speak", text="一つ。")
    assert voice.said == []

    ha.states.async_set(new, "unavailable")
    with pytest.raises(HomeAssistantError):
        await act("speak", text="二つ。")
    assert list(await after()) == [f"speaker_offline:{new}"]
    registry.async_remove(new)
    await act("speak", text="三つ。")
    assert voice.said == ["三つ。"]
    assert list(await after()) == [f"speaker_gone:{new}"]
    await configure(speakers=[])
    assert await after(NOW) == {}
