"""Remote controls: a hub's activities, and the keys that an infrared remote lists."""

from typing import ClassVar, override

from homeassistant.components.remote import RemoteEntityFeature
from homeassistant.const import ATTR_ASSUMED_STATE, STATE_OFF, STATE_ON
from homeassistant.core import HomeAssistant, State

from ...language.ja.names.media import matching_source
from ...store import Store
from ...types.catalog import Device
from ...types.commands import Action, Command, Setting
from ...types.facts import Fact
from ...types.results import Status
from ..kind import Stateful
from ..media.keys import Keys, integration_of
from ..menus import Menu
from ..plans import Plan, RefusedError

_ACTIVITIES = Menu(
    "activity_list", "current_activity", "turn_on", "activity", RemoteEntityFeature.ACTIVITY
)
_BY_KEY = {
    Action.VOLUME: ("volume_up",),
    Action.CHANNEL: ("channel_up", "1"),
    Action.MUTE: ("mute",),
    Action.UNMUTE: ("mute",),
    Action.PLAY: ("play",),
    Action.PAUSE: ("pause",),
}
_POWER = (Action.ON, Action.OFF)
# Their on and off only say whether the hub may send.
_HUBS = ("broadlink",)


class Remote(Stateful):
    """One that lists its keys cannot report: its state is the key that was last sent."""

    domains = ("remote",)
    always = _POWER
    menus: ClassVar = {Setting.SOURCE: _ACTIVITIES}
    slow = True

    @override
    def actions(self, state: State) -> frozenset[Action]:
        keys = Keys.of(state)
        able = {action for action, needed in _BY_KEY.items() if any(map(keys.key, needed))}
        return super().actions(state).union(able, (Action.SELECT,) if keys.listed else ())

    @override
    def selects_itself(self, command: Command) -> bool:
        return True

    @override
    def fit(self, device: Device, command: Command) -> Command:
        if command.action is Action.CHANNEL:  # a key may bear a station's name
            return command
        if command.action not in device.actions or device.integration in _HUBS:
            raise RefusedError(Status.UNSUPPORTED)
        return super().fit(device, command)

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        keys = Keys.of(state, integration_of(hass, state))
        if command.action in _POWER:
            if not keys.listed:
                return super().plan(hass, store, state, command)
            if not keys.key(command.action) and (toggle := keys.key("power")):
                return Plan(Command(Action.PRESS), (keys.press(toggle),))
        elif command.action is Action.SELECT and not command.option:
            raise RefusedError(Status.NEEDS_VALUE)
        elif activity := matching_source(command.option or "", _ACTIVITIES.options(state)):
            chosen = Command(Action.SELECT, option=activity, setting=Setting.SOURCE)
            return Plan(chosen, _ACTIVITIES.steps(state, activity))
        return keys.plan(command)

    @override
    def is_already(self, state: State, command: Command) -> bool:
        return not Keys.of(state).listed and super().is_already(state, command)

    @override
    def has_obeyed(self, before: State, now: State, plan: Plan) -> bool:
        return bool(Keys.of(now).listed) or super().has_obeyed(before, now, plan)

    @override
    def undo(self, before: State, command: Command) -> Command | None:
        if command.step:
            return None  # how often the key was pressed is no longer known
        if command.action is Action.PRESS:
            return Command(Action.OFF)  # the same key again
        if Keys.of(before).listed:  # its "off" is only how it starts up
            before = State(before.entity_id, STATE_ON)
        elif (
            command.option and (activity := _ACTIVITIES.present(before)) and self.is_active(before)
        ):
            return Command(Action.SELECT, option=activity)
        return super().undo(before, command)

    @override
    def is_active(self, state: State) -> bool:
        return state.state == STATE_ON

    @override
    def describe(self, device: Device, state: State) -> Fact:
        if state.state not in (STATE_ON, STATE_OFF):
            return Fact("state.unknown")
        told = super().describe(device, state)
        only_sent = Keys.of(state).listed and not state.attributes.get(ATTR_ASSUMED_STATE)
        return Fact("assumed", state=told) if only_sent else told


KIND = Remote()
