"""Numbers in digits, kanji and kana."""

import re
from collections.abc import Iterator
from fractions import Fraction

from .folding import Pause, Spelling

# The readings of each digit. Those that end in っ come before a counter: いっぷん.
_READINGS = {
    0: ("〇", "零", "ぜろ"),
    1: ("一", "いち", "いっ"),
    2: ("二", "に"),
    3: ("三", "さん"),
    4: ("四", "よん"),
    5: ("五", "ご"),
    6: ("六", "ろく", "ろっ"),
    7: ("七", "なな", "しち"),
    8: ("八", "はち", "はっ"),
    9: ("九", "きゅう"),
}
_ENGLISH = {1: "わん", 2: "つ", 3: "すり", 4: "ふぉ", 5: "ふぁいぶ"}  # as spelt: ツー has no ー
_DIGITS = {word: digit for digit, words in _READINGS.items() for word in words}
_POWERS = {"十": 10, "じゅう": 10, "じゅっ": 10, "じっ": 10, "百": 100, "ひゃく": 100, "千": 1000}
_PIECE = re.compile("|".join([*_DIGITS, *_POWERS]))
_FIGURES = re.compile(r"[0-9]{1,6}(?:\.[0-9]{1,2})?(?![0-9])")
_POINT = re.compile(rf"(?:点|てん)([0-9]|{'|'.join(_DIGITS)})")
_NUMERALS = "〇一二三四五六七八九十百千"
_LONGEST = 32  # letters, which is more than any number has

_MYRIAD, _ENDLESS = 10**4, float("inf")
_ALL_POWERS = _POWERS | {
    **dict.fromkeys(("びゃく", "ぴゃく"), 100),
    **dict.fromkeys(("せん", "ぜん"), 1000),
    **dict.fromkeys(("万", "まん"), _MYRIAD),
    **dict.fromkeys(("億", "おく"), _MYRIAD**2),
    **dict.fromkeys(("兆", "ちょう"), _MYRIAD**3),
    "京": _MYRIAD**4,
}
_EXACT_DIGITS = _DIGITS | {"れい": 0}
_ANY_DIGIT = re.compile("|".join(_EXACT_DIGITS))
_EXACT_PIECE = re.compile(
    f"{'|'.join(_ALL_POWERS)}|(?P<digits>[0-9]+|[{_NUMERALS[:10]}]+|{_ANY_DIGIT.pattern})"
    f"(?:(?:[.点]|てん)(?P<decimals>[0-9]+|[零{_NUMERALS[:10]}]+|(?:{_ANY_DIGIT.pattern})+))?"
)


def numbers_at(text: Spelling, start: int) -> Iterator[tuple[int, float]]:
    """Yield the end and value of each number that starts here.

    Kana gives several: にじゅうに is 22, or 20 and the particle に.
    """
    if not (text.letters[start].isdecimal() or _PIECE.match(text.letters, start)):
        return
    # Recognisers write 「二十 六」, but in 「ライト1 20%」 the space parts two numbers.
    widest = Pause.NONE if text.letters[start].isdecimal() else Pause.SPACE
    stop, limit = start + 1, min(start + _LONGEST, len(text.letters))
    while stop < limit and text.pauses[stop] <= widest:
        stop += 1
    letters = text.letters[:stop]
    figures = _FIGURES.match(letters, start)
    wholes = [(figures.end(), float(figures[0]))] if figures else _spelt_out(letters, start)
    for end, value in wholes:
        yield end, value
        if point := _POINT.match(letters, end):
            yield point.end(), value + int(_DIGITS.get(point[1], point[1])) / 10


def splits_number(text: Spelling, position: int) -> bool:
    """Tell whether a word that ended here would cut a number in two: ライト2 in ライト21."""
    if not 0 < position < len(text.letters) or text.pauses[position]:
        return False
    pair = text.letters[position - 1 : position + 1]
    return pair.isdecimal() or all(letter in _NUMERALS for letter in pair)


