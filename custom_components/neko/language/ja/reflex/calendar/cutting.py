"""Cuts the known words out of a sentence. What is left is the name of an event."""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from datetime import datetime
from itertools import pairwise
from typing import Self

from ...text.folding import Pause
from ...time import SaidTime, find_times
from ..readers import Sentence
from ..words import Mood, Part, Token
from .words import APART, CALENDAR, CORRECTION, NEXT, SPEAKER, in_script, one_of

# Neither is ever a letter.
GONE, TIME = "_", "/"

_SMALL = (Part.FILLER, Part.ALSO, Part.THEN, Part.CORRECTION)
_AFTER_TIME = re.compile(
    f"{one_of('から まで までの間 の間 にかけて 以降 以後 から先 より後 より前 中')}?"
    f"{one_of('の に には は で も って への での のとこに のところに')}?{APART}"
)
_OWNER = re.compile("(?:^|(?<=[_/をに]))(?P<name>[^_/をに]{1,12}?)用?の$")
_GLUED_OWNER = re.compile("(?<=[をに])(?P<name>[^_/ぁ-ゖ]{1,12}?)用?$")
_NUMBER = re.compile("[0-9]|月[一二三四五六七八九十]|[一二三四五六七八九十]月|がつ")
_GOES_ON = re.compile("(?!何|予定|カレンダ|空|暇)[^ぁ-ゖ]")
_HIRAGANA = re.compile("[ぁ-ゖ]")


class Cutting:
    """A sentence's `letters`, in which what has been read is blanked out."""

    def __init__(self, sentence: Sentence, now: datetime) -> None:
        self.sentence, self.text, self.now = sentence, sentence.text, now
        self.letters = in_script(self.text)
        self.whole = self.letters
        self.end = len(self.whole)  # before a closing 「、タマ」
        self.times: list[SaidTime] = []
        self._take_times()
        self._take_small_words()

    def copy(self) -> Self:
        """Return one that can be cut further without changing this one."""
        return copy(self)

    @property
    def is_asked(self) -> bool:
        """Whether it has a question mark."""
        return Pause.QUESTION in self.text.pauses

    def blank(self, start: int, end: int, mark: str = GONE) -> None:
        """Mark some letters as read."""
        self.letters = self.letters[:start] + mark * (end - start) + self.letters[end:]

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Cut out every match, and return the first."""
        found = list(pattern.finditer(self.letters))
        for each in found:
            self.blank(*each.span())
        return found[0] if found else None

    def take_calendar(self) -> str | None:
        """Cut out 「仕事のカレンダーに」, and return its name, which may be empty."""
        self.take(SPEAKER)
        if not (found := self.take(CALENDAR)):
            return None
        end = found.start()
        start = max((at for at in range(end) if self.text.pauses[at]), default=0)
        before = self.letters[start:end]
        if self.text.pauses[end] or not (
            owner := _OWNER.search(before) or _GLUED_OWNER.search(before)
        ):
            return ""
        if NEXT.match(owner[0]):
            return ""
        self.blank(start + owner.start(), end)
        return self.text.written(start + owner.start("name"), start + owner.end("name"))

    def runs(self, within: Pause = Pause.QUESTION) -> list[tuple[int, int]]:
        """Return where each stretch of unread letters starts and ends. A longer pause ends one."""
        found: list[tuple[int, int]] = []
        for each in re.finditer("[^_/]+", self.letters):
            start, end = each.span()
            breaks = (at for at in range(start + 1, end) if self.text.pauses[at] > within)
            found += pairwise((start, *breaks, end))
        return found

    def has_order(self, start: int, end: int) -> bool:
        """Tell whether some letters hold a request of their own, or forbid one."""
        return any(
            token.word.mood in (Mood.REQUEST, Mood.PROHIBITION, Mood.CONDITION)
            and _HIRAGANA.match(self.whole[token.end - 1])
            and token.end - token.start > 2
            for token in self.sentence.lexicon.skim(self.text, start, end)
        )

    def _take_times(self) -> None:
        for said in filter(self._stands_alone, find_times(self.text)):
            before = self.times[-1] if self.times else None
            if before and CORRECTION.fullmatch(self.whole, before.end, said.start):
                said = _corrected(self.times.pop(), said)
            self.times.append(said)
        for said in self.times:
            self.blank(said.start, said.end, TIME)
        for said in self.times:
            if not self.text.pauses[said.end] and (
                link := _AFTER_TIME.match(self.letters, said.end)
            ):
                self.blank(*link.span())

    def _stands_alone(self, said: SaidTime) -> bool:
        """The ひな祭り of 「ひな祭り会」 is part of a name."""
        holiday = said.month and not _NUMBER.search(self.whole, said.start, said.end)
        return not (
            holiday and _GOES_ON.match(self.whole, said.end) and not self.text.pauses[said.end]
        )

    def _take_small_words(self) -> None:
        """Cut out the fillers and the cat's name, at either end of each stretch."""
        for start, end in self.runs():
            tokens = self.sentence.lexicon.skim(self.text, start, end)
            self.blank(start, max(self._openings(tokens, start, end), default=start))
            if end == len(self.letters):
                self.end = min(self._closings(tokens, end), default=end)
                self.blank(self.end, end)

    def _openings(self, tokens: tuple[Token, ...], position: int, end: int) -> Iterator[int]:
        for token in tokens:
            if token.start != position or not _is_small(token):
                return
            position = token.end
            long = token.end - token.start > 1
            if token.pause or (long and (position == end or self._changes_script(position))):
                yield position

    def _closings(self, tokens: tuple[Token, ...], position: int) -> Iterator[int]:
        for token in reversed(tokens):
            pleads = token.word.label == "please" and token.word.mood is Mood.REQUEST
            if token.end != position or not (pleads or _is_small(token)):
                return
            position = token.start
            if pleads:
                yield position - (self.letters[position - 1 : position] in ("を", "で"))
            elif token.word.part is Part.FILLER and not token.word.label:
                named = self.whole[position] > "ゖ" and self._changes_script(position)
                if self.text.pauses[position] or named:
                    yield position

    def _changes_script(self, at: int) -> bool:
        """Tell 「タマ歯医者」 and 「えっと歯医者」 from 「タマの病院」 and 「猫カフェ」."""
        before, after = (_script(letter) for letter in self.whole[max(at - 1, 0) : at + 1].ljust(2))
        return before not in (after, 2) and after != 0

    def gaps(self) -> list[str]:
        """Return what follows each time, up to the next."""
        edges = pairwise((*self.times, SaidTime(start=len(self.whole))))
        return [self.whole[said.end : following.start] for said, following in edges]


def _is_small(token: Token) -> bool:
    return token.word.part in _SMALL and token.word.label != "next"


def _script(letter: str) -> int:
    """Return 0 for hiragana, 1 for katakana, and 2 for any other."""
    return 0 if _HIRAGANA.match(letter) else 1 if "ァ" <= letter <= "ヶ" else 2


def _corrected(wrong: SaidTime, right: SaidTime) -> SaidTime:
    """Return 「金曜の3時、いや4時」 as Friday at 4."""
    clock = right if right.has_clock or right.part else wrong
    part = right.part or wrong.part
    day = right if right.has_day or right.is_length else wrong
    return replace(
        day,
        part=part,
        hour=clock.hour,
        minute=clock.minute,
        exact=clock.exact,
        start=wrong.start,
        end=right.end,
    )
