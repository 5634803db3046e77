"""The three programs, each on a port of its own, and started again if it stops."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

from devkit.ports import free_port
from devkit.toolchain import SetupError, say

from . import programs
from .programs import Program

ENGINE_PORT, SATELLITE_PORT, HAT_PORT = 4100, 10700, 4001
PORT_ATTEMPTS = 3
_RECOGNIZERS = {"reazonspeech": "ReazonSpeech", "whisper": "Whisper"}


class Service:
    """A program that listens on 127.0.0.1. `start` takes its ports."""

    program: Program

    def __init__(
        self, start: Callable[..., AbstractAsyncContextManager[Program]], *wanted_ports: int
    ) -> None:
        self.ports = wanted_ports
        self._start = start
        self._running = AsyncExitStack()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Service]:
        """Start it, and stop it on leaving."""
        async with self._running:
            await self._async_start_where_free()
            yield self

    async def async_restart(self, *, may_move: bool = False) -> None:
        """Start it again, and keep the log that tells why it stopped."""
        await self._running.aclose()
        log = self.program.log
        await asyncio.to_thread(log.replace, log.with_name(f"{log.name}.1"))
        await (self._async_start_where_free() if may_move else self._async_start())

    async def _async_start(self) -> None:
        self.program = await self._running.enter_async_context(self._start(*self.ports))

    async def _async_start_where_free(self) -> None:
        """A program takes seconds to open its ports, in which another may take them."""
        for attempt in range(1, PORT_ATTEMPTS + 1):
            self.ports = tuple(map(free_port, self.ports))
            try:
                await self._async_start()
            except SetupError:
                still_free = tuple(map(free_port, self.ports)) == self.ports
                if still_free or attempt == PORT_ATTEMPTS:
                    raise
            else:
                return


@asynccontextmanager
async def engine_and_satellite(
    folder: Path, chat: dict[str, Any], *satellite_options: str, usual_ports: bool
) -> AsyncIterator[tuple[Service, Service]]:
    """Yield them. `chat` is that section of the engine's settings."""

    def start_satellite(port: int, hat_port: int) -> AbstractAsyncContextManager[Program]:
        return programs.satellite(folder, port, hat_port, *satellite_options)

    wanted = (ENGINE_PORT, SATELLITE_PORT, HAT_PORT) if usual_ports else (0, 0, 0)
    engine = Service(partial(programs.engine, folder, chat=chat, recognizer="auto"), wanted[0])
    async with engine.running(), Service(start_satellite, *wanted[1:]).running() as satellite:
        _say_what_it_has(await programs.async_parts(*engine.ports))
        yield engine, satellite


def _say_what_it_has(parts: dict[str, Any]) -> None:
    backend, reason = parts["stt"]["backend"], parts["stt"]["reason"]
    why = f" ({reason})" if reason else ""
    say(f"The cat listens with {_RECOGNIZERS.get(backend, backend)}{why}.")
    if parts["chat"]["state"] != "ready":
        say("With no language model, it can only do home commands.")
