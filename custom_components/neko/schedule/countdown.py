"""Timers and the stopwatch as they are stored, so their fields keep their names."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from homeassistant.util import dt as dt_util

from .item import Asker

STOPWATCH = "stopwatch"  # its key among the timers
MAX_NAME = 40


def _now() -> float:
    return dt_util.utcnow().timestamp()


def _since(moment: float | None) -> float:
    """A machine with no clock of its own may start up in the past."""
    return 0 if moment is None else max(0, _now() - moment)


@dataclass(frozen=True, slots=True)
class Countdown:
    """One timer."""

    id: str
    name: str
    length: int  # seconds, as it was started
    asker: Asker
    device_id: str | None  # that shows and rings it
    speakers: tuple[str, ...] = ()  # where it rings if no one device does
    seconds: float = 0
    since: float | None = None  # POSIX time at which it had that many left; none while paused
    begun: bool = False  # it may have rung

    @property
    def left(self) -> float:
        """Return seconds, which are negative once it has run out."""
        return self.seconds - _since(self.since)

    @property
    def paused(self) -> bool:
        """Whether it is held."""
        return self.since is None

    def with_left(self, seconds: float, *, paused: bool) -> Self:
        """Return it with this long to go from now."""
        return replace(self, seconds=seconds, since=None if paused else _now(), begun=False)

    def as_json(self) -> dict[str, Any]:
        """Return it as it is stored."""
        return asdict(self) | {"speakers": list(self.speakers)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Read what `as_json` wrote."""
        return cls(**{**data, "asker": Asker(**data["asker"]), "speakers": tuple(data["speakers"])})


@dataclass(frozen=True, slots=True)
class Elapsed:
    """What the home's one stopwatch shows."""

    seconds: float = 0
    since: float | None = None  # POSIX time at which it showed that many; none while stopped

    @property
    def total(self) -> float:
        """Return seconds."""
        return self.seconds + _since(self.since)

    @property
    def running(self) -> bool:
        """Whether it is counting."""
        return self.since is not None

    def going_on(self, *, running: bool) -> Self:
        """Return it running, or stopped, from now."""
        return replace(self, seconds=self.total, since=_now() if running else None)
