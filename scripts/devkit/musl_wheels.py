"""Check that all Neko installs has wheels for a Pi's Home Assistant container: `musl_wheels.py UV`.

Run with Home Assistant's own Python, whose constraints it uses. A requirement that needs a compiler
works in a virtual environment, and stops the integration from loading on Home Assistant OS.
"""

import json
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

ROOT = Path(__file__).parents[2]
TIMEOUT_S = 600


def main(uv: str) -> int:
    """Resolve the requirements, and return uv's exit status."""
    sys.path[0] = str(ROOT)
    from custom_components.neko.optional_libraries import REQUIREMENTS

    manifest = json.loads((ROOT / "custom_components/neko/manifest.json").read_bytes())
    wanted = [*manifest["requirements"], *(each for some in REQUIREMENTS.values() for each in some)]
    return subprocess.run(
        [
            *(uv, "pip", "compile", "-", "--quiet", "--only-binary=:all:"),
            *("--python", sys.executable, "--python-platform=aarch64-unknown-linux-musl"),
            *("--constraint", str(files("homeassistant") / "package_constraints.txt")),
        ],
        input="\n".join(wanted).encode(),
        stdout=subprocess.DEVNULL,
        timeout=TIMEOUT_S,
        check=False,
    ).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
