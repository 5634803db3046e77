"""Makes the folder `d14ff0b` again, by using that release as an owner would.

It needs the git history, and the oldest supported Home Assistant:

    PYTHONPATH=scripts .neko/envs/integration/bin/python -m tests.integration.upgrade.record
"""

import asyncio
import json
import os
import shutil
import sqlite3
import tempfile
from contextlib import AsyncExitStack, closing
from pathlib import Path

from demo.programs import pairing_code
from devkit import toolchain
from measure.soak_rig import Room, SatelliteProcess
from tests.integration.fake_engine import FakeEngine
from tests.integration.upgrade.owner import SINCE_EVER, converse, eventually, home_assistant

RELEASE = "d14ff0b"
FIXTURE = Path(__file__).with_name(RELEASE)
# The rest is logins, logs, history, and what the demo writes at each start.
KEPT = (
    "config/.HA_VERSION",
    "config/.storage/assist_pipeline.pipelines",
    "config/.storage/core.*_registry",
    "config/.storage/core.config_entries",
    "config/.storage/core.restore_state",
    "config/.storage/homeassistant.exposed_entities",
    "config/.storage/neko*",
    "config/automations.yaml",
    "config/blueprints/automation/neko/*",
    "satellite/neko-satellite/*",
)
MADE_UP_SECRET = "0123456789abcdef" * 4
OPTIONS = {
    "name": "タマ",
    "persona": "のんびり屋の三毛猫。",
    "allow_unlock": False,
    "retention_days": 36500,  # the most, so that the recording does not age out
    "thinking": {"first_token_seconds": 12},
    "posting": {"daily_posts": 2},
    "searching": {"tavily_key": "made-up-key"},
    "sharing": {"mcp_memory": True},
}
STATEMENTS = ("娘の名前はさくらだよ", "パスポートは書斎の引き出しにあるって覚えておいて")
ACTIVITIES = (
    {"activity": "working", "location": "書斎", "duration_min": 90, "description": "確定申告"},
    {"activity": "cooking", "mood": "楽しい"},
)
MONOLOGUE = {"shortest": 30, "longest": 120, "channels": ["voice"], "quiet_start": "21:30:00"}


async def fill_in(owner, flows, handler, *forms):
    """Go through a flow. A form may be a function that returns it."""
    step = await owner.post(f"config/config_entries/{flows}", {"handler": handler})
    for form in forms:
        values = form() if callable(form) else form
        step = await owner.post(f"config/config_entries/{flows}/{step['flow_id']}", values)
    assert step["type"] == "create_entry", step
    return step


async def set_up(owner, engine, satellite):
    entry = (await fill_in(owner, "flow", "neko", {"url": engine.url}))["result"]["entry_id"]
    await fill_in(owner, "options/flow", entry, OPTIONS)
    await owner.waits_for_neko()
    address = {"host": "127.0.0.1", "port": satellite.port}
    await fill_in(
        owner,
        *("subentries/flow", [entry, "satellite"], address),
        lambda: {"code": pairing_code(satellite.log)},
    )

    async def linked():
        states = await owner.states()
        return [
            key for key in states if "assist_satellite." in key and states[key]["state"] == "idle"
        ]

    [entity_id] = await eventually(linked)
    await owner.waits_for_neko()
    device_id = (await owner.ask("config/entity_registry/get", entity_id=entity_id))["device_id"]
    await owner.ask("config/device_registry/update", device_id=device_id, area_id="qin_shi")


