"""The add-on's entry point, with a Supervisor on loopback."""

import asyncio
import json
import os
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import PurePath

import aiohttp
import pytest
import yaml
from aiohttp import web

from devkit.ports import free_port
from devkit.toolchain import ROOT
from neko_engine import cli, settings
from neko_engine.addon import options
from neko_engine.engine import VERSION
from neko_engine.private_link import certificate
from tests.engine.command import COMMAND, finish, is_gone, line_with, process
from tests.engine.fakes import serving
from tests.engine.harness import PATIENCE_S, until

ADDON = ROOT / "addon"
CONFIG = yaml.safe_load((ADDON / "config.yaml").read_text())
TOKEN = "supervisor-token"


class Supervisor:
    """Its API for an add-on that has the default role."""

    def __init__(self):
        self.discoveries = []
        self.outages = 0
        self.ports = dict(CONFIG["ports"])
        self.ipv4 = {"address": ["192.168.1.20/24"]}

    async def _answer(self, request):
        if request.headers.get("Authorization") != f"Bearer {TOKEN}":
            raise web.HTTPUnauthorized
        if request.method == "GET":
            if request.path.startswith("/network") and not CONFIG.get("hassio_api"):
                raise web.HTTPForbidden
            data = {
                "/addons/self/info": {"hostname": "a1b2-neko-engine", "network": self.ports},
                "/info": {"hostname": "attic"},
                "/network/interface/default/info": {"ipv4": self.ipv4},
            }
            return web.json_response({"result": "ok", "data": data[request.path]})
        if self.outages:
            self.outages -= 1
            raise web.HTTPBadGateway
        message = await request.json()
        if message.keys() != {"service", "config"} or message["service"] not in CONFIG["discovery"]:
            raise web.HTTPForbidden
        self.discoveries.append(message["config"])
        return web.json_response({"result": "ok", "data": {"uuid": "0" * 32}})

    @asynccontextmanager
    async def serve(self):
        routes = [web.get("/{path:.*}", self._answer), web.post("/discovery", self._answer)]
        async with serving(routes) as self.url:
            yield self


@pytest.fixture
async def supervisor(monkeypatch):
    monkeypatch.setenv("SUPERVISOR_TOKEN", TOKEN)
    async with Supervisor().serve() as fake:
        yield fake


def save(folder, **changes):
    """Write `options.json` as the Supervisor does."""
    text = json.dumps(CONFIG["options"] | changes, indent=2, ensure_ascii=False)
    (folder / "options.json").write_text(text)
    return folder


def start(folder, supervisor, *arguments, **changes):
    save(folder, voicevox=False, **changes)
    return process(
        folder, "addon", "--data-dir", folder, "--supervisor", supervisor.url, *arguments
    )


async def test_it_announces_a_key_that_works_and_lasts(tmp_path, supervisor):
    supervisor.outages = 1
    async with start(tmp_path, supervisor) as (child, client, port):
        [found] = await until(lambda: supervisor.discoveries)
        key = found["api_key"]
        assert found == {"host": "a1b2-neko-engine", "port": port, "api_key": key}
        assert (await client.http.get("/v1/models")).status == 401
        assert (await client.http.get("/v1/models", headers={"Authorization": f"Bearer {key}"})).ok
        assert (await client.http.get(CONFIG["watchdog"].rpartition("]")[2])).ok
        child.terminate()
        log = (await asyncio.wait_for(child.stderr.read(), PATIENCE_S)).decode()
        assert await child.wait() == 0
    assert len(key) >= 40
    assert key not in log
    assert TOKEN not in log
    assert not (tmp_path / certificate.FILE).exists()
    assert (tmp_path / "api_key").stat().st_mode & 0o077 == 0
    assert options.load(save(tmp_path, api_key="")).settings.api_key == key


