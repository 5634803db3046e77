"""The beats of Japanese speech, and how easily a recogniser takes one for another.

A mora is written `ka`, `kyo` or `a`; `N` is ん, `Q` is っ, and `o:` lengthens an o. Anything else,
such as a digit, stands for itself and is never confused. A cost of 1 is a wholly different mora.
"""

import math
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from .folding import fold

_ROWS = {
    "": "あいうえお", "k": "かきくけこ", "g": "がぎぐげご", "s": "さしすせそ", "z": "ざじずぜぞ",
    "t": "たちつてと", "d": "だぢづでど", "n": "なにぬねの", "h": "はひふへほ", "b": "ばびぶべぼ",
    "p": "ぱぴぷぺぽ", "m": "まみむめも", "r": "らりるれろ",
}  # fmt: skip
_VOWELS = "aiueo"
_KANA = {
    kana: consonant + vowel
    for consonant, row in _ROWS.items()
    for kana, vowel in zip(row + "ぁぃぅぇぉ" * (not consonant), _VOWELS * 2, strict=False)
} | {
    "し": "shi", "じ": "ji", "ぢ": "ji", "ち": "chi", "つ": "tsu", "づ": "zu", "ふ": "fu",
    "や": "ya", "ゆ": "yu", "よ": "yo", "ゃ": "ya", "ゅ": "yu", "ょ": "yo", "わ": "wa", "ゎ": "wa",
    "ゐ": "i", "ゑ": "e", "を": "o", "ゔ": "bu", "ゖ": "ga", "ゕ": "ka", "ん": "N", "っ": "Q",
}  # fmt: skip
_BEAT = re.compile(
    r"[きぎしじちぢにひびぴみりてで][ゃゅょ]|[しじち]ぇ|[てで]ぃ|[とど]ぅ|[ふゔう][ぁぃぇぉ]|ふゅ|."
)
_LENGTHENED_BY = {"a": "a", "i": "i", "u": "u", "e": "ei", "o": "ou"}

# Consonants that a recogniser takes for one another, nearest first. A dash is no consonant.
_ALIKE = {
    0.3: "k g, t d, p b, s z, sh j, ch j, ts z, z j, s sh, s ts, sh ch, ts ch, h f, n m",
    0.4: "k t p, g d b, d r, t ts, t ch, sh h, s h, s f, h -, w -, y -, z d, ts j, sh ts",
    0.5: "r n, d n, b m, g n, g m, b w, k h p f, k ch, k ts, t s, r y, r -, j y, g j, r m, r b,"
    " f -, f ts, f sh, ch s, s j, sh z, g -, g r, z r, m w, r w, t b, k d, t g, p g, p d, k b",
}
_ALIKE_VOWELS = ({"i", "e"}, {"u", "o"}, {"a", "o"}, {"a", "e"}, {"i", "u"})
_LOANWORD_PAIRS = ({"di", "de"}, {"ti", "te"}, {"ti", "chi"})  # デスク, ディスク
_WHISPERED = frozenset({"ki", "ku", "shi", "shu", "su", "chi", "chu", "tsu", "hi", "fu", "pu"})
_CONSONANT_COSTS = {
    frozenset(each.strip("-") for each in pair): cost
    for cost, groups in reversed(_ALIKE.items())
    for group in groups.split(",")
    for pair in combinations(group.split(), 2)
}
_PALATAL_COST = 0.3  # こ for きょ
LENGTH_COST = 0.2


class Reading(NamedTuple):
    """One way to say some characters of a text, from the engine's dictionaries."""

    start: int
    end: int
    kana: str
    usual: bool = False  # what a reader would choose in this text
    verb: bool = False


def beats(kana: str) -> Iterator[tuple[int, int, str, str | None]]:
    """Yield each mora's start and end, its sound, and the lengthening that it may be instead."""
    vowel = ""
    for beat in _BEAT.finditer(fold(kana)):
        sound = f"{vowel}:" if beat[0] in "ー〜~" else _sound(beat[0])
        lengthens = vowel and sound in _LENGTHENED_BY[vowel] and beat[0] != "を"
        yield beat.start(), beat.end(), sound, f"{vowel}:" if lengthens else None
        vowel = sound.rstrip(":")[-1:] if _is_voiced(sound) else ""


def morae(kana: str) -> tuple[str, ...]:
    """Return the sounds of one word: ぼう, ぼお and ボー are the same."""
    return tuple(long or sound for _, _, sound, long in beats(kana) if sound != ":")


@lru_cache(maxsize=8192)
def is_kana(letter: str) -> bool:
    """Tell whether a letter spells a sound."""
    return letter == "ー" or fold(letter) in _KANA


@cache
def confusion(one: str, other: str) -> float:
    """Return the cost of hearing one mora for another."""
    if one == other:
        return 0
    if not (_is_sound(one) and _is_sound(other)):
        return math.inf
    if {one, other} in _LOANWORD_PAIRS:
        return LENGTH_COST
    if _is_voiced(one) and _is_voiced(other) and ":" not in one + other:
        if one in _WHISPERED and other in _WHISPERED and one[-1] != other[-1]:
            return _consonants(one[:-1], other[:-1]) + 0.2  # their vowels are hardly sounded
        vowels = (
            0 if one[-1] == other[-1] else 0.5 if {one[-1], other[-1]} in _ALIKE_VOWELS else 0.7
        )
        return min(1.1, _consonants(one[:-1], other[:-1]) + vowels)
    return min(_held(one, other), _held(other, one))


@cache
def omission(mora: str) -> float:
    """Return the cost of a mora that is missed, or heard where none was said."""
    if not _is_sound(mora):
        return math.inf
    if mora.endswith(":"):
        return LENGTH_COST
    if mora == "Q":
        return 0.3
    return 0.55 if len(mora) == 1 else 0.75 if mora in _WHISPERED else 1.0


def _held(held: str, other: str) -> float:
    """Return the cost of `other` for a long vowel, ん or っ."""
    if held.endswith(":"):
        if other.rstrip(":") in _LENGTHENED_BY.get(held[0], "") and len(other.rstrip(":")) == 1:
            return 0
        return 0 if other.endswith(":") else 0.45 if len(other) == 1 else 1.1
    if held == "N":
        return 0.6 if len(other) == 1 or other[0] in "nm" else 1.1
    return 0.5 if held == "Q" and other in _WHISPERED else 1.1


def _consonants(one: str, other: str) -> float:
    if one == other:
        return 0
    plain = [each[:-1] if each[1:] == "y" else each for each in (one, other)]
    palatal = [each[-1:] == "y" or each in ("sh", "ch", "j") for each in (one, other)]
    cost = 0 if plain[0] == plain[1] else _CONSONANT_COSTS.get(frozenset(plain), 0.7)
    return cost + (_PALATAL_COST if plain != [one, other] and palatal[0] != palatal[1] else 0)


@lru_cache(maxsize=8192)
def _sound(beat: str) -> str:
    sound = _KANA.get(beat[0], beat[0].upper() if beat.isascii() else beat[0])
    if len(beat) == 1:
        return f"'{sound}" if beat.isascii() and beat.isalpha() else sound
    consonant, glide = sound[:-1] or "w", _KANA[beat[1]]
    return consonant + (glide[-1] if consonant in ("sh", "ch", "j") else glide)


@lru_cache(maxsize=8192)
def _is_voiced(mora: str) -> bool:
    return mora.isascii() and mora.rstrip(":")[-1:] in tuple(_VOWELS)


def _is_sound(mora: str) -> bool:
    return mora in ("N", "Q") or _is_voiced(mora)
