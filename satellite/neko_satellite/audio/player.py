"""The one speaker, shared by replies and the timer's bell."""

import asyncio
import logging
from collections.abc import Callable

from ..errors import SpeakerError
from . import bell
from .base import Format, Speaker
from .playback import Playback

_LOGGER = logging.getLogger(__name__)

# Long enough to be heard saying 「止めて」.
BETWEEN_RINGS_S = 1.6


class Player:
    """Plays a reply, or rings."""

    def __init__(self, speaker: Speaker, volume: Callable[[], int]) -> None:
        self._speaker = speaker
        self._volume = volume
        self.reply: Playback | None = None
        self._bell: Playback | None = None
        self._pause: asyncio.TimerHandle | None = None
        self._warned = False

    def start(self, form: Format, on_end: Callable[[SpeakerError | None], None]) -> Playback:
        """Begin a reply."""
        self.set_ringing(False)
        self.reply = Playback(self._speaker, form, self._volume, on_end)
        return self.reply

    def stop(self) -> None:
        """Silence the reply."""
        if self.reply:
            self.reply.stop()
            self.reply = None

    def set_ringing(self, ringing: bool) -> None:
        """Start or stop the bell."""
        if ringing and not self._bell:
            self._warned = False
            self._ring()
        elif self._bell and not ringing:
            self._bell.stop()
            self._bell = None
            if self._pause:
                self._pause.cancel()

    def _ring(self) -> None:
        self._bell = Playback(self._speaker, bell.BELL, self._volume, self._rang)
        self._bell.add(bell.ring())
        self._bell.finish()

    def _rang(self, error: SpeakerError | None) -> None:
        if error and not self._warned:
            _LOGGER.warning("The timer cannot be heard: %s", error)
            self._warned = True
        self._pause = asyncio.get_running_loop().call_later(BETWEEN_RINGS_S, self._ring)
