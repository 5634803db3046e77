"""The client, against servers on loopback."""

import asyncio
import json
import logging
import traceback
from contextlib import AsyncExitStack

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from custom_components.neko.server import client, transport
from custom_components.neko.server.client import ModelServer
from custom_components.neko.server.errors import ServerError, ServerFailure

SAID = "金庫は4827"
DONE = "data: [DONE]\n\n"


def event(**fields):
    return f"data: {json.dumps(fields)}\n\n"


TEXT = event(choices=[{"delta": {"content": "うむ"}}])


def events(*parts):
    return {"text": "".join(parts), "content_type": "text/event-stream"}


@pytest.fixture
async def serve(socket_enabled):
    """Starts a server with one answer. Gives its address, and the headers of its requests."""
    async with AsyncExitStack() as stack:

        async def start(handler=None, **response):
            seen = []

            async def answer(request):
                seen.append(request.headers)
                return await handler(request) if handler else web.Response(**response)

            app = web.Application()
            app.router.add_route("*", "/{path:.*}", answer)
            server = await stack.enter_async_context(TestServer(app, host="127.0.0.1"))
            return str(server.make_url("")), seen

        yield start


async def chat(url, key=None):
    async with aiohttp.ClientSession() as session:
        request, pieces = {"messages": [{"role": "user", "content": SAID}]}, []
        server = ModelServer(session, url, key)
        completion = await server.async_chat(request, pieces.append, first_token_s=30)
        return "".join(pieces), completion


async def test_a_stream_that_says_it_is_done_needs_no_finish_reason(serve):
    url, _ = await serve(**events(TEXT, event(choices=[], timings={"cache_n": 7}), DONE))
    text, completion = await chat(url)
    assert (text, completion.timings) == ("うむ", {"cache_n": 7})


async def test_the_environment_sends_nothing_anywhere(serve, monkeypatch):
    elsewhere, strayed = await serve(**events(DONE))
    for name in ("OPENAI_BASE_URL", "HTTP_PROXY", "http_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, elsewhere)
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: ambient\nX-Other: ambient")
    url, seen = await serve(**events(TEXT, DONE))
    await chat(url)
    await chat(url, "mine")
    assert [headers.get("Authorization") for headers in seen] == [None, "Bearer mine"]
    assert "ambient" not in str(seen)
    assert strayed == []


async def test_each_failure_is_named_asked_once_and_kept_out_of_logs(serve, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setattr(transport, "MAX_REPLY_BYTES", 2**21)
    elsewhere, strayed = await serve(**events(DONE))
    quoting = {"error": {"message": SAID}}
    for response, reason in (
        ({"status": 307, "headers": {"Location": elsewhere}}, ServerFailure.NOT_API),
        ({"status": 500, "text": json.dumps(quoting)}, ServerFailure.INTERNAL_ERROR),
        ({"status": 429, "text": json.dumps(quoting)}, ServerFailure.RATE_LIMITED),
        ({"status": 503, "headers": {"x-should-retry": "true"}}, ServerFailure.LOADING),
        ({"status": 500, "body": bytes(2**22)}, ServerFailure.NOT_API),
        (events(TEXT, event(**quoting)), ServerFailure.INTERNAL_ERROR),
        (events(event(error={"type": "exceed_context_size_error"})), ServerFailure.OVERFLOW),
        (events(TEXT), ServerFailure.CANNOT_CONNECT),
        (events(f"data: {SAID}\n\n"), ServerFailure.NOT_API),
        (events("data: null\n\n"), ServerFailure.NOT_API),
        (events(":" * 2**20 + ":\n", DONE), ServerFailure.NOT_API),
    ):
        url, seen = await serve(**response)
        with pytest.raises(ServerError) as failure:
            await chat(url, "my-key")
        assert (failure.value.reason, len(seen)) == (reason, 1)
        assert SAID not in "".join(traceback.format_exception(failure.value))
    assert strayed == []
    assert SAID not in caplog.text
    assert "my-key" not in caplog.text


@pytest.mark.parametrize("reason", [ServerFailure.TIMEOUT, ServerFailure.CANNOT_CONNECT])
async def test_a_stream_that_stalls_or_is_cut(serve, monkeypatch, reason):
    async def begin(request):
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        await response.write(TEXT.encode())
        if reason is ServerFailure.CANNOT_CONNECT:
            request.transport.close()
        await asyncio.Event().wait()

    if reason is ServerFailure.TIMEOUT:
        monkeypatch.setattr(client, "TOKEN_TIMEOUT_S", 0)
    url, _ = await serve(begin)
    with pytest.raises(ServerError) as failure:
        await chat(url)
    assert failure.value.reason is reason
