"""The `neko-satellite` command."""

import asyncio
import logging
import signal
import sys
from contextlib import suppress

from .app import running
from .audio.bluetooth import keep_connected
from .errors import StartupError
from .satellite import Timeouts
from .settings import Settings, parse
from .watchdog import silence_libraries


async def _serve(settings: Settings) -> None:
    if settings.command == "run":
        async with running(settings, Timeouts()):
            await asyncio.Event().wait()
    elif settings.bluetooth_speaker:
        await keep_connected(settings.bluetooth_speaker)
    else:
        raise StartupError("bluetooth_speaker: the settings file names no speaker")


async def _run_until_signalled(settings: Settings) -> None:
    serving = asyncio.create_task(_serve(settings))
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, serving.cancel)
    with suppress(asyncio.CancelledError):
        await serving


def main() -> None:
    """Do what the command line asks."""
    try:
        settings = parse()
        if settings.audio == "system" and not settings.debug:
            silence_libraries()
        logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
        level = logging.DEBUG if settings.debug else logging.INFO
        logging.getLogger("neko_satellite").setLevel(level)
        if settings.command == "doctor":
            from .doctor import run_checks

            sys.exit(0 if asyncio.run(run_checks(settings)) else 1)
        asyncio.run(_run_until_signalled(settings))
    except StartupError as err:
        sys.exit(f"neko-satellite: {err}")


if __name__ == "__main__":
    main()
