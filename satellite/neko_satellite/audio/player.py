"""The one speaker, shared by replies and the bell."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from enum import StrEnum, auto

from ..errors import SpeakerError
from . import bell
from .base import Format, Speaker
from .playback import Playback

_LOGGER = logging.getLogger(__name__)

# Long enough to be heard saying 「止めて」.
BETWEEN_RINGS_S = 1.6
# A radio that talks all night must not keep the bell quiet.
LONGEST_HUSH_S = 8.0
ALARM_RISE_S = 30.0
ALARM_FIRST_SHARE = 0.4
LEAST_ALARM_VOLUME = 80


class Peal(StrEnum):
    """What the bell rings for."""

    TIMER = auto()
    ALARM = auto()


class Player:
    """Plays a reply, or rings."""

    def __init__(self, speaker: Speaker, volume: Callable[[], int]) -> None:
        self._speaker = speaker
        self._volume = volume
        self.reply: Playback | None = None
        self._peal: Peal | None = None
        self._began_at = 0.0
        self._rang_at = -math.inf
        self._bell: Playback | None = None
        self._pause: asyncio.TimerHandle | None = None
        self._warned = False

    def start(self, form: Format, on_end: Callable[[SpeakerError | None], None]) -> Playback:
        """Begin a reply."""
        self._silence_bell()
        self.reply = Playback(self._speaker, form, self._volume, on_end)
        return self.reply

    def stop(self) -> None:
        """Silence the reply."""
        if self.reply:
            self.reply.stop()
            self.reply = None

    def set_bell(self, peal: Peal | None, *, listening: bool = False, quiet: bool = False) -> None:
        """Start or stop the bell. It pauses while `quiet`, and gives way while `listening`."""
        now = time.monotonic()
        if peal is not self._peal:
            self._silence_bell()
            self._peal, self._began_at, self._warned = peal, now, False
            # An alarm that comes during talk has already waited for it.
            self._rang_at = -math.inf if peal is Peal.ALARM and listening else now
        insists = now - self._rang_at >= LONGEST_HUSH_S
        if not peal or quiet or (listening and not insists):
            self._silence_bell()
        elif not self._bell:
            self._ring()

    def _silence_bell(self) -> None:
        if self._bell:
            self._bell.stop()
            self._bell = None
        if self._pause:
            self._pause.cancel()

    def _ring(self) -> None:
        alarm = self._peal is Peal.ALARM
        volume = self._alarm_volume if alarm else self._volume
        self._bell = Playback(self._speaker, bell.BELL, volume, self._rang)
        self._bell.add(bell.alarm() if alarm else bell.ring())
        self._bell.finish()

    def _alarm_volume(self) -> int:
        risen = min(1.0, (time.monotonic() - self._began_at) / ALARM_RISE_S)
        share = ALARM_FIRST_SHARE + (1 - ALARM_FIRST_SHARE) * risen
        return round(share * max(self._volume(), LEAST_ALARM_VOLUME))

    def _rang(self, error: SpeakerError | None) -> None:
        if error and not self._warned:
            _LOGGER.warning("The %s cannot be heard: %s", self._peal, error)
            self._warned = True
        self._rang_at = time.monotonic()
        self._pause = asyncio.get_running_loop().call_later(BETWEEN_RINGS_S, self._ring)
