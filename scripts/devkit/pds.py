"""A real Bluesky server (a PDS) on loopback, for tests."""

from __future__ import annotations

import json
import select
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from . import toolchain

PACKAGES = ("@atproto/dev-env@0.6.7", "@atproto/pds@0.5.35")
START_TIMEOUT_S = 180


@dataclass(frozen=True)
class Server:
    """A running server, with no accounts yet."""

    url: str
    admin_authorization: str
    pid: int
    refused: Path  # lists the hosts that it was kept from contacting


def install() -> Path:
    """Return the folder with the server's packages, which takes some minutes to make."""
    toolchain.node()  # `serving` needs it even if the packages are here
    folder = toolchain.CACHE / "pds"

    def build() -> None:
        folder.mkdir()
        quietly = ("--no-package-lock", "--no-audit", "--no-fund")
        toolchain.npm("install", f"--prefix={folder}", *quietly, *PACKAGES)

    return toolchain.once(folder, [*toolchain.NODE, *PACKAGES], build)


@contextmanager
def serving() -> Iterator[Server]:
    """Run the server, with its data in a temporary folder."""
    script = (toolchain.HERE / "pds.mjs").read_text()
    with (
        TemporaryDirectory() as data,
        subprocess.Popen(
            # An evaluated script finds its packages from the working folder.
            [toolchain.node() / "bin/node", "--input-type=module", "--eval", script],
            cwd=install(),
            env={"TMPDIR": data},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        ) as process,
    ):
        try:
            assert process.stdout
            ready = select.select([process.stdout], [], [], START_TIMEOUT_S)[0]
            if not ready or not (line := process.stdout.readline()):
                raise toolchain.SetupError("The Bluesky server did not start")
            yield Server(**json.loads(line), pid=process.pid, refused=Path(data, "refused"))
        finally:
            process.kill()
