"""Each private part is taken out of a real Home Assistant, which must cost only its feature."""

import ast
import sys
from contextlib import contextmanager
from importlib.util import find_spec, module_from_spec
from pkgutil import iter_modules
from unittest.mock import Mock, patch

import pytest
from homeassistant.components import tts
from homeassistant.components.assist_pipeline import PipelineEvent, PipelineEventType, runtime
from homeassistant.components.assist_satellite import AssistSatelliteEntity
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.config_entries import ConfigEntryState
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers import llm
from homeassistant.helpers.translation import async_get_translations
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import async_fire_time_changed

from custom_components.neko import ha_internals
from custom_components.neko.ha_internals.checks import Internal
from custom_components.neko.ha_internals.exposure import EXPOSURE_POLL
from custom_components.neko.repairs import INTERNALS_INTERVAL
from devkit.toolchain import ROOT
from tests.integration.devices import test_entrances_by_wiring as wiring
from tests.integration.devices.test_entrances_by_wiring import FREE, PIN, UNLOCK, YES, do, when
from tests.integration.pipeline import pipelines
from tests.integration.things import Camera, install

needs = wiring.needs

MODULES = {
    "components.assist_pipeline.audio_enhancer": {"voice_detector"},
    "components.assist_pipeline.const": {"satellite"},
    "components.assist_pipeline.runtime": {"assist_record", "pipeline_store", "speech_cache"},
    "components.assist_satellite.const": {"satellite"},
    "components.automation.helpers": {"blueprints"},
    "components.conversation.agent_manager": {"sentences"},
    "components.homeassistant.exposed_entities": {"exposure"},
    "components.intent.const": {"timers"},
    "helpers.trace": {"script_trace"},
}


@contextmanager
def without(owner, name):
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr(owner, name)
        yield


@contextmanager
def moved(*modules):
    with pytest.MonkeyPatch.context() as patch:
        for each in modules:
            patch.setitem(sys.modules, f"homeassistant.{each}", None)
        yield


async def wait(hass, span):
    async_fire_time_changed(hass, dt_util.utcnow() + span)
    await hass.async_block_till_done()


async def repairs(hass):
    await wait(hass, INTERNALS_INTERVAL)
    ids = [each for _, each in ir.async_get(hass).issues if each.startswith("internal_")]
    return {each.removeprefix("internal_") for each in ids}


def test_no_other_file_imports_from_inside_a_component():
    found = [
        (path.name, node.module)
        for path in (ROOT / "custom_components/neko").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.ImportFrom)
        and (node.module or "").startswith("homeassistant.components.")
        and node.module.count(".") > 2
    ]
    assert found == []


async def test_each_raises_its_own_repair_until_it_is_back(ha, entry, monkeypatch):
    assert await repairs(ha) == set()
    for module, expected in MODULES.items():
        with moved(module):
            assert await repairs(ha) == expected
    for name in ("_set_state", "_resolve_pipeline", "_is_announcing", "_ask_question_future"):
        with without(AssistSatelliteEntity, name):
            assert await repairs(ha) == {"satellite"}
    assert await repairs(ha) == set()

    assert await async_setup_component(ha, "llm", {})
    [assist] = [each for each in llm.async_get_apis(ha) if each.id == "assist"]
    monkeypatch.setattr(type(assist), "__module__", "homeassistant.helpers.elsewhere")
    assert await repairs(ha) == {"llm_apis"}
    assert ha_internals.llm_apis.is_built_in_api(ha, assist)

    for language in ("en", "ja"):
        texts = await async_get_translations(ha, language, "issues", ["neko"])
        for each in Internal:
            assert "{version}" in texts[f"component.neko.issues.internal_{each}.description"]


async def test_speech_that_may_reach_the_disk_raises_a_repair(voice, ha):
    events = [
        PipelineEvent(PipelineEventType.RUN_START, {"tts_output": {"token": "a.wav"}}),
        PipelineEvent(PipelineEventType.TTS_START),
    ]
    ha.data[runtime.KEY_ASSIST_PIPELINE].pipeline_debug["any"] = {"run": Mock(events=events)}
    assert await repairs(ha) == set()
    for owner, name in (
        (tts, "async_get_stream"),
        (tts.ResultStream, "async_set_message"),
        (AssistSatelliteEntity, "_resolve_pipeline"),
        (AssistSatelliteEntity, "tts_options"),
    ):
        with without(owner, name):
            assert "speech_cache" in await repairs(ha), name
    for mapping, key in (
        (tts.ResultStream.__dataclass_fields__, "use_file_cache"),
        (events[0].data, "tts_output"),
    ):
        with patch.dict(mapping):
            del mapping[key]
            assert await repairs(ha) == {"speech_cache"}, key
    assert await repairs(ha) == set()


