"""Moves within what is playing."""

from datetime import datetime

from homeassistant.core import State
from homeassistant.util import dt as dt_util

from ...types.commands import Command
from ...types.results import Status
from ..plans import Plan, RefusedError, ServiceStep
from .menus import OFF_STATES


def position_of(state: State) -> float | None:
    """Return the second that it has reached. A player reports that only now and then."""
    reported = state.attributes.get("media_position")
    since = state.attributes.get("media_position_updated_at")
    if reported is None:
        return None
    runs_on = state.state == "playing" and isinstance(since, datetime)
    return float(reported) + (
        (dt_util.utcnow() - since).total_seconds() if runs_on and since else 0
    )


def plan_seek(state: State, command: Command) -> Plan:
    """Return the plan for a second, or for a step of some. One back stops at the start."""
    if not command.has_amount:
        raise RefusedError(Status.NEEDS_VALUE)
    present, second = position_of(state), command.value
    if second is None and present is not None:
        second = max(0, present + (command.step or 0))
    if second is None or state.state in (*OFF_STATES, "idle"):
        raise RefusedError(Status.NO_BASELINE)
    if not 0 <= second < (state.attributes.get("media_duration") or float("inf")):
        raise RefusedError(Status.OUT_OF_RANGE)
    restarts = (ServiceStep("media_play"),) if (command.value, state.state) == (0, "paused") else ()
    return Plan(command, (ServiceStep("media_seek", {"seek_position": round(second)}), *restarts))
