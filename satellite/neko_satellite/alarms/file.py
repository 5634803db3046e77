"""The alarms on the disk."""

import asyncio
import json
import logging
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

import voluptuous as vol

from ..files import write_atomically
from .home_time import Reading
from .times import ALARM_TIME, ALARM_TIMES, KEY, MAX_ALARMS, AlarmTime, number

_LOGGER = logging.getLogger(__name__)

VERSION = 1
WRITE_TIMEOUT_S = 3.0
RETRY_S = 60.0

_SECONDS = number(-sys.float_info.max, sys.float_info.max)
_READING = {"boot": str, "at": _SECONDS, "over_uptime": _SECONDS, "over_time": _SECONDS}
_SCHEMA = vol.Schema(
    {
        "version": VERSION,
        "alarms": ALARM_TIMES,
        "rung": vol.All([KEY], vol.Length(max=MAX_ALARMS), vol.Coerce(tuple)),
        "snooze": vol.Maybe(ALARM_TIME),
        "time": vol.All(vol.Schema(_READING, required=True), lambda data: Reading(**data)),
    },
    required=True,
)


@dataclass(frozen=True)
class KeptAlarms:
    """What outlasts a restart."""

    alarms: tuple[AlarmTime, ...] = ()
    """Home Assistant's list."""
    rung: tuple[str, ...] = ()
    """The last keys, oldest first."""
    snooze: AlarmTime | None = None
    """By the button, until it is in the list."""

    @property
    def times(self) -> tuple[AlarmTime, ...]:
        """All that it holds, rung or not."""
        return (*self.alarms, self.snooze) if self.snooze else self.alarms


class AlarmFile:
    """Writes only what has changed, to spare an SD card."""

    def __init__(self, folder: Path) -> None:
        self.kept = KeptAlarms()
        self.reading: Reading | None = None
        self._path = folder / "alarms.json"
        # An SD card can take seconds over a write. One thread keeps them in order.
        self._writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="alarms")
        self._writing: Future[None] | None = None
        self._failed_at: float | None = None
        try:
            data = _SCHEMA(json.loads(self._path.read_bytes()))
        except FileNotFoundError:
            pass
        except (OSError, ValueError, RecursionError, vol.Invalid) as err:
            _LOGGER.warning("Ignoring %s: %s", self._path, err)
        else:
            self.kept = KeptAlarms(data["alarms"], data["rung"], data["snooze"])
            self.reading = data["time"]

    def keep(self, kept: KeptAlarms, reading: Reading | None) -> None:
        """Take these, and write them if the file would otherwise mislead the next start."""
        changed, self.kept = kept != self.kept, kept
        if reading is None:
            return
        stepped = kept.times and not (self.reading and reading.agrees_with(self.reading))
        if changed or stepped or self._should_retry():
            self.reading = reading
            data = {"version": VERSION, **asdict(kept), "time": asdict(reading)}
            self._writing = self._writer.submit(self._write, json.dumps(data, ensure_ascii=False))

    async def written(self) -> None:
        """Return once all is on the disk, or it has failed, or it is taking too long."""
        if self._writing:
            await asyncio.wait([asyncio.wrap_future(self._writing)], timeout=WRITE_TIMEOUT_S)

    def _should_retry(self) -> bool:
        failed_at, idle = self._failed_at, self._writing is None or self._writing.done()
        return idle and failed_at is not None and time.monotonic() - failed_at >= RETRY_S

    def _write(self, text: str) -> None:
        try:
            write_atomically(self._path, text)
        except OSError as err:
            if self._failed_at is None:
                _LOGGER.warning("The alarms will not outlast a restart: %s", err)
            self._failed_at = time.monotonic()
        else:
            self._failed_at = None
