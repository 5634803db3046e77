"""Named routes, through the real LiteLLM."""

import asyncio
import json
import socket
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from textwrap import dedent

import aiohttp
import pytest
from aiohttp import web

from devkit import models
from devkit.ports import free_port
from tests.engine import providers
from tests.engine.fakes import serving
from tests.engine.harness import NO_CHAT, PATIENCE_S, error_of, events, running, until
from tests.engine.providers import KEY, Anthropic, Gemini, GeminiPro, Ollama, OpenAI

pytestmark = pytest.mark.filterwarnings(
    "ignore::UserWarning:pydantic", "ignore::DeprecationWarning:litellm"
)

SCHEMA = {"type": "object", "properties": {"target": {"type": "string"}}}
CALL = {"id": "call00000", "type": "function", "function": {"name": "observe", "arguments": "{}"}}
# As the integration sends it.
NO_THINKING = {"chat_template_kwargs": {"enable_thinking": False}, "reasoning_effort": "none"}
REQUEST = NO_THINKING | {
    "model": "deep",
    "messages": [
        {"role": "system", "content": "吾輩は猫である。"},
        {"role": "user", "content": "秘密"},
        {"role": "assistant", "content": "", "tool_calls": [CALL]},
        {"role": "tool", "content": "26度", "tool_call_id": CALL["id"]},
    ],
    "tools": [{"type": "function", "function": {"name": "observe", "parameters": SCHEMA}}],
    "max_tokens": 300,
}


@asynccontextmanager
async def routed(folder, *routes, chat=NO_CHAT):
    async with running(folder, chat=chat, stt={"whisper_model": "."}, routes=routes) as client:
        yield client


def ask(client, **changes):
    return client.http.post("/v1/chat/completions", json=REQUEST | changes)


async def health(client):
    return (await (await client.http.get("/health")).json())["routes"]


@pytest.fixture(params=providers.ALL, ids=lambda kind: kind.name)
async def provider(request):
    async with request.param().serve() as fake:
        yield fake


@pytest.fixture
async def client(tmp_path, provider):
    async with routed(tmp_path, provider.settings) as client:
        yield client


@pytest.fixture
async def start():
    async with AsyncExitStack() as stack:
        yield lambda kind: stack.enter_async_context(kind().serve())


async def read_text(response):
    text = ""
    while text != "".join(providers.TEXT):
        line = await asyncio.wait_for(response.content.readline(), PATIENCE_S)
        if line.strip() or not line:
            delta = json.loads(line.removeprefix(b"data:"))["choices"][0]["delta"]
            text += delta.get("content", "")


async def test_text_streams_before_the_reply_is_over_and_a_call_follows(client, provider):
    provider.proceed.clear()
    async with ask(client, stream=True) as response:
        await read_text(response)
        provider.proceed.set()
        *chunks, done = await events(response)
    choices = [chunk["choices"][0] for chunk in chunks]
    calls = [c["function"] for each in choices for c in each["delta"].get("tool_calls", ())]
    assert "".join(call.get("name", "") for call in calls) == "observe"
    assert json.loads("".join(call["arguments"] for call in calls)) == providers.ARGUMENTS
    assert (choices[-1]["finish_reason"], done) == ("tool_calls", "[DONE]")
    sent = json.dumps(provider.requests, ensure_ascii=False)
    assert all(word in sent for word in ("吾輩", "秘密", "26度", "target"))
    assert "enable_thinking" not in sent


async def test_a_whole_reply(client):
    message = (await (await ask(client)).json())["choices"][0]["message"]
    (call,) = message["tool_calls"]
    assert message["content"] == "調べるぞ。"
    assert json.loads(call["function"]["arguments"]) == providers.ARGUMENTS


@pytest.mark.parametrize("moment", ["begin", "proceed"])
async def test_hanging_up_reaches_the_provider(client, provider, moment):
    getattr(provider, moment).clear()
    asking = asyncio.ensure_future(ask(client, stream=True))
    await until(lambda: provider.requests)
    if moment == "proceed":
        await read_text(response := await asking)
        response.close()
    asking.cancel()
    await asyncio.wait_for(provider.hung_up.wait(), 10)
    getattr(provider, moment).set()
    assert (await ask(client)).ok


