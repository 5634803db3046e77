"""Today's integration and satellite, started on the files that the release d14ff0b wrote."""

import json
import shutil
import sqlite3
from contextlib import AsyncExitStack, closing

import pytest

from devkit.toolchain import ROOT
from measure.scripted import Reply
from measure.soak_rig import Network, Room, SatelliteProcess
from tests.integration.upgrade.owner import SINCE_EVER, converse, eventually, home_assistant
from tests.integration.upgrade.record import FIXTURE, MADE_UP_SECRET, MONOLOGUE, OPTIONS
from tests.integration.watching import ANY_HOUR

STORY = "むかしむかし、猫がおったそうな。"
OBSERVED = json.loads((FIXTURE / "observed.json").read_bytes())


def stored(key, folder=FIXTURE):
    return json.loads((folder / "config/.storage" / key).read_bytes())["data"]


def neko_entry(folder=FIXTURE):
    [entry] = (e for e in stored("core.config_entries", folder)["entries"] if e["domain"] == "neko")
    return entry


def old_entities():
    return [e for e in stored("core.entity_registry")["entities"] if e["platform"] == "neko"]


def old_id(key):
    [entity_id] = (e["entity_id"] for e in old_entities() if e["unique_id"].endswith(f"-{key}"))
    return entity_id


@pytest.fixture
def folder(tmp_path):
    folder = shutil.copytree(FIXTURE, tmp_path / "upgraded")
    (folder / "config/neko").mkdir()
    with closing(sqlite3.connect(folder / "config/neko/memory.db")) as db:
        db.executescript((FIXTURE / "memory.sql").read_text())
    return folder


@pytest.fixture
def engine(engine):
    """It has no script, since the monologue may wake at any point."""

    def reply_to(request):
        silence = json.dumps({"why": "眠い", "choice": "silent", "text": ""})
        return Reply(silence if "response_format" in request else STORY)

    engine.reply_to = reply_to
    return engine


def move_ports(folder, engine, satellite_port):
    """Those of the recording may be taken."""
    file, old = folder / "config/.storage/core.config_entries", neko_entry()
    text = file.read_text().replace(old["data"]["url"], engine.url)
    old_port = old["subentries"][0]["data"]["port"]
    file.write_text(text.replace(f'"port":{old_port}', f'"port":{satellite_port}'))


async def test_everything_carries_on(folder, engine):
    """One test, since a whole Home Assistant takes seconds to start."""
    satellite, room = SatelliteProcess(folder / "satellite"), Room()
    network = Network(satellite.port)
    async with AsyncExitStack() as running:
        running.push_async_callback(satellite.async_stop)
        await satellite.async_start()
        await running.enter_async_context(network.serving())
        running.push_async_callback(room.async_leave)
        await room.async_enter(satellite.hat_port)
        move_ports(folder, engine, network.port)
        owner = await running.enter_async_context(home_assistant(folder / "config", ROOT))
        entry = await owner.waits_for_neko()

        await memory_and_activities_are_whole(owner)
        await the_satellite_is_as_it_was_set(owner, room, engine)
        await the_options_and_the_memory_reach_the_model(owner, room, engine)
        await the_entities_keep_their_ids(owner)
        await the_monologue_runs_as_it_was_set(owner, folder)

        await owner.post(f"config/config_entries/entry/{entry['entry_id']}/reload", {})
        await the_satellite_is_as_it_was_set(owner, room, engine)
        pipelines = await owner.ask("assist_pipeline/pipeline/list")
        issues = (await owner.ask("repairs/list_issues"))["issues"]
        notices = await owner.ask("persistent_notification/get")

    before = stored("assist_pipeline.pipelines")
    assert pipelines["preferred_pipeline"] == before["preferred_item"]
    assert len(pipelines["pipelines"]) == len(before["items"])
    for old, new in zip(before["items"], pipelines["pipelines"], strict=True):
        assert old.items() <= new.items()
    assert ([each for each in issues if each["domain"] == "neko"], notices) == ([], [])
    assert neko_entry(folder)["options"] == neko_entry()["options"]
    assert stored("neko", folder)["monologues"][0] == stored("neko")["monologues"][0]

    assert "Pairing code" not in await satellite.async_log()
    carried = b"".join(network.carried)
    assert b"neko.start-tls" in carried
    assert not any(each.encode() in carried for each in (MADE_UP_SECRET, "照明"))
    log = (folder / "config/home-assistant.log").read_text() + await satellite.async_log()
    assert [line for line in log.splitlines() if "ERROR" in line or "Traceback" in line] == []


