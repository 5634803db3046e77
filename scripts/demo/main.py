"""What `scripts/run` does once everything is installed."""

import argparse
import asyncio
import fcntl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TextIO

from devkit.toolchain import STATE, SetupError, say

from . import programs
from .stack import Service, engine_and_satellite


async def async_main(options: argparse.Namespace) -> int:
    """Run the demo."""
    folder = (options.folder or STATE / "demo").absolute()
    with _claim(folder):
        chat = programs.chat_settings(options.url, options.no_model)
        await _async_demo(folder, chat, options.port)
    say("Home Assistant has stopped.")
    return 0


def _claim(folder: Path) -> TextIO:
    """Return a lock on the folder, in which the demo overwrites Home Assistant's settings."""
    if (folder / "configuration.yaml").exists() and not (folder / "engine.yaml").exists():
        raise SetupError(f"{folder} belongs to another Home Assistant. Choose an empty --folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = (folder / "demo.lock").open("w")
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError as err:
        raise SetupError(f"A demo is running in {folder}. Stop it, or give a --folder.") from err
    except OSError as err:
        raise SetupError(f"Cannot keep the demo in {folder}: {err.strerror}") from err
    return lock


async def _async_demo(folder: Path, chat: dict[str, Any], wanted_port: int) -> None:
    say("Starting the engine, the satellite and Home Assistant ...")
    async with engine_and_satellite(folder, chat, usual_ports=True) as (engine, satellite):
        to_add = [engine.ports[0], satellite.ports[0]]

        @asynccontextmanager
        async def start_home(port: int) -> AsyncIterator[programs.Program]:
            async with programs.home_assistant(folder, port, *to_add) as running:
                to_add.clear()
                yield running

        async with Service(start_home, wanted_port).running() as home:
            print(f"Talk to the cat:  http://127.0.0.1:{satellite.ports[1]}")
            print(f"Home Assistant:   http://127.0.0.1:{home.ports[0]}")
            print(f"The logs are in {folder}. Ctrl-C stops everything.", flush=True)
            await _async_keep_running(home, engine, satellite)


async def _async_keep_running(home: Service, engine: Service, satellite: Service) -> None:
    """Start again whatever stops, until Home Assistant is told to shut down."""
    names = {engine: "The engine", satellite: "The satellite", home: "Home Assistant"}
    while home.program.process.returncode != 0:
        for service, name in names.items():
            code = service.program.process.returncode
            if code is not None and (service, code) != (home, 0):
                say(f"{name} stopped with status {code}. Starting it again ...")
                # Home Assistant knows the others by their ports.
                await service.async_restart(may_move=service is home)
                say(f"{name} is back, on port {service.ports[0]}.")
        await asyncio.sleep(0.5)
