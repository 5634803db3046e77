"""The units that can be converted, each by what it measures and a unit of Home Assistant's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

type SaidAmount = tuple[str, Sequence[str]]  # a number, and each unit that its word may mean


@dataclass(frozen=True, slots=True)
class Measure:
    """So many of a `base` unit. One with a `custom` is exact only against others of that custom."""

    quantity: str
    base: str
    size: Fraction = Fraction(1)
    custom: str = ""


def _of(quantity: str, **bases: str) -> dict[str, Measure]:
    return {name: Measure(quantity, base) for name, base in bases.items()}


MEASURES = {
    **_of("length", mm="mm", cm="cm", m="m", km="km", inch="in", foot="ft", yard="yd", mile="mi"),
    "shaku": Measure("length", "m", Fraction(10, 33)),
    "sun": Measure("length", "m", Fraction(1, 33)),
    **_of("mass", mg="mg", g="g", kg="kg", ounce="oz", pound="lb"),
    "tonne": Measure("mass", "kg", Fraction(1000)),
    **_of("volume", ml="mL", cc="mL", l="L", m3="m³", gallon="gal", fluid_ounce="fl. oz."),
    "dl": Measure("volume", "mL", Fraction(100)),
    # Japan's spoons and cup.
    "teaspoon": Measure("volume", "mL", Fraction(5)),
    "tablespoon": Measure("volume", "mL", Fraction(15)),
    "cup": Measure("volume", "mL", Fraction(200)),
    "go": Measure("volume", "mL", Fraction(180), "go"),
    "sho": Measure("volume", "mL", Fraction(1800), "go"),
    **_of("area", cm2="cm²", m2="m²", km2="km²", hectare="ha", acre="ac"),
    "tsubo": Measure("area", "m²", Fraction(400, 121)),
    "jo": Measure("area", "m²", Fraction("1.62"), "jo"),  # as in listings. Real mats vary.
    **_of("temperature", celsius="°C", fahrenheit="°F", kelvin="K"),
    **_of("time", second="s", minute="min", hour="h", day="d", week="w"),
    "year": Measure("time", "d", Fraction(365), "year"),
    **_of("speed", kmh="km/h", ms="m/s", mmin="m/min", mph="mph", knot="kn"),
}
# Grams in a level tablespoon. Rice is 150 g a gō.
FOODS = {
    **dict.fromkeys(("water", "sake", "vinegar", "milk"), Fraction(15)),
    **dict.fromkeys(("salt", "soy_sauce", "mirin", "miso"), Fraction(18)),
    **dict.fromkeys(("granulated_sugar", "oil", "butter", "mayonnaise"), Fraction(12)),
    **dict.fromkeys(("sugar", "flour", "starch"), Fraction(9)),
    "rice": Fraction(25, 2),
    "honey": Fraction(21),
    "breadcrumbs": Fraction(3),
}
_WEIGHED = {"mass", "volume"}
_MAX_AMOUNTS = 3  # hours, minutes and seconds


def fit_together(
    amounts: Sequence[SaidAmount], into: Sequence[str], food: str = ""
) -> tuple[list[tuple[Fraction, str]], str] | None:
    """Return the amounts and the unit to convert them into, with キロ and 度 made definite."""
    if len(amounts) > _MAX_AMOUNTS:
        return None
    said = [units for _, units in amounts]
    for weighing in (False, True):
        for *units, target in product(*(_meant(each, [*said, into]) for each in (*said, into))):
            given = {MEASURES[unit].quantity for unit in units}
            both = given | {MEASURES[target].quantity}
            fits = both == _WEIGHED if weighing else len(both) == 1
            adds_up = len(units) == 1 or (len(given) == 1 and given != {"temperature"})
            if fits and adds_up and units != [target] and (both <= _WEIGHED or not food):
                return [(Fraction(n), u) for (n, _), u in zip(amounts, units, strict=True)], target
    return None


def _meant(units: Sequence[str], all_said: Sequence[Sequence[str]]) -> Iterator[str]:
    """A bare 度 is Celsius, unless the other one is. キロ against a speed is a speed."""
    others = {unit for each in all_said for unit in each}
    if "degree" in units:
        yield "fahrenheit" if "celsius" in others else "celsius"
    yield from (unit for unit in units if unit in MEASURES)
    if "km" in units and others & {"ms", "mmin", "mph", "knot"}:
        yield "kmh"
