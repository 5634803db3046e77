"""Finding, starting and restarting llama-server, and using one that someone else runs."""

import asyncio
import os
import signal
from contextlib import asynccontextmanager

from devkit import models
from devkit.ports import free_port
from neko_engine import machine
from neko_engine.chat import gemma_files
from tests.engine.harness import (
    error_of,
    events,
    llama_servers,
    recording,
    running,
)


@asynccontextmanager
async def others_server(port):
    """Run a llama-server with its default slots and cache."""
    child = await asyncio.create_subprocess_exec(
        *("llama-server", "--model", models.miniature_gemma() / "miniature-gemma.gguf"),
        *("--host", "127.0.0.1", "--port", str(port), "--ctx-size", "4096"),
        *("--alias", "theirs", "--api-key", "their-key"),
        stderr=asyncio.subprocess.DEVNULL,
    )
    try:
        yield
    finally:
        child.kill()
        await child.wait()


async def test_a_first_start_downloads_gemma_and_listens_with_it(tmp_path, hub):
    files = [models.miniature_gemma() / name for name in ("miniature-gemma.gguf", "mmproj.gguf")]
    contents = [file.read_bytes() for file in files]
    gemma = gemma_files.weights(machine.detect(), listens=True)
    hub.repositories[gemma.repository] = dict(zip(gemma.patterns, contents, strict=True))
    hub.pause_at = sum(map(len, contents)) * 405 // 1000
    async with running(tmp_path, stt={"backend": "gemma"}) as client:
        await client.wait("chat", state="downloading", percent=40)
        await client.wait("stt", state="downloading", percent=40, backend="gemma")
        assert await client.models() == []
        assert await error_of(await client.chat("こんにちは")) == (503, "downloading")
        assert await error_of(await client.transcribe(b"")) == (503, "downloading")

        hub.cut.set()
        await client.wait("stt", state="ready", backend="gemma")
        assert await client.models() == ["gemma-4-E2B-it-Q4_K_M"]
    assert llama_servers() == []


async def test_when_the_hub_refuses_gemma_whisper_listens(tmp_path, hub):
    stt = {"backend": "gemma", "whisper_model": models.whisper()}
    async with running(tmp_path, stt=stt) as client:
        chat = await client.wait("chat", state="missing")
        assert "403 Access is restricted" in chat["reason"]
        assert await error_of(await client.chat("こんにちは")) == (503, "missing")
        await client.wait("stt", state="ready", backend="whisper")
        assert "照明" in await client.hear(await recording("照明をつけて"), prompt="照明")


async def test_a_deaf_model_talks_through_gemmas_template_while_whisper_listens(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("LLAMA_API_KEY", "for-another-server")
    chat = {"model": models.tiny_chat_model(), "chat_template": models.gemma_template()}
    tool = {"name": "observe", "description": "1" * 100, "parameters": {"type": "object"}}
    stt = {"backend": "gemma", "whisper_model": models.whisper()}
    async with running(tmp_path, chat=chat, stt=stt) as client:
        await client.wait("chat")
        tools = [{"type": "function", "function": tool}]
        async with client.chat("Hello", tools=tools, stream=True) as response:
            *_, last, _ = await events(response)
        # The model's own template would have left the tool out.
        assert last["timings"]["prompt_n"] > 100
        stt = await client.wait("stt")
        assert (stt["backend"], stt["reason"]) == ("whisper", "the chat model cannot hear")


async def test_a_server_that_dies_or_hangs_is_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr("neko_engine.llama_server.WATCH_INTERVAL_S", 0.1)
    async with running(tmp_path, chat={"model": models.miniature_gemma()}) as client:
        first = await client.wait("chat")
        async with client.chat("猫", stream=True, max_tokens=12_000, ignore_eos=True) as response:
            await response.content.readline()
            os.kill(*llama_servers(), signal.SIGKILL)
            assert (await events(response))[-1]["error"]["code"] == "upstream_error"
        await client.wait("chat", state="starting")
        assert await client.models() == []
        second = await client.wait("chat")

        with monkeypatch.context() as patch:
            patch.setattr("neko_engine.llama_server.HUNG_AFTER_S", 0.2)
            os.kill(*llama_servers(), signal.SIGSTOP)
            await client.wait("chat", reason="llama-server stopped answering")
        third = await client.wait("chat")

        assert len({health["instance"] for health in (first, second, third)}) == 3
        assert len(llama_servers()) == 1
        assert (await client.timings("猫"))["predicted_n"]


async def test_a_broken_model_is_missing_with_llama_servers_reason(tmp_path):
    (tmp_path / "broken.gguf").write_text("<html>")
    async with running(tmp_path, chat={"model": "broken.gguf"}) as client:
        reason = (await client.wait("chat", state="missing"))["reason"]
    assert "llama-server exited with 1" in reason
    assert "broken.gguf" in reason


async def test_a_folder_must_hold_one_model(tmp_path):
    async with running(tmp_path, chat={"model": "."}) as client:
        assert "found 0" in (await client.wait("chat", state="missing"))["reason"]


async def test_nothing_is_downloaded_for_a_program_that_is_absent(tmp_path, hub, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    async with running(tmp_path) as client:
        assert "not on PATH" in (await client.wait("chat", state="missing"))["reason"]
    assert not any("gemma" in request.path for request in hub.listings)


async def test_another_server_is_followed_as_it_comes_and_goes(tmp_path, monkeypatch):
    monkeypatch.setattr("neko_engine.chat.remote.POLL_INTERVAL_S", 0.1)
    port = free_port()
    chat = {"url": f"http://127.0.0.1:{port}/v1/", "api_key": "their-key"}
    async with running(tmp_path, chat=chat) as client:
        before = await client.wait("chat", state="missing")
        async with others_server(port):
            assert (await client.wait("chat"))["instance"] != before["instance"]
            assert await client.models() == ["theirs"]

            await client.timings("1" * 600, "こんにちは")
            await client.timings("2" * 600, "独り言", lane="side")
            assert (await client.timings("1" * 600, "こんにちは"))["cache_n"] > 600

            async with running(tmp_path, chat=chat | {"model": "other"}) as mistaken:
                assert "has no other" in (await mistaken.wait("chat", state="missing"))["reason"]
            async with running(tmp_path, chat=chat | {"api_key": "wrong"}) as mistaken:
                assert "api_key" in (await mistaken.wait("chat", state="missing"))["reason"]
        await client.wait("chat", state="missing")
        assert await client.models() == []
