"""What `scripts/check-arm` runs in the emulator: imports, and a small use of each compiled library.

A wheel built for a later processor imports well, and fails at its first real sum.
"""

import faulthandler
import platform
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from importlib.resources import files
from pathlib import Path


def import_all(package: str) -> None:
    """Import every module of one of Neko's programs."""
    folder = Path(str(files(package)))
    for file in sorted(folder.rglob("*.py")):
        if file.stem != "__main__":
            parts = file.relative_to(folder).with_suffix("").parts
            import_module(".".join((package, *parts)).removesuffix(".__init__"))


def run(*uses: Callable[[], object]) -> None:
    """Try each, and exit with whether all worked. A name is shown first, in case of a crash."""
    assert platform.machine() == "aarch64", platform.machine()
    faulthandler.enable()
    failed = False
    for use in uses:
        print(f"{use.__name__}: ", end="", flush=True)
        try:
            use()
        except Exception:  # noqa: BLE001 - the rest are still wanted
            print("FAILED", traceback.format_exc(), sep="\n", flush=True)
            failed = True
        else:
            print("ok", flush=True)
    sys.exit(failed)
