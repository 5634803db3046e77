"""The past that a question to memory names: 昨日, 先週の火曜日, 3日前."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from ..text.folding import Spelling, spell
from ..text.patterns import any_of
from ..time import DayPart, SaidTime, find_times, hours_of, other_times, period_of

JUST_NOW = timedelta(hours=3)
LATELY = timedelta(days=14)

# Wider than for a plan, since nobody remembers the hour of a talk.
_HOURS = {
    DayPart.NOON: (10, 16),
    DayPart.MIDDAY: (10, 16),
    DayPart.EVENING: (15, 20),
    DayPart.NIGHT: (17, 28),
}
_RECENT = re.compile(f"{any_of(other_times.JUST_NOW)}|(?P<lately>{any_of(other_times.LATELY)})")
_OF_SAYING = re.compile("[にの]?(?:何[をか]?)?(?:話|会話|言っ|聞い)")


@dataclass(frozen=True, slots=True)
class TimeSpan:
    """From `start` up to `end`, in POSIX time."""

    start: float
    end: float

    def __contains__(self, ts: float) -> bool:
        return self.start <= ts < self.end


def split_period(text: str, now: datetime) -> tuple[TimeSpan | None, str]:
    """Return the first period that a text names in `now`'s zone, and the text without it."""
    spelt = spell(text := unicodedata.normalize("NFKC", text))
    found = [
        (each.start, each.end, span)
        for each in find_times(spelt)
        if _dates_talk(spelt, each) and (span := _span(each, now))
    ]
    if recent := _RECENT.search(spelt.letters):
        since = now - (LATELY if recent["lately"] else JUST_NOW)
        found.append((*recent.span(), TimeSpan(since.timestamp(), float("inf"))))
    if not found:
        return None, text
    start, end, period = min(found, key=lambda each: each[0])
    before, after = text[: spelt.spans[start][0]], text[spelt.spans[end - 1][1] :]
    return period, before + after.removeprefix("の")


def _dates_talk(text: Spelling, said: SaidTime) -> bool:
    """A date needs a verb of saying: 「3月3日は何の日」 is about the date itself."""
    if said.every or said.coming or not said.has_day:
        return False
    counted = any(each is not None for each in (said.days, said.weeks, said.months, said.years))
    return counted or bool(_OF_SAYING.match(text.letters, said.end))


def _span(said: SaidTime, now: datetime) -> TimeSpan | None:
    period = period_of(said, now.date(), past=True)
    if not period or period.first > now.date() or period.first.year < 1970:
        return None
    hours = said.part and period.days == 1 and _HOURS.get(said.part, hours_of(said))
    midnight = datetime.combine(period.first, time(), now.tzinfo)
    start, end = (midnight + timedelta(hours=each) for each in hours or (0, 24 * period.days))
    return TimeSpan(start.timestamp(), end.timestamp())
