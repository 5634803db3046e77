"""Neko with the real engine and no language model, and a way to time its calls."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from unittest.mock import patch

from homeassistant.core import HomeAssistant

from demo import programs
from demo.instance import async_configure
from devkit.ports import free_port
from devkit.toolchain import SetupError

if TYPE_CHECKING:  # `custom_components` is on the path only once Home Assistant runs
    from custom_components.neko.agent.agent import Agent
    from custom_components.neko.runtime import NekoConfigEntry

PIPELINE = "Neko"
READY_TIMEOUT_S = 120


@dataclass(frozen=True)
class Neko:
    """The integration, set up against the engine."""

    entry: NekoConfigEntry

    @property
    def agent(self) -> Agent:
        """Return the agent, which a reload replaces."""
        return self.entry.runtime_data.agent

    async def async_ready(self) -> None:
        """Wait until the home's words, as they are now, have been read with the engine."""
        try:
            async with asyncio.timeout(READY_TIMEOUT_S):
                await self.agent.parsing.async_prepare()
                if work := [
                    t for t in asyncio.all_tasks() if t.get_name() == "neko pronunciations"
                ]:
                    await asyncio.wait(work)
        except TimeoutError as err:
            raise SetupError("Neko did not finish reading the home's words.") from err
        status = self.entry.runtime_data.coordinator.data
        offered = status and status.readings and status.readings.ready
        if not offered or self.agent.parsing.by_sound.lacks_readings:
            raise SetupError("The engine gave Neko no readings of the home's words.")

    @contextmanager
    def as_written(self) -> Iterator[None]:
        """Turn off matching by sound."""

        async def no_guess(*_arguments: object) -> None:
            return None

        with patch.object(self.agent.parsing.by_sound, "async_guess", no_guess):
            yield


@asynccontextmanager
async def neko(
    hass: HomeAssistant, folder: Path, recognizer: str = "whisper"
) -> AsyncIterator[Neko]:
    """Yield Neko, for as long as its engine runs."""
    port = free_port()
    async with programs.engine(folder, port, {"enabled": False}, recognizer):
        yield Neko(await async_configure(hass, "neko", {"url": f"http://127.0.0.1:{port}"}))


class Call(NamedTuple):
    """A call that returned. The times are `monotonic`'s."""

    began: float
    ended: float
    result: Any


@contextmanager
def watch(owner: object, method: str) -> Iterator[list[Call]]:
    """Yield a list that gains each call of a coroutine method, unless that is cancelled."""
    calls, original = list[Call](), getattr(owner, method)

    async def timed(*arguments: Any, **options: Any) -> Any:
        began = time.monotonic()
        result = await original(*arguments, **options)
        calls.append(Call(began, time.monotonic(), result))
        return result

    with patch.object(owner, method, timed):
        yield calls