async def memory_and_activities_are_whole(owner):
    memories = (await owner.ask("neko/memories"))["memories"]
    activities = (await owner.neko("activity", op="list", start=SINCE_EVER))["activities"]
    for name, rows in (("memories", memories), ("activities", activities)):
        for old, new in zip(OBSERVED[name], rows, strict=True):
            assert old.items() <= new.items()
    found = await owner.neko("remember", query="娘の名前は？")
    assert "さくら" in found["memories"][0]["user"]

    async def has_a_profile():
        facts = (await owner.ask("neko/profile"))["facts"]
        return all(any(word in each["text"] for each in facts) for word in ("さくら", "パスポート"))

    await eventually(has_a_profile)
    assert "書斎の引き出し" in await owner.say("パスポートどこだっけ？")


async def the_satellite_is_as_it_was_set(owner, room, engine):
    await owner.sees(old_id("mode"), "name")
    await owner.sees("number.tama_volume", "40")
    await owner.sees(old_id("pipeline"), "Neko")
    await owner.call("light.turn_off", entity_id="light.bedroom")
    # Only its room tells which light this is.
    assert "照明" in await converse(room, engine, "タマ、電気つけて")
    states = await owner.states()
    assert states["light.bedroom"]["state"] == "on"
    assert states["light.living_room"]["state"] == "off"


async def the_options_and_the_memory_reach_the_model(owner, room, engine):
    assert await converse(room, engine, "タマ、何か話して") == STORY
    assert {each["voice"] for each in engine.spoken if "むかしむかし" in each["input"]} == {"1"}
    prompts = (json.dumps(each["messages"], ensure_ascii=False) for each in engine.requests)
    prompt = next(each for each in prompts if "何か話して" in each)
    assert OPTIONS["persona"] in prompt
    assert "さくら" in prompt


async def the_entities_keep_their_ids(owner):
    now = {each["id"]: each["entity_id"] for each in await owner.ask("config/entity_registry/list")}
    states = await owner.states()
    for old in old_entities():
        assert now.get(old["id"]) == old["entity_id"]
        # An entity that no code provides any more has only a restored state.
        assert old["disabled_by"] or "restored" not in states[old["entity_id"]]["attributes"]
    devices = await owner.ask("config/device_registry/list")
    assert {e["id"] for e in devices} == {
        e["id"] for e in stored("core.device_registry")["devices"]
    }


async def the_monologue_runs_as_it_was_set(owner, folder):
    entity_id = "automation.neko_monologue"

    async def is_running():
        return (await owner.states())[entity_id]["attributes"]["current"] == 1

    await eventually(is_running)
    assert [each for each in await owner.states() if each.startswith("automation.")] == [entity_id]
    automations = "config/automations.yaml"
    assert (folder / automations).read_bytes() == (FIXTURE / automations).read_bytes()
    for blueprint in (ROOT / "custom_components/neko/blueprints").iterdir():
        installed = folder / "config/blueprints/automation/neko" / blueprint.name
        assert installed.read_bytes() == blueprint.read_bytes()

    # What is loaded, and not only the file, is today's blueprint with the owner's inputs.
    loaded = (await owner.ask("automation/config", entity_id=entity_id))["config"]
    fields = {"domain": "automation", "path": "neko/monologue.yaml", "input": MONOLOGUE}
    expected = (await owner.ask("blueprint/substitute", **fields))["substituted_config"]
    assert expected.items() <= loaded.items()

    async def wakes():
        """The automation's first wake is a minute away, so its call is made here."""
        wake = await owner.neko("monologue", channels=MONOLOGUE["channels"], **ANY_HOUR)
        return wake["choice"] != "busy" and wake

    assert (await eventually(wakes))["why"] == "眠い"
