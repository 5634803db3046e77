"""Programs and Python environments, installed without root under `.neko/`."""

from __future__ import annotations

import ast
import fcntl
import hashlib
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
STATE = ROOT / ".neko"
REQUIREMENTS = ROOT / "scripts" / "requirements"
# Models and programs are large, so every checkout shares them.
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "neko"

INSTALL_TIMEOUT_S = 3600
PROGRAMS = (
    "python 3.14.*",
    "llama.cpp * cpu*",
    "ffmpeg",
    "libjpeg-turbo",
    "portaudio",
    "font-ttf-noto-cjk",
)
NODE = ("nodejs 22.*",)


class SetupError(Exception):
    """A step of the set-up failed; the message says which."""


def say(message: str) -> None:
    """Report progress, leaving standard output to results."""
    print(message, file=sys.stderr, flush=True)


def call(*command: str | Path) -> str:
    """Run one set-up command and return what it printed."""
    words = [str(word) for word in command]
    try:
        return subprocess.run(
            words,
            cwd=ROOT,
            check=True,
            stdout=subprocess.PIPE,
            text=True,
            timeout=INSTALL_TIMEOUT_S,
        ).stdout
    except subprocess.CalledProcessError as err:
        raise SetupError(f"{err.stdout}This step failed: {' '.join(words)}") from err
    except (OSError, subprocess.TimeoutExpired) as err:
        raise SetupError(f"This step failed: {' '.join(words)}: {err}") from err


def once(folder: Path, inputs: Iterable[str | Path], build: Callable[[], object]) -> Path:
    """Build `folder` unless it was finished from these same words and file contents."""
    digest = hashlib.sha256(str(folder).encode())
    for item in inputs:
        digest.update(item.read_bytes() if isinstance(item, Path) else item.encode())
    stamp = folder / ".built"
    folder.parent.mkdir(parents=True, exist_ok=True)
    # The demo and the tests may set up at the same time.
    with folder.with_name(f".{folder.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not stamp.exists() or stamp.read_text() != digest.hexdigest():
            say(f"Setting up {folder} ...")
            shutil.rmtree(folder, ignore_errors=True)
            build()
            stamp.write_text(digest.hexdigest())
    return folder


def installers() -> Path:
    """Return the `bin` folder that holds uv, and a Python with rattler."""
    folder = STATE / "installers"
    requirements = REQUIREMENTS / "installers.txt"

    def build() -> None:
        call(sys.executable, "-m", "venv", folder)
        call(folder / "bin/python", "-m", "pip", "install", "--quiet", "-r", requirements)

    return once(folder, [requirements], build) / "bin"


def conda(name: str, specs: tuple[str, ...]) -> Path:
    """Return a prefix that holds these conda-forge packages."""
    prefix = CACHE / name
    return once(
        prefix, specs, lambda: call(installers() / "python", HERE / "conda.py", prefix, *specs)
    )


def programs() -> Path:
    """Return the prefix with Python 3.14, llama-server, ffmpeg, PortAudio and a Japanese font."""
    return conda("programs", PROGRAMS)


def node() -> Path:
    """Return the prefix with Node and npm."""
    return conda("node", NODE)


def npm(*arguments: str) -> str:
    """Run npm, and return what it printed."""
    prefix = node()
    return call(
        "env",
        f"PATH={prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
        f"npm_config_nodedir={prefix}",  # native modules compile against these headers
        *("npm", *arguments),
    )


def pip_install(python: Path, *arguments: str | Path) -> None:
    """Install packages for one interpreter."""
    call(installers() / "uv", "pip", "install", "--quiet", "--python", python, *arguments)


def environment(
    name: str,
    *inputs: Path,
    base: Path | None = None,
    finish: Callable[[Path], object] = lambda python: None,
) -> Path:
    """Return the Python of an environment made from `requirements/<name>.txt`.

    It is made again when that file or one of `inputs` changes.
    """
    interpreter = (base or programs()) / "bin/python"
    folder = STATE / "envs" / (f"{name}-{base.name}" if base else name)
    python = folder / "bin/python"
    requirements = REQUIREMENTS / f"{name}.txt"

    def build() -> None:
        call(installers() / "uv", "venv", "--quiet", "--python", interpreter, folder)
        pip_install(python, "-r", requirements)
        finish(python)

    once(folder, [str(interpreter), *_with_included(requirements), *inputs], build)
    return python


def _with_included(requirements: Path) -> list[Path]:
    lines = requirements.read_text().splitlines()
    return [requirements, *(REQUIREMENTS / line[3:] for line in lines if line.startswith("-r "))]


def engine() -> Path:
    """Return the engine's Python."""
    return environment("engine", ROOT / "addon/pyproject.toml")


def satellite(base: Path | None = None) -> Path:
    """Return the satellite's Python."""
    return environment("satellite", ROOT / "satellite/pyproject.toml", base=base)


def home_assistant(name: str = "home-assistant", *without_dependencies: Path) -> Path:
    """Return a Python with Home Assistant and all it would install at run time for Neko."""
    script = HERE / "component_requirements.py"
    manifest = ROOT / "custom_components/neko/manifest.json"

    def finish(python: Path) -> None:
        pip_install(python, *call(python, script, manifest).splitlines())
        for requirements in without_dependencies:
            pip_install(python, "--no-deps", "-r", requirements)

    return environment(name, script, manifest, *without_dependencies, finish=finish)


def oldest_for_tests() -> Path:
    """Return the Python with the oldest supported Home Assistant, its test plugin and ruff."""
    return home_assistant("integration")


def newest_for_tests() -> Path:
    """Return the same with the newest Home Assistant."""
    return home_assistant("integration-newest", REQUIREMENTS / "plugin.txt")


def neko_requirements(python: Path) -> list[str]:
    """Return the pip arguments for all that the integration installs in this Home Assistant."""
    folder = ROOT / "custom_components/neko"
    # Read and not imported, since that would load all of Home Assistant.
    source = (folder / "optional_libraries.py").read_text().partition("\nREQUIREMENTS = ")[2]
    on_first_use = ast.literal_eval(source.partition("\n\n")[0]).values()
    [pins] = python.parents[1].glob("lib/*/site-packages/homeassistant/package_constraints.txt")
    return [
        f"--constraint={pins}",
        *json.loads((folder / "manifest.json").read_bytes())["requirements"],
        *(each for some in on_first_use for each in some),
    ]


def process_environment() -> dict[str, str]:
    """Return the variables under which a child process finds `programs()`."""
    path = f"{programs() / 'bin'}{os.pathsep}{os.environ['PATH']}"
    # Only this library, since the prefix's others would shadow the system's.
    libraries, jpeg = STATE / "lib", programs() / "lib/libturbojpeg.so.0"

    def link() -> None:
        libraries.mkdir()
        (libraries / jpeg.name).symlink_to(jpeg)

    search = (str(once(libraries, [str(jpeg)], link)), os.environ.get("LD_LIBRARY_PATH"))
    return {
        **os.environ,
        "PATH": path,
        "LD_LIBRARY_PATH": os.pathsep.join(filter(None, search)),
        # Open JTalk and Whisper bring ONNX Runtime, which would report to its maker.
        "ORT_DISABLE_TELEMETRY": "1",
    }
