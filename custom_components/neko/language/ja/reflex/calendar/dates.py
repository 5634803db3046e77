"""Reads questions about dates: a day's weekday, the year and its era, and the days until one."""

import re
from datetime import date, timedelta

from .....types.calls import Call
from ...time import SaidTime, joined, period_of
from ..dialogue import Dialogue, Understanding
from ..meanings import Use
from .asking import BEING, take_asking, words_left
from .cutting import Cutting
from .subjects import CalendarReading
from .words import one_of

_DAYS = one_of("何日 なんにち 何日間 どのくらい どれくらい どのぐらい どれぐらい 何週間")
UNTIL = re.compile(
    f"(?:までは?(?:あと|後|残り)?|あと|後|残り){_DAYS}"
    f"|(?:もう|あと)?{one_of('いくつ 何回 なんかい')}{one_of('寝ると 寝たら ねると ねたら')}"
)
_COUNTED = re.compile(f"(?<=[_/]){_DAYS}")
_YEAR = re.compile(
    f"{one_of('令和 れいわ 平成 へいせい 昭和 しょうわ 西暦 せいれき 和暦 元号')}?"
    f"{one_of('で だと でいうと で言うと')}?{one_of('何年 なんねん')}(?![生前後間ぶ目])"
)
_MONTH = re.compile(f"{one_of('何月 なんがつ')}(?!何日|なんにち)")
_DATE = re.compile(
    one_of(
        "何月何日 なんがつなんにち 何日 なんにち 何曜日 何曜 なんようび なんよう 日付 曜日 日にち"
    )
)
_WHEN = re.compile("いつ(?!も)")
_NOW = re.compile("^(?:今|いま)")
_OVER = re.compile("(?:だった|でした)(?:の|か)?$")
_MORE_THAN_A_DATE = re.compile("から|まで|行|やる|する|出|始|終|予定|いい|ええ")


def read_date(cut: Cutting) -> CalendarReading | None:
    """Read 「来週の金曜は何日？」, 「今年は令和何年？」 and 「お正月まであと何日？」."""
    said, today = joined(cut.times), cut.now.date()
    if not said or said.every or said.has_clock or said.part or said.seconds:
        return None
    take_asking(cut)
    # The まで of 「お正月まで何日？」 has gone with its time.
    counts = UNTIL.search(cut.whole) and (cut.take(UNTIL) or cut.take(_COUNTED))
    year, month, day = cut.take(_YEAR), cut.take(_MONTH), cut.take(_DATE)
    when = (said.nth or (said.month and said.dates)) and cut.take(_WHEN)
    cut.take(_NOW)
    rest = "".join(cut.letters[start:end] for start, end in cut.runs())
    if words_left(cut) or _MORE_THAN_A_DATE.search(rest) or (BEING.search(rest) and not counts):
        return None
    if not (period := period_of(said, today, past=bool(_OVER.search(cut.whole)))):
        return None
    asked = period.first
    if counts and said.has_day and not (year or month):
        if asked <= today and period.days > 1:  # 「今年はあと何日？」
            return _clock(asked + timedelta(period.days - 1), "left")
        return _clock(asked, "until")
    if year and day and said.has_day and period.days == 1:  # 「今日は令和何年何月何日？」
        return _clock(asked, "day", "year")
    if year and not day and (said.has_day or _NOW.match(cut.whole) or year[0][0] not in "何な"):
        return _clock(asked, "year")
    if month and not day and (said.has_day or _NOW.match(cut.whole)):
        return _clock(asked, "month") if period.days <= 31 else None
    # The clause grammar has 「今日は何日？」, which needs no name.
    if (day or when) and period.days <= 2 and said not in (SaidTime(), SaidTime(days=0)):
        return _clock(asked, "day")
    return None


def _clock(day: date, *tells: str) -> CalendarReading:
    calls = (Call("clock", {"tell": each, "day": day.isoformat()}) for each in tells)
    return CalendarReading(Understanding(tuple(Use(e, changes=False) for e in calls), Dialogue()))
