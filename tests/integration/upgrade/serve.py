"""Runs Home Assistant on a folder until its input closes, with the checkout that is on the path."""

import asyncio
import sys
from pathlib import Path

from demo.home import Home
from demo.instance import home_assistant

HOME = {
    "areas": [{"name": "リビング"}, {"name": "寝室"}],
    "entities": [
        {"id": "light.living_room", "name": "リビングの照明", "area": "リビング", "state": "off"},
        {"id": "light.bedroom", "name": "寝室の照明", "area": "寝室", "state": "off"},
    ],
}


async def serve(folder, port):
    async with home_assistant(Path(folder), int(port)) as hass:
        await Home.async_install(hass, HOME)
        print("Started", flush=True)
        await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    asyncio.run(serve(*sys.argv[1:]))
