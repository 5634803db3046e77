"""`--url`: the demo and the scoring, with a model server that is already running."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest

from measure.scripted import Reply, ScriptedServer
from tests import recordings
from tests.e2e.running import run

HOME = """
areas: [{name: 寝室}]
entities:
  - {id: light.bedroom, name: 照明, area: 寝室, state: "off", brightness: 60}
cases:
  - {kind: command, say: 寝室で本を読みたいな, expect: {light.bedroom: {state: "on"}}}
"""


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("NEKO_API_KEY", "sk-own")
    return ScriptedServer(api_key="sk-own")


def run_with(server, script, *arguments):
    async def serve():
        async with server.serving():
            pasted = f"{server.url}/v1/"
            return await asyncio.to_thread(run, "--url", pasted, *arguments, script=script)

    done = asyncio.run(serve())
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_demo_speaks_its_answer(server, tmp_path):
    recording = tmp_path / "speech.wav"
    recordings.convert("何か面白い話をして", recording)
    server.will("箱は宇宙である。")
    turn = json.loads(run_with(server, "run", "--hear", recording).splitlines()[-1])
    shutil.rmtree(Path(turn["audio"]).parent)
    assert turn["reply"] == "箱は宇宙である。"
    assert turn["heard"] in server.requests[0]["messages"][-1]["content"]


def test_the_scoring_counts_what_its_model_does(server, tmp_path):
    cases = tmp_path / "home.yaml"
    cases.write_text(HOME)
    server.will(*[Reply(calls=[("control_device", {"name": "寝室の照明", "action": "on"})])] * 2)
    report = run_with(server, "eval", cases)
    assert "1/1 (100%)" in report
    assert "| first reply: a call | 1 | 1 |" in " ".join(report.split())
    assert ["grammar" in each for each in server.requests] == [True, False]
