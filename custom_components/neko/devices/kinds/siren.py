"""Sirens."""

from typing import ClassVar, override

from homeassistant.components.siren import SirenEntityFeature as Feature

from ...types.commands import Action, Command
from ..kind import Stateful


class Siren(Stateful):
    """It sounds with its own tone, for its own time."""

    domains = ("siren",)
    by_feature: ClassVar = {Action.ON: Feature.TURN_ON, Action.OFF: Feature.TURN_OFF}

    @override
    def is_fleeting(self, command: Command) -> bool:
        """A chime is over at once."""
        return True


KIND = Siren()
