"""What the add-on does beside serving."""

import asyncio
import logging
import time
from contextlib import suppress

from yarl import URL

from .. import child_process
from ..check.report import check
from ..engine import Engine
from .options import Options
from .supervisor import announce

_LOGGER = logging.getLogger(__name__)

VOICEVOX = "neko-voicevox"
VOICEVOX_WAIT_S = 120


async def run(options: Options, supervisor: str, engine: Engine, url: URL) -> None:
    """Announce the engine, keep VOICEVOX running, and try the models if that is asked for."""
    assert url.port
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(announce(supervisor, url.port, options.settings.api_key))
        if options.voicevox_port:
            tasks.create_task(_keep_voicevox(options.voicevox_port))
        if options.check:
            with suppress(TimeoutError):
                async with asyncio.timeout(VOICEVOX_WAIT_S):
                    while engine.tts.health()["fallback"]:  # noqa: ASYNC110 - it is polled too
                        await asyncio.sleep(0.2)
            await check(str(url), options.settings.api_key)


async def _keep_voicevox(port: int) -> None:
    """Open JTalk speaks while it is down."""
    delay = child_process.FIRST_RESTART_S
    while True:
        started = time.monotonic()
        async with child_process.spawn(VOICEVOX, "--port", str(port)) as child:
            _LOGGER.warning("VOICEVOX exited with %s, and will be restarted", await child.wait())
        delay = await child_process.wait_before_restart(delay, started)
