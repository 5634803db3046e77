"""Reduce the many ways to write a word to one."""

import re
import unicodedata
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from typing import Any, cast

_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_SAME_SOUND = str.maketrans("ぁぃぅぇぉゔづぢ", "あいうえおぶずじ")
# Recognisers add and drop these freely: サーキュレータ, 消してー.
_LENGTHENERS = "ー〜~"
# Half-width ﾍﾟ is two characters that fold to one.
_LETTER = re.compile(r".[ﾞﾟ\u3099\u309a]?", re.DOTALL)


class Pause(IntEnum):
    """What stands between two letters."""

    NONE = 0
    SPACE = 1
    COMMA = 2
    STOP = 3
    QUESTION = 4


_PAUSES = {
    **dict.fromkeys("・_-‐()[]/", Pause.SPACE),
    **dict.fromkeys("、,", Pause.COMMA),
    **dict.fromkeys("。.!", Pause.STOP),
    "?": Pause.QUESTION,
}


def fold(text: str) -> str:
    """Fold width, case and kana: ﾗｲﾄ２ and ライト2 both become らいと2."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_HIRAGANA)


@dataclass(frozen=True, slots=True)
class Spelling:
    """A text as bare folded letters, which remembers its punctuation and how it was written."""

    source: str
    letters: str
    pauses: tuple[Pause, ...]  # before each letter, and after the last
    spans: tuple[tuple[int, int], ...]  # where each letter is in the source
    _found: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    def once[T, *Ts](self, find: Callable[[Spelling, *Ts], T], *arguments: *Ts) -> T:
        """Return what is found in it, which many readers ask for. It is kept only with the text."""
        if (key := (find, *arguments)) not in self._found:
            self._found[key] = find(self, *arguments)
        return cast("T", self._found[key])

    def written(self, start: int, end: int) -> str:
        """Return these letters as the source has them."""
        return self.source[self.spans[start][0] : self.spans[end - 1][1]] if start < end else ""


def spell(text: str) -> Spelling:
    """Fold a text, and set its spaces, punctuation and long-vowel marks aside."""
    letters: list[str] = []
    spans: list[tuple[int, int]] = []
    pauses = [Pause.NONE]
    for match in _LETTER.finditer(text):
        for letter, pause in _letters_of(match[0]):
            if letter in _LENGTHENERS:
                if spans and not pauses[-1]:
                    spans[-1] = (spans[-1][0], match.end())
            # The point of 26.5 and the sign of -2 are not punctuation.
            elif pause and not (letter in ".-" and text[match.end() : match.end() + 1].isdecimal()):
                pauses[-1] = max(pauses[-1], pause)
            else:
                letters.append(letter)
                spans.append(match.span())
                pauses.append(Pause.NONE)
    return Spelling(text, "".join(letters), tuple(pauses), tuple(spans))


@lru_cache(maxsize=8192)
def _letters_of(character: str) -> tuple[tuple[str, Pause | None], ...]:
    return tuple(
        (letter, Pause.SPACE if letter.isspace() else _PAUSES.get(letter))
        for letter in fold(character).translate(_SAME_SOUND)
    )


def is_longer(text: str, length: int) -> bool:
    """Tell whether a text is over a length, or folds to twice that: ㌖ is six letters."""
    return len(text) > length or len(fold(text)) > 2 * length


def tail(text: str, length: int) -> str:
    """Return the end of a text, which `is_longer` does not find over this length."""
    text = text[-length:]
    while is_longer(text, length):
        text = text[(len(text) + 1) // 2 :]
    return text


def is_japanese(text: str) -> bool:
    """Tell whether a text has any kana or kanji."""
    return any("ぁ" <= letter <= "ゖ" or "一" <= letter <= "鿿" for letter in fold(text))
