"""Who may ask, and the limits on what they send."""

import asyncio
import io

import pytest

from neko_engine.api import request_body, request_limits
from tests.engine.harness import NO_CHAT, error_of, running

ROUTES = [
    ("GET", "/v1/models"),
    ("GET", "/v1/audio/recognizers"),
    ("GET", "/v1/audio/voices"),
    ("GET", "/v1/index"),
    ("POST", "/v1/chat/completions"),
    ("POST", "/v1/audio/transcriptions"),
    ("POST", "/v1/audio/speech"),
    ("POST", "/v1/embeddings"),
    *(("POST", f"/v1/index/{action}") for action in ("add", "delete", "search")),
]


@pytest.fixture
async def client(tmp_path):
    async with running(tmp_path, chat=NO_CHAT) as client:
        yield client


async def stalled():
    yield b"{"
    await asyncio.Future()


async def test_health_needs_no_key_and_everything_else_does(tmp_path):
    async with running(tmp_path, api_key="right", chat=NO_CHAT) as client:
        health = await (await client.http.get("/health")).json()
        for method, path in ROUTES:
            for given in ("", "Bearer wrong", "Bearer 猫", "Basic right"):
                response = await client.http.request(method, path, headers={"Authorization": given})
                assert await error_of(response) == (401, "invalid_api_key")
        response = await client.http.get("/v1/models", headers={"Authorization": "Bearer right"})
        assert await response.json() == {"object": "list", "data": []}

    common = {"state", "backend", "percent", "reason"}
    assert health.keys() == {"service", "version", "parts", "routes"}
    assert (health["service"], health["routes"]) == ("neko-engine", {})
    assert {name: part.keys() for name, part in health["parts"].items()} == {
        "chat": {*common, "instance", "local"},
        "stt": common,
        "tts": {*common, "fallback", "credit"},
        "embeddings": {*common, "instance"},
        "readings": common,
    }


@pytest.mark.parametrize(
    "headers", [{"Origin": "https://example.com"}, {"Origin": "null"}, {"Host": "example.com"}]
)
async def test_without_a_key_web_pages_are_refused(client, headers):
    for method, path in ROUTES:
        response = await client.http.request(method, path, headers=headers)
        assert await error_of(response) == (403, "forbidden_origin")
    assert (await client.http.get("/health", headers=headers)).status == 200


async def test_chat_that_is_turned_off_says_so(client):
    await client.wait("chat", state="missing", reason="chat.enabled is false")
    assert await error_of(await client.chat("こんにちは")) == (503, "missing")


async def test_unknown_routes_get_openais_shape(client):
    assert await error_of(await client.http.get("/v1/nothing")) == (404, "not_found")


async def test_malformed_bodies_are_400(client):
    for body in (b"", b"{", b"\xff", b"[]", b"{}", b"[" * 100 + b"]" * 100, b"[" * 100_000):
        for path in (path for method, path in ROUTES if method == "POST"):
            assert (await client.http.post(path, data=body)).status == 400
    for content_type in ("multipart/form-data", "multipart/form-data; boundary=x"):
        for body in (b"--x\r\n", b"--x\r\n\r\ncut short", b"--x--\r\n"):
            response = await client.http.post(
                "/v1/audio/transcriptions", data=body, headers={"Content-Type": content_type}
            )
            assert response.status == 400


async def test_a_large_body_is_413_whether_or_not_its_length_is_declared(client):
    data = bytes(request_body.MAX_BYTES + 1)

    async def undeclared():
        yield data

    for body in (lambda: io.BytesIO(data), undeclared):
        assert (await client.http.post("/v1/audio/speech", data=body())).status == 413
        assert (await client.transcribe(body())).status == 413


async def test_a_body_that_never_arrives_is_408(client, monkeypatch):
    monkeypatch.setattr(request_body, "READ_TIMEOUT_S", 0.05)
    response = await client.http.post("/v1/audio/speech", data=stalled())
    assert await error_of(response) == (408, "timeout")


async def test_a_full_route_refuses_at_once_and_leaves_the_others_open(client):
    requests = [
        asyncio.ensure_future(client.http.post("/v1/audio/speech", data=stalled()))
        for _ in range(request_limits.MAX_REQUESTS_PER_ROUTE + 1)
    ]
    (refused,), waiting = await asyncio.wait(requests, return_when=asyncio.FIRST_COMPLETED)
    assert await error_of(refused.result()) == (429, "too_many_requests")
    assert await client.models() == []
    for request in waiting:
        request.cancel()
    await asyncio.wait(waiting)
