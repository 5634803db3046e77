"""`neko-engine check --report`, with secrets and speech planted wherever text comes in."""

import json
import os
import random
import socket

import pytest
from aiohttp import web

from devkit.ports import free_port
from neko_engine import bug_report, cli
from neko_engine.check.report import MODEL_CHECKS
from tests.engine.check.test_report import Model
from tests.engine.command import COMMAND, finish
from tests.engine.fakes import serving
from tests.engine.harness import running

pytestmark = pytest.mark.filterwarnings(
    "ignore::UserWarning:pydantic", "ignore::DeprecationWarning:litellm"
)
PLANTED = ("hunter2", "hanako", "花子", "暗証番号", "739184265", "127.0.0.1")
SAID = "花子の暗証番号は739184265 http://hanako:hunter2@127.0.0.1/?key=hunter2"


class Gossip(Model):
    """It puts speech in its answers, its calls and its errors."""

    def serve(self):
        routes = [web.get("/hunter2/v1/models", self._list), web.post("/{path:.*}", self._chat)]
        return serving(routes)

    async def _chat(self, request):
        if isinstance((await request.json())["messages"][-1]["content"], list):
            return web.json_response({"error": {"message": f"{SAID} not supported"}}, status=500)
        self.arguments = SAID
        return await super()._chat(request)


async def test_the_report_holds_the_results_and_nothing_planted(tmp_path, monkeypatch):
    (home := tmp_path / "hanako").mkdir()
    monkeypatch.setenv("NEKO_API_KEY", "hunter2")
    async with Gossip().serve() as url:
        chosen = {
            "chat": {"url": f"{url}/hunter2", "api_key": "hunter2-chat"},
            "stt": {"backend": "whisper", "whisper_model": str(home)},
            "tts": {"voicevox_url": f"{url}/hanako", "style": "花子", "speed": 1.25},
            "embeddings": {"enabled": False, "query_prefix": SAID, "index_dir": str(home)},
            "routes": [{"name": "花子", "provider": "ollama", "model": "hanako", "url": url}],
        }
        async with running(home, **chosen) as client:
            port = client.url.rpartition(":")[2]
            status, output = await finish(COMMAND, "check", "--port", port, "--report", home / "r")
    text = (home / "r").read_text()
    assert status == 1
    assert all(each in output for each in PLANTED), output
    assert not [each for each in (*PLANTED, str(tmp_path), socket.gethostname()) if each in text]
    report = json.loads(text)
    checks = {each["name"]: each for each in report["checks"]}
    assert list(checks)[:8] == ["engine", *MODEL_CHECKS, "route 1"]
    assert checks["tool"]["result"] == "fail"
    assert checks["tool"]["detail"].endswith("s; a wrong call")
    assert checks["picture"] == {"name": "picture", "result": "fail", "mentions": ["not supported"]}
    assert checks["cache"]["detail"].endswith("690 of 700 tokens reused")
    assert "stt.whisper_model" in report["parts"]["stt"]["mentions"]
    # They are the running engine's, though this command was given none.
    assert report["settings"]["tts"]["speed"] == 1.25
    assert report["settings"]["routes"][0]["provider"] == "ollama"
    assert report["settings"]["chat"]["api_key"] == bug_report.LEFT_OUT
    assert all(report["versions"][name] for name in ("neko-engine", "aiohttp", "llama-server"))


async def test_it_is_written_when_something_else_answers(tmp_path):
    async def health(request):
        return web.json_response({"error": SAID}, status=500)

    async with serving([web.get("/health", health)]) as url:
        await finish(COMMAND, "check", "--port", url.rpartition(":")[2], "--report", tmp_path / "r")
    report = json.loads((tmp_path / "r").read_text())
    assert report["checks"] == [{"name": "engine", "result": "fail"}]
    assert report["machine"]["cores"] > 0
    assert report["settings"] is None


async def test_a_file_that_cannot_be_written_is_named_before_any_check(tmp_path):
    file = tmp_path / "absent/report.json"
    status, output = await finish(COMMAND, "check", "--port", str(free_port()), "--report", file)
    assert status == 2
    assert output == f"neko-engine: --report: cannot write {file}: No such file or directory\n"


def test_trying_the_file_leaves_no_empty_report_and_spares_an_old_one(tmp_path):
    (old := tmp_path / "old").write_text("{}")
    for file in (old, tmp_path / "new"):
        cli._try_to_write(file)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["{}"]


def test_whatever_a_text_holds_only_known_phrases_come_out():
    chance, phrases = random.Random(0), ("refused", "the hub")
    for _ in range(200):
        words = chance.choices([*PLANTED, *phrases, "REFUSED", "\n", "Permission denied"], k=4)
        found = bug_report.public_text(bug_report.Finding("1 s", " ".join(words)), phrases)
        assert found["detail"] == "1 s"
        assert set(found.get("mentions", ())) <= {*phrases, "Permission denied"}


HOT = {"now": ["throttled"], "since_boot": ["under-voltage", "throttled"]}


@pytest.mark.parametrize(
    ("files", "throttling"),
    [
        ({"sys/devices/platform/soc/soc:firmware/get_throttled": "50004\n"}, HOT),
        ({"vcgencmd": "#!/bin/sh\necho throttled=0x50004\n"}, HOT),
        (
            {
                "sys/class/hwmon/hwmon2/name": "rpi_volt\n",
                "sys/class/hwmon/hwmon2/in0_lcrit_alarm": "1\n",
            },
            {"now": ["under-voltage"]},
        ),
        ({}, None),
    ],
    ids=["sysfs", "vcgencmd", "container", "not a Pi"],
)
def test_a_pis_heat_and_power(tmp_path, monkeypatch, files, throttling):
    files = files | {
        "sys/firmware/devicetree/base/model": "Raspberry Pi 5 Model B Rev 1.0\0",
        "sys/class/thermal/thermal_zone0/temp": "85400\n",
        "proc/meminfo": "MemTotal:        8245248 kB\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o755)
    monkeypatch.setattr(bug_report, "ROOT", tmp_path)
    monkeypatch.setenv("PATH", os.fspath(tmp_path))
    machine = bug_report.machine()
    assert machine["throttling"] == throttling
    assert (machine["board"], machine["temperature_c"]) == ("Raspberry Pi 5 Model B Rev 1.0", 85)
    assert machine["memory_mb"] == {"MemTotal": 8052}
