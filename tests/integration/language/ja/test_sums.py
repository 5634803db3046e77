"""Sums are read as Python reads them, and other talk with numbers is left alone."""

import re
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.neko.language.arithmetic import SumError, figures, value_of
from custom_components.neko.language.ja.reflex import ReadingContext
from custom_components.neko.language.ja.reflex.sums import read_calculation

SEEDED = settings(derandomize=True, max_examples=150, deadline=None)
WORDS = {
    "+": ("+", "たす", "足す"),
    "-": ("-", "ひく", "引く"),
    "*": ("×", "かける"),
    "/": ("÷", "割る"),
}


def in_kanji(number):
    if number >= 10_000:
        return f"{in_kanji(number // 10_000)}万{in_kanji(number % 10_000)}"
    places = zip(f"{number:04}", ("千", "百", "十", ""), strict=True)
    return "".join(
        "〇一二三四五六七八九"[int(digit)] * (digit != "1" or not power) + power
        for digit, power in places
        if digit != "0"
    )


@st.composite
def sums(draw, depth=2):
    """Return a sum as it is said, and as Python writes it."""
    said = python = ""
    for place in range(draw(st.integers(2, 3))):
        if place:
            sign = draw(st.sampled_from([*WORDS]))
            said, python = said + draw(st.sampled_from(WORDS[sign])), python + sign
        if depth > 1 and not draw(st.integers(0, 3)):
            inner, written = draw(sums(depth - 1))
            said, python = f"{said}({inner})", f"{python}({written})"
        else:
            number = draw(st.integers(1, 200_000))
            form = draw(st.sampled_from((str(number), f"{number:,}", in_kanji(number), "decimal")))
            said += f"{number // 100}.{number % 100:02}" if form == "decimal" else form
            python += f"Fraction({number}, {100 if form == 'decimal' else 1})"
    return said, python


@SEEDED
@given(sums())
def test_a_sum_has_the_value_that_python_gives_it(written):
    said, python = written
    term = read_calculation(said).arguments["sum"]
    try:
        expected = eval(python, {"Fraction": Fraction})
    except ZeroDivisionError:
        expected = "sum.by_zero"
    try:
        value = value_of(term)
    except SumError as err:
        value = err.fact.key
    # Only four factors or more can pass the limit.
    assert value == expected or (value == "sum.too_long" and len(re.findall("[*/]", python)) > 2)


@SEEDED
@given(st.fractions(-(10**9), 10**9, max_denominator=10**6))
def test_digits_are_called_exact_only_if_they_are(value):
    digits, exact = figures(value)
    assert exact == (Fraction(digits) == value)
    assert abs(Fraction(digits) - value) <= min(Fraction(1, 2000), abs(value) / 200)


PIECES = (
    "0 1 3.5 万 に を の で と ( ) - / ^ ルート 割る 足して 割引き 分の % 円 人 税込み 余り 乗 半分"
    " それ 大さじ 何 グラム ワット 分 は"
)


@SEEDED
@given(st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=12))
def test_any_words_are_a_sum_or_none(reflex, words):
    earlier = reflex.understand("3たす4は", ReadingContext(None, lambda _: None)).dialogue
    read = reflex.understand("".join(words), ReadingContext(None, lambda _: None, earlier))
    if "'sum'" in repr(read and read.requests):
        with suppress(SumError):
            value_of(read.requests[0].call.arguments["sum"])


@pytest.mark.parametrize(
    "said",
    [
        *("100ドルは何円", "5キロは何分", "3たす5は8だよ", "12/25は？", "2026-12-25", "5分足して"),
        *("3分の1", "50%", "600ワットで3分", "1キロたす500グラム", "3割引きで買った", "3倍"),
        *(
            "1から10まで足して",
            "肉じゃがの作り方教えて",
            "3たす4は → 音量3上げて",
            "3たす4は → 3分測って",
        ),
    ],
)
def test_not_a_sum(reflex, said):
    dialogue = None
    for turn in said.split(" → "):
        read = reflex.understand(turn, ReadingContext(None, lambda _: None, dialogue))
        dialogue = read and read.dialogue
    assert "calculate" not in repr(read and read.requests)


@pytest.mark.parametrize(("said", "value"), [("100の8掛けは", 80), ("2000円の65掛け", 1300)])
def test_a_trade_rate_is_a_share(said, value):
    assert value_of(read_calculation(said).arguments["sum"]) == value
