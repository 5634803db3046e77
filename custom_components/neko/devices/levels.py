"""A device's setting, in the unit that people speak, and the arithmetic on it."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace

from homeassistant.const import STATE_OFF
from homeassistant.core import State

from ..types.commands import Action, Command
from ..types.results import Status
from .plans import RefusedError


@dataclass(frozen=True, slots=True)
class Level:
    """What 「〜を30にして」 sets."""

    action: Action
    attributes: tuple[str, ...]  # that may hold it
    factor: float = 1  # to percent
    zero_is_off: bool = False
    near: float = 5  # devices round to notches of their own, which few of them declare

    def read(self, state: State) -> float | None:
        """Return it, if the device reports it."""
        if self.zero_is_off and state.state == STATE_OFF:
            return 0
        for key in self.attributes:
            with suppress(KeyError, TypeError, ValueError):
                if math.isfinite(value := float(state.attributes[key])):
                    return value if self.factor == 1 else round(value * self.factor)
        return None

    def target(self, state: State, command: Command, low: float, high: float) -> float:
        """Return the value asked for. A step stops at a limit; a value past one is refused."""
        if command.value is not None:
            if not low <= command.value <= high:
                raise RefusedError(Status.OUT_OF_RANGE, (low, high))
            return command.value
        if command.step is None:
            raise RefusedError(Status.NEEDS_VALUE)
        present = self.read(state)
        if present is None or (state.state == STATE_OFF and command.step < 0):
            raise RefusedError(Status.NO_BASELINE)
        value = min(high, max(low, present + command.step))
        if value == present and command.step:
            raise RefusedError(Status.OUT_OF_RANGE, (low, high))
        return value

    def settle(
        self, state: State, command: Command, low: float = 0, high: float = 100
    ) -> tuple[Command, int]:
        """Return the command with a whole value in place of any step, and that value."""
        value = round(self.target(state, command, low, high))
        return replace(command, value=value, step=None), value

    def on_notch(
        self,
        state: State,
        command: Command,
        limits: tuple[float, float],
        notch: float | None,
        origin: float = 0,
    ) -> float:
        """Return the target, on one of the device's own notches. A step moves it at least one."""
        if notch and command.step:
            size = max(abs(command.step), notch)
            command = replace(command, step=math.copysign(size, command.step))
        value = self.target(state, command, *limits)
        snapped = origin + round((value - origin) / notch) * notch if notch else value
        return round(snapped if limits[0] <= snapped <= limits[1] else value, 6)

    def has_reached(self, before: State, now: State, wanted: float | None) -> bool:
        """Return whether it is near a value, or has moved: it may report while on its way."""
        if wanted is None or (present := self.read(now)) is None:
            return True
        return present != self.read(before) or abs(present - wanted) < self.near

    def restoring(self, before: State) -> Command | None:
        """Return the command that sets it as it was."""
        value = self.read(before)
        return None if value is None else Command(self.action, value)
