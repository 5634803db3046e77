"""Home Assistant with the demo's home in it.

The demo runs this as a process, since Home Assistant can start only once in each.
"""

import argparse
import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import CoreState

from devkit.launch import launch
from devkit.toolchain import SetupError

from .home import DEMO_HOME, Home, load
from .instance import (
    async_add_satellite,
    async_configure,
    async_schedule_monologue,
    home_assistant,
    prefer_neko,
)
from .programs import READY

LINK_TIMEOUT_S = 60
_ROUTINE = """\
good_night:
  alias: おやすみ
  sequence:
    - action: light.turn_off
      target: {entity_id: [light.living_room, light.bedroom, light.color_bulb]}
    - action: cover.close_cover
      target: {entity_id: cover.curtain}
"""


@asynccontextmanager
async def furnished(folder: Path, port: int, *, keep_yaml: bool = False) -> AsyncIterator[Home]:
    """Yield the home, in a running Home Assistant."""
    description = load(DEMO_HOME)
    _write_routine(folder / "scripts.yaml")
    async with home_assistant(folder, port, keep_yaml=keep_yaml) as hass:
        yield await Home.async_install(hass, description)


async def async_add_neko(home: Home, engine_port: int, satellite_port: int) -> None:
    """Set up the cat and its satellite, and return once it can be spoken to."""
    hass = home.hass
    async_expose_entity(hass, "conversation", "script.good_night", True)
    entry = await async_configure(hass, "neko", {"url": f"http://127.0.0.1:{engine_port}"})
    prefer_neko(hass)
    log = Path(hass.config.path("satellite.log"))
    await async_add_satellite(hass, entry, satellite_port, home.areas["リビング"], log)
    for _ in range(LINK_TIMEOUT_S * 10):
        if any(each.state == "idle" for each in hass.states.async_all("assist_satellite")):
            return
        await asyncio.sleep(0.1)
    raise SetupError(f"The satellite did not connect. See {log}")


def _write_routine(path: Path) -> None:
    """Its owner may have edited that of an earlier run."""
    if not (path.exists() and path.stat().st_size):
        path.write_text(_ROUTINE, encoding="utf-8")


async def async_main(options: argparse.Namespace) -> int:
    """Run until Home Assistant stops, and return its exit code. A restart changes no setting."""
    async with furnished(options.folder, options.port, keep_yaml=not options.add_neko) as home:
        if options.add_neko:
            await async_add_neko(home, *options.add_neko)
            await async_schedule_monologue(home.hass)
        print(READY, flush=True)
        while home.hass.state is not CoreState.stopped:  # noqa: ASYNC110 - no event tells this
            await asyncio.sleep(0.2)
    return home.hass.exit_code


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("port", type=int)
    parser.add_argument("--add-neko", type=int, nargs=2, metavar=("ENGINE_PORT", "SATELLITE_PORT"))
    launch("demo.furnished", parser.parse_args())
