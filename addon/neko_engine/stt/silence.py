"""Keeps silence away from the recognisers."""

from .. import audio

# Lower than a satellite's: this only has to tell a quiet voice from no voice.
SPEECH_PROBABILITY = 0.3
SPEECH_MARGIN_MS = 300


def trim(samples: audio.Samples) -> audio.Samples:
    """Cut the silence off both ends: it costs time, and models invent words for it."""
    from faster_whisper.vad import VadOptions, get_speech_timestamps  # slow to import

    options = VadOptions(threshold=SPEECH_PROBABILITY, speech_pad_ms=SPEECH_MARGIN_MS)
    spans = get_speech_timestamps(audio.to_float(samples), options) if len(samples) else []
    return samples[spans[0]["start"] : spans[-1]["end"]] if spans else samples[:0]
