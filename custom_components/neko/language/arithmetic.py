"""Sums as plain JSON, such as `["times", "128", "7"]`: their exact values, and their wording."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal, localcontext
from enum import StrEnum, auto
from fractions import Fraction
from typing import Any

from ..types.facts import Fact, Value

MAX_DIGITS = 16  # before the point, which is up to 9999兆, or after it
MAX_EXPONENT = 100

_PRECISION = 60  # digits of a root
_EXACT_PLACES = 10
_ROUNDED_PLACES = 3
_ROUNDED_DIGITS = 3

type SumTerm = str | Sequence[Any]  # a number as `Fraction` reads it, or an operation and its terms


class Operator(StrEnum):
    """What is done to a term `a`, and to `b` if there are two."""

    PLUS = auto()
    MINUS = auto()
    TIMES = auto()
    OVER = auto()
    POWER = auto()
    ROOT = auto()
    NEGATIVE = auto()
    GROUP = auto()  # in brackets
    FRACTION = auto()
    PERCENT = auto()
    TENTHS = auto()
    HALF = auto()
    FOLD = auto()
    OF = auto()  # here and in the next five, `b` is a share
    OFF = auto()
    MORE = auto()
    TAX = auto()
    WITH_TAX = auto()
    WITHOUT_TAX = auto()
    YEN = auto()
    ROUGHLY = auto()  # an earlier answer, which was not exact
    # These are whole questions, and no part of a longer sum.
    SPLIT = auto()
    REMAINDER = auto()
    SHARE = auto()  # what percentage `a` is of `b`


class SumError(Exception):
    """It has no answer that can be said."""

    def __init__(self, fact: Fact) -> None:
        super().__init__(fact.key)
        self.fact = fact


def value_of(term: SumTerm) -> Fraction:
    """Return its value, which only a root makes inexact. Raises `SumError`."""
    try:
        if isinstance(term, str):
            return within_limits(Fraction(term))
        return within_limits(_apply(Operator(term[0]), *map(value_of, term[1:])))
    except ZeroDivisionError:
        raise SumError(Fact("sum.by_zero")) from None


def within_limits(value: Fraction) -> Fraction:
    """Return a value, or raise `SumError` if it is too large or too small to say."""
    if value and not Fraction(1, 10**MAX_DIGITS) <= abs(value) < 10**MAX_DIGITS:
        raise SumError(Fact("sum.too_long", digits=MAX_DIGITS))
    return value


def _apply(operation: Operator, a: Fraction, b: Fraction = Fraction(0)) -> Fraction:
    match operation:
        case Operator.OVER | Operator.FRACTION | Operator.SPLIT:
            return a / b
        case Operator.SHARE:
            return 100 * a / b
        case Operator.REMAINDER:
            return a % b
        case Operator.WITHOUT_TAX:
            return a / (1 + b)
        case Operator.POWER | Operator.ROOT:
            return _power(a, b if operation is Operator.POWER else 1 / b)
    return {
        Operator.PLUS: a + b,
        Operator.MINUS: a - b,
        Operator.NEGATIVE: -a,
        Operator.PERCENT: a / 100,
        Operator.TENTHS: a / 10,
        Operator.HALF: a / 2,
        Operator.OFF: a * (1 - b),
        **dict.fromkeys((Operator.TIMES, Operator.FOLD, Operator.OF, Operator.TAX), a * b),
        **dict.fromkeys((Operator.MORE, Operator.WITH_TAX), a * (1 + b)),
    }.get(operation, a)


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    # The second test keeps ((1.01^99)^99)^99 from taking minutes.
    if abs(exponent) > MAX_EXPONENT or base.denominator.bit_length() * abs(exponent) > 10_000:
        raise SumError(Fact("sum.too_long", digits=MAX_DIGITS))
    if exponent.is_integer() or not base:
        return base**exponent.numerator
    if base < 0 and exponent.denominator % 2 == 0:
        raise SumError(Fact("sum.no_root"))
    with localcontext(prec=_PRECISION):
        size = Fraction(_decimal(abs(base)) ** _decimal(exponent))
    # A root that is a plain number, as the cube root of 8 is, differs only in the last digits.
    plain = size.limit_denominator(10**_EXACT_PLACES)
    size = plain if abs(size - plain) < size / 10 ** (_PRECISION - _EXACT_PLACES) else size
    return -size if base < 0 and exponent.numerator % 2 else size


def _decimal(value: Fraction) -> Decimal:
    return Decimal(value.numerator) / value.denominator


def uses(term: SumTerm, *operations: Operator) -> bool:
    """Return whether any of these is in it."""
    return not isinstance(term, str) and (
        term[0] in operations or any(uses(each, *operations) for each in term[1:])
    )


def is_money(term: SumTerm) -> bool:
    """Return whether its value is in yen, as that of 1000円÷200円 is not."""
    if isinstance(term, str) or term[0] == Operator.SHARE:
        return False
    if term[0] == Operator.OVER:
        return is_money(term[1]) and not is_money(term[2])
    return term[0] == Operator.YEN or any(map(is_money, term[1:]))


def term_words(term: SumTerm) -> Value:
    """Return it as it is read back."""
    if isinstance(term, str):
        return figures(Fraction(term))[0]
    a, b, *_ = (*map(term_words, term[1:]), None)
    if term[0] == Operator.ROOT and b != "2":
        return Fact("term.nth_root", a=a, b=b)
    return Fact(f"term.{term[0]}", a=a, b=b)


def figures(
    value: Fraction, places: int = _ROUNDED_PLACES, exact_places: int = _EXACT_PLACES
) -> tuple[str, bool]:
    """Return a number in digits, and whether that is exact.

    If it needs more than `exact_places`, it is rounded to `places`, or to three digits if more.
    """
    with localcontext(prec=_PRECISION, rounding=ROUND_HALF_UP):
        number = _decimal(value)
        if not (exact := (value * 10**exact_places).is_integer()):
            places = max(places, _ROUNDED_DIGITS - 1 - number.adjusted())
            number = number.quantize(Decimal(10) ** -places)
        return f"{number.normalize():f}", exact or Fraction(number) == value
