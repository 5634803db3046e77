"""Reads a ストップ that names nothing."""

import re

from .....types.own_voice import STOP_SPEECH
from ..dialogue import Dialogue, Understanding
from ..meanings import Use
from ..readers import Sentence
from ..words import Mood
from .pieces import VoiceWords, words_of

STOPS = re.compile("すとっぷ|stop|[止と][めま]|やめ|停止|中止|おしまい|[そこ]こまで")
STOPPED = Understanding((Use(STOP_SPEECH),), Dialogue())


def only_stops(said: VoiceWords) -> bool:
    """Tell whether it says to stop, and at most that it is the talk that should."""
    return (
        "stop" in said.verbs(Mood.REQUEST, Mood.WISH)
        and said.labels <= {"stop", "make", "slightly", "that", "talking", "noisy", "unwanted"}
        and not said.reason
    )


def read_stop(sentence: Sentence) -> Understanding | None:
    """Return the request when no bell, player or last order has taken it."""
    said = words_of(sentence) if STOPS.search(sentence.text.letters) else None
    return STOPPED if said and only_stops(said) else None
