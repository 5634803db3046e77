"""Judges from what happens whether the cat's own voice is being kept out of the microphone."""

import logging

from .audio.base import EchoFault
from .audio.voice_detection import BLOCK_S

_LOGGER = logging.getLogger(__name__)

# In one reply, beyond the time that an echo takes, with no voice heard.
PROOF_S = 1.0
# A voice after this long a silence is not just more of the same talk.
LULL_S = 2.0
# In seconds of the cat's own speech, with no voice heard.
FORGIVEN_AFTER_S = 4.0
FIRST_DOUBT_S, LONGEST_DOUBT_S = 2.0, 32.0
MOST_TALK = 2
# A short voice counts one, as it may be a person who was misheard. The cat's own words count two.
MOST_SUSPICION = 3


class EchoTrust:
    """A voice that ends when the cat falls silent, and was not for it, may have been its own."""

    def __init__(self, echo_s: float) -> None:
        self.proven = False
        """A voice can be taken for a person's unless it says the cat's own words."""
        self.doubted = False
        """The microphone is to be ignored while the cat speaks."""
        self._proof_s = PROOF_S + echo_s
        self._clean_s = self._lull_s = self._trial_s = 0.0
        self._doubt_s = FIRST_DOUBT_S / 2
        self._talk = self._suspicion = 0

    @property
    def worth_a_pause(self) -> bool:
        """Whether to fall silent as a voice begins. With a television on, no reply would end."""
        return self._talk < MOST_TALK

    def note_reply(self) -> None:
        """Begin another. A late echo of short replies would not be heard during any of them."""
        self._trial_s = self._lull_s = 0

    def note_block(self, *, voiced: bool, cat_is_loud: bool) -> None:
        """Count one block of a reply."""
        self._clean_s = 0 if voiced else self._clean_s + BLOCK_S * cat_is_loud
        if self._clean_s >= (self._doubt_s if self.doubted else FORGIVEN_AFTER_S):
            if self.doubted:
                _LOGGER.info("The echo is gone, so speech can interrupt the cat again")
            self.doubted, self._talk, self._suspicion = False, 0, 0
        self._lull_s = 0 if voiced else self._lull_s + BLOCK_S
        if self._lull_s >= LULL_S:
            self._talk = min(self._talk, MOST_TALK - 1)
        on_trial = not voiced and (cat_is_loud or self._trial_s)
        self._trial_s = self._trial_s + BLOCK_S if on_trial else 0
        self.proven |= self._trial_s >= self._proof_s and not self.doubted

    def note_refusal(self, *, short: bool, own_words: bool) -> None:
        """Count a voice that was not for the cat."""
        self.proven = False
        self._talk += not (short or own_words)
        self._suspicion += 2 if own_words else short
        if self._suspicion >= MOST_SUSPICION:
            self._doubt()

    def note_fault(self, fault: EchoFault) -> None:
        """Gain no trust for now. Clipping loses none, as somebody may be shouting 「ストップ」."""
        self._clean_s = self._trial_s = 0
        if fault is EchoFault.LATE:
            self._doubt()

    def note_interruption(self) -> None:
        """Count a voice that was for the cat."""
        self._talk = self._suspicion = 0
        self._doubt_s = FIRST_DOUBT_S / 2

    def _doubt(self) -> None:
        if not self.doubted:
            _LOGGER.info("The cat may be hearing itself, so speech cannot interrupt it for now")
            self.doubted, self.proven = True, False
            self._doubt_s = min(2 * self._doubt_s, LONGEST_DOUBT_S)
