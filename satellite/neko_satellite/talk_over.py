"""Listens while the cat speaks. It pauses for a voice, and goes on if that was not for it.

Recognition takes a second or more, which is too long to go on talking over somebody.
"""

import logging
import time
from collections import deque
from dataclasses import dataclass

from .audio.base import EchoFault
from .audio.playback import Playback
from .audio.voice_detection import VoiceDetector
from .audio.wake_word import WakeWordDetector
from .echo_trust import EchoTrust
from .interjection import PRE_ROLL_BLOCKS, Block, Inquiry, Interjection
from .link.commands import Verdict
from .link.link import Link
from .listening_modes import Cue, CueDetector

_LOGGER = logging.getLogger(__name__)

# Whoever has interrupted waits for the cat. A voice that goes on longer is for somebody else.
LONGEST_TALK_S = 4.0
LONGEST_WAKE_WORD_S = 2.0
VERDICT_TIMEOUT_S = 30.0
# The most that a reply is put off in all. Home Assistant waits only so long for its end.
PATIENCE_S = 40.0
REPEATED_S = 1.5  # after each pause
MOST_EAGER_PAUSES = 3
# With no more than this left to say, the cat finishes, and then hears what was said meanwhile.
LAST_WORD_S = 0.3
END_OF_QUESTION_S = 1.0
EARLY_ANSWER_S = 3.0
# The cat's words from this long before a voice, and its echo's delay, may be that voice.
SAID_BEFORE_S = 1.2
SAID_UNTIL_PAUSE_S, SAID_UNPAUSED_S = 0.6, 2.2
# Of slow Japanese and of fast English.
CHARACTERS_PER_S = (3, 20)
LOUD = 0.1


@dataclass(frozen=True)
class Interruption:
    """Speech that ends the reply."""

    cue: Cue | None
    """Of the turn that it starts."""

    blocks: list[bytes]
    """What is to be heard next."""


