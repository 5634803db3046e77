"""The `neko-engine` command, as a process."""

import asyncio
import re
import signal
import socket
import subprocess

import pytest

from devkit import models
from tests.engine.command import COMMAND, is_gone, process
from tests.engine.harness import PATIENCE_S, llama_servers, until


def started(folder, settings):
    (folder / "engine.yaml").write_text(settings)
    return process(folder, "--config", folder / "engine.yaml")


def refusal(*arguments):
    result = subprocess.run(
        [COMMAND, *arguments], capture_output=True, text=True, timeout=PATIENCE_S, check=False
    )
    assert result.returncode
    assert "Traceback" not in result.stderr
    return result.stderr


@pytest.mark.parametrize(
    ("number", "code"), [(signal.SIGTERM, 0), (signal.SIGKILL, -9)], ids=["SIGTERM", "SIGKILL"]
)
async def test_llama_server_never_outlives_the_engine(tmp_path, monkeypatch, number, code):
    monkeypatch.setenv("NEKO_API_KEY", "hunter2")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    async with started(tmp_path, f"chat:\n  model: {models.miniature_gemma()}") as (
        child,
        client,
        _,
    ):
        await client.wait("chat")
        await client.wait("tts")
        assert (await client.speak("秘密")).ok
        (server,) = llama_servers(child.pid)
        async with client.chat("秘密", stream=True, max_tokens=12_000, ignore_eos=True) as response:
            assert response.ok
            child.send_signal(number)
            log = (await asyncio.wait_for(child.stderr.read(), PATIENCE_S)).decode()
        assert await child.wait() == code
    assert await until(lambda: is_gone(server))
    assert "llama-server is ready" in log
    assert not re.search("秘密|hunter2|Traceback", log)
    # ONNX Runtime's telemetry would have left a device id here.
    assert not (tmp_path / "cache").exists()


def test_beyond_loopback_it_needs_a_key():
    assert "NEKO_API_KEY" in refusal("--host", "0.0.0.0")


def test_an_absent_settings_file_is_named(tmp_path):
    assert "absent.yaml cannot be read" in refusal("--config", tmp_path / "absent.yaml")


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"cannot listen on 127.0.0.1:{port}" in refusal("--port", port)
