"""TVs and speakers."""

from typing import ClassVar, override

from homeassistant.components.media_player import MediaPlayerEntityFeature as Feature
from homeassistant.core import HomeAssistant, State

from ...states import has_feature
from ...store import Store
from ...types.commands import Action, Command
from ...types.results import Status
from ..kind import Stateful, States
from ..levels import Level
from ..plans import Plan, RefusedError, one_service

_MUTING = (Action.MUTE, Action.UNMUTE)


class MediaPlayer(Stateful):
    """Its power, its playing and its volume."""

    domains = ("media_player",)
    by_feature: ClassVar = {
        Action.ON: Feature.TURN_ON,
        Action.OFF: Feature.TURN_OFF,
        Action.VOLUME: Feature.VOLUME_SET | Feature.VOLUME_STEP,
        Action.MUTE: Feature.VOLUME_MUTE,
        Action.UNMUTE: Feature.VOLUME_MUTE,
        Action.PLAY: Feature.PLAY,
        Action.PAUSE: Feature.PAUSE,
        Action.STOP: Feature.STOP,
        Action.NEXT: Feature.NEXT_TRACK,
        Action.PREVIOUS: Feature.PREVIOUS_TRACK,
    }
    level: ClassVar[Level] = Level(Action.VOLUME, ("volume_level",), factor=100, near=2)
    slow = True
    services: ClassVar = {
        **Stateful.services,
        Action.PLAY: "media_play",
        Action.PAUSE: "media_pause",
        Action.STOP: "media_stop",
        Action.NEXT: "media_next_track",
        Action.PREVIOUS: "media_previous_track",
    }
    results: ClassVar[States] = {Action.ON: ("on", "playing", "paused"), Action.OFF: ("off",)}
    contrary: ClassVar[States] = {
        Action.ON: ("off", "standby"),
        Action.OFF: ("on", "playing", "paused", "buffering"),
        Action.PLAY: ("off", "standby", "idle", "paused"),
        Action.PAUSE: ("playing",),
        Action.STOP: ("playing",),
    }
    at_rest = ("off", "standby")

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        if command.action in _MUTING:
            muted = command.action is Action.MUTE
            return one_service(Command(command.action), "volume_mute", is_volume_muted=muted)
        if command.action is not Action.VOLUME:
            return super().plan(hass, store, state, command)
        absolute = has_feature(state, Feature.VOLUME_SET)
        if command.value is None and command.step and not (absolute and self.level.read(state)):
            return one_service(command, "volume_up" if command.step > 0 else "volume_down")
        if not absolute:
            raise RefusedError(Status.UNSUPPORTED)
        command, volume = self.level.settle(state, command)
        return one_service(command, "volume_set", volume_level=volume / 100)

    @override
    def has_obeyed(self, before: State, now: State, plan: Plan) -> bool:
        command = plan.command
        if command.action in _MUTING:
            return now.attributes.get("is_volume_muted") in (None, command.action is Action.MUTE)
        if command.action is Action.VOLUME:
            return self.level.has_reached(before, now, command.value)
        return super().has_obeyed(before, now, plan)

    @override
    def may_vanish(self, command: Command) -> bool:
        """Many a TV is unavailable when it is off."""
        return command.action is Action.OFF


KIND = MediaPlayer()