async def test_the_owners_key_and_the_check(tmp_path, supervisor):
    chosen = {"api_key": "hunter2", "check": True, "chat": {"enabled": False}}
    chosen |= {"stt": {"backend": "gemma"}, "embeddings": {"enabled": False}}
    async with start(tmp_path, supervisor, **chosen) as (child, client, _):
        line = await asyncio.wait_for(child.stdout.readline(), PATIENCE_S)
        assert line.startswith(b"pass  engine")
        assert (await until(lambda: supervisor.discoveries))[0]["api_key"] == "hunter2"
        assert await client.models() == []
        await asyncio.wait_for(child.stdout.readuntil(b"Neko's page ---"), PATIENCE_S)
        printed = await asyncio.wait_for(child.stdout.readuntil(b"--- to"), PATIENCE_S)
        checks = json.loads(printed.removesuffix(b"--- to"))["checks"]
        assert checks[0] == {"name": "engine", "result": "pass"}
        assert (await (await client.http.get("/v1/report")).json())["checks"] == checks
        assert b"hunter2" not in printed


@pytest.mark.parametrize("has_ip", [True, False])
async def test_opening_the_private_port_serves_another_home_assistant(tmp_path, supervisor, has_ip):
    inside = free_port()
    supervisor.ports[f"{inside}/tcp"] = 5143
    supervisor.ipv4 = supervisor.ipv4 if has_ip else None
    place = ("--private-host", "127.0.0.1", "--private-port", str(inside))
    async with start(tmp_path, supervisor, *place, api_key="hunter2") as (child, client, _):
        address = (await line_with(child, "Private")).split()[-1]
        own = certificate.load(tmp_path).fingerprint
        assert address == (
            f"https://192.168.1.20:5143/#sha256={own}&name=attic.local"
            if has_ip
            else f"https://attic.local:5143/#sha256={own}"
        )
        trust = aiohttp.Fingerprint(bytes.fromhex(own))
        assert (await client.http.get(f"https://127.0.0.1:{inside}/v1/models", ssl=trust)).ok
        assert (await client.http.get("/v1/models")).ok


async def test_voicevox_is_restarted_and_ends_with_the_engine(tmp_path, supervisor, monkeypatch):
    program, ids = tmp_path / "neko-voicevox", tmp_path / "ids"
    program.write_text(
        f"""#!{sys.executable}
import asyncio, os, sys
sys.path.append({str(ROOT)!r})
from tests.engine.fakes import Voicevox

async def main():
    async with Voicevox().serve(int(sys.argv[sys.argv.index("--port") + 1])):
        with open({str(ids)!r}, "a") as file:
            print(os.getpid(), file=file)
        await asyncio.Future()

asyncio.run(main())
"""
    )
    program.chmod(0o755)
    ids.touch()
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    # VOICEVOX's usual port may be taken.
    url = f"http://127.0.0.1:{free_port()}"
    starter = tmp_path / "engine"
    starter.write_text(
        f"#!{sys.executable}\nfrom neko_engine import cli\n"
        f"cli.options.VOICEVOX_URL = {url!r}\ncli.main()\n"
    )
    starter.chmod(0o755)
    arguments = ("addon", "--data-dir", save(tmp_path), "--supervisor", supervisor.url)
    async with process(tmp_path, *arguments, program=starter) as (_, client, _):
        await client.wait("tts", backend="voicevox", credit="VOICEVOX:ずんだもん")
        os.kill(int(await until(ids.read_text)), signal.SIGKILL)
        [second] = await until(lambda: ids.read_text().split()[1:])
    assert await until(lambda: is_gone(second))


async def test_a_mistake_stops_it_with_the_options_name(tmp_path, supervisor):
    save(tmp_path, routes=[{"name": "deep", "provider": "anthropic", "model": "claude"}])
    arguments = ("--data-dir", tmp_path, "--supervisor", supervisor.url, "--port", "0")
    status, output = await finish(COMMAND, "addon", *arguments)
    assert (status, output) == (2, "neko-engine: routes.0.api_key: is needed for anthropic\n")


