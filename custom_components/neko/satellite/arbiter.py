"""Lets one satellite take speech that several heard: the one that heard it best."""

import asyncio
from collections import deque
from dataclasses import dataclass
from difflib import SequenceMatcher
from math import inf
from time import monotonic

from ..ha_internals.satellite import wake_word_cooldown
from ..language.ja.text.folding import spell
from ..language.ja.text.sentences import SentenceSplitter
from .capture import Capture, Gist

# For the others' sound to arrive. Saying anything takes longer, so nobody is kept waiting by it.
GATHER_S = 0.5
PATIENCE_S = 8  # less than the recogniser waits for more sound
RANK_AGAIN_S = 0.1
KEPT_FOR_S = 30
MAX_KEPT = 64
MAX_LETTERS = 200
# Another make of satellite gives only its words, this long at most after they ended.
OTHERS_DELAY_S = 4

# Set on synthetic speech in simulated rooms. One sound heard twice is at least this alike,
ALIKE_IN_SOUND = 0.5
ALIKE_WHEN_CLOSE = 0.7  # and this, when both were near it. Two people are often 0.5 or 0.6.
ALIKE_IN_WORDS = 0.55
ALIKE_IN_BOTH = 1.35  # so words that differ need a sound that does not
SAME_WORDS = 0.75


@dataclass(slots=True)
class _Words:
    """What a satellite said aloud, or another make of satellite heard."""

    satellite_id: str
    letters: tuple[str, ...]
    start: float
    end: float
    gist: Gist | None = None

    def are(self, letters: str, gist: Gist | None) -> bool:
        """With no sound to compare, 「3分タイマー」 and 「5分タイマー」 are two requests."""
        if gist and self.gist and gist() and self.gist() and gist() != self.gist():
            return False
        return any(_ratio(letters, each) >= SAME_WORDS for each in self.letters)


class Arbiter:
    """All that the satellites have heard and said in the last half minute."""

    def __init__(self) -> None:
        self.listening: set[str] = set()  # the satellites that could hear anything
        self._captures: deque[Capture] = deque(maxlen=MAX_KEPT)
        self._heard_by_others: deque[_Words] = deque(maxlen=MAX_KEPT)
        self._spoken: dict[str, _Words] = {}

    def add(self, capture: Capture) -> None:
        """Note that a satellite has begun to record."""
        while self._captures and self._captures[0].opened < monotonic() - KEPT_FOR_S:
            self._captures.popleft()
        self._captures.append(capture)

    def woke_first(self, capture: Capture) -> bool:
        """Return whether to tell Assist of its wake word, which lets only the first one through."""
        return not any(
            each.cue == "wake_word" and 0 < capture.opened - each.opened < wake_word_cooldown()
            for each in self._captures
            if each.satellite_id != capture.satellite_id
        )

    async def async_give_way(self, capture: Capture) -> None:
        """Wait until whoever heard the same sound better has decided."""
        if not self.listening - {capture.satellite_id}:
            return
        await asyncio.sleep(capture.opened + GATHER_S - monotonic())
        deadline = monotonic() + PATIENCE_S
        rivals = [each for each in self._beside(capture) if not each.decided.done()]
        rivals = [each for each in rivals if _sounds_alike(capture, each, ALIKE_IN_SOUND)]
        # Ranks change as sound comes in, and two must never wait for each other.
        while monotonic() < deadline and (
            better := [e.decided for e in rivals if not e.decided.done() and e.rank > capture.rank]
        ):
            await asyncio.wait(better, timeout=RANK_AGAIN_S)

    def is_theirs(self, capture: Capture, text: str, gist: Gist | None, *, addressed: bool) -> bool:
        """Return whether a transcript is another satellite's to act on, or is another's voice.

        If the better one found nothing in it, only speech that was `addressed` is still this one's.
        """
        capture.letters, capture.gist = _letters(text), gist
        if capture.cue == "button":  # whoever holds it is there
            return False
        for words in (*self._spoken.values(), *self._heard_by_others):
            if (
                words.satellite_id != capture.satellite_id
                and capture.overlaps((words.start, words.end))
                and words.are(capture.letters, gist)
            ):
                return True
        return any(
            _is_same_speech(capture, each)
            for each in self._beside(capture)
            if each.taken or (not addressed and each.decided.done() and each.rank > capture.rank)
        )

    def rings_nearby(self, capture: Capture) -> bool:
        """Return whether a satellite whose bell is ringing heard the same sound."""
        return not capture.summoned and any(
            each.ringing and _sounds_alike(capture, each, ALIKE_IN_SOUND)
            for each in self._beside(capture)
        )

    def is_taken(self, satellite_id: str, text: str, gist: Gist | None) -> bool:
        """Return whether one of Neko's has taken what another make of satellite has just heard."""
        now = monotonic()
        words = _Words(satellite_id, (_letters(text),), now - OTHERS_DELAY_S, now, gist)
        if any(
            each.taken and each.span[1] > words.start and words.are(each.letters, each.gist)
            for each in self._captures
        ):
            return True
        self._heard_by_others.append(words)
        return False

    def speaks(self, satellite_id: str, text: str) -> None:
        """Note all that a satellite has said so far in a reply or an announcement."""
        sentences = SentenceSplitter().feed(f"{text}\n")
        letters = tuple(map(_letters, (text, *sentences)))
        before = self._spoken.get(satellite_id)
        start = before.start if before and before.end == inf else monotonic()
        self._spoken[satellite_id] = _Words(satellite_id, letters, start, inf)

    def falls_silent(self, satellite_id: str) -> None:
        """Note that it has finished."""
        if words := self._spoken.get(satellite_id):
            words.end = min(words.end, monotonic())

    def _beside(self, capture: Capture) -> list[Capture]:
        return [
            each
            for each in self._captures
            if each.satellite_id != capture.satellite_id and each.overlaps(capture.span)
        ]


def _is_same_speech(one: Capture, other: Capture) -> bool:
    if (words := _ratio(one.letters, other.letters)) < ALIKE_IN_WORDS:
        return False
    least = ALIKE_WHEN_CLOSE if one.is_close and other.is_close else ALIKE_IN_SOUND
    return _sounds_alike(one, other, max(least, ALIKE_IN_BOTH - words))


def _sounds_alike(one: Capture, other: Capture, least: float) -> bool:
    likeness = one.likeness(other)
    return likeness is None or likeness >= least


def _letters(text: str) -> str:
    return spell(text[:MAX_LETTERS]).letters


def _ratio(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other, autojunk=False).ratio() if one and other else 0
