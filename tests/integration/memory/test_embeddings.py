"""Recall by meaning, with the real engine and a real embedding model."""

import asyncio
from functools import partial

import pytest
from aiohttp import web

from custom_components.neko.memory import embeddings
from custom_components.neko.memory import memory as facade
from demo.programs import async_get
from devkit import models
from devkit.ports import free_port
from measure import memory_rig
from tests.integration.fake_engine import FakeEngine

DOG = "うちの犬はポチという"
OTHERS = ["明日は雨が降るらしい", "電車が遅れて困った", "夕飯はカレーにする"]
PET = "ペットのこと"  # shares no keyword with any of them


@pytest.fixture(autouse=True)
def _hurry(monkeypatch):
    monkeypatch.setattr(embeddings, "QUIET_S", 0)
    monkeypatch.setattr(embeddings, "FIRST_RETRY_S", 0.1)


async def until(condition):
    async with asyncio.timeout(60):
        while not await condition():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def poll(hass):
    for entry in hass.config_entries.async_loaded_entries("neko"):
        await entry.runtime_data.coordinator.async_refresh()


async def test_the_index_follows_the_file_through_outages_restores_and_models(
    ha, opened, path, tmp_path
):
    port = free_port()
    url = f"http://127.0.0.1:{port}"

    def engine(**more):
        return memory_rig.engine(tmp_path, {"model": models.embedding_model(), **more}, port)

    async def holds(count):
        return len((await async_get(f"{url}/v1/index"))["keys"]) == count

    async def best(memory):
        return [each.user for each in await memory.async_recall(PET, 1)]

    async with opened(url) as memory:
        dog, rain, *_ = [await memory.async_add(text, "うむ。") for text in (DOG, *OTHERS)]
        await memory.async_add("電気つけて", "つけたぞ。", routine=True)
        assert await best(memory) == []
    backup = path.read_bytes()

    async with opened(url) as memory:
        async with engine():
            await poll(ha)
            await until(partial(holds, 4))
            assert await best(memory) == [DOG]
            again = await memory.async_add(DOG, "前にも聞いたぞ。")
            await memory.async_forget(ids=[dog, rain])
            assert await holds(3)  # the repeat still needs its vector
        await memory.async_forget(ids=[again])
        assert await best(memory) == []
        async with engine():
            await poll(ha)
            await until(partial(holds, 2))

    path.write_bytes(backup)
    async with opened(url) as memory:
        for model in ({}, {"document_prefix": "文: "}):
            async with engine(**model):
                await poll(ha)
                await until(partial(holds, 4))
                assert await best(memory) == [DOG]


@pytest.fixture
async def stalled(socket_enabled):
    """An engine that takes texts and queries, and never answers them."""
    fake = FakeEngine()
    fake.become_engine()
    fake.parts["embeddings"] = {"state": "idle", "backend": "llama-server", "instance": "first"}
    fake.asked = asyncio.Queue()
    over = asyncio.Event()

    async def keys(_request):
        return web.json_response({"keys": []})

    async def stall(request):
        fake.asked.put_nowait(await request.json())
        await over.wait()
        raise web.HTTPServiceUnavailable

    fake.app.add_routes([web.get("/v1/index", keys), web.post("/v1/index/{action}", stall)])
    async with fake.serving():
        yield fake
        over.set()


async def test_nothing_waits_for_an_engine_that_hangs(opened, stalled, monkeypatch):
    monkeypatch.setattr(facade, "RECALL_PATIENCE_S", 0.05)
    async with opened(stalled.url) as memory, asyncio.timeout(30):
        await memory.async_add(DOG, "")
        await stalled.asked.get()
        await memory.async_add(OTHERS[0], "")
        assert [each.user for each in await memory.async_recall("犬", 5)] == [DOG]


async def test_embedding_keeps_out_of_a_turn_and_starts_with_the_newest(opened, stalled):
    async with opened() as memory:
        for number in range(20):
            await memory.async_add(f"雑談{number}", "")
    async with opened(stalled.url) as memory, asyncio.timeout(30):
        await memory.async_reminders("おはよう")
        await asyncio.sleep(0.3)
        assert stalled.asked.empty()
        await memory.async_add("おはよう", "")
        texts = (await stalled.asked.get())["texts"].values()
        assert set(texts) == {"おはよう", *(f"雑談{number}" for number in range(13, 20))}
