"""Print the pip arguments for all that the integration installs, one a line.

Run with Home Assistant's own Python, whose constraints it uses.
"""

import json
import sys
from importlib.resources import files
from pathlib import Path

ROOT = Path(__file__).parents[2]


def main() -> None:
    """Print those of the manifest, and those that are installed on first use."""
    sys.path[0] = str(ROOT)
    from custom_components.neko.optional_libraries import REQUIREMENTS

    manifest = json.loads((ROOT / "custom_components/neko/manifest.json").read_bytes())
    wanted = [*manifest["requirements"], *(each for some in REQUIREMENTS.values() for each in some)]
    print("--constraint", files("homeassistant") / "package_constraints.txt", *wanted, sep="\n")


if __name__ == "__main__":
    main()
