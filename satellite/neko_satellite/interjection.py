"""One voice over the cat's, with all that has been heard since it began."""

import time
from collections import deque
from typing import NamedTuple

from .audio.voice_detection import BLOCK_S, VoiceDetector
from .link.link import Link

# More than usual, as a loud syllable of the cat's can hide the start of a word from the VAD.
PRE_ROLL_BLOCKS = 24
# 「ストップ」 is short, and a call begins with the name, so this much is enough to judge by.
JUDGED_BLOCKS = PRE_ROLL_BLOCKS + round(2.0 / BLOCK_S)
# A lone word has ended by then. So has the cat's own voice, if the cat has paused for it.
SHORT_BLOCKS = PRE_ROLL_BLOCKS + round(0.9 / BLOCK_S)
LATER_BLOCKS = round(6 / BLOCK_S)
MOST_KEPT_BLOCKS = round(15 / BLOCK_S)


class Block(NamedTuple):
    """The microphone's sound, in the echo canceller's two versions."""

    cleaned: bytes
    """To find a voice in."""
    whole: bytes
    """To recognise."""
    at: float
    """How many seconds of the reply had been played."""


class Inquiry(NamedTuple):
    """What Home Assistant needs, beside the sound, to give a verdict."""

    link: Link
    saying: str
    answering: bool


class Interjection:
    """Its start is sent to be judged. The rest is kept, in case it proves to be a request."""

    def __init__(self, number: int, pre_roll: list[bytes], *, at_end: bool) -> None:
        self.number = number
        self.blocks = pre_roll
        self.at_end = at_end
        """It began over the cat's last words, which the cat finishes."""
        self.inquiry: Inquiry | None = None
        self.hushes = False
        """The cat falls silent for it."""
        self.began = time.monotonic()
        self.talk_s = 0.0
        self.ended = False
        """The part to be judged is all there."""
        self.mid_sentence = True
        self.later: deque[Block] = deque(maxlen=LATER_BLOCKS)
        """What came after that part."""
        self._voiced = [True] * len(pre_roll)
        self._sent = 0

    @property
    def is_short(self) -> bool:
        """Whether it was no more than a word."""
        return not any(self._voiced[SHORT_BLOCKS:])

    def add(self, block: Block, voice: VoiceDetector) -> None:
        """Take the next block, which `voice` has just recorded."""
        self.talk_s += BLOCK_S * voice.hears_request
        if len(self.blocks) < MOST_KEPT_BLOCKS:
            self.blocks.append(block.whole)
        if not self.ended:
            self._voiced.append(voice.hears_request)
            self.mid_sentence = not voice.took_breath
            self.ended = voice.took_breath or len(self._voiced) >= JUDGED_BLOCKS
        # The silence of a long wait must not push out a second 「ストップ」.
        elif len(self.later) < LATER_BLOCKS or not voice.paused:
            self.later.append(block)

    def send(self) -> None:
        """Send what is new of the part to be judged."""
        if not self.inquiry or self._sent == len(self._voiced):
            return
        link, saying, answering = self.inquiry
        if not self._sent:
            link.start_interjection(self.number, saying, answering=answering, at_end=self.at_end)
        for at in range(self._sent, len(self._voiced)):
            link.send_interjection(self.number, self.blocks[at], voiced=self._voiced[at])
        self._sent = len(self._voiced)
        if self.ended:
            link.end_interjection(self.number)
