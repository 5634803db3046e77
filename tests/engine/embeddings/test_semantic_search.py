"""Embeddings and their index, with a real llama-server and a real model."""

import asyncio
import base64
import os
import signal

import numpy as np
import pytest

from devkit import models
from neko_engine.embeddings import local
from neko_engine.embeddings.background import Background
from tests.engine.harness import NO_CHAT, error_of, llama_servers, running

DOG, RAIN, TRAIN = "00000000000000aa", "ffffffffffffffff", "8000000000000000"
TEXTS = {DOG: "うちの犬はポチという", RAIN: "明日は雨が降るらしい", TRAIN: "電車が遅れて困った"}
PET = "ペットの名前は？"


def engine(folder, **embeddings):
    embeddings = {"model": models.embedding_model()} | embeddings
    return running(folder, chat=NO_CHAT, stt={"whisper_model": "."}, embeddings=embeddings)


async def post(client, path, **body):
    async with client.http.post(f"/v1/{path}", json=body) as response:
        assert response.status == 200, await response.text()
        return await response.json()


async def embed(client, text, **options):
    reply = await post(client, "embeddings", input=text, **options)
    return np.array([item["embedding"] for item in reply["data"]])


async def keys(client):
    async with client.http.get("/v1/index", raise_for_status=True) as response:
        return set((await response.json())["keys"])


async def search(client, limit=5, **more):
    return (await post(client, "index/search", query=PET, limit=limit, **more))["matches"]


async def test_the_model_loads_when_first_asked_and_again_after_a_crash(tmp_path):
    async with engine(tmp_path) as client:
        assert await keys(client) == set()
        assert ((await client.health("embeddings"))["state"], llama_servers()) == ("idle", [])
        vectors = await embed(client, [PET, *TEXTS.values(), "猫\0\ud800 " * 400, " "])
        assert np.linalg.norm(vectors, axis=1) == pytest.approx([1] * 6)
        assert vectors[0] @ vectors[1] > 0.6 > 0.3 > vectors[0] @ vectors[2]

        os.kill(*llama_servers(), signal.SIGKILL)
        await client.wait("embeddings", state="starting")
        (packed,) = await embed(client, PET, encoding_format="base64")
        assert np.frombuffer(base64.b64decode(packed), "<f4") == pytest.approx(vectors[0])


async def test_the_index_finds_keeps_no_text_and_really_deletes(tmp_path):
    file = tmp_path / "models/neko-vectors.db"
    async with engine(tmp_path) as client:
        assert await search(client) == {}
        for _ in range(2):
            await post(client, "index/add", texts=TEXTS)
        question, dog, *others = await embed(client, [PET, *TEXTS.values()])
        question = Background(np.array([dog, *others])).contrast(question)
        score = question @ dog / np.linalg.norm(question)
        assert await search(client, 1) == {DOG: pytest.approx(score, abs=0.01)}
        assert list(await search(client, 1, among=[RAIN])) == [DOG, RAIN]
    stored = np.round(dog * 127 / np.abs(dog).max()).astype(np.int8).tobytes()[:16]
    assert stored in file.read_bytes()
    assert "ポチ".encode() not in file.read_bytes()

    async with engine(tmp_path) as client:
        assert await post(client, "index/delete", keys=[DOG, "1" * 16]) == {"deleted": 1}
        assert (await keys(client), llama_servers()) == ({RAIN, TRAIN}, [])
    assert list(file.parent.iterdir()) == [file]
    assert stored not in file.read_bytes()

    async with engine(tmp_path) as client:
        await post(client, "index/delete", keys=list(TEXTS))
        assert await search(client) == {}


@pytest.mark.parametrize("change", [{"document_prefix": "passage: "}, {"enabled": False}])
async def test_another_model_or_none_empties_the_index(tmp_path, change):
    async with engine(tmp_path) as client:
        await post(client, "index/add", texts=TEXTS)
    async with engine(tmp_path, **change) as client:
        assert await keys(client) == set()
    assert list((tmp_path / "models").iterdir()) == []


async def test_a_damaged_index_starts_afresh_and_says_so(tmp_path):
    async with engine(tmp_path) as client:
        await post(client, "index/add", texts=TEXTS)
        before = await client.health("embeddings")
        (tmp_path / "models/neko-vectors.db").write_bytes(b"x" * 9000)
        assert await error_of(await client.http.get("/v1/index")) == (503, "index_lost")
        assert (await client.health("embeddings"))["instance"] != before["instance"]
        await post(client, "index/add", texts=TEXTS)
        assert await keys(client) == set(TEXTS)


async def test_the_default_model_is_downloaded_when_needed_and_gets_its_prefixes(tmp_path, hub):
    weights = await asyncio.to_thread(models.embedding_model().read_bytes)
    model = local.MODELS["embeddinggemma-300m"]
    hub.repositories[model.repository] = {model.patterns[0]: weights}
    stt = {"backend": "whisper", "whisper_model": "."}
    async with running(tmp_path, chat=NO_CHAT, stt=stt) as client:
        await client.wait("tts")
        assert hub.listings == []
        await client.http.post("/v1/embeddings", json={"input": PET})
        await client.wait("embeddings")
        prefixed = [*await embed(client, PET, input_type="query"), *await embed(client, PET)]
    async with engine(tmp_path) as client:
        texts = [f"task: search result | query: {PET}", f"title: none | text: {PET}"]
        assert await embed(client, texts) == pytest.approx(np.array(prefixed))


@pytest.mark.parametrize("embeddings", [{"enabled": False}, {"model": "embeddinggemma-2"}])
async def test_a_model_that_is_off_or_refused_is_missing(tmp_path, hub, embeddings):
    async with engine(tmp_path, **embeddings) as client:
        response = await client.http.post("/v1/embeddings", json={"input": PET})
        assert await error_of(response) == (503, "missing")
        assert (await client.health("embeddings"))["reason"]


async def test_bad_requests_are_refused_without_loading_the_model(tmp_path):
    async with engine(tmp_path) as client:
        for path, body in [
            *(("embeddings", {"input": bad}) for bad in ("", [], [1], None, "猫" * 2001)),
            ("embeddings", {"input": ["猫"] * 101}),
            ("embeddings", {"input": "猫", "input_type": "poem"}),
            ("embeddings", {"input": "猫", "dimensions": 3}),
            ("index/add", {"texts": {}}),
            ("index/add", {"texts": {"short": "猫"}}),
            ("index/delete", {"keys": [1]}),
            ("index/search", {"query": "猫", "limit": 0}),
            ("index/search", {"query": "猫", "limit": 1, "among": [DOG] * 10_001}),
        ]:
            response = await client.http.post(f"/v1/{path}", json=body)
            assert await error_of(response) == (400, "invalid_value"), body
        assert llama_servers() == []
