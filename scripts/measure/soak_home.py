"""A Home Assistant in a process of its own, so that it can be killed."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from homeassistant.helpers import area_registry as ar

from demo.instance import async_add_satellite, async_configure, home_assistant
from devkit.ports import free_port
from devkit.toolchain import ROOT, SetupError

from .soak_rig import SatelliteProcess

START_TIMEOUT_S = 180


class HomeProcess:
    """It keeps its folder and its port from one start to the next."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._port = free_port()

    async def async_pair(self, engine_url: str, satellite: SatelliteProcess) -> None:
        """Set up Neko with the satellite, and stop."""
        async with self.running(engine_url, str(satellite.port), str(satellite.log)):
            pass

    @asynccontextmanager
    async def running(self, *arguments: str) -> AsyncIterator[None]:
        """Enter once it has started, and kill it on leaving."""
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", __name__, str(self._folder), str(self._port), *arguments),
            stdout=asyncio.subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": str(ROOT / "scripts")},
        )
        try:
            assert child.stdout
            if not await asyncio.wait_for(child.stdout.readline(), START_TIMEOUT_S):
                raise SetupError(f"The Home Assistant in {self._folder} did not start")
            yield
        finally:
            with suppress(ProcessLookupError):
                child.kill()
            await child.wait()


async def _async_main(folder: str, port: str, *pairing: str) -> None:
    async with home_assistant(Path(folder), int(port)) as hass:
        if not pairing:
            print("Started", flush=True)
            await asyncio.Event().wait()
        url, satellite_port, log = pairing
        entry = await async_configure(hass, "neko", {"url": url})
        area = ar.async_get(hass).async_get_or_create("リビング")
        await async_add_satellite(hass, entry, int(satellite_port), area.id, Path(log))
    print("Paired and saved", flush=True)


if __name__ == "__main__":
    asyncio.run(_async_main(*sys.argv[1:]))
