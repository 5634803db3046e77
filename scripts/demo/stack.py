"""The three programs, together."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import HomeAssistant

from devkit.toolchain import say

from . import programs
from .home import DEMO_HOME, Home, load
from .instance import async_add_satellite, async_configure, home_assistant, prefer_neko

_RECOGNIZERS = {"reazonspeech": "ReazonSpeech", "whisper": "Whisper"}
_ROUTINE = """\
good_night:
  alias: おやすみ
  sequence:
    - action: light.turn_off
      target: {entity_id: [light.living_room, light.bedroom, light.color_bulb]}
    - action: cover.close_cover
      target: {entity_id: cover.curtain}
"""


@dataclass(frozen=True)
class Ports:
    """Where everything listens, on 127.0.0.1."""

    home_assistant: int = 8123
    hat: int = 4001
    engine: int = 4100
    satellite: int = 10700

    @classmethod
    def free(cls, *, usual: bool) -> Ports:
        """Return ports that are free: the usual ones where possible, or any."""
        return cls(*(programs.free_port(port if usual else 0) for port in vars(cls()).values()))


@dataclass(frozen=True)
class Stack:
    """What is running."""

    hass: HomeAssistant
    home: Home
    children: tuple[programs.Program, ...]


@asynccontextmanager
async def stack(
    folder: Path, ports: Ports, chat: dict[str, Any], *satellite_options: str
) -> AsyncIterator[Stack]:
    """Yield the demo, ready to be spoken to. `chat` is that section of the engine's settings."""
    description = load(DEMO_HOME)
    _write_routine(folder / "scripts.yaml")
    async with AsyncExitStack() as running:
        engine = await running.enter_async_context(
            programs.engine(folder, ports.engine, chat, "auto")
        )
        satellite = await running.enter_async_context(
            programs.satellite(folder, ports.satellite, ports.hat, *satellite_options)
        )
        hass = await running.enter_async_context(home_assistant(folder, ports.home_assistant))
        home = await Home.async_install(hass, description)
        async_expose_entity(hass, "conversation", "script.good_night", True)
        entry = await async_configure(hass, "neko", {"url": f"http://127.0.0.1:{ports.engine}"})
        prefer_neko(hass)
        room = home.areas["リビング"]
        await async_add_satellite(hass, entry, ports.satellite, room, satellite.log)

        async def linked() -> bool:
            return any(each.state == "idle" for each in hass.states.async_all("assist_satellite"))

        await satellite.async_until(linked)
        _say_what_it_has(await programs.async_parts(ports.engine))
        yield Stack(hass, home, (engine, satellite))


def _write_routine(path: Path) -> None:
    """Its owner may have edited that of an earlier run."""
    if not (path.exists() and path.stat().st_size):
        path.write_text(_ROUTINE, encoding="utf-8")


def _say_what_it_has(parts: dict[str, Any]) -> None:
    backend, reason = parts["stt"]["backend"], parts["stt"]["reason"]
    why = f" ({reason})" if reason else ""
    say(f"The cat listens with {_RECOGNIZERS.get(backend, backend)}{why}.")
    if parts["chat"]["state"] != "ready":
        say("With no language model, it can only do home commands.")
