"""Who may ask, and the limits on what they send."""

import asyncio
import gzip
import io
import json
from contextlib import suppress

import pytest
from yarl import URL

from neko_engine.api import request_limits
from tests.engine.harness import NO_CHAT, PATIENCE_S, error_of, running

ROUTES = [
    ("GET", "/v1/models"),
    ("GET", "/v1/audio/recognizers"),
    ("GET", "/v1/audio/voices"),
    ("GET", "/v1/index"),
    ("POST", "/v1/chat/completions"),
    ("POST", "/v1/audio/transcriptions"),
    ("POST", "/v1/audio/speech"),
    ("POST", "/v1/embeddings"),
    ("POST", "/v1/readings"),
    *(("POST", f"/v1/index/{action}") for action in ("add", "delete", "search")),
]
JSON_PATHS = [path for method, path in ROUTES if method == "POST" and "transcri" not in path]
CHAT = "/v1/chat/completions"
HEALTH = b"GET /health HTTP/1.1\r\nHost: localhost\r\n"
SPEECH = b"POST /v1/audio/speech HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999\r\n"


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
    data = bytes(request_limits.MAX_BYTES + 1)

    async def undeclared():
        yield data

    for body in (lambda: io.BytesIO(data), undeclared):
        assert (await client.http.post("/v1/audio/speech", data=body())).status == 413
        assert (await client.transcribe(body())).status == 413


async def test_a_body_that_never_arrives_is_408(client, monkeypatch):
    monkeypatch.setattr(request_limits, "BODY_TIMEOUT_S", 0.05)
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


async def complaint_of(response):
    assert await error_of(response) == (400, "invalid_body")
    return (await response.json())["error"]["message"]


@pytest.mark.parametrize("value", [b"[],", b"0,", b'"\\\\",', b'{"a":', b"[", b'""'])
async def test_too_many_values_are_refused_before_the_body_has_ended(client, value):
    async def endless():
        yield b'{"messages":[' + value * 250_000
        await asyncio.Future()

    for path in JSON_PATHS:
        async with client.http.post(path, data=endless()) as response:
            assert "values" in await complaint_of(response)


async def test_other_costly_json_is_refused_with_its_reason(client):
    cases = [
        (json.dumps(dict.fromkeys(range(200))), {}, "128 fields"),
        ('{"n":' + "9" * 101 + "}", {}, "100 digits"),
        ('{"a":' * 33 + "0" + "}" * 33, {}, "32 deep"),
        ('{"messages":[]}'.encode("utf-16"), {}, "UTF-8"),
        (gzip.compress(b"{}"), {"Content-Encoding": "gzip"}, "compressed"),
    ]
    for path in JSON_PATHS:
        for data, headers, reason in cases:
            response = await client.http.post(path, data=data, headers=headers)
            assert reason in await complaint_of(response)


async def test_a_large_picture_a_long_history_and_every_key_are_within_the_limits(client):
    picture = {"type": "image_url", "image_url": {"url": "data:;base64," + "A" * 15_000_000}}
    history = [{"role": "user", "content": "電気を消して"}] * 5000
    body = json.dumps({"messages": [*history, {"role": "user", "content": [picture]}]})
    response = await client.http.post(CHAT, data=io.BytesIO(body.encode("utf-8-sig")))
    assert await error_of(response) == (503, "missing")

    keys = [f"{number:016x}" for number in range(100_000)]
    body = io.BytesIO(json.dumps({"keys": keys}).encode())
    assert await (await client.http.post("/v1/index/delete", data=body)).json() == {"deleted": 0}
    response = await client.http.post("/v1/index/delete", json={"keys": [keys[0], 1, 2]})
    assert (await response.json())["error"]["message"].startswith("keys.1: expected")


@pytest.mark.parametrize("size", [1, 2, 3, 7])
async def test_punctuation_in_text_is_not_counted_wherever_the_body_is_cut(
    client, monkeypatch, size
):
    monkeypatch.setattr("neko_engine.api.request_body._CHUNK_BYTES", size)
    texts = ["\\", '"', '\\"', '\\\\"\\', '"' + ",[{" * 17_000]
    response = await client.http.post(CHAT, json={"messages": texts})
    assert await error_of(response) == (503, "missing")


async def test_a_form_is_limited_in_fields_and_in_their_headers(client):
    def field(name, value, header=""):
        return f"--x\r\nContent-Disposition: form-data; name={name}\r\n{header}\r\n{value}\r\n"

    file = field("file", "not sound")
    headers = {"Content-Type": 'multipart/form-data; boundary="x"'}
    for form, code in (
        ("preamble\r\n" + field("a", "") * 14 + field("language", "?") + file, "invalid_value"),
        (field("a", "") * 16 + file, "invalid_body"),
        (field("a", "", "A: b\r\n" * 1000) + file, "invalid_body"),
    ):
        response = await client.http.post(
            "/v1/audio/transcriptions", data=f"{form}--x--\r\n", headers=headers
        )
        assert await error_of(response) == (400, code)


@pytest.mark.parametrize(
    ("start", "drip", "status"),
    [
        pytest.param(b"", b"", b"", id="silent"),
        pytest.param(HEALTH + b"A: ", b"a", b"", id="slow headers"),
        pytest.param(HEALTH + b"\r\n", b"", b"200", id="idle after an answer"),
        pytest.param(HEALTH + b"\r\n" + HEALTH + b"A: ", b"a", b"200", id="slow second headers"),
        pytest.param(SPEECH + b"\r\n", b" ", b"401", id="slow body with no key"),
        pytest.param(SPEECH + b"Authorization: Bearer k\r\n\r\n", b" ", b"408", id="slow body"),
    ],
)
async def test_a_connection_that_stalls_is_closed(tmp_path, monkeypatch, start, drip, status):
    for name in ("HEADERS_TIMEOUT_S", "BODY_TIMEOUT_S", "LINGER_S"):
        monkeypatch.setattr(request_limits, name, 0.5)
    async with running(tmp_path, api_key="k", chat=NO_CHAT) as client:
        reader, writer = await asyncio.open_connection("127.0.0.1", URL(client.url).port)
        writer.write(start)
        answer = b""
        with suppress(ConnectionError):
            async with asyncio.timeout(PATIENCE_S):
                while not reader.at_eof():
                    with suppress(TimeoutError):
                        answer += await asyncio.wait_for(reader.read(4096), 0.05)
                    writer.write(drip)
        writer.close()
    assert answer[9:12] == status


async def test_a_request_that_is_being_served_outlasts_the_limit_on_headers(tmp_path, monkeypatch):
    monkeypatch.setattr(request_limits, "HEADERS_TIMEOUT_S", 0.5)

    async def slow():
        yield b'{"keys":'
        await asyncio.sleep(1)
        yield b"[]}"

    async with running(tmp_path, chat=NO_CHAT) as client:
        assert (await client.http.post("/v1/index/delete", data=slow())).status == 200
