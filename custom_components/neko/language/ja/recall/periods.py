"""Time words: 昨日, 先週の火曜日, 3日前."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from ..text.folding import spell
from ..text.numbers import numbers_at

JUST_NOW = timedelta(hours=3)
LATELY = timedelta(days=14)

# How many of each unit ago.
_NAMED = {
    word: (unit, count)
    for unit, counts in {
        "日": ("今日 きょう 本日 today", "昨日 きのう yesterday", "一昨日 おととい おとつい"),
        "週": ("今週", "先週 せんしゅう", "先々週"),
        "月": ("今月", "先月 せんげつ", "先々月"),
        "年": ("今年 ことし", "去年 昨年 きょねん", "一昨年 おととし"),
    }.items()
    for count, words in enumerate(counts)
    for word in words.split()
}
_ABBREVIATED = {"今朝": "今日の朝", "昨夜": "昨日の夜", "昨晩": "昨日の夜", "ゆうべ": "昨日の夜"}
_HOURS = {"朝": (4, 12), "午前": (0, 12), "昼": (10, 16), "午後": (12, 24), "夕方": (15, 20)}
_HOURS |= dict.fromkeys(("夜", "晩"), (17, 28))
_WEEKDAYS = "月火水木金土日"
_COUNT = "[0-9一二三四五六七八九十]{1,3}"
_TIME = re.compile(
    r"(?P<recent>さっき|先ほど|さきほど|最近)"
    rf"|(?:(?P<named>{'|'.join(sorted(_NAMED, key=len, reverse=True))})(?!だい|りゅう|しつ|み)"
    rf"|(?P<count>{_COUNT})(?P<unit>日|週間|[かヶケカヵ]月|年)(?:ほど|[くぐ]らい)?前"
    # A date needs a verb of saying: 「3月3日は何の日」 is about the date itself.
    rf"|(?P<month>{_COUNT})月(?:(?P<day>{_COUNT})日)?(?=[にの]?(?:何[をか]?)?(?:話|会話|言っ|聞い)))"
    rf"(?:の?(?P<weekday>[{_WEEKDAYS}])曜日?)?"
    rf"(?:の?(?P<hours>{'|'.join(_HOURS)})(?![ご御飯食寝]))?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class TimeSpan:
    """From `start` up to `end`, in POSIX time."""

    start: float
    end: float

    def __contains__(self, ts: float) -> bool:
        return self.start <= ts < self.end


def split_period(text: str, now: datetime) -> tuple[TimeSpan | None, str]:
    """Return the period that a text names in `now`'s zone, and the text without it."""
    text = unicodedata.normalize("NFKC", text)
    spelt_out = re.sub("|".join(_ABBREVIATED), lambda word: _ABBREVIATED[word[0]], text)
    if not (match := _TIME.search(spelt_out)):
        return None, text
    rest = spelt_out[: match.start()] + spelt_out[match.end() :].removeprefix("の")
    if match["recent"]:
        span = LATELY if match["recent"] == "最近" else JUST_NOW
        return TimeSpan((now - span).timestamp(), float("inf")), rest
    try:
        first, after = _days(match, now.date())
    except ValueError:  # 2月30日
        return None, text
    start, end = (datetime.combine(day, time(), now.tzinfo) for day in (first, after))
    if match["hours"] and (after - first).days == 1:
        start, end = (start + timedelta(hours=hour) for hour in _HOURS[match["hours"]])
    return TimeSpan(start.timestamp(), end.timestamp()), rest


def _days(match: re.Match[str], today: date) -> tuple[date, date]:
    """Return the first day, and the day after the last."""
    if match["month"]:
        first = date(today.year, _number(match["month"]), _number(match["day"] or "1"))
        first = first.replace(year=today.year - (first > today))
        return first, first + timedelta(1) if match["day"] else _month(first, 1)
    if match["named"]:
        unit, count = _NAMED[match["named"].lower()]
    else:
        unit, count = match["unit"].removesuffix("間")[-1], _number(match["count"])
    if unit == "日":
        return today - timedelta(count), today - timedelta(count - 1)
    if unit == "月":
        return _month(today, -count), _month(today, 1 - count)
    if unit == "年":
        return date(today.year - count, 1, 1), date(today.year - count + 1, 1, 1)
    monday = today - timedelta(today.weekday(), weeks=count)
    if match["weekday"]:
        day = monday + timedelta(_WEEKDAYS.index(match["weekday"]))
        return day, day + timedelta(1)
    return monday, monday + timedelta(7)


def _month(day: date, offset: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + offset, 12)
    return date(year, month + 1, 1)


def _number(text: str) -> int:
    return int(max(numbers_at(spell(text), 0))[1])
