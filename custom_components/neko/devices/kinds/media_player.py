"""TVs and speakers."""

from dataclasses import replace
from typing import ClassVar, override

from homeassistant.components.media_player import MediaPlayerEntityFeature as Feature
from homeassistant.core import HomeAssistant, State

from ...language.ja.names.media import is_source
from ...states import has_feature
from ...store import Store
from ...types.catalog import Device
from ...types.commands import Action, Command, Setting
from ...types.results import Status
from ..kind import Stateful, States
from ..levels import Level
from ..media.keys import integration_of, presses
from ..media.menus import OFF_STATES, REPEAT, SHUFFLE, SOUND_MODES, SOURCES
from ..media.music import plan_anything, plan_search
from ..media.seeking import plan_seek, position_of
from ..media.tuning import TOGGLING, plan_tuning
from ..plans import Plan, RefusedError, ServiceStep, one_service

_MUTING = (Action.MUTE, Action.UNMUTE)
_TUNING = (Action.CHANNEL, Action.SELECT)
_SILENT = (*OFF_STATES, "idle", "paused")


class MediaPlayer(Stateful):
    """Its power, its volume, and what it plays."""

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
        Action.SEARCH: Feature.SEARCH_MEDIA,
        Action.SEEK: Feature.SEEK,
    }
    menus: ClassVar = {
        Setting.SOURCE: SOURCES,
        Setting.SOUND_MODE: SOUND_MODES,
        Setting.SHUFFLE: SHUFFLE,
        Setting.REPEAT: REPEAT,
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
        Action.PLAY: _SILENT,
        Action.SEARCH: OFF_STATES,  # a receiver's tuner is never more than "on"
        Action.PAUSE: ("playing",),
        Action.STOP: ("playing",),
    }
    at_rest = OFF_STATES

    @override
    def actions(self, state: State) -> frozenset[Action]:
        actions = super().actions(state)
        if state.attributes.get("device_class") == "speaker":
            return actions
        zaps = has_feature(state, Feature.PLAY_MEDIA) and Action.SEARCH not in actions
        # Bravia and Android TV list their apps only in the browse tree.
        lists = zaps and has_feature(state, Feature.BROWSE_MEDIA)
        return actions.union([Action.CHANNEL] * zaps, [Action.SELECT] * lists)

    @override
    def selects_itself(self, command: Command) -> bool:
        if command.setting:
            return command.setting is Setting.SOURCE
        return is_source(command.option or "")

    @override
    def fit(self, device: Device, command: Command) -> Command:
        if command.action is Action.PLAY and command.option:
            return Command(Action.SEARCH, option=command.option)
        # Only its state tells whether a source, or its remote, has what these ask for.
        by_state = command.action in (Action.SEARCH, *_TUNING)
        return command if by_state else super().fit(device, command)

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        match command.action:
            case Action.MUTE | Action.UNMUTE:
                muted = command.action is Action.MUTE
                return one_service(Command(command.action), "volume_mute", is_volume_muted=muted)
            case Action.VOLUME:
                return self._plan_volume(state, command)
            case Action.CHANNEL | Action.SELECT:
                return plan_tuning(hass, state, command)
            case Action.SEARCH:
                return plan_search(hass, state, command)
            case Action.SEEK:
                return plan_seek(state, command)
            case Action.NEXT | Action.PREVIOUS if command.presses:
                return Plan(
                    command, (ServiceStep(self.services[command.action]),) * presses(command)
                )
            case Action.PLAY if _has_only_a_library(state):
                return plan_anything(hass, state)
            case Action.ON | Action.OFF if integration_of(hass, state) in TOGGLING:
                return one_service(Command(Action.PRESS), self.services[command.action])
        return super().plan(hass, store, state, command)

    def _plan_volume(self, state: State, command: Command) -> Plan:
        absolute = has_feature(state, Feature.VOLUME_SET)
        if command.value is None and command.step and not (absolute and self.level.read(state)):
            key = ServiceStep("volume_up" if command.step > 0 else "volume_down")
            return Plan(command, (key,) * (1 if absolute else presses(command)))
        if not absolute:
            raise RefusedError(Status.UNSUPPORTED)
        command, volume = self.level.settle(state, replace(command, presses=None))
        return one_service(command, "volume_set", volume_level=volume / 100)

    @override
    def has_obeyed(self, before: State, now: State, plan: Plan) -> bool:
        command = plan.command
        if command.action in _MUTING:
            return now.attributes.get("is_volume_muted") in (None, command.action is Action.MUTE)
        if command.action is Action.VOLUME:
            return self.level.has_reached(before, now, command.value)
        if any(service.name == SOURCES.service for service in plan.services):
            return SOURCES.present(now) in (None, command.option)
        return super().has_obeyed(before, now, plan)

    @override
    def undo(self, before: State, command: Command) -> Command | None:
        if command.action is Action.PRESS:  # the power key again
            return Command(Action.ON if self.is_active(before) else Action.OFF)
        if before.state in OFF_STATES:
            return super().undo(before, command)
        channel = str(before.attributes.get("media_channel") or "")
        source = SOURCES.present(before)
        match command.action:
            case Action.SEARCH if before.state != "playing":
                return Command(Action.PAUSE)
            case Action.SEEK if (second := position_of(before)) is not None:
                return Command(Action.SEEK, round(second))
            case Action.CHANNEL if command.step:
                return Command(Action.CHANNEL, step=-command.step)
            case Action.CHANNEL if channel.isdecimal():
                return Command(Action.CHANNEL, int(channel))
            case Action.CHANNEL | Action.SELECT if source or channel:
                return Command(Action.SELECT, option=source or channel, setting=Setting.SOURCE)
            case Action.VOLUME if command.step and self.level.read(before) is None:
                return replace(command, step=-command.step)
        return super().undo(before, command)

    @override
    def may_vanish(self, command: Command) -> bool:
        """Many a TV is unavailable when it is off."""
        return command.action is Action.OFF


def _has_only_a_library(state: State) -> bool:
    """Return whether it has nothing to resume, and somewhere to look for music."""
    loaded = state.state in ("playing", "paused", "buffering") or "media_title" in state.attributes
    is_tv = state.attributes.get("device_class") == "tv"
    return has_feature(state, Feature.SEARCH_MEDIA) and not (loaded or is_tv)


KIND = MediaPlayer()
