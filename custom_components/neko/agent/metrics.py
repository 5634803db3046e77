"""How fast the cat has been lately."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from time import monotonic
from typing import Any

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util.signal_type import SignalType

from ..language.reply import Path

SHARE_WINDOW = 50  # turns
CACHE_HIT_PERCENT = 50
# A reply from Home Assistant's cache never reaches the voice. Later speech must not pass for it.
LONGEST_WAIT_S = 120


class Gauge(StrEnum):
    """Each is also a sensor's key."""

    SPEECH_TO_TEXT = auto()
    FIRST_SENTENCE = auto()
    WHOLE_REPLY = auto()
    FIRST_AUDIO = auto()
    REFLEX_SHARE = auto()
    TOKENS_PER_SECOND = auto()
    CACHE_REUSE = auto()


SIGNAL_MEASURED = SignalType[Gauge]("neko_measured")


@dataclass(slots=True)
class _Spoken:
    """A spoken turn. Assist gives its three stages no common id, so their words join them."""

    said: str
    ended: float
    reply: str = ""
    sounds: dict[str, float] = field(default_factory=dict)  # when each opening sentence was ready


class Gauges:
    """The latest value of each. Times come in as `monotonic`'s, and are kept in milliseconds."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._by_reflex: deque[bool] = deque(maxlen=SHARE_WINDOW)
        self._transcript: tuple[int, float, float] | None = None
        self._spoken: _Spoken | None = None
        self.values: dict[Gauge, float] = {}
        self.cache_misses: int | None = None  # in a row; `None` until the local model has answered

    @callback
    def async_transcribed(self, text: str, ended: float) -> None:
        """Note a transcript, and when its last audio came in."""
        if text:
            self._transcript = (hash(text), ended, monotonic())

    @callback
    def async_heard(self, text: str) -> None:
        """Note that a turn has begun. Most transcripts are of talk, and never become one."""
        if self._transcript and self._transcript[0] == hash(text):
            (_, ended, ready), self._transcript = self._transcript, None
            self._spoken = _Spoken(text, ended)
            self._set(Gauge.SPEECH_TO_TEXT, round((ready - ended) * 1000))

    @callback
    def async_sounded(self, sentence: str) -> None:
        """Note that the first audio of some speech is ready."""
        if self._spoken and monotonic() - self._spoken.ended < LONGEST_WAIT_S:
            self._spoken.sounds.setdefault(sentence.strip(), monotonic())
            self._join(self._spoken)

    @callback
    def async_answered(self, said: str, reply: str, first_ms: int, total_ms: int) -> None:
        """Note a turn's times."""
        self._set(Gauge.FIRST_SENTENCE, first_ms)
        self._set(Gauge.WHOLE_REPLY, total_ms)
        if self._spoken and self._spoken.said == said and not self._spoken.reply:
            self._spoken.reply = reply
            self._join(self._spoken)
        elif self._spoken and self._spoken.reply:
            self._spoken = None

    @callback
    def async_count(self, path: Path, timings: Sequence[dict[str, Any]]) -> None:
        """Note what answered a turn, with llama-server's timings for each call."""
        self._by_reflex.append(path is Path.REFLEX)
        self._set(Gauge.REFLEX_SHARE, round(100 * sum(self._by_reflex) / len(self._by_reflex)))
        if path is not Path.LOCAL or not timings:
            return
        # The first token is timed with the prompt, so a reply of one token takes no time.
        written = [each for each in timings if _number(each, "predicted_n") > 1]
        if spent_ms := sum(_number(each, "predicted_ms") for each in written):
            tokens = sum(_number(each, "predicted_n") for each in written)
            self._set(Gauge.TOKENS_PER_SECOND, round(tokens / spent_ms * 1000, 1))
        # Only the first call counts: the later ones find what it has just read.
        first, missed = timings[0], False
        cached = _number(first, "cache_n")
        if "cache_n" in first and (length := cached + _number(first, "prompt_n")):
            self._set(Gauge.CACHE_REUSE, percent := round(100 * cached / length))
            missed = percent < CACHE_HIT_PERCENT
        self.cache_misses = (self.cache_misses or 0) + 1 if missed else 0

    @callback
    def async_forget(self) -> None:
        """Drop the words that are being held."""
        self._spoken = None

    def _join(self, spoken: _Spoken) -> None:
        """The audio may be ready before the reply is complete, or after."""
        for sentence, ready in spoken.sounds.items():
            if sentence in spoken.reply:
                self._spoken = None
                self._set(Gauge.FIRST_AUDIO, round((ready - spoken.ended) * 1000))
                return

    def _set(self, gauge: Gauge, value: float) -> None:
        self.values[gauge] = value
        async_dispatcher_send(self._hass, SIGNAL_MEASURED, gauge)


def _number(timings: dict[str, Any], key: str) -> float:
    value = timings.get(key)
    return value if isinstance(value, int | float) and 0 <= value < 1e9 else 0
