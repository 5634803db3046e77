"""Tells from a number's unit or name that it is a length of time."""

import re

from ..text.folding import fold
from ..text.patterns import any_word

# 時間 in a longer name is only "time": 運転時間 may be in minutes.
_LENGTHS = {
    1: re.compile(any_word("秒", "seconds? secs? s")),
    60: re.compile(any_word("^分[数間]?$ 何分 [(_]分", "minutes? mins?")),
    3600: re.compile(any_word("^時間数?$ 何時間 [(_]時間", "hours? hrs? h")),
}


def seconds_in(name: str) -> int:
    """Return how many seconds one of it is, or 0."""
    return next((seconds for seconds, words in _LENGTHS.items() if words.search(fold(name))), 0)