async def test_each_error_is_named_without_the_key_or_the_text(client, provider, caplog, capfd):
    causes = {400: "refused the request", 401: "api_key", 404: "no such model", 429: "quota"}
    for status, cause in (causes | {403: "api_key", 500: "can answer", 503: "can answer"}).items():
        provider.failure = status, f"{KEY} may not say 秘密"
        response = await ask(client, stream=True)
        assert await error_of(response) == (502, "upstream_error")
        reason = (await health(client))["deep"]["reason"]
        assert reason == (await response.json())["error"]["message"]
        assert cause in reason, status
    provider.failure = None
    assert (await ask(client)).ok
    assert (await health(client))["deep"]["reason"] is None
    logged = caplog.text + "".join(capfd.readouterr())
    assert "hunter2" not in logged
    assert "秘密" not in logged


async def test_a_stream_that_breaks_ends_in_an_error(client, provider):
    provider.breaks = True
    provider.proceed.clear()
    async with ask(client, stream=True) as response:
        await read_text(response)
        provider.proceed.set()
        assert (await events(response))[-1]["error"]["code"] == "upstream_error"


async def test_gemini_is_told_not_to_think_only_where_it_can_obey(tmp_path, start):
    flash, pro = await start(Gemini), await start(GeminiPro)
    async with routed(tmp_path, flash.settings, pro.settings | {"name": "pro"}) as client:
        assert (await ask(client)).ok
        assert (await ask(client, model="pro")).ok
    assert flash.requests[0]["generationConfig"]["thinkingConfig"]["thinkingBudget"] == 0
    assert "thinkingConfig" not in pro.requests[0]["generationConfig"]


async def test_a_url_may_have_the_apis_version_or_not(tmp_path, provider):
    root = provider.settings["url"].removesuffix(provider.base)
    urls = {"deep": f"{root}/", "versioned": root + (provider.base or "/v1")}
    routes = [provider.settings | {"name": name, "url": url} for name, url in urls.items()]
    async with routed(tmp_path, *routes) as client:
        for name in urls:
            assert (await ask(client, model=name)).ok


async def test_a_machine_that_is_asleep_is_passed_over(tmp_path, start, monkeypatch):
    monkeypatch.setattr("neko_engine.routing.deployments.CONNECT_TIMEOUT_S", 1)
    spare = await start(Ollama)
    # With its queue full, a port leaves further callers unanswered.
    with (
        socket.create_server(("127.0.0.1", 0), backlog=0) as asleep,
        socket.create_connection(asleep.getsockname()),
    ):
        desk = spare.settings | {"url": f"http://127.0.0.1:{asleep.getsockname()[1]}"}
        async with routed(tmp_path, desk, spare.settings | {"order": 2}) as client:
            assert (await asyncio.wait_for(ask(client), PATIENCE_S)).ok


async def test_only_its_exact_name_reaches_a_route(tmp_path, start):
    claude = await start(Anthropic)
    async with routed(tmp_path, claude.settings) as client:
        assert await client.models() == ["deep"]
        await client.wait("chat", state="missing")
        for name in (None, "", "default", "Deep", "*", claude.model, f"anthropic/{claude.model}"):
            assert await error_of(await ask(client, model=name)) == (503, "missing")
        assert await error_of(await ask(client, model=["deep"])) == (400, "invalid_value")
    assert claude.requests == []


async def test_a_request_cannot_give_litellm_orders(tmp_path, start):
    chosen, other = await start(OpenAI), await start(OpenAI)
    async with routed(tmp_path, chosen.settings) as client:
        assert (await ask(client, api_base=other.settings["url"], mock_response="にせ")).ok
    assert (len(chosen.requests), len(other.requests)) == (1, 0)


