"""Runs llama-server, for any kind of model."""

import asyncio
import logging
import os
import re
import shutil
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, NoReturn

import aiohttp

from .background_service import BackgroundService
from .child_process import FIRST_RESTART_S, spawn, wait_before_restart
from .status import State, Status, UnavailableError

_LOGGER = logging.getLogger(__name__)

URL = "http://localhost"
LOAD_TIMEOUT_S = 600
WATCH_INTERVAL_S = 5
HUNG_AFTER_S = 30
_LOG_PREFIX = re.compile(r"^[\d.]+ [A-Z] ", re.MULTILINE)  # "0.02.199.537 E "


def find_program() -> str:
    """Return llama-server's path."""
    if program := shutil.which("llama-server"):
        return program
    raise UnavailableError("llama-server is not on PATH; install llama.cpp, or set chat.url")


async def keep_running(
    service: BackgroundService,
    program: str,
    arguments: Sequence[str],
    connect: Callable[[aiohttp.ClientSession, dict[str, Any]], None],
    variables: Mapping[str, str] | None = None,
) -> NoReturn:
    """Restart the server whenever it stops. `connect` gets each session and its properties."""
    service.report(Status(State.STARTING))
    delay = FIRST_RESTART_S
    while True:
        started = time.monotonic()
        try:
            async with launch(program, arguments, variables) as server:
                connect(server.session, await server.load())
                await server.watch()
        except (UnavailableError, OSError) as err:
            # One that had loaded will load again; one that never did may never do so.
            loaded = service.status.state is State.READY
            service.report(Status(State.STARTING if loaded else State.MISSING, str(err)))
        delay = await wait_before_restart(delay, started)


@asynccontextmanager
async def launch(
    program: str, arguments: Sequence[str], variables: Mapping[str, str] | None = None
) -> AsyncIterator["LlamaServer"]:
    """Run llama-server on a private socket, which no browser or other user can reach.

    The engine's own environment overrides `variables`.
    """
    environment = {**(variables or {}), **os.environ}
    # A key meant for some other llama-server would lock the engine out of this one.
    environment.pop("LLAMA_API_KEY", None)
    with tempfile.TemporaryDirectory(prefix="neko-") as folder:
        socket = f"{folder}/llama.sock"
        async with (
            spawn(
                *(program, *arguments, "--host", socket, "--log-verbosity", "1"),
                env=environment,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
            ) as child,
            # A connection for each request, since closing it is how llama-server is told to stop.
            aiohttp.ClientSession(
                connector=aiohttp.UnixConnector(socket, force_close=True)
            ) as session,
        ):
            yield LlamaServer(child, session, arguments[arguments.index("--model") + 1])


class LlamaServer:
    """A llama-server that has been started. `session` reaches it at `URL`."""

    def __init__(
        self, child: asyncio.subprocess.Process, session: aiohttp.ClientSession, model: str
    ) -> None:
        self.session = session
        self._model = model
        self._child = child
        self._output = ""
        self._exit = asyncio.create_task(self._read_until_exit())

    async def load(self) -> dict[str, Any]:
        """Wait until the model is loaded, and return the server's properties."""
        try:
            async with asyncio.timeout(LOAD_TIMEOUT_S):
                while not await self._exits_within(0.1):
                    if properties := await self._get("/props"):
                        return properties
        except TimeoutError as err:
            raise UnavailableError(f"llama-server did not load in {LOAD_TIMEOUT_S} s") from err
        output = " ".join(_LOG_PREFIX.sub("", self._output).split())[:400]
        # It may exit before its logging thread has written anything.
        output = output or f"it gave no reason; check {self._model}"
        raise UnavailableError(f"llama-server exited with {self._exit.result()}: {output}")

    async def watch(self) -> NoReturn:
        """Raise when the server exits or hangs. Its output may by now quote what was said."""
        while not await self._exits_within(WATCH_INTERVAL_S):
            if not await self._get("/health"):
                raise UnavailableError("llama-server stopped answering")
        raise UnavailableError(f"llama-server exited with {self._exit.result()}")

    async def _get(self, path: str) -> dict[str, Any] | None:
        timeout = aiohttp.ClientTimeout(total=HUNG_AFTER_S)
        try:
            async with self.session.get(URL + path, timeout=timeout) as response:
                return dict(await response.json()) if response.ok else None
        except (aiohttp.ClientError, TimeoutError):
            return None

    async def _exits_within(self, seconds: float) -> bool:
        await asyncio.wait([self._exit], timeout=seconds)
        return self._exit.done()

    async def _read_until_exit(self) -> int:
        assert self._child.stdout
        while chunk := await self._child.stdout.read(4096):
            text = chunk.decode(errors="replace")
            _LOGGER.debug("%s", text.rstrip())
            self._output = (self._output + text)[-4096:]
        return await self._child.wait()
