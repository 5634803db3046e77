"""What the add-on does beside serving."""

import asyncio
import logging
import time
from contextlib import suppress

from yarl import URL

from .. import bug_report, child_process
from ..check.report import check
from ..engine import Engine
from ..private_link.port import PrivatePort
from .options import Options
from .supervisor import announce, opened_ports

_LOGGER = logging.getLogger(__name__)

VOICEVOX = "neko-voicevox"
VOICEVOX_WAIT_S = 120
_REPORT_STARTS = "--- For a bug: copy from here, or use Download diagnostics on Neko's page ---"
_REPORT_ENDS = "--- to here. The rest of this log may hold addresses and names. ---"


async def run(
    options: Options, supervisor: str, engine: Engine, url: URL, private: PrivatePort
) -> None:
    """Announce the engine, keep VOICEVOX running, and try the models if that is asked for."""
    assert url.port
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(announce(supervisor, url.port, options.settings.api_key))
        tasks.create_task(_serve_other_machines(options, supervisor, engine, url, private))
        if options.voicevox_port:
            tasks.create_task(_keep_voicevox(options.voicevox_port))
        if options.check:
            with suppress(TimeoutError):
                async with asyncio.timeout(VOICEVOX_WAIT_S):
                    while engine.tts.health()["fallback"]:  # noqa: ASYNC110 - it is polled too
                        await asyncio.sleep(0.2)
            engine.checks = (await check(str(url), options.settings.api_key)).results
            report = bug_report.as_text(await engine.report())
            print(f"\n{_REPORT_STARTS}\n{report}{_REPORT_ENDS}", flush=True)


async def _serve_other_machines(
    options: Options, supervisor: str, engine: Engine, url: URL, private: PrivatePort
) -> None:
    """Opening the private port is all that turns it on. Its failure spares this Home Assistant."""
    opened = await opened_ports(supervisor)
    if f"{url.port}/tcp" in opened:
        _LOGGER.warning(
            "Port %s is open and not encrypted. For another machine, open %s in its place",
            url.port,
            private.port,
        )
    if not (outside := opened.get(f"{private.port}/tcp")):
        return
    if not options.has_owners_key:
        _LOGGER.warning("Set the API key in the options: Neko on another machine needs it")
    await private.serve(engine, options.settings.api_key, outside)


async def _keep_voicevox(port: int) -> None:
    """Open JTalk speaks while it is down."""
    delay = child_process.FIRST_RESTART_S
    while True:
        started = time.monotonic()
        async with child_process.spawn(VOICEVOX, "--port", str(port)) as child:
            _LOGGER.warning("VOICEVOX exited with %s, and will be restarted", await child.wait())
        delay = await child_process.wait_before_restart(delay, started)
