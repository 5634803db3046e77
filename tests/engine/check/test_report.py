"""`neko-engine check`."""

import base64
import io
import json
import re

import av
import pytest
from aiohttp import web

from devkit import models
from devkit.ports import free_port
from neko_engine.check.report import check
from tests.engine.command import COMMAND, finish
from tests.engine.fakes import Voicevox, serving
from tests.engine.harness import NO_CHAT, running
from tests.engine.providers import KEY, OpenAI

pytestmark = pytest.mark.filterwarnings(
    "ignore::UserWarning:pydantic", "ignore::DeprecationWarning:litellm"
)
BARE = {"chat": NO_CHAT, "stt": {"whisper_model": "."}, "embeddings": {"enabled": False}}


def lines(output):
    """Return each trial's verdict and detail, as one text."""
    found = re.findall(r"^(pass|FAIL|skip)  (route \S+|\S+) +(.*)$", output, re.MULTILINE)
    return {name: f"{verdict} {detail}" for verdict, name, detail in found}


def verdicts(output):
    return {name: line[:4] for name, line in lines(output).items()}


class Model:
    """An OpenAI-style server that does each thing right, until a test changes it."""

    def __init__(self):
        self.arguments = '{"state": "on", "room": "リビング"}'
        self.cached = 690
        self.colours = "赤緑青"

    def serve(self):
        return serving([web.get("/v1/models", self._list), web.post(OpenAI.path, self._chat)])

    async def _list(self, request):
        return web.json_response({"data": [{"id": "sage"}]})

    async def _chat(self, request):
        body, delta = await request.json(), {"content": "うむ。"}
        if "tools" in body:
            function = {"name": body["tools"][0]["function"]["name"], "arguments": self.arguments}
            delta = {"tool_calls": [{"index": 0, "function": function}]}
        elif isinstance(content := body["messages"][-1]["content"], list):
            png = base64.b64decode(content[0]["image_url"]["url"].partition(",")[2])
            with av.open(io.BytesIO(png)) as file:
                picture = next(file.decode()).to_ndarray(format="rgb24")
            middle = picture[len(picture) // 2, len(picture) // 2]
            delta = {"content": f"{self.colours[middle.argmax()]}の丸である。"}
        usage = {"prompt_tokens": 700}
        if self.cached is not None:
            usage["prompt_tokens_details"] = {"cached_tokens": self.cached}
        chunk = {"choices": [{"delta": delta, "finish_reason": "stop"}], "usage": usage}
        return web.Response(text=f"data: {json.dumps(chunk)}\n\n", content_type="text/event-stream")


async def test_real_models_on_an_engine_that_it_starts(tmp_path):
    """The miniature Gemma has random weights and no eyes, which the check must find out."""
    settings = {
        "chat": {"model": str(models.miniature_gemma())},
        "stt": {"backend": "whisper", "whisper_model": str(models.whisper())},
        "embeddings": {"model": str(models.embedding_model())},
    }
    (file := tmp_path / "engine.yaml").write_text(json.dumps(settings))
    place = ("--port", str(free_port()), "--models-dir", tmp_path)
    status, output = await finish(COMMAND, "check", "--config", file, *place)
    assert status == 1
    assert verdicts(output) == {
        **dict.fromkeys(("engine", "hear", "cache", "speak", "embed"), "pass"),
        **dict.fromkeys(("tool", "picture"), "FAIL"),
    }, output
    assert re.search(r"^  whisper +\d\.\d% ", output, re.MULTILINE), output
    assert "image input is not supported" in lines(output)["picture"]
    for name in ("hear", "tool", "cache", "speak", "embed"):
        assert re.search(r"\d m?s\b", lines(output)[name])


async def test_it_uses_a_running_engine_and_its_key(tmp_path, monkeypatch):
    async with Model().serve() as url:
        stt = {"backend": "whisper", "whisper_model": models.whisper()}
        settings = BARE | {"chat": {"url": url}, "stt": stt, "api_key": "hunter2"}
        async with running(tmp_path, **settings) as client:
            command = (COMMAND, "check", "--port", client.url.rpartition(":")[2])
            status, output = await finish(*command)
            assert (status, verdicts(output)) == (1, {"engine": "FAIL"})
            assert "key" in output
            monkeypatch.setenv("NEKO_API_KEY", "hunter2")
            status, output = await finish(*command)
    assert status == 0, output
    assert "starts an engine" not in output
    assert [name for name, each in verdicts(output).items() if each != "pass"] == ["embed"]
    assert lines(output)["embed"] == "skip embeddings.enabled is false"


async def test_a_model_that_gets_it_wrong_fails(tmp_path, capsys):
    model = Model()
    model.arguments, model.colours, model.cached = '{"room": "寝室", "state": "on"}', "赤赤赤", 12
    async with model.serve() as url, running(tmp_path, **BARE | {"chat": {"url": url}}) as client:
        assert not (await check(client.url, None)).passed
        found = lines(capsys.readouterr().out)
        assert re.fullmatch(r"FAIL .*a wrong call.*寝室.*", found["tool"])
        assert re.fullmatch(r"FAIL .*赤の丸.*", found["picture"])
        assert re.fullmatch(r"FAIL .*12 of 700 tokens reused", found["cache"])
        assert found["hear"].startswith("FAIL stt.whisper_model")

        model.arguments, model.cached = '{"room": "リビ', None
        await check(client.url, None)
        found = verdicts(capsys.readouterr().out)
        assert (found["tool"], found["cache"]) == ("FAIL", "skip")


async def test_a_transcript_of_something_else_fails(tmp_path, capsys):
    gemma = {"chat": {"model": models.miniature_gemma()}, "stt": {"backend": "gemma"}}
    async with running(tmp_path, **BARE | gemma) as client:
        await check(client.url, None)
    assert re.fullmatch(r"FAIL gemma.*heard.*", lines(capsys.readouterr().out)["hear"])


async def test_the_fallback_voice_and_silence_fail(tmp_path, capsys):
    port = free_port()
    tts = {"voicevox_url": f"http://127.0.0.1:{port}"}
    async with running(tmp_path, **BARE, tts=tts) as client:
        await check(client.url, None)
        found = lines(capsys.readouterr().out)
        assert re.fullmatch(r"FAIL openjtalk.*VOICEVOX cannot be reached.*", found["speak"])
        assert found["tool"] == "skip chat.enabled is false"
        async with Voicevox().serve(port):
            await client.wait("tts", backend="voicevox")
            await check(client.url, None)
        assert re.fullmatch(r"FAIL voicevox.*silent", lines(capsys.readouterr().out)["speak"])


async def test_each_route_is_tried(tmp_path, capsys):
    async with Model().serve() as url, OpenAI().serve() as cloud:
        desk = {"name": "desk", "provider": "llama-server", "url": url}
        routes = [desk, cloud.settings | {"api_key": f"{KEY}-old"}]
        async with running(tmp_path, **BARE, routes=routes) as client:
            await check(client.url, None)
    found = lines(capsys.readouterr().out)
    assert found["route desk"].startswith("pass")
    assert found["route deep"] == "FAIL Route deep: the provider refused its api_key"


@pytest.mark.parametrize("body", ["<html>", "[]", '{"status": "ok"}'])
async def test_another_server_is_not_taken_for_the_engine(capsys, body):
    async def health(request):
        return web.Response(text=body, content_type="application/json")

    async with serving([web.get("/health", health)]) as url:
        assert not (await check(url, None)).passed
    assert verdicts(capsys.readouterr().out) == {"engine": "FAIL"}
