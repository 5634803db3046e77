"""Fans and purifiers."""

import math
from dataclasses import replace
from typing import ClassVar, override

from homeassistant.components.fan import FanEntityFeature
from homeassistant.const import (
    STATE_ON,
)
from homeassistant.core import (
    HomeAssistant,
    State,
)

from ...store import Store
from ...types.commands import Action, Command
from ..kind import Stateful
from ..levels import Level
from ..plans import Plan, one_service


class Fan(Stateful):
    """Its speed has notches."""

    domains = ("fan",)
    always = (Action.ON, Action.OFF)
    by_feature: ClassVar = {Action.SPEED: FanEntityFeature.SET_SPEED}
    level: ClassVar[Level] = Level(Action.SPEED, ("percentage",), zero_is_off=True)

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        if command.action is not Action.SPEED:
            return super().plan(hass, store, state, command)
        if command.step:
            # A three-speed fan would round a small step back to where it is.
            size = max(abs(command.step), int(state.attributes.get("percentage_step") or 1))
            command = replace(command, step=math.copysign(size, command.step))
        command, percentage = self.level.settle(state, command, low=1)
        return one_service(command, "set_percentage", percentage=percentage)

    @override
    def has_obeyed(self, before: State, now: State, plan: Plan) -> bool:
        wanted, present = plan.command.value, self.level.read(now)
        notch = now.attributes.get("percentage_step")
        if notch and wanted and present is not None and present == self.level.read(before):
            reached = round(present / notch) in (round(wanted / notch), math.ceil(wanted / notch))
            return now.state == STATE_ON and reached
        return super().has_obeyed(before, now, plan)


KIND = Fan()
