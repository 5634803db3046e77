"""Finds the digits of a code, however it was said and written: 4821, 四八二一, よんはちにいいち."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from .folding import spell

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
_FIGURES = re.compile("[0-9〇一二三四五六七八九十百千].*(?<=[0-9〇一二三四五六七八九十百千])")
_PARTICLES = ("に", "し", "ご", "く", "にし", "さん")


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
        start, end = run.span()
        if figures := _FIGURES.search(spelling.letters, start, end):  # the に of 「1234にして」
            start = figures.start() if run.string[start : figures.start()] in _PARTICLES else start
            end = figures.end() if run.string[figures.end() : end] in _PARTICLES else end
        digits = _join(_WORD.findall(spelling.letters, start, end))
        yield Digits(digits, spelling.spans[start][0], spelling.spans[end - 1][1])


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
