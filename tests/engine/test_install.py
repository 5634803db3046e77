"""The ways to install the engine. Nothing is downloaded."""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
import yaml
from aiohttp import web

from devkit.toolchain import ROOT
from neko_engine import cli, settings
from tests.engine.command import finish, process
from tests.engine.fakes import serving
from tests.engine.harness import PATIENCE_S

ADDON, DEPLOY = ROOT / "addon", ROOT / "deploy"
BIN = Path(sys.executable).parent
ARCH = {"x86_64": "x64", "aarch64": "arm64"}[platform.machine()]
OFFLINE = ("--no-deps", "--no-index", "--no-build-isolation", "--quiet")


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def run(*command, cwd=None):
    """Return what a command printed. It must succeed."""
    done = subprocess.run(
        command, cwd=cwd, capture_output=True, text=True, timeout=2 * PATIENCE_S, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def script(path, text="exit"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def test_hadolint_finds_nothing():
    assert run(BIN / "hadolint", ADDON / "Dockerfile") == ""


@pytest.mark.skipif(ARCH != "x64", reason="ShellCheck has no wheel for Arm")
def test_shellcheck_finds_nothing():
    assert run(BIN / "shellcheck", ADDON / "install.sh") == ""


@pytest.mark.parametrize("source", ["wheel", "git"])
async def test_it_installs_and_runs_outside_the_checkout(tmp_path, monkeypatch, source):
    """The new environment borrows this one's libraries, which do not include the engine."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    clone, home = tmp_path / "neko", tmp_path / "home"
    leftovers = shutil.ignore_patterns("__pycache__", "*.egg-info", "build")
    shutil.copytree(ADDON, clone / "addon", ignore=leftovers)
    run(sys.executable, "-m", "venv", "--without-pip", home)
    [libraries] = home.glob("lib/python*/site-packages")
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip = (home / "bin/python", "-m", "pip")
    if source == "wheel":
        run(*pip, "wheel", *OFFLINE, "--wheel-dir", tmp_path, clone / "addon")
        [requirement] = tmp_path.glob("*.whl")
    else:
        git = ("git", "-C", clone, "-c", "user.name=Test", "-c", "user.email=test@example.org")
        for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=Test"]):
            run(*git, *words)
        requirement = f"git+{clone.as_uri()}#subdirectory=addon"
    run(*pip, "install", *OFFLINE, "--ignore-installed", requirement)
    shutil.rmtree(clone)

    shipped = {file.relative_to(libraries) for file in libraries.glob("neko_engine/**/*.py")}
    assert shipped == {file.relative_to(ADDON) for file in ADDON.glob("neko_engine/**/*.py")}
    where = run(home / "bin/python", "-c", "import neko_engine as e; print(e.__file__)", cwd=home)
    assert Path(where.strip()).is_relative_to(libraries)
    async with process(tmp_path, program=home / "bin/neko-engine") as (_, client, _):
        assert await client.models() == []
        if source == "wheel":
            await client.wait("tts")
            assert (await (await client.speak("にゃあ")).read()).startswith(b"RIFF")


class Releases:
    """GitHub's downloads and its API, with archives laid out as the two projects make them."""

    def __init__(self, folder):
        self.folder, self.prefix = folder, folder / "a root/opt/neko-engine"
        self.installer = Path(shutil.copy(ADDON / "install.sh", folder))
        self.sums = Path(shutil.copy(ADDON / "SHA256SUMS", folder))
        self.digests = {}
        llama = folder / "ggml-org/llama.cpp/releases/download/b1"
        script(llama / "llama-b1/llama-server", 'exec llama-server "$@"')
        self.llama = llama / f"llama-b1-bin-ubuntu-{ARCH}.tar.gz"
        run("tar", "-czf", self.llama, "llama-b1", cwd=llama)
        self._publish(self.llama)

    def _publish(self, *files):
        self.digests |= {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in files}

    def publish_voicevox(self, program):
        """Return the archive's volumes."""
        release = self.folder / "VOICEVOX/voicevox_engine/releases/download/1.0"
        shutil.rmtree(release, ignore_errors=True)
        script(release / f"linux-cpu-{ARCH}/run", program)
        archive = f"voicevox_engine-linux-cpu-{ARCH}-1.0.7z"
        run("7zr", "a", "-v200b", archive, f"linux-cpu-{ARCH}", cwd=release)
        volumes = sorted(release.glob(f"{archive}.*"))
        (release / f"{archive}.txt").write_text("\n".join(file.name for file in volumes))
        self._publish(*volumes, release / f"{archive}.txt")
        return volumes

    async def _describe(self, request):
        digests = {name: value and f"sha256:{value}" for name, value in self.digests.items()}
        return web.json_response({"assets": [{"name": n, "digest": d} for n, d in digests.items()]})

    async def install(self, *steps):
        api = web.get("/repos/{owner}/{name}/releases/tags/{tag}", self._describe)
        async with serving([api, web.static("/", self.folder)]) as url:
            variables = {"GITHUB_MIRROR": f"{url}/", "GITHUB_API_MIRROR": url}
            variables |= {"LLAMA_VERSION": "b1", "VOICEVOX_VERSION": "1.0"}
            variables["DESTDIR"] = str(self.folder / "a root")
            return await finish(self.installer, *steps, env=os.environ | variables)


@pytest.fixture
def releases(tmp_path):
    return Releases(tmp_path)


def voicevox_program(folder):
    """Return a script that serves when it is tried, and otherwise tells how it was started."""
    (folder / "voicevox.py").write_text(
        "import asyncio, os, pathlib, sys\n"
        "from tests.engine.fakes import Voicevox\n"
        "async def main():\n"
        f"    pathlib.Path({str(folder / 'pid')!r}).write_text(str(os.getpid()))\n"
        "    async with Voicevox().serve(int(sys.argv[1])):\n"
        "        await asyncio.Future()\n"
        "asyncio.run(main())\n"
    )
    serve = f'PYTHONPATH={ROOT}:{ADDON} exec {sys.executable} {folder}/voicevox.py "$4"'
    tell = 'echo "POST /audio_query?text=秘密"; echo "$VV_CPU_NUM_THREADS" "$@" >&2'
    return f'if [ "$3" = --port ]; then {serve}; fi; {tell}'


@needs("7zr")
async def test_releases_are_tried_and_a_failure_keeps_what_was_there(releases, tmp_path):
    volumes = releases.publish_voicevox(voicevox_program(tmp_path))
    assert len(volumes) > 1
    status, output = await releases.install("llama", "voicevox", "llama")
    assert status == 0, output
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)

    volumes[-1].write_bytes(b"altered")
    status, output = await releases.install("voicevox")
    assert (status, f"{volumes[-1].name} does not match its checksum" in output) == (1, True)
    volumes[-1].unlink()
    status, output = await releases.install("voicevox")
    assert (status, f"could not download {volumes[-1].name}" in output) == (1, True)
    releases.publish_voicevox("echo libonnxruntime.so is missing >&2; exit 1")
    status, output = await releases.install("voicevox")
    assert (status, "does not speak on this system: libonnxruntime" in output) == (1, True)
    assert "unknown step: lama" in (await releases.install("lama"))[1]

    prefix = releases.prefix
    assert sorted(each.name for each in prefix.iterdir()) == ["bin", "llama.cpp", "voicevox"]
    assert "version" in run(prefix / "bin/llama-server", "--version")
    for cores, threads in ((2, 2), (4, 3), (16, "")):
        script(tmp_path / "bin/nproc", f"echo {cores}")
        path = f"PATH={tmp_path}/bin:{os.environ['PATH']}"
        said = run("env", path, prefix / "bin/neko-voicevox", "--port", "1")
        assert said == f"{threads} --host 127.0.0.1 --disable_mutable_api --port 1\n"


async def test_a_pinned_checksum_outranks_githubs_and_one_of_them_is_needed(releases):
    name = releases.llama.name
    releases.sums.write_text(f"{'0' * 64}  {name}\n")
    status, output = await releases.install("llama")
    assert (status, "does not match its checksum" in output) == (1, True)

    releases.sums.write_text("")
    digest, releases.digests[name] = releases.digests[name], None
    status, output = await releases.install("llama")
    assert (status, f"no checksum for {name}" in output) == (1, True)
    assert not (releases.prefix / "llama.cpp").exists()

    releases.sums.write_text(f"{digest}  {name}\n")
    assert (await releases.install("llama"))[0] == 0


def test_the_default_llama_cpp_has_a_pinned_checksum_for_each_processor():
    [build] = re.findall(r"LLAMA_VERSION:-(\w+)", (ADDON / "install.sh").read_text())
    pinned = re.findall(r"(?m)^[0-9a-f]{64}  (.+)$", (ADDON / "SHA256SUMS").read_text())
    assert {f"llama-{build}-bin-ubuntu-{arch}.tar.gz" for arch in ("arm64", "x64")} <= set(pinned)


@needs("systemd-analyze")
def test_systemd_accepts_the_units(tmp_path):
    units = tmp_path / "etc/systemd/system"
    shutil.copytree(DEPLOY / "systemd", units)
    ours = [file.name for file in units.iterdir()]
    for name in ("sysinit.target", "docker.service"):
        service = "[Service]\nExecStart=/usr/bin/docker\n" if "service" in name else ""
        (units / name).write_text(f"[Unit]\n{service}")
    for path in (
        "usr/bin/docker",
        *(f"opt/neko-engine/bin/neko-{n}" for n in ("engine", "voicevox")),
    ):
        script(tmp_path / path)
    assert run("systemd-analyze", "verify", f"--root={tmp_path}", *ours) == ""


def test_compose_and_systemd_give_the_engine_what_it_takes():
    service = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]["engine"]
    composed = cli._parser().parse_args(service["command"][1:])
    mounts = dict(volume.split(":")[1::-1] for volume in service["volumes"])
    assert settings.load(DEPLOY / mounts[str(composed.config)]).tts.voicevox_url
    assert str(composed.models_dir.parent) in mounts
    assert str(composed.data_dir) in mounts
    assert f"http://{composed.host}:{composed.port}/health" in service["healthcheck"]["test"]

    unit = dict(re.findall(r"(\w+)=(.*)", (DEPLOY / "systemd/neko-engine.service").read_text()))
    started = cli._parser().parse_args(unit["ExecStart"].split()[1:])
    assert started.config == Path("%d", unit["LoadCredential"].partition(":")[0])
    assert started.models_dir.parent == started.data_dir == Path("/var/lib", unit["StateDirectory"])


def test_the_supervisor_finds_one_add_on():
    """It takes every file of these names for an add-on's."""
    found = [
        file
        for folder in ROOT.glob("[!.]*/")
        for file in folder.rglob("config.*")
        if file.suffix in (".yaml", ".yml", ".json")
    ]
    assert found == [ADDON / "config.yaml"]
    assert yaml.safe_load((ROOT / "repository.yaml").read_text())["name"]