async def test_a_closed_turns_grammar_does_not_leave_a_route_without_tools(tmp_path, start):
    provider = await start(OpenAI)
    async with routed(tmp_path, provider.settings) as client:
        assert (await ask(client, grammar='root ::= "skip"', tool_choice="none")).ok
    (body,) = provider.requests
    assert body["tools"]
    assert body.keys().isdisjoint(("grammar", "tool_choice"))


async def test_order_and_cool_down(tmp_path, start):
    first, second, last = await start(Ollama), await start(Anthropic), await start(Gemini)
    routes = last.settings | {"order": 3}, second.settings | {"order": 2}
    async with routed(tmp_path, *routes, first.settings | {"cooldown": 3}) as client:

        async def asked():
            assert (await ask(client)).ok
            return [len(each.requests) for each in (first, second, last)]

        assert await asked() == [1, 0, 0]
        first.failure, second.failure = (500, "Out of memory"), (401, "Revoked")
        assert await asked() == [2, 1, 1]
        first.failure = None
        assert await asked() == [2, 1, 2]
        await asyncio.sleep(3.1)
        assert await asked() == [3, 1, 2]


async def test_equals_share_the_load(tmp_path, start):
    one, other = await start(Ollama), await start(Ollama)
    async with routed(tmp_path, one.settings, other.settings) as client:
        for _ in range(30):
            assert (await ask(client)).ok
    assert len(one.requests) + len(other.requests) == 30
    assert one.requests
    assert other.requests


async def test_silence_times_out_and_the_next_answers(tmp_path, start, provider):
    spare = await start(Ollama)
    provider.begin.clear()
    silent = provider.settings | {"timeout": 1}
    routes = silent, spare.settings | {"order": 2}, silent | {"name": "alone"}
    async with routed(tmp_path, *routes) as client:
        saved, alone = await asyncio.gather(ask(client), ask(client, model="alone"))
        assert saved.ok
        assert await error_of(alone) == (504, "upstream_timeout")


async def test_when_all_are_resting_it_says_so(tmp_path):
    gone = {"name": "deep", "provider": "llama-server"}
    routes = [gone | {"url": f"http://127.0.0.1:{free_port()}"} for _ in range(2)]
    async with routed(tmp_path, *routes) as client:
        for _ in range(2):
            assert await error_of(await ask(client)) == (502, "upstream_error")
            assert "can answer" in (await health(client))["deep"]["reason"]


async def test_a_route_is_local_only_if_all_of_it_is(tmp_path):
    home = {"provider": "ollama", "model": "gemma", "url": f"http://127.0.0.1:{free_port()}"}
    routes = [
        home | {"name": "家"},
        home | {"name": "mixed"},
        {"name": "mixed", "provider": "openai", "model": "gpt-4.1", "api_key": KEY, "order": 2},
        home | {"name": "proxy", "provider": "anthropic"},
        home | {"name": "passed-on", "model": "gpt-oss:120b-cloud"},
    ]
    async with routed(tmp_path, *routes) as client:

        async def ready():
            return all(route["state"] == "ready" for route in (await health(client)).values())

        await until(ready)
        assert await health(client) == {
            name: {"state": "ready", "reason": None, "local": name == "家"}
            for name in ("家", "mixed", "proxy", "passed-on")
        }


@pytest.mark.parametrize(("model", "local"), [("gemma4:e2b", True), ("gemma4:31b-cloud", False)])
async def test_chat_url_says_whether_it_is_local(tmp_path, model, local):
    async def listing(request):
        return web.json_response({"data": [{"id": model}]})

    async with (
        serving([web.get("/v1/models", listing)]) as url,
        routed(tmp_path, chat={"url": url}) as client,
    ):
        assert (await client.wait("chat"))["local"] is local


@asynccontextmanager
async def llama_server(alias):
    port = free_port()
    child = await asyncio.create_subprocess_exec(
        *("llama-server", "--model", models.tiny_chat_model(), "--alias", alias, "--parallel", "1"),
        *("--host", "127.0.0.1", "--port", str(port), "--ctx-size", "4096", "--log-disable"),
    )
    try:
        yield child, f"http://127.0.0.1:{port}"
    finally:
        if child.returncode is None:
            child.kill()
        await child.wait()


