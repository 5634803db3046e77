"""Diagnostics, unloading and removal."""

# ruff: noqa: F811  # the satellite's fixtures are imported

import asyncio
import json
import os
from contextlib import suppress
from pathlib import Path

import pytest
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from pytest_homeassistant_custom_component.common import MockConfigEntry
from pytest_homeassistant_custom_component.components.diagnostics import (
    get_diagnostics_for_config_entry,
)

from measure.scripted import Reply
from tests.integration import watching
from tests.integration.satellite.conftest import arguments, cat, neko, network, process, room  # noqa: F401
from tests.integration.waiting import until

muse = watching.muse
remove = watching.remove
sage = watching.sage
server = watching.server

PRIVATE = {
    "name": "たまきち",
    "persona": "山田家の猫",
    "tavily_key": "tvly-private",
    "bluesky_handle": "yamada.example.org",
    "bluesky_password": "abcd-efgh-ijkl-mnop",
    "moltbook_key": "moltbook_private",
}


def open_files():
    for link in Path("/proc/self/fd").iterdir():
        with suppress(FileNotFoundError):
            yield os.readlink(link)  # noqa: PTH115


@pytest.mark.parametrize("options", [PRIVATE | {"daily_posts": 3, "style": "cat"}])
async def test_diagnostics_hold_nothing_private(
    voice, ha, server, entry, say, act, muse, hass_client
):
    server.api_key = "sk-private"
    ha.config_entries.async_update_entry(entry, data={**entry.data, "api_key": server.api_key})
    await ha.async_block_till_done()
    server.will("よい名である。")
    await say("娘の名前はひなた")
    await say("寝室の照明をつけて")
    await muse("こたつは偉大である。")
    await act("activity", op="record", activity="通院")

    report = await get_diagnostics_for_config_entry(ha, hass_client, entry)
    text = json.dumps(report, ensure_ascii=False)
    said = ("ひなた", "よい名", "寝室", "こたつ", "通院", "127.0.0.1", server.api_key)
    assert [each for each in (*said, *PRIVATE.values()) if each in text] == []
    assert [each["path"] for each in report["turns"]] == ["local", "reflex"]
    assert (report["settings"]["daily_posts"], report["backends"]["local_model"]) == (3, True)
    assert (report["settings"]["style"], report["settings"]["persona"]) == ("cat", "**REDACTED**")
    assert report["home"]["exposed"]["light"] == 5

    await ha.config_entries.async_unload(entry.entry_id)
    unloaded = await get_diagnostics_for_config_entry(ha, hass_client, entry)
    assert unloaded == {"settings": report["settings"], "state": "not_loaded"}


@pytest.mark.parametrize("options", [{"deep_route": "sage"}])
async def test_unloading_mid_thought_leaves_nothing(
    sage, cat, network, ha, entry, server, say, hass_client
):
    def tasks():
        frames = (frame for task in asyncio.all_tasks() for frame in task.get_stack())
        return [each for each in frames if "custom_components/neko" in each.f_code.co_filename]

    def memory_files():
        return [each for each in open_files() if "memory.db" in each]

    assert "照明をつけた" in await cat.turn("寝室の照明をつけて")
    report = await get_diagnostics_for_config_entry(ha, hass_client, entry)
    assert [each["connected"] for each in report["satellites"]] == [True]
    server.will("deep", Reply(hold=asyncio.Event()))
    await say("宇宙の答えは？")
    await until(lambda: len(server.requests) == 2)
    requests = async_get_clientsession(ha).connector._acquired
    assert all((tasks(), memory_files(), requests, network._writers))

    assert await ha.config_entries.async_unload(entry.entry_id)
    assert (tasks(), memory_files()) == ([], [])
    await until(lambda: not requests and server.hang_ups)
    await until(lambda: not network._writers)


async def test_removal_keeps_the_memory_and_says_where(
    voice, ha, server, remove, say, act, muse, notices, hass_storage
):
    server.will("うむ。")
    await say("娘の名前はひなた")
    await muse("こたつは偉大である。")
    await remove()
    [notice] = notices()
    assert ha.config.path("neko", "memory.db") in notice.replace("\\", "")
    assert "こたつ" not in json.dumps(hass_storage["neko"], ensure_ascii=False)

    again = MockConfigEntry(domain="neko", data={"url": server.url})
    again.add_to_hass(ha)
    assert await ha.config_entries.async_setup(again.entry_id)
    assert notices() == []
    assert "ひなた" in (await act("remember", query="娘"))["speech"]
    await ha.config_entries.async_unload(again.entry_id)
