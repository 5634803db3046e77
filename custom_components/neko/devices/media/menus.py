"""What a player offers by name."""

from typing import override

from homeassistant.components.media_player import MediaPlayerEntityFeature as Feature
from homeassistant.core import State

from ...states import has_feature
from ..menus import Menu
from ..plans import ServiceStep

OFF_STATES = ("off", "standby")

# Named so that a bare "off" is never taken for one of them.
_SHUFFLES = {"shuffle_on": True, "shuffle_off": False}
_REPEATS = {"repeat_all": "all", "repeat_one": "one", "repeat_off": "off"}


class _Sources(Menu):
    @override
    def steps(self, state: State, option: str) -> tuple[ServiceStep, ...]:
        is_off = state.state in OFF_STATES and has_feature(state, Feature.TURN_ON)
        return (*((ServiceStep("turn_on"),) if is_off else ()), *super().steps(state, option))


class _Fixed(Menu):
    """Every player has the same options."""

    @override
    def options(self, state: State) -> tuple[str, ...]:
        return tuple(self._values)

    @override
    def present(self, state: State) -> str | None:
        shown = state.attributes.get(self.field)
        return next((name for name, value in self._values.items() if value == shown), None)

    @override
    def steps(self, state: State, option: str) -> tuple[ServiceStep, ...]:
        return (ServiceStep(self.service, {self.field: self._values[option]}),)

    @property
    def _values(self) -> dict[str, bool] | dict[str, str]:
        return _SHUFFLES if self.field == "shuffle" else _REPEATS


SOURCES = _Sources("source_list", "source", "select_source", "source", Feature.SELECT_SOURCE)
SOUND_MODES = Menu(
    "sound_mode_list", "sound_mode", "select_sound_mode", "sound_mode", Feature.SELECT_SOUND_MODE
)
SHUFFLE = _Fixed("", "shuffle", "shuffle_set", "shuffle", Feature.SHUFFLE_SET)
REPEAT = _Fixed("", "repeat", "repeat_set", "repeat", Feature.REPEAT_SET)
