"""The agent's own requests, through a real llama-server with Gemma 4's template.

The model has Gemma's tokenizer and random weights, so this shows the protocol and not the answers.
"""

import json
import os
import subprocess
from itertools import pairwise
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from custom_components.neko.model import prompt
from custom_components.neko.model.choices import calls_in
from custom_components.neko.model.functions import FUNCTIONS
from custom_components.neko.server.errors import ServerFailure
from devkit import models, toolchain
from devkit.ports import free_port
from tests.integration.phrases import phrase
from tests.integration.waiting import until

TROUBLES = {phrase(f"server.{each}") for each in ServerFailure}
END_OF_TURN = 106
# With the colon, or a token such as ":<" could begin a quote that is then spelt out at random.
SHORT_CALL = [[each, 50] for each in ("<|tool_call>", "observe", ":", '<|"|>', "<tool_call|>")]
SHORT_CALL += [["time", 70], [END_OF_TURN, 90]]


@pytest.fixture
def llama_server(socket_enabled, tmp_path):
    """The address of a llama-server, once it has loaded."""
    port = free_port()
    command = [
        toolchain.programs() / "bin/llama-server",
        *("--model", models.miniature_gemma() / "miniature-gemma.gguf", "--alias", "gemma"),
        *("--jinja", "--chat-template-file", models.gemma_template()),
        *("--host", "127.0.0.1", "--port", str(port), "--ctx-size", "12288", "--parallel", "1"),
        *("--swa-full", "--threads", "1", "--seed", "1"),
    ]
    log = tmp_path / "llama-server.log"
    with (
        log.open("w") as file,
        subprocess.Popen(command, stdout=file, stderr=file, env={"PATH": os.defpath}) as process,
    ):
        yield SimpleNamespace(url=f"http://127.0.0.1:{port}", log=log)
        process.kill()


@pytest.fixture
async def server(llama_server, monkeypatch):
    """A tap on the wire to it. Under a grammar, it makes the random weights choose a short call."""
    monkeypatch.setattr(prompt, "MAX_REPLY_TOKENS", 12)
    await until(lambda: "server is listening" in llama_server.log.read_text())
    chats = []

    async def relay(request):
        body = await request.read()
        if b'"grammar"' in body:
            body = json.dumps(json.loads(body) | {"logit_bias": SHORT_CALL}).encode()
        headers = {"Content-Type": request.headers.get("Content-Type", "")}
        async with http.request(request.method, request.path, data=body, headers=headers) as real:
            response = web.StreamResponse(
                status=real.status, headers={"Content-Type": real.content_type}
            )
            await response.prepare(request)
            chat = SimpleNamespace(status=real.status, events=[])
            if request.path == "/v1/chat/completions":
                chat.request = json.loads(body)
                chats.append(chat)
            async for line in real.content:
                if line.startswith(b"data: {"):
                    chat.events.append(json.loads(line.removeprefix(b"data:")))
                await response.write(line)
        return response

    async def render(request):
        async with http.post("/apply-template", json=request, raise_for_status=True) as response:
            return (await response.json())["prompt"]

    async def count(text):
        async with http.post("/tokenize", json={"content": text}) as response:
            return len((await response.json())["tokens"])

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", relay)
    async with (
        aiohttp.ClientSession(llama_server.url) as http,
        TestServer(app, host="127.0.0.1") as tap,
    ):
        yield SimpleNamespace(url=str(tap.make_url("")), chats=chats, render=render, count=count)


async def test_a_conversation_with_tool_calls_in_its_history(ha, server, entry, say):
    form = await entry.start_reconfigure_flow(ha)
    result = await ha.config_entries.flow.async_configure(form["flow_id"], {"url": server.url})
    assert result["reason"] == "reconfigure_successful"
    await ha.async_block_till_done()
    assert ha.states.async_entity_ids(("stt", "tts")) == []

    async def chat(text, room=None):
        assert await say(text, room) not in TROUBLES
        return next(each for each in server.chats if text in str(each.request["messages"][-1]))

    first = await chat("何かおもしろい話をして")
    await say("寝室の照明をつけて")
    closed = await chat("書斎が暗くて本が読めない")
    second = await chat("猫はなぜ箱が好きなのだろう")

    written = "".join(event["choices"][0]["delta"].get("content") or "" for event in closed.events)
    assert calls_in(written, FUNCTIONS) == [("observe", {"target": "time" * 10})]
    free = {key: closed.request[key] for key in closed.request.keys() - {"grammar", "tool_choice"}}
    assert await server.render(closed.request) == await server.render(free)

    for each in (first, second):
        assert each.status == 200
        assert sum(bool(event["choices"][0]["delta"].get("content")) for event in each.events) > 1
    rendered = await server.render(second.request)
    assert "<|tool>declaration:control_device{" in rendered
    assert '<|tool_call>call:control_device{action:<|"|>on<|"|>,name:<|"|>寝室の照明' in rendered
    assert "寝室の照明をつけた" in rendered.partition("<|tool_response>")[2]
    assert "<|think|>" not in rendered

    # Each request began with the last, so the server read little of it again.
    for before, after in pairwise(each.events[-1]["timings"] for each in (first, closed, second)):
        assert after["cache_n"] >= before["cache_n"] + before["prompt_n"] - 10

    # A new fact is read after all that was before it.
    await say("パスポートは寝室の引き出し、覚えといて")
    await chat("犬はなぜ散歩が好きなのだろう", "リビング")
    await say("合鍵は植木鉢の下、覚えといて")
    later = await chat("鳥はなぜ歌うのだろう", "寝室")
    rendered = await server.render(later.request)
    assert rendered.rindex("<tool|>") < rendered.index("パスポート") < rendered.index("合鍵")
    earlier = await server.count(rendered.partition("\n合鍵")[0])
    assert later.events[-1]["timings"]["cache_n"] >= earlier
