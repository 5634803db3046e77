"""Writes what is said, and every name, in one way: lower case, digits, no punctuation."""

import re
from dataclasses import dataclass
from unicodedata import normalize

_WORD = re.compile(
    r"(?<![\w-])-?\.\d+|(?<![\w-])-\d+|\d+(?:[./:]\d+|,\d{3})+|\d+|[^\W\d_]+(?:'[^\W\d_]+)*|[%°&+]"
)
_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_NUMBERS = {word: n for n, word in enumerate(_SMALL)} | {
    word: 20 + 10 * n for n, word in enumerate(_TENS)
}
_SCALES = {"hundred": 100, "thousand": 1000}
_SPELLINGS = {
    "%": "percent",
    "°": "degrees",
    "&": "and",
    "colour": "color",
    "grey": "gray",
    "what's": "what is",
    "whats": "what is",
    "how's": "how is",
    "hows": "how is",
    "it's": "it is",
    "that's": "that is",
    "let's": "let us",
    "i'd": "i would",
    "don't": "do not",
    "dont": "do not",
    "min": "minute",
    "mins": "minutes",
    "sec": "second",
    "secs": "seconds",
    "hr": "hour",
    "hrs": "hours",
    "todo": "to do",
}


@dataclass(frozen=True, slots=True)
class PlainWord:
    """A word as it is matched, and where it was written."""

    text: str
    start: int
    end: int


def tidy(text: str) -> str:
    """Return a text with plain letters and apostrophes, in its own case."""
    return normalize("NFKC", text).replace("’", "'")


def words_of(text: str) -> list[PlainWord]:
    """Split a text that `tidy` has returned."""
    words: list[PlainWord] = []
    for found in _WORD.finditer(text):
        written = found[0].lower().replace(",", "")
        # Recognisers disagree about "Anna's room" and "Annas room".
        spelt = _SPELLINGS.get(written, written.replace("'", ""))
        words += (PlainWord(each, *found.span()) for each in spelt.split())
    return _with_digits(words)


def plain(text: str) -> str:
    """Return a text as it is matched."""
    return " ".join(word.text for word in words_of(tidy(text)))


def _with_digits(words: list[PlainWord]) -> list[PlainWord]:
    texts, joined, at = [word.text for word in words], [], 0
    while at < len(words):
        number, end = _number(texts, at)
        joined.append(
            PlainWord(number, words[at].start, words[end - 1].end) if number else words[at]
        )
        at = end if number else at + 1
    return joined


def _number(texts: list[str], start: int) -> tuple[str, int]:
    """Read "twenty two point five". "Two five" is two numbers."""

    def word(at: int) -> str:
        return texts[at] if at < len(texts) else ""

    def below_100(at: int) -> tuple[int, int]:
        if word(at) not in _NUMBERS:
            return 0, at
        if word(at) in _TENS and word(at + 1) in _SMALL[1:10]:
            return _NUMBERS[word(at)] + _NUMBERS[word(at + 1)], at + 2
        return _NUMBERS[word(at)], at + 1

    a_hundred = word(start) == "a" and word(start + 1) in _SCALES
    total, (part, at) = 0, (1, start + 1) if a_hundred else below_100(start)
    if at == start:
        return "", start
    for scale in ("thousand", "hundred"):
        if word(at) == scale and part:
            total += part * _SCALES[scale]
            at += 2 if word(at + 1) == "and" and word(at + 2) in _NUMBERS else 1
            part, at = below_100(at)
    if word(at) == "point" and word(at + 1) in _SMALL[:10]:
        return f"{total + part}.{_NUMBERS[word(at + 1)]}", at + 2
    return str(total + part), at
