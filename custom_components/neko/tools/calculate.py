"""Works out sums, conversions of units, and a microwave's time at another power."""

from collections.abc import Sequence
from datetime import timedelta
from fractions import Fraction
from functools import reduce
from typing import override

from homeassistant.util import unit_conversion

from ..language.arithmetic import (
    Operator,
    SumError,
    SumTerm,
    figures,
    is_money,
    term_words,
    uses,
    value_of,
    within_limits,
)
from ..language.measures import FOODS, MEASURES, SaidAmount, fit_together
from ..types.facts import Fact, Value
from ..types.results import Result, Status
from .context import Caller, ToolContext
from .tool import Arguments, Effect, Tool

MIN_WATTS, MAX_WATTS = 100, 3000
MAX_HEATING = timedelta(hours=2)

_CONVERTERS: dict[str, type[unit_conversion.BaseUnitConverter]] = {
    "length": unit_conversion.DistanceConverter,
    "mass": unit_conversion.MassConverter,
    "volume": unit_conversion.VolumeConverter,
    "area": unit_conversion.AreaConverter,
    "temperature": unit_conversion.TemperatureConverter,
    "time": unit_conversion.DurationConverter,
    "speed": unit_conversion.SpeedConverter,
}
_LONGEST_S = 100 * 3600  # of an answer that is said in hours, minutes and seconds
_MAX_DENOMINATOR = 1000  # of an answer that is said as a fraction


class Calculate(Tool):
    """Takes a `sum`; `amounts`, `into` and perhaps `food`; or `seconds` and two `watts`."""

    name = "calculate"
    usual_effect = Effect.READS

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        try:
            if "sum" in arguments:
                return _sum(arguments["sum"])
            if "watts" in arguments:
                return _microwave(*map(value_of, (arguments["seconds"], *arguments["watts"])))
            return _conversion(**arguments)
        except SumError as err:
            return Result.failure(Status.OUT_OF_RANGE, err.fact)


def _sum(term: SumTerm) -> Result:
    value, yen = value_of(term), is_money(term)
    match term:
        case [Operator.SPLIT | Operator.REMAINDER as operation, a, b]:
            count, left = divmod(value_of(a), value_of(b))
            total, by, rest = term_words(a), term_words(b), _number(left, yen=yen)
            if operation == Operator.REMAINDER:
                told = Fact("sum.remainder", a=total, b=by, count=str(count), left=rest)
            else:
                key = "sum.split_unevenly" if left else "sum.split"
                told = Fact(key, a=total, b=by, each=_number(Fraction(count), yen=yen), left=rest)
        case [Operator.SHARE, a, b]:
            share = Fact("term.percent", a=_number(value), b=None)
            told = Fact("sum.share", a=term_words(a), b=term_words(b), answer=share)
        case _:
            answer = _number(value, yen=yen)
            simple = 1 < value.denominator <= _MAX_DENOMINATOR
            if simple and not yen and uses(term, Operator.FRACTION) and not uses(term, Operator.OF):
                answer = term_words([Operator.FRACTION, *map(str, value.as_integer_ratio())])
            told = Fact("sum.answer", question=term_words(term), answer=answer)
    return Result.of(told, value=float(value))


def _number(value: Fraction, *, yen: bool = False) -> Value:
    """Money is rounded to the yen."""
    if yen and abs(value) >= 1:
        whole = int(value + Fraction(1 if value > 0 else -1, 2))
        digits, exact = str(whole), whole == value
    else:
        digits, exact = figures(value)
    return _roughly(Fact("term.yen", a=digits, b=None) if yen else digits, exact=exact)


def _roughly(amount: Value, *, exact: bool) -> Value:
    return amount if exact else Fact("term.roughly", a=amount, b=None)


def _conversion(amounts: Sequence[SaidAmount], into: Sequence[str], food: str = "") -> Result:
    if not (fitted := fit_together(amounts, into, food)):
        raise SumError(Fact("sum.unread"))
    given, target = fitted
    first, wanted = MEASURES[given[0][1]], MEASURES[target]
    weighed = first.quantity != wanted.quantity
    if weighed and not food:
        food = "rice" if "go" in (first.custom, wanted.custom) else "water"
    value = within_limits(
        sum((_converted(within_limits(n), unit, target, food) for n, unit in given), Fraction(0))
    )
    digits, exact = figures(value, places=0, exact_places=2)
    exact &= not weighed and first.custom == wanted.custom
    answer: Value = Fact(f"unit.{target}", a=_roughly(digits, exact=exact))
    if target in ("hour", "minute") and value > 1 and not value.is_integer():
        length = _converted(value, target, "second")
        if abs(length - round(length)) < Fraction(1, 1000) and length <= _LONGEST_S:
            answer = _roughly(timedelta(seconds=round(length)), exact=not first.custom)
    parts = (Fact(f"unit.{unit}", a=_as_said(number)) for number, unit in given)
    question = reduce(lambda a, b: Fact("amounts", a=a, b=b), parts)
    if food:
        question = Fact("amount_of_food", food=Fact(f"food.{food}"), amount=question)
    told = Fact("sum.answer", question=question, answer=answer)
    return Result.of(told, value=float(value))


def _as_said(number: Fraction) -> Value:
    digits, exact = figures(number)
    return (
        digits if exact else term_words([Operator.FRACTION, *map(str, number.as_integer_ratio())])
    )


def _converted(number: Fraction, unit: str, target: str, food: str = "") -> Fraction:
    given, wanted = MEASURES[unit], MEASURES[target]
    if given.quantity == "volume" != wanted.quantity:
        return _converted(_converted(number, unit, "tablespoon") * FOODS[food], "g", target)
    if given.quantity != wanted.quantity:
        return _converted(_converted(number, unit, "g") / FOODS[food], "tablespoon", target)
    value = number * given.size
    if given.base != wanted.base:
        converted = _CONVERTERS[given.quantity].convert(float(value), given.base, wanted.base)
        value = Fraction(f"{converted:.12g}")  # without the noise in a float's last digits
    return value / wanted.size


def _microwave(seconds: Fraction, watts: Fraction, other: Fraction) -> Result:
    if not all(MIN_WATTS <= each <= MAX_WATTS for each in (watts, other)) or not (
        0 < seconds <= MAX_HEATING.total_seconds()
    ):
        raise SumError(
            Fact("sum.no_microwave", least=MIN_WATTS, most=MAX_WATTS, length=MAX_HEATING)
        )
    value = seconds * watts / other
    told = Fact(
        "sum.microwave",
        watts=float(watts),
        length=timedelta(seconds=float(seconds)),
        other=float(other),
        answer=_roughly(timedelta(seconds=round(value)), exact=value.is_integer()),
    )
    return Result.of(told, value=float(value))
