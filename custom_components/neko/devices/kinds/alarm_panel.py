"""Alarm panels. The executor asks before one is disarmed, or armed more weakly."""

from typing import override

from homeassistant.components.alarm_control_panel import AlarmControlPanelEntityFeature as Feature
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er

from ...language.ja.names.arming import AWAY, DISARMED, arming_mode
from ...states import has_feature
from ...store import Store
from ...types.catalog import Device
from ...types.commands import Action, Command, Setting
from ...types.facts import Fact
from ...types.results import Status
from ..kind import DeviceKind
from ..plans import Plan, RefusedError, one_service

# A bare 「警戒して」 takes the first that the panel has.
_MODES = {
    AWAY: Feature.ARM_AWAY,
    "armed_home": Feature.ARM_HOME,
    "armed_night": Feature.ARM_NIGHT,
    "armed_vacation": Feature.ARM_VACATION,
}


class AlarmPanel(DeviceKind):
    """`on` arms it, `select` arms it in a mode, and `off` disarms it."""

    domains = ("alarm_control_panel",)
    always = (Action.ON, Action.OFF, Action.SELECT)
    slow = True
    resends = False  # arming again would start the exit delay again

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        mode = _wanted(state, command)
        needed = "code_format" if mode == DISARMED else "code_arm_required"
        if state.attributes.get(needed) and mode != state.state and not _has_code(hass, state):
            raise RefusedError(Status.NEEDS_CODE)
        service = "alarm_disarm" if mode == DISARMED else mode.replace("armed", "alarm_arm")
        return one_service(_command(mode), service)

    @override
    def is_already(self, state: State, command: Command) -> bool:
        return state.state == (command.option or DISARMED)

    @override
    def has_obeyed(self, before: State, now: State, plan: Plan) -> bool:
        on_the_way = "arming" if plan.command.option else "disarming"
        return now.state == on_the_way or self.is_already(now, plan.command)

    @override
    def undo(self, before: State, command: Command) -> Command | None:
        return _command(before.state) if before.state in (DISARMED, *_MODES) else None

    @override
    def is_active(self, state: State) -> bool:
        return state.state.startswith("armed")

    @override
    def describe(self, device: Device, state: State) -> Fact:
        if state.state in _MODES:
            return Fact("state.armed", mode=Fact(f"arming.{state.state}"))
        return Fact(f"state.panel.{state.state}")


def _wanted(state: State, command: Command) -> str:
    if command.action is Action.OFF:
        return DISARMED
    offered = [mode for mode, feature in _MODES.items() if has_feature(state, feature)]
    if command.action is Action.ON:
        # Away would have the house's own sleepers set it off.
        mode = state.state if state.state in offered else next(iter(offered), None)
    elif command.setting not in (None, Setting.OPTION, Setting.PRESET):
        mode = None
    elif not command.option:
        raise RefusedError(Status.NEEDS_VALUE)
    else:
        mode = arming_mode(command.option)
    if mode is None or mode not in (DISARMED, *offered):
        raise RefusedError(Status.UNSUPPORTED)
    return mode


def _command(mode: str) -> Command:
    return Command(Action.OFF) if mode == DISARMED else Command(Action.SELECT, option=mode)


def _has_code(hass: HomeAssistant, state: State) -> bool:
    """Home Assistant sends the default code of the entity's settings by itself."""
    entry = er.async_get(hass).async_get(state.entity_id)
    options = entry.options.get(state.domain) if entry else None
    return bool(options and options.get("default_code"))


KIND = AlarmPanel()
