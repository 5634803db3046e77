"""What the engine's choices of files, threads and flags depend on."""

import os
import platform
from dataclasses import dataclass

# A Pi 5 has four cores, and the usual one 8 GB.
SMALL_BOARD_CORES = 4
TIGHT_MEMORY_BYTES = 12 * 10**9


@dataclass(frozen=True)
class Machine:
    """The processor and the memory."""

    arm: bool
    cores: int
    memory_bytes: int

    @property
    def is_small_board(self) -> bool:
        """Whether it has a Pi's few cores, which the model must share with speech."""
        return self.arm and self.cores <= SMALL_BOARD_CORES

    @property
    def is_tight(self) -> bool:
        """Whether the models would fill most of its memory."""
        return self.memory_bytes < TIGHT_MEMORY_BYTES


def detect() -> Machine:
    """Return this machine, with only the cores that this process may use."""
    return Machine(
        arm=platform.machine() == "aarch64",
        cores=len(os.sched_getaffinity(0)),
        memory_bytes=os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"),
    )
