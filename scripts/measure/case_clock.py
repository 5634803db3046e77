"""A wall clock that stands still until it is moved. Timeouts go by the steady one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from unittest.mock import patch

from homeassistant.helpers import entity, event
from homeassistant.util import dt as dt_util


@dataclass
class Clock:
    """Set `time` to move it."""

    time: datetime

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Be the time of Home Assistant and its integrations."""
        with (
            patch("time.time", self._timestamp),
            patch.object(entity, "timer", self._timestamp),  # which dates each state
            patch.multiple(dt_util, now=self._now, utcnow=self._utcnow),
            patch.multiple(
                event, time_tracker_utcnow=self._utcnow, time_tracker_timestamp=self._timestamp
            ),
        ):
            yield

    def _timestamp(self) -> float:
        return self.time.timestamp()

    def _now(self, time_zone: tzinfo | None = None) -> datetime:
        return self.time.astimezone(time_zone or dt_util.get_default_time_zone())

    def _utcnow(self) -> datetime:
        return self.time.astimezone(UTC)
