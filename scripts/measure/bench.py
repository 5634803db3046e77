"""What `scripts/bench` does once everything is installed."""

import argparse
import asyncio
import importlib
import os
import platform
import re
import shutil
import sys
import tempfile
from pathlib import Path

from homeassistant.const import __version__ as ha_version

from demo import programs
from demo.instance import home_assistant
from devkit.ports import free_port
from devkit.toolchain import ROOT, STATE, SetupError, say

from . import memory_cases

PART_TIMEOUT_S = 3600


async def async_main(options: argparse.Namespace) -> int:
    """Run each part in a process of its own. A missed target is a result, not a failure."""
    memory_cases.use(options.cases)
    if options.child:
        print(f"\n{await _async_measure(options.child)}".rstrip())
        return 0
    print(_machine(), flush=True)
    failed = [part for part in options.only if await _async_in_child(part, options.cases)]
    if failed:
        raise SetupError(f"Failed: {', '.join(failed)}")
    return 0


async def _async_in_child(part: str, cases: list[str]) -> int:
    say(f"Measuring {part} ...")
    child = await asyncio.create_subprocess_exec(
        sys.executable, ROOT / "scripts/bench", "--child", part, *(f"--cases={e}" for e in cases)
    )
    try:
        return await child.wait()
    finally:
        if child.returncode is None:
            child.terminate()
            await asyncio.wait_for(child.wait(), 6 * programs.STOP_TIMEOUT_S)


async def _async_measure(part: str) -> str:
    """The folder, with its logs, is kept if the part fails."""
    folder = Path(tempfile.mkdtemp(dir=STATE, prefix=f"bench-{part}-"))
    try:
        async with (
            asyncio.timeout(PART_TIMEOUT_S),
            home_assistant(folder, free_port()) as hass,
        ):
            # Only now is `custom_components` on the path.
            module = importlib.import_module(f"measure.{part}")
            report: str = await module.async_measure(hass, folder)
    except Exception:
        say(f"The logs are in {folder}.")
        raise
    shutil.rmtree(folder)
    return report


def _machine() -> str:
    name = re.search(r"^(?:model name|Model)\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.M)
    return (
        f"{name[1] if name else 'Unknown processor'}, {os.process_cpu_count()} cores, "
        f"{platform.machine()}, load {os.getloadavg()[0]:.1f} at the start; "
        f"Home Assistant {ha_version}, Python {platform.python_version()}."
    )
