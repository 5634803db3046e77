"""Starts programs that end with the engine, and paces their restarts."""

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

EXIT_TIMEOUT_S = 5
FIRST_RESTART_S = 0.5
LAST_RESTART_S = 60.0
STABLE_AFTER_S = 60
_WRAPPER = Path(__file__).with_name("die_with_parent.py")


async def wait_before_restart(delay: float, started: float) -> float:
    """Pause before a restart, and return the next pause, which grows while runs are short."""
    if time.monotonic() - started > STABLE_AFTER_S:
        delay = FIRST_RESTART_S
    await asyncio.sleep(delay)
    return min(2 * delay, LAST_RESTART_S)


@asynccontextmanager
async def spawn(*command: str, **options: Any) -> AsyncIterator[asyncio.subprocess.Process]:
    """Run a program that ends with this context, or with the engine however that ends."""
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-I", "-S", _WRAPPER, str(os.getpid())),
        *command,
        stdin=options.pop("stdin", asyncio.subprocess.DEVNULL),
        start_new_session=True,
        **options,
    )
    try:
        yield child
    finally:
        # It has nothing to save, and on SIGTERM it would first finish its work.
        with suppress(ProcessLookupError):
            child.kill()
        with suppress(TimeoutError):
            await asyncio.wait_for(child.wait(), EXIT_TIMEOUT_S)
