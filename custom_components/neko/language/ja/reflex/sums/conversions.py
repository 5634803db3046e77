"""Reads conversions: 「大さじ3は何cc」, and 「600ワットで3分は500ワットだと何分」."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..covering import WordCut
from .cutting import Cuts

_SMALL = ("filler", "asks", "tells", "small", "do", "particle", "oven")
_SECONDS = {"hour": 3600, "minute": 60, "second": 1}
_KITCHEN = ("tablespoon", "teaspoon", "cup", "go")


@dataclass(frozen=True, slots=True)
class _Amount:
    """A number, or none in 「何グラム」, and each unit that its word may mean."""

    number: Fraction | None
    units: tuple[str, ...]


def read_conversion(cuts: list[WordCut], earlier: dict[str, Any] | None) -> dict[str, Any] | None:
    """Return the arguments of `calculate`. 「塩だと？」 changes the `earlier` ones."""
    reader, amounts, foods = _AmountReader(cuts), list[_Amount](), list[str]()
    while not reader.done:
        if found := reader.take("food"):
            foods += found[0].value
        elif amount := reader.amount():
            amounts.append(amount)
        elif not (reader.skip(*_SMALL) or reader.take("what")):
            return None
    if any("watt" in each.units for each in amounts):
        return None if foods else _microwave(amounts, earlier or {})
    given = [(str(e.number), list(e.units)) for e in amounts if e.number is not None]
    asked = [list(each.units) for each in amounts if each.number is None]
    if len(foods) > 1 or not (amounts or foods):
        return None
    found_now = {"amounts": given, "into": asked[0] if asked else None, "food": "".join(foods)}
    arguments: dict[str, Any] = {key: value for key, value in found_now.items() if value}
    if earlier and "into" in earlier and not (given and asked):
        # 「3分は？」 after spoons is about something else.
        before = [units for _, units in earlier["amounts"]]
        if not all(units in before or units[0] in _KITCHEN for _, units in given):
            return None
        arguments = earlier | arguments
    # 「何分何秒」 asks for one length.
    one_question = len(asked) < 2 or all(each[0] in _SECONDS for each in asked)
    if not (one_question and {"amounts", "into"} <= arguments.keys()):
        return None
    is_same = all(units == arguments["into"] for _, units in arguments["amounts"])
    return None if is_same else arguments


def _microwave(amounts: list[_Amount], earlier: dict[str, Any]) -> dict[str, Any] | None:
    """The power that the time is for is the one just before it, or else just after."""
    given = [(e.number, e.units[0]) for e in amounts if e.number is not None]
    if any(unit != "watt" and unit not in _SECONDS for _, unit in given):
        return None
    watts = [str(number) for number, unit in given if unit == "watt"]
    times = [at for at, (_, unit) in enumerate(given) if unit in _SECONDS]
    if len(watts) == 1 and not times and "watts" in earlier:  # 「700ワットだと？」
        return earlier | {"watts": [earlier["watts"][0], *watts]}
    if len(watts) != 2 or not times or times[-1] - times[0] >= len(times):
        return None
    seconds = sum(number * _SECONDS[unit] for number, unit in given if unit in _SECONDS)
    return {"seconds": str(seconds), "watts": watts[::-1] if times[0] == 2 else watts}


class _AmountReader(Cuts):
    def amount(self) -> _Amount | None:
        start = self.at
        if (amount := self._on_a_scale()) is None:
            self.at = start
            amount = self._with_a_unit()
        if amount is None:
            self.at = start
        return amount

    def _on_a_scale(self) -> _Amount | None:
        """Read 「大さじ1と2分の1」, 「華氏で何度」 and 「時速60マイル」."""
        if not (found := self.take("scale") or self.take("unit cup")):
            return None
        unit, *follows = found[0].value
        self.skip("particle で", "do")
        number = None if self.take("what") else self._number()
        if unit == "kmh" and self.take("unit mile"):
            unit = "mph"
        elif follows:
            self.take(f"unit {follows[0]}")
        elif not self.take("spoons"):
            self.take("fold")  # both are ばい
        return _Amount(self._and_a_half(number), (unit,))

    def _with_a_unit(self) -> _Amount | None:
        number = None if self.take("what") else self._number()
        if not (found := self.take("unit") or self.take("scale cup")):
            return None
        return _Amount(self._and_a_half(number), found[0].value)

    def _and_a_half(self, number: Fraction | None) -> Fraction | None:
        return number + Fraction(1, 2) if number and self.take("half") else number

    def _number(self) -> Fraction | None:
        if self.take("half"):
            return Fraction(1, 2)
        if (part := self._fraction()) is not None:
            return part
        if found := self.take("infix minus", "number"):
            return -Fraction(found[1].value)
        if not (found := self.take("number")):
            return None
        start = self.at
        self.take("particle と")
        if (part := self._fraction()) is None:
            self.at = start
        return Fraction(found[0].value) + (part or 0)

    def _fraction(self) -> Fraction | None:
        start = self.at
        found = self.take("number", "parts", "number")[::-1]
        found = found or self.take("number", "infix over", "number")
        if found and found[2].value:
            return Fraction(found[0].value, found[2].value)
        self.at = start
        return None
