"""The service calls that carry out a command, and the refusal to make any."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from homeassistant.core import Context, State

from ..types.commands import Command
from ..types.results import Status


@dataclass(frozen=True, slots=True)
class ServiceStep:
    """A service for the entity."""

    name: str
    data: dict[str, Any] = field(default_factory=dict)
    unless_state: str | None = None
    domain: str | None = None  # if not the entity's own
    blocking: bool = True


@dataclass(frozen=True, slots=True)
class Plan:
    """The services, and the command as they will carry it out."""

    command: Command
    services: tuple[ServiceStep, ...]
    then: Callable[[State], Plan] | None = None  # plans the rest, from the state after these
    back: tuple[ServiceStep, ...] = ()  # what takes them back, should the rest be refused
    variables: dict[str, Any] | None = None  # to run a script with, in place of services
    find: Callable[[Context], Awaitable[Plan]] | None = None  # asks the device for the rest


def one_service(command: Command, name: str, /, **data: Any) -> Plan:
    """Return the usual plan."""
    return Plan(command, (ServiceStep(name, data),))


class RefusedError(Exception):
    """The device cannot do this, so it is left as it was."""

    def __init__(
        self,
        status: Status,
        limits: tuple[float, float] | None = None,
        missing: tuple[str, ...] = (),
        offered: tuple[str, ...] = (),
    ) -> None:
        super().__init__(status)
        self.status = status
        self.limits = limits
        self.missing = missing
        self.offered = offered
