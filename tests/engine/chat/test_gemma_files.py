"""What the engine downloads and runs, on each kind of machine."""

import asyncio
import os
from pathlib import Path

import pytest

from devkit import models
from neko_engine import llama_server, machine
from neko_engine.chat import gemma_files
from neko_engine.chat.local import LocalChat
from neko_engine.machine import Machine
from neko_engine.settings import ChatSettings
from tests.engine.harness import llama_servers, until

PI = Machine(arm=True, cores=4, memory_bytes=8_450_000_000)
DESKTOP = Machine(arm=False, cores=16, memory_bytes=32 * 10**9)


def test_this_machine_is_read_as_the_kernel_tells_it():
    kilobytes = int(Path("/proc/meminfo").read_text().split()[1])
    assert machine.detect().memory_bytes == pytest.approx(1024 * kilobytes, rel=0.01)
    assert 1 <= machine.detect().cores <= os.cpu_count()


@pytest.mark.parametrize(
    ("host", "listens", "projector"),
    [(PI, False, "F16"), (PI, True, "BF16"), (DESKTOP, False, "BF16")],
)
def test_arm_gets_the_fast_projector_unless_gemma_listens(host, listens, projector):
    assert gemma_files.weights(host, listens).patterns[1] == f"mmproj-{projector}.gguf"


def test_the_tested_template_is_the_revision_that_the_engine_pins():
    template = models.gemma_template()
    origin = template.with_name("README.md").read_text().split(f"### `{template.name}`")[1]
    pinned = gemma_files.TEMPLATE
    assert f"/{pinned.repository}/commit/{pinned.revision}" in origin.split("###")[0]


async def test_a_pi_runs_googles_template_with_its_own_threads_and_memory(
    tmp_path, hub, monkeypatch
):
    monkeypatch.setattr(machine, "detect", lambda: PI)
    gemma, template = gemma_files.weights(PI, listens=False), gemma_files.TEMPLATE
    files = (models.miniature_gemma() / name for name in ("miniature-gemma.gguf", "mmproj.gguf"))
    contents = map(Path.read_bytes, files)
    hub.repositories[gemma.repository] = dict(zip(gemma.patterns, contents, strict=True))
    marked = "{# downloaded #}" + models.gemma_template().read_text()
    hub.repositories[template.repository] = {"chat_template.jinja": marked.encode()}
    chat = LocalChat(ChatSettings(arguments=("--no-warmup",)), tmp_path, listens=False)
    serving = asyncio.create_task(chat.run())
    try:
        connection = await until(lambda: chat.connection)
        [pid] = llama_servers()
        command, variables = (started_with(pid, part) for part in ("cmdline", "environ"))
    finally:
        serving.cancel()
        await asyncio.wait([serving])
    assert connection.properties["chat_template"].startswith("{# downloaded #}")
    assert " --threads 3 --threads-batch 4 " in command
    assert "/mmproj-F16.gguf " in command
    assert "LLAMA_ARG_LAZY_MODE=on " in variables


def started_with(pid, part):
    return Path(f"/proc/{pid}/{part}").read_text().replace("\0", " ")


async def test_a_large_machine_is_left_to_llama_cpps_own_choices(tmp_path, monkeypatch):
    async def note(_service, _program, arguments, _connect, variables):
        started.append(("--threads" in arguments, variables))

    started = []
    monkeypatch.setattr(machine, "detect", lambda: DESKTOP)
    monkeypatch.setattr(llama_server, "keep_running", note)
    await LocalChat(ChatSettings(model=tmp_path / "own.gguf"), tmp_path, listens=False).run()
    assert started == [(False, None)]


@pytest.mark.parametrize("statuses", [[403], [503] * 1000], ids=["refused", "down"])
async def test_without_googles_template_the_model_still_starts(
    tmp_path, hub, monkeypatch, caplog, statuses
):
    monkeypatch.setattr(gemma_files, "TEMPLATE_TIMEOUT_S", 0.1)
    hub.statuses = list(statuses)
    assert await gemma_files.fetch_template(tmp_path) is None
    assert "the template inside the model" in caplog.text
