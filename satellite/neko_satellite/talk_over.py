"""Listens while the cat speaks. It pauses for a voice, and goes on if that was not for it.

Recognition takes a second or more, which is too long to go on talking over somebody.
"""

import logging
import time
from collections import deque
from dataclasses import dataclass, field
from itertools import starmap

from .audio.playback import Playback
from .audio.voice_detection import BLOCK_S, VoiceDetector
from .audio.wake_word import WakeWordDetector
from .echo_trust import EchoTrust
from .link.commands import Verdict
from .link.link import Link
from .listening_modes import Cue, CueDetector

_LOGGER = logging.getLogger(__name__)

# More than usual, as a loud syllable of the cat's can hide the start of a word from the VAD.
PRE_ROLL_BLOCKS = 24
# 「ストップ」 is short, and a call begins with the name, so this much is enough to judge by.
LONGEST_BLOCKS = PRE_ROLL_BLOCKS + round(2.0 / BLOCK_S)
LATER_BLOCKS = round(6 / BLOCK_S)
MOST_KEPT_BLOCKS = round(15 / BLOCK_S)
# The cat's own voice ends this soon after it has been heard, since the cat pauses for it.
ECHO_BLOCKS = PRE_ROLL_BLOCKS + round(0.9 / BLOCK_S)
# Home Assistant waits only so long for an announcement to end.
MOST_PAUSES = 3
LONGEST_PAUSE_S = 6.0
WAKE_WORD_PAUSE_S = 2.0
VERDICT_TIMEOUT_S = 15.0
# With no more than this left to say, the cat finishes, and then hears what was said meanwhile.
LAST_WORD_S = 0.3
END_OF_QUESTION_S = 1.0
EARLY_ANSWER_S = 3.0
# The cat's words from this long before a voice until this long after may be that voice.
SAYING_S = (1.6, 0.6)
CHARACTERS_PER_S = 6
LOUD = 0.1


@dataclass(frozen=True)
class Interruption:
    """Speech that ends the reply."""

    cue: Cue | None
    """Of the turn that it starts."""

    blocks: list[bytes]
    """What is to be heard next."""


@dataclass
class _Interjection:
    """A voice over the cat's, with all that has been heard since."""

    number: int
    blocks: list[bytes]
    later: deque[tuple[bytes, bytes]] = field(default_factory=lambda: deque(maxlen=LATER_BLOCKS))
    """The latest since it ended, in both versions."""
    judge: Link | None = None
    pause_s: float = 0
    over_the_end: bool = False
    last_voiced: int = 0
    ended: bool = False
    began: float = field(default_factory=time.monotonic)


