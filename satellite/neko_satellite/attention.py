"""Decides which sound starts a turn, by the listening mode."""

from enum import StrEnum, auto

from .audio.ears import Ears
from .audio.wake import Spotter, WakeWord
from .preferences import Mode, Preferences


class Cue(StrEnum):
    """Why a turn began."""

    SPEECH = auto()
    OVERHEARD = auto()
    """Speech that counts only if its words show that it was meant for the cat."""
    WAKE_WORD = auto()
    BUTTON = auto()
    ANSWER = auto()


class Attention:
    """Takes the blocks that are heard between turns."""

    def __init__(self, ears: Ears, wake_words: dict[str, WakeWord]) -> None:
        self.wake_words = wake_words
        self.spotter: Spotter | None = None
        self._ears = ears
        self._mode = Mode.ATTENTIVE

    def prefer(self, preferences: Preferences) -> None:
        """Take up a mode. A wake word's model is in memory only while it is in use."""
        self._mode, self.spotter = preferences.mode, None
        if preferences.mode in (Mode.ATTENTIVE, Mode.WAKE_WORD):
            self.spotter = Spotter(self.wake_words[preferences.wake_word], preferences.sensitivity)

    def cue(self, block: bytes, *, expecting: bool, words_are_checked: bool) -> Cue | None:
        """Return why this block starts a turn, if it does."""
        if expecting:
            return Cue.ANSWER if self._ears.listen(block) else None
        if self._mode in (Mode.ATTENTIVE, Mode.NAME) and words_are_checked:
            if not self._ears.listen(block):
                return None
            if self.spotter:
                self.spotter.reset()
            return Cue.OVERHEARD
        if self.spotter:
            return Cue.WAKE_WORD if self._ears.listen_for(self.spotter, block) else None
        if self._mode is Mode.OPEN:
            return Cue.SPEECH if self._ears.listen(block) else None
        self._ears.overhear(block)
        return None

    def is_woken(self, pcm: bytes) -> bool:
        """Return whether the wake word ends in this piece of overheard speech."""
        return self.spotter is not None and self.spotter.hears(pcm)