def readings(number: int) -> tuple[str, ...]:
    """Return the ways to spell a number that labels something, as in ライト2 or 202号室."""
    if number not in _READINGS:
        digits = [_READINGS[int(digit)] for digit in str(number)]
        places = zip(reversed(digits), ("", "十", "百", "千"), strict=False)
        counted = [
            (kanji if kanji != "一" or not power else "") + power
            for (kanji, *_), power in places
            if kanji != "〇"
        ]
        spoken = "".join(kana for _, kana, *_ in digits).replace("零", "まる")
        return (str(number), "".join(reversed(counted)), "".join(d[0] for d in digits), spoken)
    english = (_ENGLISH[number],) if number in _ENGLISH else ()
    return (str(number), *_READINGS[number], *english)


def in_kana(number: int) -> list[str]:
    """Return the ways to say a number from 1 to 100."""
    if number == _POWERS["百"]:
        return ["ひゃく"]
    tens, ones = divmod(number, 10)
    start = _READINGS[tens][1] if tens > 1 else ""
    if not ones:
        return [start + ten for ten in ("じゅう", "じゅっ")]
    return [(f"{start}じゅう" if tens else "") + kana for kana in _READINGS[ones][1:]]


def _spelt_out(letters: str, position: int) -> Iterator[tuple[int, float]]:
    """Yield each number that the letters start with. The に of 二十に is a particle."""
    total, digit, ceiling = 0, None, 10_000
    while piece := _PIECE.match(letters, position):
        if power := _POWERS.get(piece[0]):
            if power >= ceiling:
                return
            total, digit, ceiling = total + (digit or 1) * power, None, power
        elif digit is None and not (
            piece[0] == "に" and total and letters[position - 1] in _NUMERALS
        ):
            digit = _DIGITS[piece[0]]
        else:
            return
        position = piece.end()
        yield position, total + (digit or 0)


def exact_numbers_at(text: Spelling, start: int) -> Iterator[tuple[int, Fraction]]:
    """Yield the end and value of each number of any size: 1万5千, 3.5億, 三点一四, さんびゃく."""
    total, group, digits = Fraction(0), Fraction(0), None
    myriad, power, position = _ENDLESS, _ENDLESS, start
    while found := _exact_piece(text, position):
        if position > start and _is_apart(text, found):
            return
        if found["digits"]:
            if digits is not None:
                return
            digits = _written_out(found["digits"], found["decimals"] or "")
            if digits >= min(myriad, power):
                return
        elif (size := _ALL_POWERS[found[0]]) < _MYRIAD:
            if size >= power:
                return
            group, digits, power = group + (1 if digits is None else digits) * size, None, size
        else:
            if size >= myriad or not (count := group + (digits or 0)):
                return
            total, group, digits = total + count * size, Fraction(0), None
            myriad, power = size, _MYRIAD
        position = found.end()
        if not splits_number(text, position):
            yield position, total + group + (digits or 0)


def _exact_piece(text: Spelling, start: int) -> re.Match[str] | None:
    """「3 5」 is two numbers."""
    if not (found := _EXACT_PIECE.match(text.letters, start)):
        return None
    stop = next((at for at in range(start + 1, found.end()) if text.pauses[at]), found.end())
    return _EXACT_PIECE.match(text.letters, start, stop)


def _is_apart(text: Spelling, piece: re.Match[str]) -> bool:
    """The に of 「1万に」 is a particle."""
    after_kana = "ぁ" <= text.letters[piece.start() - 1] <= "ゖ"
    return text.pauses[piece.start()] > Pause.SPACE or (piece[0] == "に" and not after_kana)


def _written_out(whole: str, decimals: str) -> Fraction:
    def plain(digits: str) -> str:
        return _ANY_DIGIT.sub(lambda found: str(_EXACT_DIGITS[found[0]]), digits)

    return Fraction(f"{plain(whole)}.{plain(decimals)}0")
