"""Reads the files that cases/README.md describes."""

from pathlib import Path
from typing import Any

import yaml

from demo.devices import BY_DOMAIN
from demo.home import load
from devkit.toolchain import SetupError

KINDS = ("command", "question", "leave")


def read(path: Path) -> dict[str, Any]:
    """Return a home with its cases, or say what is wrong with the file."""
    try:
        home = load(path)
        rooms = {None, *(area["name"] for area in home["areas"])}
        ids = {entity["id"] for entity in home["entities"]}
        unknown = {each for each in ids if each.partition(".")[0] not in BY_DOMAIN}
        unknown |= {entity.get("area") for entity in home["entities"]} - rooms
        for case in home["cases"]:
            case.setdefault("tag", case["kind"])
            case["say"] = [case["say"]] if isinstance(case["say"], str) else case["say"]
            unknown |= {*case.get("setup", ()), *case.get("expect", ())} - ids
            unknown |= ({case.get("from")} - rooms) | ({case["kind"]} - set(KINDS))
    except (OSError, yaml.YAMLError) as err:
        raise SetupError(f"Cannot read {path}: {err}") from err
    except (KeyError, TypeError, AttributeError) as err:
        raise SetupError(f"{path} is not as cases/README.md describes: {err!r}") from err
    if unknown or not home["cases"]:
        raise SetupError(f"{path} has no cases, or names what is not there: {sorted(unknown)}")
    return home