@pytest.fixture
def all_moved(ha):
    """Ask for this before the entry."""
    with moved(*MODULES, "helpers.recorder"):
        yield


async def test_neko_loads_and_works_with_all_of_them_gone(all_moved, ha, entry, say, changes):
    for each in iter_modules(ha_internals.__path__, f"{ha_internals.__name__}."):
        spec = find_spec(each.name)
        spec.loader.exec_module(module_from_spec(spec))
    assert entry.state is ConfigEntryState.LOADED
    assert len(ir.async_get(ha).issues) == len(set().union(*MODULES.values()))
    assert pipelines(ha) == []
    await say("寝室の照明をつけて")
    assert list(changes()) == ["light.bedroom"]


async def test_scripts_and_exposure_with_all_of_them_gone(all_moved, ha, act, changes):
    scripts = {"good": {"sequence": [wiring.LIGHT]}, "bad": {"sequence": [do("no.such")]}}
    await wiring.set_up(ha, script=scripts)
    for each in scripts:
        async_expose_entity(ha, "conversation", f"script.{each}", True)
    await wait(ha, EXPOSURE_POLL)
    await act("control_device", name="script.good", action="on")
    assert list(changes()) == ["light.living"]
    with pytest.raises(HomeAssistantError):
        await act("control_device", name="script.bad", action="on")


@pytest.mark.parametrize("options", [{"unlock_pin": "4821"}])
async def test_text_that_may_have_been_spoken_needs_the_pin(ha, typed, changes):
    assert wiring.need(await typed("玄関の鍵を開けて")) != PIN
    with without(ha.data[runtime.KEY_ASSIST_PIPELINE], "pipeline_debug"):
        assert await repairs(ha) == {"assist_record", "speech_cache"}
        typed.conversation_id = None
        assert wiring.need(await typed("玄関の鍵を開けて")) == PIN
        await typed("はい")
        assert changes() == {}


async def test_what_cannot_be_read_is_asked_about(ha, needs):
    await wiring.set_up(
        ha,
        script={"welcome": {"sequence": [UNLOCK]}},
        automation=[{"alias": "sign", **when("light.bedroom", UNLOCK, to="on")}],
        template=[{"switch": [{"name": "relay", "turn_on": [UNLOCK], "turn_off": []}]}],
    )
    party = {"scene_id": "party", "entities": {"lock.front": "unlocked"}}
    await ha.services.async_call("scene", "create", party, blocking=True)
    for owner, name, cause in (
        ("script.welcome", "script", "script.welcome"),
        ("scene.party", "scene_config", "scene.party"),
        ("automation.sign", "action_script", "light.bedroom"),
        ("automation.sign", "_trigger_config", "light.bedroom"),
        ("switch.relay", "_action_scripts", "switch.relay"),
        ("switch.relay", "_config", "switch.relay"),
    ):
        entity = ha.data["entity_components"][owner.partition(".")[0]].get_entity(owner)
        assert await needs(cause) == PIN
        ha_internals.wiring._WIRINGS.clear()  # as the restart after an update does
        with without(entity, name):
            assert await repairs(ha) == {"wiring"}
            assert [await needs(cause), await needs("lock.front", "lock")] == [YES, FREE], name
    with moved("helpers.entity_component"):
        assert await needs("script.welcome") == YES
    assert await repairs(ha) == set()


async def test_an_onvif_camera_with_no_profile_does_not_turn(ha, act, configure):
    camera = await install(ha, "camera.living", Camera())
    camera.platform.platform_data.platform_name = "onvif"
    await configure(camera="camera.living")
    assert await repairs(ha) == {"onvif"}
    with pytest.raises(HomeAssistantError, match="can't turn"):
        await act("observe", target="look:up")
