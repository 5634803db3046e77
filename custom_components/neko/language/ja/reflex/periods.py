"""The days and hours that a question about the calendar or the weather is for."""

from dataclasses import dataclass
from datetime import date

from .clause import Clause
from .meanings import Hours
from .words import Part

_WEEK = 7
_THIS_MORNING = ["hours", "4", "12", "0"]


@dataclass(frozen=True, slots=True)
class Period:
    """Some days, or the same part of each."""

    days_ahead: int
    days: int
    hours: Hours | None


def period(clause: Clause, today: date | None) -> Period | None:
    """Return the time that a clause names, or None unless each of its words has a part in that."""
    times = [word.label.split() or [""] for word in clause.times]
    times += [_THIS_MORNING] if clause.label(Part.STILL) == "morning" else []
    hours = [[int(n) for n in numbers] for kind, *numbers in times if kind == "hours"]
    weeks = [(int(each[1]), int(each[2])) for each in times if each[0] == "days"]
    coming = any("coming" in each for each in times)
    ahead = {day for each in hours for day in each[2:]}
    ahead |= {int(clause.slots[Part.DAY].value)} if Part.DAY in clause.slots else set()
    unknown = any(each[0] not in ("hours", "days", "coming") for each in times)
    if unknown or len(hours) > 1 or len(ahead) > 1:
        return None
    part = Hours(*hours[0][:2]) if hours else None
    if not weeks:
        return None if coming else Period(min(ahead, default=0), 1, part)
    if ahead or today is None or not (days := _of_week(weeks, today.weekday(), coming)):
        return None
    return Period(*days, part)


def _of_week(said: list[tuple[int, int]], today: int, coming: bool) -> tuple[int, int] | None:
    """Return how far ahead the first day is, and how many days there are."""
    *week, (first, count) = sorted(said, key=lambda days: -days[1])
    if [size for _, size in week] not in ([], [_WEEK]) or (count == _WEEK and (week or coming)):
        return None
    first -= today
    if week:  # 「来週の金曜」
        return first + week[0][0], count
    # On a Friday, 月曜 is next week's, and so is 今度の金曜.
    if first + count <= 0 or (coming and first <= 0):
        first += _WEEK
    return max(first, 0), count + min(first, 0)
