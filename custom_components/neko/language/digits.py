"""Finds the digits of a code in either language: 「よんはちにいいち」, "forty-eight twenty-one"."""

import re
from collections.abc import Iterator
from itertools import groupby

from .en.text import words_of
from .ja.text import digits as japanese
from .ja.text.digits import Digits
from .ja.text.folding import is_japanese

_ZERO = ("oh", "o")
_TIMES = {"double": 2, "triple": 3}


def find_digits(text: str) -> Iterator[Digits]:
    """Yield each row of digits."""
    english = re.search("[A-Za-z]", text) and not is_japanese(text)
    return _in_english(text) if english else japanese.find_digits(text)


def _in_english(text: str) -> Iterator[Digits]:
    runs = groupby(words_of(text), lambda word: bool(_figures(word.text) or word.text in _TIMES))
    for words in (list(run) for numeric, run in runs if numeric):
        # The "oh" of "Oh, 4821" is no zero.
        if words[0].text in _ZERO and text[words[0].end : words[0].end + 1] in ",.!":
            words.pop(0)
        digits, times = "", 1
        for word in words:
            digits += _figures(word.text) * times
            times = _TIMES.get(word.text, 1)
        if digits:
            yield Digits(digits, words[0].start, words[-1].end)


def _figures(word: str) -> str:
    return "0" if word in _ZERO else "".join(str(int(each)) for each in word if each.isdecimal())
