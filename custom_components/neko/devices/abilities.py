"""Which actions a device offers, from its domain and its feature flags."""

from collections.abc import Iterable

from homeassistant.components import light
from homeassistant.components.cover import CoverEntityFeature as Cover
from homeassistant.components.fan import FanEntityFeature as Fan
from homeassistant.components.media_player import MediaPlayerEntityFeature as Player
from homeassistant.components.vacuum import VacuumEntityFeature as Vacuum
from homeassistant.core import State

from ..states import has_feature
from ..types.catalog import KINDS, Kind
from ..types.commands import Action

_ALWAYS: dict[Kind, set[Action]] = {
    Kind.BUTTON: {Action.ON, Action.PRESS},
    Kind.CLIMATE: {Action.ON, Action.OFF, Action.AIRCON},
    Kind.FAN: {Action.ON, Action.OFF},
    Kind.HUMIDIFIER: {Action.ON, Action.OFF, Action.HUMIDITY},
    Kind.LIGHT: {Action.ON, Action.OFF},
    Kind.LOCK: {Action.LOCK, Action.UNLOCK},
    Kind.SCENE: {Action.ON},
    Kind.SCRIPT: {Action.ON},
    Kind.SWITCH: {Action.ON, Action.OFF, Action.PRESS},  # a Bot is a switch over Bluetooth
}
# Any one of the flags is enough. SwitchBot's Blind Tilt only tilts.
_BY_FEATURE: dict[Kind, dict[Action, int]] = {
    Kind.COVER: {
        Action.OPEN: Cover.OPEN | Cover.OPEN_TILT,
        Action.CLOSE: Cover.CLOSE | Cover.CLOSE_TILT,
        Action.STOP: Cover.STOP | Cover.STOP_TILT,
        Action.CURTAIN: Cover.SET_POSITION | Cover.SET_TILT_POSITION,
    },
    Kind.FAN: {Action.SPEED: Fan.SET_SPEED},
    Kind.MEDIA_PLAYER: {
        Action.ON: Player.TURN_ON,
        Action.OFF: Player.TURN_OFF,
        Action.VOLUME: Player.VOLUME_SET | Player.VOLUME_STEP,
        Action.MUTE: Player.VOLUME_MUTE,
        Action.UNMUTE: Player.VOLUME_MUTE,
        Action.PLAY: Player.PLAY,
        Action.PAUSE: Player.PAUSE,
        Action.STOP: Player.STOP,
        Action.NEXT: Player.NEXT_TRACK,
        Action.PREVIOUS: Player.PREVIOUS_TRACK,
    },
    Kind.VACUUM: {
        Action.ON: Vacuum.START,
        Action.OFF: Vacuum.STOP | Vacuum.RETURN_HOME,
        Action.STOP: Vacuum.STOP,
        Action.PAUSE: Vacuum.PAUSE,
        Action.DOCK: Vacuum.RETURN_HOME,
    },
}


def supported_actions(state: State) -> frozenset[Action]:
    """Return what this entity can be told to do."""
    kind = KINDS[state.domain]
    actions = set(_ALWAYS.get(kind, ()))
    actions.update(
        action for action, flags in _BY_FEATURE.get(kind, {}).items() if has_feature(state, flags)
    )
    modes = state.attributes.get(light.ATTR_SUPPORTED_COLOR_MODES)
    if kind is Kind.LIGHT and isinstance(modes, Iterable):
        if light.brightness_supported(modes):
            actions.add(Action.BRIGHTNESS)
        if light.color_supported(modes) or light.color_temp_supported(modes):
            actions.add(Action.COLOR)
    return frozenset(actions)
