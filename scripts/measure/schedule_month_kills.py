"""Lives a month and is killed: `python -m measure.schedule_month_kills FOLDER SEED DAYS KILLS`.

Prints the oracle's counts as JSON. Each life is a fork, as importing Home Assistant takes seconds.
"""

import asyncio
import gc
import json
import logging
import os
import select
import signal
import socket
import sys
import time
import traceback
from collections import Counter
from pathlib import Path
from typing import Any, NoReturn

from .schedule_month_clock import Clock, FastLoop
from .schedule_month_oracle import Oracle
from .schedule_month_plan import START, Plan, Stop, make

LIFE_TIMEOUT_S = 300
KILLS_PER_RESTART = 3


class Month:
    """Runs the lives, and keeps the journal that the far ends write."""

    def __init__(self, folder: Path, plan: Plan, url: str) -> None:
        self.journal = folder / "journal.jsonl"
        self._folder, self._plan, self._url = folder, plan, url
        self._clock = Clock(plan)
        self._file = os.open(self.journal, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        self._stop = Stop(START + 1, "restart", 1, 0, 0)
        self._moments = self._cue = 0
        self._renamed = False
        self._clock.install()

    def run(self) -> None:
        """Live the first life here, so that the others find everything imported."""
        sys.addaudithook(self._on_audit)
        self._live()
        gc.freeze()
        for stop in (*self._plan.stops, Stop(self._plan.end, "end", 0, 0, 0)):
            self._stop, up = stop, self._clock.t
            killed = self._fork()
            self._write("life", up=up, way=stop.way, killed=killed)
            self._clock.advance(stop.down_s)

    def _fork(self) -> bool:
        cue, self._cue = os.pipe()
        if not (child := os.fork()):
            self._live_and_exit()
        os.close(self._cue)
        way = self._stop.way
        if way != "starting" and not select.select([cue], [], [], LIFE_TIMEOUT_S)[0]:
            os.kill(child, signal.SIGKILL)
            sys.exit("Home Assistant hung.")
        if way in ("starting", "near", "anywhere"):
            time.sleep(self._stop.delay_s)
            os.kill(child, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        os.close(cue)
        if status not in (0, -signal.SIGKILL):
            sys.exit("Home Assistant failed.")
        return status != 0

    def _live_and_exit(self) -> NoReturn:
        try:
            self._live()
        except BaseException:  # noqa: BLE001
            traceback.print_exc()
            os._exit(1)
        os._exit(0)

    def _live(self) -> None:
        asyncio.run(self._async_live(), loop_factory=lambda: FastLoop(self._clock))

    async def _async_live(self) -> None:
        from demo.instance import prepare  # only with the clock in place
        from devkit.ports import free_port

        from .schedule_month_life import Life

        if not self._cue:
            prepare(self._folder, free_port())
        life, stop = Life(self._folder, self._url, self._plan, self._clock, self._note), self._stop
        await life.async_start()
        await life.async_live(stop.t)
        if stop.way == "anywhere":
            os.write(self._cue, b".")
        if stop.way not in ("restart", "end"):
            await life.async_live(self._plan.end)
            os.kill(os.getpid(), signal.SIGKILL)
        await life.hass.async_stop()

    def _note(self, what: str, **details: Any) -> None:
        if what != "asked":
            self._moment("before a yes" if what in ("yes", "no") else "before an effect")
        self._write(what, **details)
        if what != "asked":
            self._moment("after a yes" if what in ("yes", "no") else "after an effect")

    def _write(self, what: str, **details: Any) -> None:
        line = json.dumps({"what": what, "t": self._clock.t, **details}, ensure_ascii=False)
        os.write(self._file, f"{line}\n".encode())
        os.fsync(self._file)

    def _on_audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        """The schedule is written to a new file, which is renamed, and then its folder synced."""
        if event == "os.rename" and str(arguments[1]).endswith("neko.schedule"):
            self._moment("within a write")
            self._renamed = True
        elif event == "open" and self._renamed:
            self._renamed = False
            self._moment("after a write")

    def _moment(self, name: str) -> None:
        stop = self._stop
        if self._clock.t < stop.t or stop.way not in ("aimed", "near"):
            return
        self._moments += 1
        if self._moments == stop.moments + 1 and stop.way == "near":
            os.write(self._cue, b".")
        elif self._moments == stop.moments + 1:
            self._write("aimed", moment=name)
            os.kill(os.getpid(), signal.SIGKILL)


def main(folder: Path, seed: int, days: int, kills: int) -> None:
    """Print the counts, and any faults."""
    folder.mkdir(parents=True)
    logging.basicConfig(filename=folder / "home-assistant.log", level=logging.WARNING)
    plan = make(seed, days, kills, kills // KILLS_PER_RESTART)
    with socket.socket() as closed:  # bound and not listening, as a server that is down
        closed.bind(("127.0.0.1", 0))
        month = Month(folder, plan, f"http://127.0.0.1:{closed.getsockname()[1]}")
        month.run()
    journal = list(map(json.loads, month.journal.read_text().splitlines()))
    oracle, lives = Oracle(plan, journal), [each for each in journal if each["what"] == "life"]
    counts = oracle.counts + Counter(each["moment"] for each in journal if each["what"] == "aimed")
    counts["kills"] = sum(each["killed"] for each in lives)
    counts["restarts"] = len(lives) - 1 - counts["kills"]
    counts["hours down"] = round(sum(each.down_s for each in plan.stops) / 3600)
    print(*oracle.faults, sep="\n", file=sys.stderr)
    print(json.dumps(counts))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
