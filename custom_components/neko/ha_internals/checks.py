"""Which of the private parts can still be used, for the repairs."""

from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum, auto

from homeassistant.core import HomeAssistant, callback

from .assist import assist_record_works, pipeline_store
from .blueprints import automation_blueprints
from .exposure import exposure_works
from .llm_apis import llm_apis_are_in_place
from .onvif import onvif_works
from .recorder import excluded_event_types
from .satellite import satellite_works
from .script_trace import script_trace_works
from .sentences import sentences_work
from .speech_cache import speech_cache_works
from .timers import voice_timers
from .voice_activity import voice_detector_works
from .wiring import wiring_works


class Internal(StrEnum):
    """A feature that rests on a private part. Its repair's id is `internal_` and its name."""

    ASSIST_RECORD = auto()
    BLUEPRINTS = auto()
    EXPOSURE = auto()
    LLM_APIS = auto()
    ONVIF = auto()
    PIPELINE_STORE = auto()
    RECORDER = auto()
    SATELLITE = auto()
    SCRIPT_TRACE = auto()
    SENTENCES = auto()
    SPEECH_CACHE = auto()
    TIMERS = auto()
    VOICE_DETECTOR = auto()
    WIRING = auto()


_CHECKS: dict[Internal, Callable[[HomeAssistant], bool]] = {
    Internal.ASSIST_RECORD: assist_record_works,
    Internal.BLUEPRINTS: lambda hass: automation_blueprints(hass) is not None,
    Internal.EXPOSURE: exposure_works,
    Internal.LLM_APIS: llm_apis_are_in_place,
    Internal.ONVIF: onvif_works,
    Internal.PIPELINE_STORE: lambda hass: pipeline_store(hass) is not None,
    Internal.RECORDER: lambda hass: (
        "recorder" not in hass.config.components or excluded_event_types(hass) is not None
    ),
    Internal.SATELLITE: satellite_works,
    Internal.SCRIPT_TRACE: script_trace_works,
    Internal.TIMERS: lambda hass: voice_timers(hass) is not None,
    Internal.SENTENCES: sentences_work,
    Internal.SPEECH_CACHE: speech_cache_works,
    Internal.VOICE_DETECTOR: voice_detector_works,
    Internal.WIRING: wiring_works,
}


@callback
def async_failing(hass: HomeAssistant) -> set[Internal]:
    """Return those that cannot be used. One that the home has no use for yet passes."""
    failing = set(Internal)
    for internal, works in _CHECKS.items():
        with suppress(Exception):  # however a check fails, Neko must load
            if works(hass):
                failing.remove(internal)
    return failing
