"""Judges from what happens whether the cat's own voice is being kept out of the microphone."""

import logging

from .audio.voice_detection import BLOCK_S

_LOGGER = logging.getLogger(__name__)

# All in seconds of the cat's own speech, with no voice heard.
PROOF_S = 1.0
FORGIVEN_AFTER_S = 4.0
FIRST_DOUBT_S, LONGEST_DOUBT_S = 2.0, 32.0
MOST_TALK = 2
# A short voice counts one, as it may be a person who was misheard. The cat's own words count two.
MOST_SUSPICION = 3


class EchoTrust:
    """A voice that ends when the cat falls silent, and was not for it, may have been its own."""

    def __init__(self) -> None:
        self.proven = False
        """A voice can be taken for a person's without asking what it said."""
        self.doubted = False
        """The microphone is to be ignored while the cat speaks."""
        self._clean_s = 0.0
        self._doubt_s = FIRST_DOUBT_S / 2
        self._talk = self._suspicion = 0

    @property
    def worth_a_pause(self) -> bool:
        """Whether to fall silent for a voice. With a television on, no reply would ever end."""
        return self._talk < MOST_TALK

    def note_block(self, *, voiced: bool, cat_is_loud: bool) -> None:
        """Count one block of a reply."""
        self._clean_s = 0 if voiced else self._clean_s + BLOCK_S * cat_is_loud
        if self._clean_s >= (self._doubt_s if self.doubted else FORGIVEN_AFTER_S):
            if self.doubted:
                _LOGGER.info("The echo is gone, so speech can interrupt the cat again")
            self.doubted, self._talk, self._suspicion = False, 0, 0
        self.proven |= self._clean_s >= PROOF_S and not self.doubted

    def note_refusal(self, *, short: bool, own_words: bool) -> None:
        """Count a voice that was not for the cat."""
        self.proven = False
        self._talk += not (short or own_words)
        self._suspicion += 2 if own_words else short
        if self._suspicion >= MOST_SUSPICION and not self.doubted:
            _LOGGER.info("The cat may be hearing itself, so speech cannot interrupt it for now")
            self.doubted, self._doubt_s = True, min(2 * self._doubt_s, LONGEST_DOUBT_S)

    def note_interruption(self) -> None:
        """Count a voice that was for the cat."""
        self._talk = self._suspicion = 0
        self._doubt_s = FIRST_DOUBT_S / 2
