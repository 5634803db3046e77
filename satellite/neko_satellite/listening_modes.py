"""Decides which sound starts a turn, by the listening mode."""

from enum import StrEnum, auto

from .audio.voice_detection import VoiceDetector
from .audio.wake_word import WakeWord, WakeWordDetector
from .preferences import Mode, Preferences


class Cue(StrEnum):
    """Why a turn began."""

    SPEECH = auto()
    OVERHEARD = auto()
    """Speech that counts only if its words show that it was meant for the cat."""
    WAKE_WORD = auto()
    BUTTON = auto()
    ANSWER = auto()


class CueDetector:
    """Takes the blocks that are heard between turns."""

    def __init__(self, voice_detector: VoiceDetector, wake_words: dict[str, WakeWord]) -> None:
        self.wake_words = wake_words
        self.wake_detector: WakeWordDetector | None = None
        self.wake_detectors: tuple[WakeWordDetector, ...] = ()
        """With a second one, for the echo canceller's other version of the sound."""
        self._voice_detector = voice_detector
        self._mode = Mode.ATTENTIVE

    def set_preferences(self, preferences: Preferences) -> None:
        """Take up a mode. A wake word's model is in memory only while it is in use."""
        self._mode, self.wake_detectors = preferences.mode, ()
        if preferences.mode in (Mode.ATTENTIVE, Mode.WAKE_WORD):
            word = self.wake_words[preferences.wake_word]
            self.wake_detectors = tuple(
                WakeWordDetector(word, preferences.sensitivity) for _ in range(2)
            )
        self.wake_detector = next(iter(self.wake_detectors), None)

    @property
    def sends_all_speech(self) -> bool:
        """Whether the mode lets speech leave the satellite with no wake word or button."""
        return self._mode in (Mode.ATTENTIVE, Mode.NAME, Mode.OPEN)

    def cue(self, block: bytes, *, expecting: bool, words_are_checked: bool) -> Cue | None:
        """Return why this block starts a turn, if it does."""
        if expecting:
            return Cue.ANSWER if self._voice_detector.listen(block) else None
        if self._mode in (Mode.ATTENTIVE, Mode.NAME) and words_are_checked:
            if not self._voice_detector.listen(block):
                return None
            if self.wake_detector:
                self.wake_detector.reset()
            return Cue.OVERHEARD
        if self.wake_detector:
            return (
                Cue.WAKE_WORD
                if self._voice_detector.listen_for(self.wake_detector, block)
                else None
            )
        if self._mode is Mode.OPEN:
            return Cue.SPEECH if self._voice_detector.listen(block) else None
        self._voice_detector.keep_pre_roll(block)
        return None

    def hears_wake_word(self, pcm: bytes) -> bool:
        """Return whether the wake word ends in this piece of overheard speech."""
        return self.wake_detector is not None and self.wake_detector.hears(pcm)
