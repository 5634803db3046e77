"""Curtains, blinds, shutters and gates."""

from typing import ClassVar, override

from homeassistant.components.cover import CoverEntityFeature as Feature
from homeassistant.core import HomeAssistant, State

from ...states import has_feature
from ...store import Store
from ...types.commands import Action, Command
from ..kind import Opener
from ..levels import Level
from ..plans import Plan, one_service


class Cover(Opener):
    """One that only tilts, as SwitchBot's Blind Tilt does, is opened by tilting."""

    domains = ("cover",)
    by_feature: ClassVar = {
        Action.OPEN: Feature.OPEN | Feature.OPEN_TILT,
        Action.CLOSE: Feature.CLOSE | Feature.CLOSE_TILT,
        Action.STOP: Feature.STOP | Feature.STOP_TILT,
        Action.CURTAIN: Feature.SET_POSITION | Feature.SET_TILT_POSITION,
    }
    level = Level(Action.CURTAIN, ("current_position", "current_tilt_position"))

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        if command.action is Action.CURTAIN:
            command, position = self.level.settle(state, command)
            if has_feature(state, Feature.SET_POSITION):
                return one_service(command, "set_cover_position", position=position)
            return one_service(command, "set_cover_tilt_position", tilt_position=position)
        tilt = "" if has_feature(state, Feature[command.action.name]) else "_tilt"
        return one_service(Command(command.action), f"{command.action}_cover{tilt}")


KIND = Cover()