class TalkOver:
    """Nothing leaves the satellite during a reply unless the mode sends all speech anyway."""

    def __init__(self, cue_detector: CueDetector, echo_s: float) -> None:
        """`echo_s` is how late the cat may hear itself."""
        self.link: Link | None = None
        self.words = ""
        """Of the reply."""
        self.asks = False
        """The reply wants an answer."""
        self._cue_detector = cue_detector
        self._echo_s = echo_s
        self._voice = VoiceDetector(echo_s=0)
        self._pre_roll: deque[bytes] = deque(maxlen=PRE_ROLL_BLOCKS)
        self._trust = EchoTrust(echo_s)
        self._reply: Playback | None = None
        self._speech: Interjection | None = None
        self._count = self._pauses = 0
        self._patience_s = self._looked_at = 0.0

    def begin(self, reply: Playback) -> None:
        """Listen during a reply."""
        self._reply, self._pauses, self._patience_s = reply, 0, PATIENCE_S
        self._trust.note_reply()
        self.forget()

    def end(self) -> list[bytes] | None:
        """Return what was heard over the end, or `None` if the cat's echo may be in it."""
        reply, speech = self._reply, self._speech
        self._reply = self._speech = None
        if not (reply and self._trust.proven):
            return None
        if not speech:
            return self._start_recording()
        return speech.blocks if speech.at_end and not speech.inquiry else None

    def forget(self) -> None:
        """Drop all that has been heard, and let the reply go on."""
        self._speech = None
        self._pre_roll.clear()
        self._voice.reset(after_speaking=False, mid_sentence=False)
        self.keep_time()

    def doubt_echo(self, fault: EchoFault) -> None:
        """Take the echo canceller's word that it is failing."""
        self._trust.note_fault(fault)
        if self._speech and self._trust.doubted:
            self.forget()

    def hear(self, cleaned: bytes, whole: bytes) -> Interruption | None:
        """Take the next block, in the echo canceller's two versions."""
        if not self._reply:
            return None
        at = self._reply.timeline.played(time.monotonic())
        interruption = self._take(self._reply, Block(cleaned, whole, at))
        self.keep_time()
        return interruption

    def judged(self, number: int, verdict: Verdict) -> Interruption | None:
        """Take Home Assistant's word on an interjection."""
        reply, speech = self._reply, self._speech
        if not (reply and speech and speech.inquiry and speech.number == number):
            return None
        _LOGGER.debug("Interjection %d: %s", number, verdict)
        interruption = None
        if verdict in (Verdict.OTHER, Verdict.ECHO):
            self._refuse(speech, own_words=verdict is Verdict.ECHO)
            interruption = next(filter(None, (self._take(reply, e) for e in speech.later)), None)
        elif speech.at_end and not self.asks:
            speech.inquiry = None  # so the reply ends, and it is heard as any other speech
        else:
            self._trust.note_interruption()
            if verdict is Verdict.STOP:
                return Interruption(None, [each.cleaned for each in speech.later])
            answers = verdict is Verdict.ANSWER and self.asks
            return Interruption(Cue.ANSWER if answers else Cue.OVERHEARD, speech.blocks)
        self.keep_time()
        return interruption

    def keep_time(self) -> None:
        """Pause the reply or let it go on. The verdict, or the sound, may never come."""
        now, reply = time.monotonic(), self._reply
        passed, self._looked_at = now - self._looked_at, now
        if not reply:
            return
        self._patience_s -= passed * (reply.paused or reply.heard)
        if self._speech and self._speech.inquiry:
            if now - self._speech.began > VERDICT_TIMEOUT_S:
                self._refuse(self._speech)
            elif reply.heard or not self._speech.at_end:
                self._speech.send()
        speech = self._speech if self._patience_s > 0 else None
        reply.hold_end(bool(speech and speech.at_end and speech.inquiry))
        if not (speech and speech.hushes):
            reply.resume()
        elif not reply.paused:
            reply.pause()
            self._pauses += 1
            self._patience_s -= REPEATED_S

    def _take(self, reply: Playback, block: Block) -> Interruption | None:
        if self._speech:
            return self._follow(self._speech, block)
        self._pre_roll.append(block.whole)
        started = self._voice.listen(block.cleaned)
        loud = reply.timeline.loudness(time.monotonic()) > LOUD
        self._trust.note_block(voiced=self._voice.hears_voice, cat_is_loud=loud)
        if started and not self._trust.doubted:
            self._speech = self._open(reply, block.at)
        return None

    def _open(self, reply: Playback, at: float) -> Interjection:
        self._count += 1
        left, link, cues = reply.timeline.left(at), self.link, self._cue_detector
        _LOGGER.debug("Interjection %d, with %.1f s left to say", self._count, left)
        at_end = self._trust.proven and left <= (END_OF_QUESTION_S if self.asks else LAST_WORD_S)
        speech = Interjection(self._count, list(self._pre_roll), at_end=at_end)
        self._pre_roll.clear()
        # One version may clip the word, and the other has a faint echo. Either can lose it.
        versions = (self._start_recording(), speech.blocks)
        for detector, blocks in zip(cues.wake_detectors, versions, strict=False):
            detector.reset()
            detector.hears(b"".join(blocks))
        # An answer is sent in every mode, once the question is over.
        may_send = cues.sends_all_speech or (at_end and self.asks)
        eager = not at_end and self._trust.worth_a_pause and self._pauses < MOST_EAGER_PAUSES
        if link and link.judges_interjections and may_send:
            saying = self._saying(reply, at, SAID_UNTIL_PAUSE_S if eager else SAID_UNPAUSED_S)
            speech.inquiry = Inquiry(link, saying, self.asks and left <= EARLY_ANSWER_S)
        speech.hushes = eager and bool(speech.inquiry or cues.wake_detectors)
        return speech

    def _follow(self, speech: Interjection, block: Block) -> Interruption | None:
        self._voice.record(block.cleaned)
        speech.add(block, self._voice)
        detectors = self._cue_detector.wake_detectors
        if any(map(WakeWordDetector.hears, detectors, (block.cleaned, block.whole))):
            self._trust.note_interruption()
            return Interruption(Cue.WAKE_WORD, [])
        if speech.at_end:
            return None
        if speech.talk_s > (LONGEST_TALK_S if speech.inquiry else LONGEST_WAKE_WORD_S):
            speech.hushes = False
        elif speech.inquiry and speech.ended and speech.is_short:
            speech.hushes = True  # however much talk there is, a lone word may be 「ストップ」
        if not speech.inquiry and self._voice.took_breath:
            speech.mid_sentence = False
            self._refuse(speech)
        return None

    def _refuse(self, speech: Interjection, *, own_words: bool = False) -> None:
        self._speech = None
        self._trust.note_refusal(short=speech.is_short, own_words=own_words)
        self._voice.reset(after_speaking=False, mid_sentence=speech.mid_sentence)

    def _start_recording(self) -> list[bytes]:
        return self._voice.start_recording(woken=False, over_speech=False)

    def _saying(self, reply: Playback, at: float, after_s: float) -> str:
        """Return about the words that are spoken around this many seconds into the reply."""
        timeline = reply.timeline
        first, last = max(0, at - SAID_BEFORE_S - self._echo_s), at + after_s
        if not timeline.complete:
            # The text may be far ahead of the sound, so its pace is not known.
            slowest, fastest = CHARACTERS_PER_S
            return self.words[int(first * slowest) : int(last * fastest)]
        # The pace is uneven, which counts for more the further it is from either end.
        pace, slack = len(self.words) / max(timeline.seconds, 1), min(at, timeline.seconds - at) / 5
        return self.words[int(max(0, first - slack) * pace) : int((last + slack) * pace) + 2]
