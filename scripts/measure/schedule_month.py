"""A simulated month of alarms, reminders, calls and timers, with kills and restarts."""

import asyncio
import json
import os
import sys
from collections import Counter
from pathlib import Path

from homeassistant.core import HomeAssistant

from devkit import toolchain

from .schedule_month_oracle import FAULTS

SEED, DAYS, KILLS = 1, 30, 100

_AIMED = ("within a write", "after a write", "before an effect", "after an effect")
_AIMED_AT_YES = ("before a yes", "after a yes")
_ROWS = {
    "Kills": "kills",
    **{f"… {each}": each for each in (*_AIMED, *_AIMED_AT_YES)},
    "Orderly restarts": "restarts",
    "Hours down": "hours down",
    "Items set": "yes to add",
    "… cancelled": "yes to cancel",
    "… skipped for a day": "yes to skip",
    "Times due": "due",
    "… done": "done",
    "… of those, sent to the phone as the speaker was away": "by phone",
    "… reported as missed": "missed",
    "… reported as cut short": "doubted",
    "Reported twice": "reported twice",
    "Done, and also reported as cut short": "done and doubted",
    "Done, and also reported as missed": "done and called missed",
    "Repeats that also fired while the clock was days out": "done by a clock that was days out",
    "Repeats that were also reported then": "reported by a clock that was days out",
    "Timers that a step of the clock ended early": "timers ended early by a step of the clock",
}


async def async_measure(_hass: HomeAssistant, folder: Path) -> str:
    """Return a Markdown table. The plan is seeded, but some kills come by the real clock."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "measure.schedule_month_kills", folder / "month"),
        *map(str, (SEED, DAYS, KILLS)),
        cwd=toolchain.ROOT,
        env=os.environ | {"PYTHONPATH": str(toolchain.ROOT / "scripts")},
        stdout=asyncio.subprocess.PIPE,
    )
    output, _ = await process.communicate()
    if process.returncode:
        raise toolchain.SetupError("The simulated month did not run to its end.")
    counts = Counter[str](json.loads(output))
    lines = [(f"The schedule, over {DAYS} days", "Measured", "Target"), ("---", "---", "---")]
    lines += [(name, f"{counts[key]:,}", "") for name, key in _ROWS.items()]
    lines += [(each.capitalize(), f"{counts[each]:,}", "0") for each in FAULTS]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
