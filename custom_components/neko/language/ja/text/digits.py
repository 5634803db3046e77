"""Finds the digits of a code, however it was said and written: 4821, 四八二一, よんはちにいいち."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from .folding import Spelling, spell

_WORDS = (
    "〇 零 ぜろ れい まる zero",
    "一 いち いっ one",
    "二 にい に two",
    "三 さん three",
    "四 よん し four",
    "五 ごお ごう ご five",
    "六 ろく ろっ six",
    "七 なな しち seven",
    "八 はち はっ eight",
    "九 きゅう きゅ く nine",
)
_DIGITS = {
    word: digit for digit, words in enumerate(_WORDS) for word in (str(digit), *words.split())
}
_POWERS = {
    **dict.fromkeys(("十", "じゅう"), 10),
    **dict.fromkeys(("百", "ひゃく", "びゃく", "ぴゃく"), 100),
    **dict.fromkeys(("千", "せん", "ぜん"), 1000),
}
# The い of 「に、いち」 is not that of にい.
_WORD = re.compile(
    f"(?:{'|'.join(sorted([*_DIGITS, *_POWERS], key=len, reverse=True))})(?<!にい(?=[ちっ]))"
)
# 「48の21」, 「48-21」
_RUN = re.compile(f"(?:{_WORD.pattern})(?:[の.-]?(?:{_WORD.pattern}))*")
_FIGURE = re.compile("[0-9〇零一二三四五六七八九十百千]")
# Beside figures, any other kana is more likely a particle, or the end of すみません.
_ONLY_NUMBERS = frozenset({"ぜろ", "いち", "よん", "ろく", "なな", "はち", "きゅう"})
_FEWEST_IN_KANA = 3  # せん is in パーセント, and にし in 「26度にして」
_KANJI = re.compile("(?!番)[一-鿿]")


@dataclass(frozen=True, slots=True)
class Digits:
    """A row of digits, and its place in the text."""

    digits: str
    start: int
    end: int


def find_digits(text: str) -> Iterator[Digits]:
    """Yield each row of digits. Pauses inside one do not part it."""
    spelling = spell(text)
    for run in _RUN.finditer(spelling.letters):
        if words := _trim(spelling, list(_WORD.finditer(spelling.letters, *run.span()))):
            start, end = spelling.spans[words[0].start()][0], spelling.spans[words[-1].end() - 1][1]
            yield Digits(_join([each[0] for each in words]), start, end)


def _trim(spelling: Spelling, words: list[re.Match[str]]) -> list[re.Match[str]]:
    """Leave out what belongs to the words on either side."""
    letters, pauses, last = spelling.letters, spelling.pauses, words[-1]
    alone = len(words) == 1 or pauses[last.start()] or words[-2].end() < last.start()
    if alone and _KANJI.match(letters, last.end()):  # 千葉, 「4821、一応」, 「4821の4桁」
        words = words[:-1]
    if any(_FIGURE.match(each[0]) for each in words):
        sure = [
            at
            for at, each in enumerate(words)
            if _FIGURE.match(each[0]) or each[0] in _ONLY_NUMBERS
        ]
        return words[sure[0] : sure[-1] + 1]
    if words and letters.endswith("ません", 0, words[0].end()):
        words = words[1:]
    return words if len(words) >= _FEWEST_IN_KANA else []


def _join(words: list[str]) -> str:
    """Read 四十八、二十一 and 四千八百二十一 as 4821."""
    done, total, ceiling = "", 0, 0
    for word, before, after in zip(words, ["", *words], [*words[1:], ""], strict=False):
        if word in _DIGITS and after in _POWERS:
            continue  # it counts the power that follows
        if power := _POWERS.get(word):
            if total and power >= ceiling:
                done, total = done + str(total), 0
            total, ceiling = total + _DIGITS.get(before, 1) * power, power
        else:
            done, total = done + str(total + _DIGITS[word]), 0
    return done + (str(total) if total else "")
