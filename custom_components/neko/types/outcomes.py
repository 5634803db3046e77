"""What became of a command. No Home Assistant imports."""

from dataclasses import dataclass
from enum import StrEnum

from .catalog import Device
from .commands import Command


class Status(StrEnum):
    """How a command ended."""

    DONE = "done"
    ALREADY = "already"
    UNDERWAY = "underway"  # sent, and the device has not answered yet
    FAILED = "failed"
    UNAVAILABLE = "unavailable"
    UNSUPPORTED = "unsupported"
    OUT_OF_RANGE = "out_of_range"
    NEEDS_VALUE = "needs_value"
    NO_BASELINE = "no_baseline"  # a change from a value that is not known, or while it is off
    NEEDS_CONSENT = "needs_consent"
    NEEDS_PIN = "needs_pin"
    NO_PIN = "no_pin"  # it would need the PIN, and the owner has set none
    FORBIDDEN = "forbidden"  # by Neko's options
    DENIED = "denied"  # by the user's permissions

    @property
    def ok(self) -> bool:
        """Whether the device is, or is about to be, as asked."""
        return self in (Status.DONE, Status.ALREADY, Status.UNDERWAY)

    @property
    def waits(self) -> bool:
        """Whether the right answer to a question would let it go ahead."""
        return self in (Status.NEEDS_CONSENT, Status.NEEDS_PIN)


@dataclass(frozen=True, slots=True)
class Outcome:
    """One device's part in a command."""

    device: Device
    label: str  # what to call the device aloud
    command: Command  # with a step turned into its value, and the mode that was chosen
    status: Status
    limits: tuple[float, float] | None = None  # for `OUT_OF_RANGE`
    undo: Command | None = None
    unseen: bool = False  # it was stopped because Neko cannot tell where it leads
    missing: tuple[str, ...] = ()  # a script's required fields, for `NEEDS_VALUE`


class RefusedError(Exception):
    """The device cannot do this, so it is left as it was."""

    def __init__(
        self,
        status: Status,
        limits: tuple[float, float] | None = None,
        missing: tuple[str, ...] = (),
    ) -> None:
        super().__init__(status)
        self.status = status
        self.limits = limits
        self.missing = missing
