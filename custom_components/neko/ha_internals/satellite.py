"""The satellite's base class, and two constants that a satellite has to agree with."""

from enum import StrEnum, auto

from homeassistant.components.assist_satellite import AssistSatelliteEntity
from homeassistant.core import HomeAssistant, callback

from .reading import attempt, has, private_module

_pipeline_const = private_module("components.assist_pipeline.const")
_satellite_const = private_module("components.assist_satellite.const")


def wake_word_cooldown() -> float:
    """Return for how many seconds Assist takes a second wake word as the same one."""
    return attempt(lambda: _pipeline_const().WAKE_WORD_COOLDOWN) or 2


def is_default_chime(path: str) -> bool:
    """Return whether a URL's path is that of the sound before an announcement."""
    return path == attempt(lambda: _satellite_const().PREANNOUNCE_URL)


class AssistState(StrEnum):
    """The documented states of an `assist_satellite` entity, whose own enum is not exported."""

    IDLE = auto()
    LISTENING = auto()
    PROCESSING = auto()
    RESPONDING = auto()


class SteeredSatellite(AssistSatelliteEntity):
    """A satellite that decides its own state and pipeline, for which core has no hooks."""

    @callback
    def async_show_state(self) -> None:
        """Call `async_set_state` with the state that it is really in."""
        raise NotImplementedError

    @callback
    def async_choose_pipeline(self) -> str:
        """Return a pipeline's id. Raise if it has none."""
        raise NotImplementedError

    @property
    def can_choose_pipeline(self) -> bool:
        """Whether core asks `async_choose_pipeline`. If not, it takes the preferred one."""
        return has(AssistSatelliteEntity, "_resolve_pipeline")

    @property
    def is_announcing(self) -> bool:
        """Whether core is preparing or playing an announcement."""
        return bool(attempt(lambda: self._is_announcing))

    @callback
    def async_set_state(self, state: AssistState) -> None:
        """Show this state. Failing that, core's own is shown."""
        if has(AssistSatelliteEntity, "_set_state"):
            super()._set_state(state)  # type: ignore[arg-type]
        else:
            self.async_write_ha_state()

    @callback
    def async_give_up_question(self) -> None:
        """No answer is coming. Core would wait for ever, or take tomorrow's first words as it."""
        self._extra_system_prompt = None
        if (answer := attempt(lambda: self._ask_question_future)) and not answer.done():
            answer.set_result(None)

    @callback
    def _set_state(self, state: object) -> None:
        self.async_show_state()

    @callback
    def _resolve_pipeline(self) -> str | None:
        return self.async_choose_pipeline()


def satellite_works(_hass: HomeAssistant) -> bool:
    """Return whether the parts above are as Neko expects them."""
    hooks = ("_set_state", "_resolve_pipeline")
    notes = ("_is_announcing", "_ask_question_future", "_extra_system_prompt")
    return (
        has(AssistSatelliteEntity, *hooks, *notes)
        and has(_pipeline_const(), "WAKE_WORD_COOLDOWN")
        and has(_satellite_const(), "PREANNOUNCE_URL")
    )
