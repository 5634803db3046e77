"""Gemini through the real LiteLLM, against its documented API on loopback."""

import asyncio
import json
import sys
from textwrap import dedent

import numpy as np
import pytest
from aiohttp import web

from tests.engine.fakes import serving
from tests.engine.harness import NO_CHAT, PATIENCE_S, running

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pydantic")

MODEL = "gemini-embedding-001"


class Gemini:
    def __init__(self):
        self.requests = []
        self.answer = None

    async def embed(self, request):
        asked = (await request.json())["requests"]
        self.requests.append((request.headers["x-goog-api-key"], asked))
        # Below 3,072 dimensions, its vectors are not of length 1.
        vectors = [{"values": [0.5] * each["outputDimensionality"]} for each in asked]
        return self.answer or web.json_response({"embeddings": vectors})


@pytest.fixture
async def gemini():
    fake = Gemini()
    async with serving([web.post(f"/models/{MODEL}:batchEmbedContents", fake.embed)]) as url:
        fake.settings = {"model": MODEL, "api_key": "hunter2", "url": url}
        yield fake


@pytest.fixture
async def client(tmp_path, gemini):
    stt = {"whisper_model": "."}
    async with running(tmp_path, chat=NO_CHAT, stt=stt, embeddings=gemini.settings) as client:
        await client.http.post("/v1/embeddings", json={"input": "猫"})
        await client.wait("embeddings")  # LiteLLM's first import is slow
        yield client


async def test_it_asks_for_768_dimensions_and_normalises_them(client, gemini):
    for kind, task in (("query", "RETRIEVAL_QUERY"), ("document", "RETRIEVAL_DOCUMENT")):
        body = {"input": ["猫", "犬"], "input_type": kind}
        reply = await (await client.http.post("/v1/embeddings", json=body)).json()
        vectors = np.array([item["embedding"] for item in reply["data"]])
        assert vectors == pytest.approx(np.full((2, 768), 768**-0.5))
        key, asked = gemini.requests.pop()
        assert key == "hunter2"
        assert [(each["content"]["parts"], each["taskType"]) for each in asked] == [
            ([{"text": text}], task) for text in body["input"]
        ]


async def test_each_error_is_named_without_the_key_or_the_text(client, gemini, caplog):
    async def message(answer):
        gemini.answer = answer
        response = await client.http.post("/v1/embeddings", json={"input": "秘密"})
        assert response.status == 502
        return (await response.json())["error"]["message"]

    for code, status, text, cause in [
        (400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key.", "api_key"),
        (400, "FAILED_PRECONDITION", "User location is not supported.", "refused the request"),
        (403, "PERMISSION_DENIED", "Consumer 'api_key:hunter2' has been suspended.", "api_key"),
        (404, "NOT_FOUND", f"models/{MODEL} is not found.", "no longer has"),
        (429, "RESOURCE_EXHAUSTED", "You exceeded your current quota.", "quota"),
        (500, "INTERNAL", "An internal error has occurred.", "failed"),
        (503, "UNAVAILABLE", "The service is currently unavailable.", "failed"),
        (504, "DEADLINE_EXCEEDED", "Deadline exceeded.", "failed"),
    ]:
        error = {"error": {"code": code, "message": text, "status": status}}
        assert cause in await message(web.json_response(error, status=code)), status
        assert cause in (await client.health("embeddings"))["reason"]
    for nonsense in ({}, {"embeddings": []}, {"embeddings": [{"values": [0] * 768}]}):
        assert await message(web.json_response(nonsense))
    assert await message(web.Response(text="<html>"))
    assert "hunter2" not in caplog.text
    assert "秘密" not in caplog.text


async def test_litellm_is_imported_only_when_asked_and_contacts_nothing_else(gemini):
    script = """
        import asyncio, json, pathlib, sys

        def watch(event, arguments):
            if event in ("socket.connect", "socket.getaddrinfo"):
                host = arguments[1][0] if event == "socket.connect" else arguments[0]
                print(host)
                if host != "127.0.0.1":
                    raise OSError("not loopback")

        sys.addaudithook(watch)
        import neko_engine.cli
        from neko_engine.embeddings.gemini import GeminiEmbedder
        from neko_engine.settings import EmbeddingSettings

        async def main():
            model = GeminiEmbedder(EmbeddingSettings(**json.loads(sys.argv[1])))
            task = asyncio.create_task(model.run())
            await asyncio.sleep(0)
            assert "litellm" not in sys.modules
            await model.embed(["猫"], "query")
            await asyncio.sleep(0.5)

        asyncio.run(main())
    """
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", dedent(script), json.dumps(gemini.settings)),
        env={},
        stdout=asyncio.subprocess.PIPE,
    )
    output, _ = await asyncio.wait_for(child.communicate(), PATIENCE_S)
    assert (child.returncode, set(output.split())) == (0, {b"127.0.0.1"})