class TalkOver:
    """Nothing leaves the satellite here unless the listening mode sends all speech anyway."""

    def __init__(self, cue_detector: CueDetector) -> None:
        self.link: Link | None = None
        self.words = ""
        """Of the reply."""
        self.asks = False
        """The reply wants an answer."""
        self._cue_detector = cue_detector
        self._voice = VoiceDetector(echo_s=0)
        self._pre_roll: deque[bytes] = deque(maxlen=PRE_ROLL_BLOCKS)
        self._trust = EchoTrust()
        self._reply: Playback | None = None
        self._speech: _Interjection | None = None
        self._count = self._pauses = 0

    def begin(self, reply: Playback) -> None:
        """Listen during a reply."""
        self._reply, self._pauses = reply, 0
        self.forget()

    def end(self) -> list[bytes] | None:
        """Return what was heard over the end, or `None` if the cat's echo may be in it."""
        reply, speech = self._reply, self._speech
        self._reply = self._speech = None
        if not (reply and self._trust.proven) or (speech and not speech.over_the_end):
            return None
        return speech.blocks if speech else self._start_recording()

    def forget(self) -> None:
        """Drop all that has been heard, and let the reply go on."""
        self._speech = None
        self._pre_roll.clear()
        self._voice.reset(after_speaking=False, mid_sentence=False)
        self.keep_time()

    def hear(self, block: bytes, whole: bytes) -> Interruption | None:
        """Take the next block: one version to find a voice in, and one for its words."""
        interruption = self._take(block, whole)
        self.keep_time()
        return interruption

    def judged(self, number: int, verdict: Verdict) -> Interruption | None:
        """Take Home Assistant's word on an interjection."""
        speech = self._speech
        if not speech or not speech.judge or speech.number != number:
            return None
        _LOGGER.debug("Interjection %d: %s", number, verdict)
        if verdict in (Verdict.OTHER, Verdict.ECHO):
            self._refuse(speech, own_words=verdict is Verdict.ECHO)
            interruption = next(filter(None, starmap(self._take, speech.later)), None)
            self.keep_time()
            return interruption
        self._trust.note_interruption()
        if verdict is Verdict.STOP:
            return Interruption(None, [block for block, _ in speech.later])
        answers = verdict is Verdict.ANSWER and self.asks
        return Interruption(Cue.ANSWER if answers else Cue.OVERHEARD, speech.blocks)

    def keep_time(self) -> None:
        """Pause the reply or let it go on. The verdict, or the sound, may never come."""
        now, speech = time.monotonic(), self._speech
        if speech and speech.judge and now - speech.began > VERDICT_TIMEOUT_S:
            self._refuse(speech)
        if not self._reply:
            return
        if not speech or now - speech.began >= speech.pause_s:
            self._reply.resume()
        elif not self._reply.paused:
            self._reply.pause()

    def _take(self, block: bytes, whole: bytes) -> Interruption | None:
        if not self._reply:
            return None
        if self._speech:
            return self._follow(self._speech, block, whole)
        self._pre_roll.append(whole)
        started = self._voice.listen(block)
        loud = self._reply.timeline.loudness(time.monotonic()) > LOUD
        self._trust.note_block(voiced=self._voice.hears_voice, cat_is_loud=loud)
        if started and not self._trust.doubted:
            self._speech = self._open(self._reply)
        return None

    def _open(self, reply: Playback) -> _Interjection:
        self._count += 1
        speech = _Interjection(self._count, list(self._pre_roll))
        self._pre_roll.clear()
        onset = self._start_recording()
        left, link = reply.timeline.left(speech.began), self.link
        _LOGGER.debug("Interjection %d, with %.1f s left to say", speech.number, left)
        if self._trust.proven and left <= (END_OF_QUESTION_S if self.asks else LAST_WORD_S):
            speech.over_the_end = True
            return speech
        # One version may clip the word, and the other has a faint echo. Either can lose it.
        for detector, blocks in zip(
            self._cue_detector.wake_detectors, (onset, speech.blocks), strict=False
        ):
            detector.reset()
            detector.hears(b"".join(blocks))
            speech.pause_s = WAKE_WORD_PAUSE_S
        if link and link.judges_interjections and self._cue_detector.sends_all_speech:
            speech.judge, speech.pause_s = link, LONGEST_PAUSE_S
            answering = self.asks and left <= EARLY_ANSWER_S
            link.start_interjection(speech.number, self._saying(reply), answering=answering)
            for block in speech.blocks:
                link.send_interjection(speech.number, block, voiced=True)
        self._pauses += self._trust.worth_a_pause
        if not self._trust.worth_a_pause or self._pauses > MOST_PAUSES:
            speech.pause_s = 0
        return speech

    def _follow(self, speech: _Interjection, block: bytes, whole: bytes) -> Interruption | None:
        if len(speech.blocks) < MOST_KEPT_BLOCKS:
            speech.blocks.append(whole)
        if speech.ended:
            speech.later.append((block, whole))
        if speech.ended or speech.over_the_end:
            return None
        self._voice.record(block)
        if self._voice.hears_request:
            speech.last_voiced = len(speech.blocks)
        if any(map(WakeWordDetector.hears, self._cue_detector.wake_detectors, (block, whole))):
            self._trust.note_interruption()
            return Interruption(Cue.WAKE_WORD, [])
        if speech.judge:
            speech.judge.send_interjection(speech.number, whole, voiced=self._voice.hears_request)
            if self._voice.took_breath or len(speech.blocks) >= LONGEST_BLOCKS:
                speech.ended = True
                speech.judge.end_interjection(speech.number)
        elif self._voice.took_breath:
            self._refuse(speech)
        return None

    def _refuse(self, speech: _Interjection, *, own_words: bool = False) -> None:
        self._speech = None
        self._trust.note_refusal(short=speech.last_voiced <= ECHO_BLOCKS, own_words=own_words)
        self._voice.reset(after_speaking=False, mid_sentence=not self._voice.took_breath)

    def _start_recording(self) -> list[bytes]:
        return self._voice.start_recording(woken=False, over_speech=False)

    def _saying(self, reply: Playback) -> str:
        """Return about the words that are being spoken."""
        timeline, (before, after) = reply.timeline, SAYING_S
        if not timeline.complete:
            # The text may be far ahead of the sound, or the pace unlike the usual one.
            return self.words[: round((timeline.seconds + after) * 2 * CHARACTERS_PER_S)]
        at, pace = timeline.played(time.monotonic()), len(self.words) / max(timeline.seconds, 1)
        # The pace is uneven, which counts for more the further it is from either end.
        slack = min(at, timeline.seconds - at) / 5
        first, last = max(0, at - before - slack), at + after + slack
        return self.words[int(first * pace) : int(last * pace) + 2]
