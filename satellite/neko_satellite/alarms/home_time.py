"""The time by Home Assistant's clock. A Pi has no battery, and NTP steps its own at any moment."""

import ctypes
import time
import uuid
from dataclasses import dataclass
from pathlib import Path

# After a boot, Home Assistant may know both the time and that an alarm was cancelled.
WAIT_AFTER_BOOT_S = 120.0
TOLERANCE_S = 5.0
_TIME_ERROR = 5
_TIMEX_BYTES = 512  # more than `struct timex` on any architecture


class Machine:
    """This machine's clocks."""

    def __init__(self) -> None:
        try:
            self.boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
        except OSError:
            self.boot = uuid.uuid4().hex

    def uptime(self) -> float:
        """Return the seconds since the boot, which nothing steps and a suspend does not stop."""
        return time.clock_gettime(time.CLOCK_BOOTTIME)

    def time(self) -> float:
        """Return what it takes to be the POSIX time."""
        return time.time()

    def is_synchronised(self) -> bool:
        """Return whether any NTP client has told the kernel that the time is right."""
        state: int = ctypes.CDLL(None).adjtimex(ctypes.create_string_buffer(_TIMEX_BYTES))
        return 0 <= state < _TIME_ERROR


@dataclass(frozen=True)
class Reading:
    """The home's time at one moment, and how many seconds it was ahead of each clock here."""

    boot: str
    at: float
    over_uptime: float
    over_time: float

    def agrees_with(self, other: "Reading") -> bool:
        """Return whether the two would tell the same time."""
        apart = abs(self.over_uptime - other.over_uptime), abs(self.over_time - other.over_time)
        return self.boot == other.boot and max(apart) < TOLERANCE_S


class HomeTime:
    """Counts on from the last time that it was told, for as long as the machine stays up."""

    def __init__(self, machine: Machine, last: Reading | None) -> None:
        self._machine = machine
        self._last = last

    @property
    def is_known(self) -> bool:
        """Whether it has been told the time since the boot."""
        return self._last is not None and self._last.boot == self._machine.boot

    def set(self, now: float) -> None:
        """Take this as the time."""
        self._last = self._read(now)

    def now(self) -> float | None:
        """Return the time, or None while it is better to wait for it."""
        machine, last = self._machine, self._last
        if last is None:
            return None
        if self.is_known:
            return machine.uptime() + last.over_uptime
        if machine.uptime() < WAIT_AFTER_BOOT_S:
            return None
        if machine.is_synchronised():
            self.set(now := machine.time())
            return now
        # Each is behind by however long the power was off, so that no alarm is used up early.
        return max(machine.time() + last.over_time, last.at + machine.uptime())

    def reading(self) -> Reading | None:
        """Return what the next start should go by."""
        if self._last and self.is_known:
            return self._read(self._machine.uptime() + self._last.over_uptime)
        return self._last

    def _read(self, now: float) -> Reading:
        machine = self._machine
        return Reading(machine.boot, now, now - machine.uptime(), now - machine.time())