async def adjust(owner):
    own = {
        each["translation_key"]: each["entity_id"]
        for each in await owner.ask("config/entity_registry/list")
        if each["platform"] == "neko"
    }
    await owner.call("select.select_option", entity_id=own["mode"], option="name")
    await owner.call("number.set_value", entity_id=own["volume"], value=40)
    await owner.sees(own["volume"], "40")
    rename = {"entity_id": own["volume"], "new_entity_id": "number.tama_volume"}
    await owner.ask("config/entity_registry/update", **rename)

    pipelines = (await owner.ask("assist_pipeline/pipeline/list"))["pipelines"]
    [pipeline] = (each for each in pipelines if each["name"] == "Neko")
    pipeline |= {"pipeline_id": pipeline.pop("id"), "tts_voice": "1"}
    await owner.ask("assist_pipeline/pipeline/update", **pipeline)

    for inputs in ({}, MONOLOGUE):
        blueprint = {"path": "neko/monologue.yaml", "input": inputs}
        automation = {"alias": "Neko monologue", "use_blueprint": blueprint}
        await owner.post("config/automation/config/neko_monologue", automation)
    await owner.sees("automation.neko_monologue", "on")


async def live(owner, engine, room):
    for statement in STATEMENTS:
        engine.script.clear()
        engine.will("うむ、わかったぞ。")
        await owner.say(statement)
    engine.script.clear()
    engine.will("よい趣味である。")
    await converse(room, engine, "タマ、私の好きな食べ物はカレーだよ")
    for activity in ACTIVITIES:
        await owner.neko("activity", op="record", **activity)

    async def muses():
        engine.script.clear()
        engine.will(json.dumps({"why": "暇", "choice": "speak", "text": "昼寝がしたいのである。"}))
        return (await owner.neko("monologue", channels=["voice"]))["choice"] == "speak"

    await eventually(muses)


async def observe(owner):
    """Return what the release itself says that it has."""
    logged = await owner.neko("activity", op="list", start=SINCE_EVER)
    return {
        "memories": (await owner.ask("neko/memories"))["memories"],
        "activities": logged["activities"],
    }


async def use(checkout, written):
    async with AsyncExitStack() as stack:
        engine, room = FakeEngine(), Room()
        engine.become_engine()
        await stack.enter_async_context(engine.serving())
        satellite = SatelliteProcess(written / "satellite", PYTHONPATH=str(checkout / "satellite"))
        stack.push_async_callback(satellite.async_stop)
        await satellite.async_start()
        stack.push_async_callback(room.async_leave)
        await room.async_enter(satellite.hat_port)
        owner = await stack.enter_async_context(home_assistant(written / "config", checkout))
        await set_up(owner, engine, satellite)
        await adjust(owner)
        await live(owner, engine, room)
        return await observe(owner)


def dump(path):
    """Return a database as SQL. The rows of the full-text index are in its own tables."""
    with closing(sqlite3.connect(path)) as db:
        lines = [each for each in db.iterdump() if not each.startswith('INSERT INTO "keywords" ')]
        [version] = db.execute("PRAGMA user_version").fetchone()
    return "\n".join([*lines, f"PRAGMA user_version = {version};\n"])


def keep(written, observed):
    secret = (written / "satellite/neko-satellite/secret").read_text().strip()
    files = {
        path.relative_to(written): path.read_text().replace(secret, MADE_UP_SECRET)
        for pattern in KEPT
        for path in written.glob(pattern)
    }
    files["memory.sql"] = dump(written / "config/neko/memory.db")
    files["observed.json"] = json.dumps(observed, ensure_ascii=False, indent=2) + "\n"
    shutil.rmtree(FIXTURE, ignore_errors=True)
    for name, text in files.items():
        (FIXTURE / name).parent.mkdir(parents=True, exist_ok=True)
        (FIXTURE / name).write_text(text)


def main():
    os.environ |= toolchain.process_environment()
    with tempfile.TemporaryDirectory() as name:
        checkout, written, archive = (Path(name, each) for each in ("old", "written", "old.tar"))
        toolchain.call("git", "archive", f"--output={archive}", RELEASE)
        shutil.unpack_archive(archive, checkout)
        # Only what starts Home Assistant is today's: the release's own cannot start the oldest.
        shutil.rmtree(checkout / "scripts")
        shutil.copytree(toolchain.ROOT / "scripts", checkout / "scripts")
        (written / "satellite").mkdir(parents=True)
        keep(written, asyncio.run(use(checkout, written)))


if __name__ == "__main__":
    main()
