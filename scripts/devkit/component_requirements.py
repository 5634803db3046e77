"""Print the pip arguments for what Home Assistant would install at run time, one a line.

Run with Home Assistant's own Python. Installing these up front lets it start with `--skip-pip`.
"""

import json
import sys
from importlib.resources import files
from pathlib import Path
from typing import Any

CORE = Path(str(files("homeassistant")))
# Beside Neko's own dependencies: what every Home Assistant loads, and what the tests pair it with.
COMPONENTS = (
    "analytics",
    "backup",
    "frontend",
    "mcp",
    "mcp_server",
    "recorder",
    "switchbot_cloud",
    "zeroconf",
)


def requirements(manifest: dict[str, Any], seen: set[str]) -> set[str]:
    """Return the requirements of an integration and of all that it depends on."""
    found = set(manifest.get("requirements", []))
    for domain in (*manifest.get("dependencies", []), *manifest.get("after_dependencies", [])):
        if domain not in seen:
            seen.add(domain)
            text = (CORE / "components" / domain / "manifest.json").read_bytes()
            found |= requirements(json.loads(text), seen)
    return found


def relaxed(pins: str) -> str:
    """Allow an earlier frontend, since a release can come out before its own."""
    return pins.replace("home-assistant-frontend==", "home-assistant-frontend<=")


def main(manifest: str) -> None:
    """Print the arguments for the integration that has this manifest."""
    from homeassistant.const import BASE_PLATFORMS

    found = requirements(json.loads(Path(manifest).read_bytes()), set())
    found |= requirements({"dependencies": [*COMPONENTS, *BASE_PLATFORMS]}, set())
    constraints = Path(sys.prefix, "constraints.txt")
    constraints.write_text(relaxed((CORE / "package_constraints.txt").read_text()))
    print("--constraint", constraints, *map(relaxed, sorted(found)), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1])
