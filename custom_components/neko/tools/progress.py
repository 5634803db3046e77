"""Tells how far the bath or a washer has got, and no more than its sensors do."""

import math
import re
from collections.abc import Sequence
from datetime import timedelta
from typing import override

from homeassistant.const import ATTR_UNIT_OF_MEASUREMENT, STATE_OFF, STATE_ON
from homeassistant.core import State
from homeassistant.util import dt as dt_util

from ..language.ja.names.appliance_states import is_at_work
from ..language.ja.names.bath import BathRole, bath_role, stage_of
from ..language.ja.names.machines import Shows, says_finished, shows
from ..states import is_known
from ..types.catalog import Device, Kind
from ..types.facts import Fact
from ..types.results import Result, Status
from .context import Caller, ToolContext
from .readings import read
from .tool import Arguments, Effect, Tool

MAX_MINUTES = 24 * 60

_MINUTES_IN = {"s": 1 / 60, "min": 1, "h": 60, "": 1}
_CLOCK = re.compile(r"(\d{1,2}):(\d\d)(?::\d\d)?")  # ECHONET Lite's hours and minutes

type _Known = Sequence[tuple[Device, State]]


class ReadProgress(Tool):
    """A call gives what it is `of`, its `entity_ids`, and whether the question was `how_long`."""

    name = "progress"
    usual_effect = Effect.READS

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        await context.home.async_catalog()
        known = [
            (device, state)
            for device in context.home.devices(arguments["entity_ids"])
            if (state := context.hass.states.get(device.entity_id)) and is_known(state)
            if not device.assumed
        ]
        name, of_bath = Fact(f"machine.{arguments['of']}"), arguments["of"] == "bath"
        times = (_minutes(state) for device, state in known if shows(device) is Shows.TIME_LEFT)
        minutes = max((each for each in times if each is not None), default=None)
        told = _of_bath(known, minutes) if of_bath else _of_machine(name, known, minutes)
        if told is None:
            meters = [device for device, _ in known if shows(device) is Shows.POWER]
            unknown = Fact("progress.unknown", name=name)
            return Result(Status.DONE, (unknown, *read(context.home, meters).facts))
        busy = told.key in ("progress.running", "progress.filling")
        more = [Fact("progress.no_time")] if busy and arguments["how_long"] else []
        return Result(Status.DONE, (told, *more))


def _of_bath(known: _Known, minutes: int | None) -> Fact | None:
    monitors = [state for device, state in known if device.kind is Kind.SENSOR]
    stages = {stage_of(state.state) for state in monitors}
    if "warm" in stages:
        return Fact("progress.kept_warm")
    if "idle" in stages:
        return Fact("progress.not_filling")
    if minutes:
        return Fact("progress.left", name=Fact("bath.fill"), length=timedelta(minutes=minutes))
    if "filling" in stages:
        return Fact("progress.filling")
    if any(says_finished(state.state) for state in monitors):
        return Fact("progress.finished", name=Fact("bath.fill"))
    # The switch stays on while the full bath is kept warm.
    switches = {
        state.state
        for device, state in known
        if device.kind is Kind.BINARY_SENSOR
        or (device.kind is Kind.SWITCH and bath_role(device) is BathRole.FILL)
    }
    if STATE_ON in switches:
        return Fact("progress.switched_on")
    return Fact("progress.not_filling") if STATE_OFF in switches else None


def _of_machine(name: Fact, known: _Known, minutes: int | None) -> Fact | None:
    states = [state.state for device, state in known if shows(device) is Shows.RUNNING]
    at_work = set(map(is_at_work, states))
    if None in at_work:
        return Fact("progress.held", name=name)
    if any(map(says_finished, states)):
        return Fact("progress.finished", name=name)
    # One that is at rest may show how long its next wash would take.
    if at_work == {False} or (minutes == 0 and not at_work):
        return Fact("progress.at_rest", name=name)
    if minutes:
        return Fact("progress.left", name=name, length=timedelta(minutes=minutes))
    return Fact("progress.running", name=name) if at_work else None


def _minutes(state: State) -> int | None:
    """Return the time left, from a length or from the moment of the end."""
    try:
        if clock := _CLOCK.fullmatch(state.state):
            left: float = int(clock[1]) * 60 + int(clock[2])
        elif end := dt_util.parse_datetime(state.state) if "T" in state.state else None:
            left = (dt_util.as_utc(end) - dt_util.utcnow()) / timedelta(minutes=1)
        else:
            unit = state.attributes.get(ATTR_UNIT_OF_MEASUREMENT) or ""
            left = float(state.state) * _MINUTES_IN[unit]
    except KeyError, ValueError:
        return None
    return math.ceil(round(max(left, 0), 3)) if left <= MAX_MINUTES else None
