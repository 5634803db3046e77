"""Reads the English in a `history:` target: "bedroom temperature lowest last night"."""

import re

from ...types.history import Electric, Inquiry
from ..ja.time import DayPart, SaidTime

_TIMES = {
    "last night": SaidTime(days=-1, part=DayPart.NIGHT),
    "this morning": SaidTime(days=0, part=DayPart.MORNING),
    "yesterday": SaidTime(days=-1),
    "today": SaidTime(days=0),
    "this week": SaidTime(weeks=0),
    "last week": SaidTime(weeks=-1),
    "this month": SaidTime(months=0),
    "last month": SaidTime(months=-1),
    "this year": SaidTime(years=0),
    "last year": SaidTime(years=-1),
}
_QUERIES = {
    **{each.value: each for each in Inquiry if each is not Inquiry.COMPARE},
    **dict.fromkeys(("min", "minimum"), Inquiry.LOWEST),
    **dict.fromkeys(("max", "maximum"), Inquiry.HIGHEST),
    "average": Inquiry.MEAN,
}
_ELECTRIC = {
    **dict.fromkeys(("electricity", "energy"), Electric.USED),
    **dict.fromkeys(("electricity cost", "electricity bill", "cost", "bill"), Electric.COST),
    "power": Electric.POWER,
}
_DATE = re.compile(r"\b([0-9]{4})-([0-9]{2})-([0-9]{2})\b", re.ASCII)


def split_english(text: str) -> tuple[str, SaidTime | None, Inquiry | None, Electric | None]:
    """Return the name that is left, and what the other words said."""
    text, said = _take(text, _TIMES)
    if date := _DATE.search(text):
        year, month, day = map(int, date.groups())
        text, said = text.replace(date[0], " "), SaidTime(year=year, month=month, dates=(day,))
    text, query = _take(text, _QUERIES)
    text, electric = _take(text, _ELECTRIC)
    return " ".join(text.split()), said, query, electric


def _take[T](text: str, meanings: dict[str, T]) -> tuple[str, T | None]:
    """A word within an entity id is none, nor one in "Max's room" or "first floor"."""
    words = "|".join(sorted(meanings, key=len, reverse=True))
    found = re.search(
        f"(?<![a-z0-9_.])(?:{words})(?![a-z0-9_.']| floor)", text, re.IGNORECASE | re.ASCII
    )
    return (text.replace(found[0], " ", 1), meanings[found[0].lower()]) if found else (text, None)
