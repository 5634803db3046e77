"""Has the satellite started afresh if it hangs."""

import asyncio
import logging
import os
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

_LOGGER = logging.getLogger(__name__)

HUNG_S = 15.0


async def notify_systemd() -> None:
    """Report to systemd as long as the event loop turns. Without systemd, return."""
    address, interval = os.environ.get("NOTIFY_SOCKET"), os.environ.get("WATCHDOG_USEC")
    if not (address and interval):
        return
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.setblocking(False)
        while True:
            with suppress(OSError):
                systemd.sendto(b"WATCHDOG=1", address.replace("@", "\0", address[0] == "@"))
            await asyncio.sleep(int(interval) / 1e6 / 4)


def silence_libraries() -> None:
    """Drop what C libraries print, and keep Python's standard error.

    A PortAudio that has hung can print megabytes a second, which would crowd out the log.
    """
    sys.stderr = os.fdopen(os.dup(2), "w", buffering=1, errors="backslashreplace")
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)


async def restart_unless(responds: Callable[[], Awaitable[None]]) -> None:
    """Replace the process once the sound driver stops responding.

    PortAudio may never return if a device goes away in use, and a thread cannot be ended.
    """
    with suppress(TimeoutError):
        while True:
            await asyncio.wait_for(responds(), HUNG_S)
            await asyncio.sleep(HUNG_S / 5)
    _LOGGER.warning("The sound driver has hung; restarting")
    os.dup2(sys.stderr.fileno(), 2)
    os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