async def slot_of(url):
    """Return llama-server's own account of its slot, or nothing until it has loaded."""
    try:
        async with aiohttp.request("GET", f"{url}/slots", raise_for_status=True) as response:
            return (await response.json())[0]
    except aiohttp.ClientError:
        return None


@pytest.mark.parametrize("second_order", [1, 2], ids=["equals", "in order"])
async def test_two_llama_servers_and_one_is_killed(tmp_path, second_order):
    async with llama_server("one") as (one, first), llama_server("two") as (_, second):
        await until(lambda: slot_of(first))
        await until(lambda: slot_of(second))
        route = {"name": "deep", "provider": "llama-server"}
        routes = route | {"url": first, "weight": 100}, route | {"url": f"{second}/v1/"}
        async with routed(tmp_path, routes[0], routes[1] | {"order": second_order}) as client:

            async def first_has_answered():
                assert (await ask(client, max_tokens=2)).ok
                return "id_task" in await slot_of(first)

            await until(first_has_answered)
            one.kill()
            await one.wait()
            before = (await slot_of(second)).get("id_task")
            reply = await (await ask(client, max_tokens=4)).json()
            assert reply["choices"][0]["message"]["content"]
            assert (await slot_of(second))["id_task"] != before


async def test_a_real_llama_server_overflows_and_stops_on_a_hang_up(tmp_path):
    async with llama_server("one") as (_, url):
        await until(lambda: slot_of(url))
        route = {"name": "deep", "provider": "llama-server", "url": url}
        async with routed(tmp_path, route) as client:
            response = await client.chat("1" * 5000, model="deep")
            assert await error_of(response) == (400, "context_length_exceeded")

            endless = {"type": "string", "minLength": 1500}
            form = {"type": "json_schema", "json_schema": {"name": "long", "schema": endless}}
            options = {"stream": True, "max_tokens": 3000, "response_format": form}
            response = await client.chat("Hi", model="deep", **options)
            await response.content.readline()
            assert (await slot_of(url))["is_processing"]
            response.close()

            async def stopped():
                return not (slot := await slot_of(url))["is_processing"] and slot

            assert (await until(stopped))["next_token"][0]["n_decoded"] < 100


async def test_litellm_is_imported_only_for_a_route_and_contacts_nothing_else(tmp_path, start):
    script = """
        import asyncio, json, pathlib, sys, threading

        def watch(event, arguments):
            if event == "import" and arguments[0] == "litellm.main":
                print("main" if threading.current_thread() is threading.main_thread() else "thread")
            if event in ("socket.connect", "socket.getaddrinfo"):
                host, port = arguments[1][:2] if event == "socket.connect" else arguments[:2]
                if port and f"//{host}:{port}" not in own:
                    print("stray", host, port)
                    raise OSError("not one of the test's servers")

        own = sys.argv[2]
        sys.addaudithook(watch)
        from neko_engine import cli, settings
        from neko_engine.engine import Engine

        async def main(folder, routes, request):
            (file := folder / "engine.yaml").write_text(json.dumps({"routes": routes}))
            engine = Engine(settings.load(file), folder)
            assert "litellm" not in sys.modules
            tasks = [asyncio.create_task(route.run()) for route in engine.routes.values()]
            for route in engine.routes.values():
                assert [event async for event in route.events(request)]
            await asyncio.sleep(0.5)

        asyncio.run(main(pathlib.Path(sys.argv[1]), *map(json.loads, sys.argv[2:])))
    """
    routes = [(await start(kind)).settings | {"name": kind.name} for kind in providers.ALL]
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", dedent(script), tmp_path, json.dumps(routes), json.dumps(REQUEST)),
        env={},
        stdout=asyncio.subprocess.PIPE,
    )
    output, _ = await asyncio.wait_for(child.communicate(), PATIENCE_S)
    assert (child.returncode, output) == (0, b"thread\n")
