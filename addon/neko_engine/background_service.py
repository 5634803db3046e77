"""The base of every model and server that `/health` reports on."""

import logging
from abc import ABC, abstractmethod
from dataclasses import asdict
from typing import Any

from .status import State, Status

_LOGGER = logging.getLogger(__name__)


class BackgroundService(ABC):
    """A model or a server that gets itself ready in the background and says how that goes."""

    backend: str
    status = Status(State.STARTING)

    def __str__(self) -> str:
        return self.backend

    @abstractmethod
    async def run(self) -> None:
        """Get ready and stay so. Cancelling this stops whatever it started."""

    def report(self, status: Status) -> None:
        """Take a new status, and log it if more than the percentage has changed."""
        if (status.state, status.reason) != (self.status.state, self.status.reason):
            level = logging.WARNING if status.state is State.MISSING else logging.INFO
            reason = f": {status.reason}" if status.reason else ""
            _LOGGER.log(level, "%s is %s%s", self, status.state, reason)
        self.status = status

    def health(self) -> dict[str, Any]:
        """Return this service's entry in the health report."""
        return {"backend": self.backend, **asdict(self.status)}
