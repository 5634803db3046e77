"""Moves a script from the machine's Python into Home Assistant's, and runs it there."""

from __future__ import annotations

import argparse
import asyncio
import importlib
import os
import signal
import sys
from pathlib import Path
from typing import NoReturn

from . import toolchain


def launch(
    module: str, options: argparse.Namespace, environment: str = "home-assistant"
) -> NoReturn:
    """Run the module's `async_main(options)`. Ctrl-C and SIGTERM cancel it, so it cleans up."""
    try:
        python = toolchain.home_assistant(environment)
        if Path(sys.prefix) != python.parent.parent:
            os.execve(python, [str(python), *sys.argv], toolchain.process_environment())
        sys.exit(asyncio.run(_async_run(module, options)))
    except toolchain.SetupError as err:
        sys.exit(str(err))
    except (KeyboardInterrupt, asyncio.CancelledError):
        sys.exit(130)


async def _async_run(module: str, options: argparse.Namespace) -> int:
    task = asyncio.ensure_future(importlib.import_module(module).async_main(options))

    def stop() -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, lambda: None)
        task.cancel()

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, stop)
    return int(await task)
