"""The files of `cases/memory/`, and those that `scripts/bench --cases` puts in their place."""

from pathlib import Path

from devkit.toolchain import ROOT, SetupError

FOLDER = ROOT / "cases/memory"
_stand_ins: dict[str, Path] = {}


def use(pairs: list[str]) -> None:
    """Take each `NAME=FILE`. Call it before a part is imported."""
    for name, _, other in (each.partition("=") for each in pairs):
        if not ((FOLDER / name).is_file() and Path(other).is_file()):
            raise SetupError(f"--cases {name}={other}: give a name in cases/memory, and a file.")
        _stand_ins[name] = Path(other)


def path(name: str) -> Path:
    """Return the file to read for a name."""
    return _stand_ins.get(name, FOLDER / name)
