"""A route of two real llama-servers, behind the real engine and its LiteLLM."""

import json
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from demo import programs
from devkit import models, toolchain
from devkit.ports import free_port
from tests.integration.model import deep_brain

options = deep_brain.options

# The weights are random, so a grammar gives each server its one sentence.
SENTENCES = {"desk": "吾輩は猫である。", "laptop": "名前はまだ無い。"}


@pytest.fixture(scope="module")
def built():
    return SimpleNamespace(
        engine=toolchain.engine().with_name("neko-engine"),
        llama_server=toolchain.programs() / "bin/llama-server",
        model=models.miniature_gemma() / "miniature-gemma.gguf",
    )


@pytest.fixture
async def server(built, socket_enabled, tmp_path):
    """An engine with no model of its own, so that every turn goes to the route."""
    async with AsyncExitStack() as stack:

        async def start(name, *command, ready=bool):
            port = free_port()
            url = f"http://127.0.0.1:{port}"
            address = ("--host", "127.0.0.1", "--port", str(port))
            running = await stack.enter_async_context(
                programs.program(tmp_path / f"{name}.log", *command, *address, NEKO_API_KEY="")
            )

            async def is_ready():
                return ready(await programs.async_get(f"{url}/health"))

            await running.async_until(is_ready)
            return SimpleNamespace(url=url, process=running.process)

        desks = [
            await start(
                name,
                *(built.llama_server, "--model", built.model, "--threads", "1"),
                *("--ctx-size", "8192", "--parallel", "1"),
                *("--skip-chat-parsing", "--grammar", f'root ::= "{sentence}"'),
            )
            for name, sentence in SENTENCES.items()
        ]
        settings = {
            "chat": {"enabled": False},
            "stt": {"backend": "whisper", "whisper_model": "."},
            "embeddings": {"enabled": False},
            "routes": [
                {"name": "sage", "provider": "llama-server", "url": desk.url, "order": order}
                for order, desk in enumerate(desks, 1)
            ],
        }
        (tmp_path / "engine.yaml").write_text(json.dumps(settings))
        engine = await start(
            "engine",
            *(built.engine, "--config", tmp_path / "engine.yaml", "--models-dir", tmp_path),
            ready=lambda health: health["routes"]["sage"]["state"] == "ready",
        )
        yield SimpleNamespace(url=engine.url, desks=desks)


async def test_one_is_killed_and_the_next_turn_is_answered(server, entry, say):
    assert entry.runtime_data.coordinator.data.routes["sage"].local
    assert await say("何かおもしろい話をして") == SENTENCES["desk"]
    first = server.desks[0].process
    first.kill()
    await first.wait()
    assert await say("箱が好きなのはなぜだろう") == SENTENCES["laptop"]