def test_the_defaults_are_the_engines_with_voicevox(tmp_path):
    loaded, plain = options.load(save(tmp_path)), settings.load(None)
    assert (loaded.voicevox_port, loaded.check) == (50021, False)
    assert loaded.settings.tts == settings.TtsSettings(options.VOICEVOX_URL)
    for part in ("chat", "stt", "embeddings", "routes"):
        assert getattr(loaded.settings, part) == getattr(plain, part)


@pytest.mark.parametrize("backend", ["gemma", "whisper"])
def test_a_recognizer_that_was_saved_in_the_first_release_stays(tmp_path, backend):
    loaded = options.load(save(tmp_path, stt={"backend": backend}))
    assert loaded.settings.stt == settings.SttSettings(backend)


def test_every_option_reaches_the_engine(tmp_path, monkeypatch):
    route = {"name": "家", "provider": "ollama", "model": "m", "url": "http://pc", "api_key": "k"}
    everything = {
        "api_key": "0123",
        "chat": {
            "enabled": True,
            "model": "m",
            "arguments": [],
            "url": "http://pc/",
            "api_key": "k",
        },
        "stt": {
            "backend": "sensevoice",
            "whisper_model": "base",
            "reazonspeech_model": str(ADDON),
            "sensevoice_model": str(tmp_path),
        },
        "tts": {"style": "猫使アル", "speed": 1.25, "voicevox_url": "http://pc:50021"},
        "embeddings": {"enabled": True, "model": settings.GEMINI, "api_key": "k"},
        "routes": [route | {"order": 2, "weight": 3, "cooldown": 0, "timeout": 9}],
    }
    assert names(CONFIG["options"] | everything) == names(CONFIG["schema"])
    loaded = options.load(save(tmp_path, **everything))
    assert (loaded.settings.api_key, loaded.voicevox_port) == ("0123", None)
    assert loaded.settings.stt == settings.SttSettings("sensevoice", "base", ADDON, tmp_path)
    assert loaded.settings.tts == settings.TtsSettings("http://pc:50021", "猫使アル", 1.25)
    assert loaded.settings.routes == (settings.Deployment(**everything["routes"][0]),)

    monkeypatch.setattr(options, "SHARE", tmp_path)
    (tmp_path / "cat.gguf").touch()
    chat = options.load(save(tmp_path, chat={"model": "cat.gguf", "arguments": ["-t", "3"]}))
    assert chat.settings.chat == settings.ChatSettings(
        model=str(tmp_path / "cat.gguf"), arguments=["-t", "3"]
    )


def names(section):
    """Return the tree of option names."""
    if isinstance(section, list) and section:
        return names(section[0])
    return {key: names(each) for key, each in section.items()} if isinstance(section, dict) else {}


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_option_is_translated(language):
    def named(fields):
        assert all(each["name"] for each in fields.values())
        return {key: named(each.get("fields", {})) for key, each in fields.items()}

    texts = yaml.safe_load((ADDON / f"translations/{language}.yaml").read_text())
    assert named(texts["configuration"]) == names(CONFIG["schema"])
    assert texts["network"].keys() == CONFIG["ports"].keys()


def test_the_image_does_what_the_configuration_expects():
    _, *words = json.loads((ADDON / "Dockerfile").read_text().rpartition("\nCMD ")[2])
    arguments = cli._parser().parse_args(words)
    assert CONFIG["ports"] == {f"{arguments.port}/tcp": None, f"{arguments.private_port}/tcp": None}
    assert f"[PORT:{arguments.port}]" in CONFIG["watchdog"]
    assert arguments.models_dir.parent == cli.ADDON_DATA
    [pattern] = CONFIG["backup_exclude"]
    assert arguments.models_dir.match(pattern)
    for kept in ("api_key", certificate.FILE):
        assert not PurePath(cli.ADDON_DATA, kept).match(pattern)
    assert CONFIG["version"] == VERSION
    assert CONFIG["schema"]["stt"]["backend"] == f"list({'|'.join(settings.STT_BACKENDS)})"
    assert CONFIG["schema"]["routes"][0]["provider"] == f"list({'|'.join(settings.PROVIDERS)})"
