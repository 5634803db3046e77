"""Assist's detector of speech."""

from collections.abc import Callable
from contextlib import suppress

from homeassistant.core import HomeAssistant

from .reading import CHANGED, private_module

_audio_enhancer = private_module("components.assist_pipeline.audio_enhancer")


def voice_detector() -> Callable[[bytes], float] | None:
    """Return what gives the probability of speech in each next 10 ms, or `None`.

    Assist keeps its detector's verdicts to itself, and Neko has no compiled package of its own.
    """
    with suppress(*CHANGED):
        enhance = _audio_enhancer().MicroVadSpeexEnhancer(0, 0, is_vad_enabled=True).enhance_chunk
        return lambda frame: enhance(frame, 0).speech_probability or 0
    return None


def voice_detector_works(_hass: HomeAssistant) -> bool:
    """Return whether the parts above are as Neko expects them."""
    return (detect := voice_detector()) is not None and detect(bytes(320)) <= 1
