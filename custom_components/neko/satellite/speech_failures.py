"""Counts the failures of recognisers and voices, most of which stay available while they fail."""

from collections import Counter

from homeassistant.components.assist_pipeline import Pipeline
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util.signal_type import SignalType

# Some recognisers take a cough for an error, so a few prove nothing.
FAILURES_IN_A_ROW = 5
SIGNAL_SPEECH_FAILURES = SignalType[()]("neko_speech_failures")


class SpeechFailures:
    """What the turns of Neko's satellites have shown. An engine is never tried: it may bill."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._in_a_row = Counter[tuple[str | None, ...]]()

    def note(self, pipeline: Pipeline, stage: Platform, *, worked: bool) -> None:
        """Take how one request ended."""
        before = self.keeps_failing(pipeline, stage)
        if worked:
            self.forget(pipeline, stage)
        else:
            self._in_a_row[_setting(pipeline, stage)] += 1
        if self.keeps_failing(pipeline, stage) != before:
            async_dispatcher_send(self._hass, SIGNAL_SPEECH_FAILURES)

    def forget(self, pipeline: Pipeline, stage: Platform) -> None:
        """Start counting again."""
        del self._in_a_row[_setting(pipeline, stage)]

    def keeps_failing(self, pipeline: Pipeline, stage: Platform) -> bool:
        """Return whether the stage does, as it is set now."""
        return self._in_a_row[_setting(pipeline, stage)] >= FAILURES_IN_A_ROW


def _setting(pipeline: Pipeline, stage: Platform) -> tuple[str | None, ...]:
    voice = pipeline.tts_voice if stage is Platform.TTS else None
    engine, language = (getattr(pipeline, f"{stage}_{key}") for key in ("engine", "language"))
    return stage, engine, language, voice
