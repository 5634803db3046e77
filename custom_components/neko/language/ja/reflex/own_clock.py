"""Reads 「今日は月曜ですか」, 「正午まであと何時間？」 and 「3時間後は何時？」."""

import re
from datetime import UTC, datetime, time, timedelta

from ....types.calls import Call
from ..text.folding import Pause, Spelling
from ..text.patterns import any_of
from ..time import Purpose, SaidTime, find_times, timing_of
from ..time.moments import clocks_of
from .dialogue import Understanding
from .readers import Sentence
from .records.asking import answered, end_of_asking
from .records.cues import ABOUT, HOW_MUCH
from .small_words import core_of

_DAYS = {"今日": 0, "きょう": 0, "本日": 0, "明日": 1, "あした": 1, "昨日": -1, "きのう": -1}
_WHICH_DAY = re.compile(
    f"(?P<day>{'|'.join(_DAYS)})(?:は|って)?"
    "(?:[月火水木金土日]曜日?|(?:[0-9一二三四五六七八九十]{1,2}月)?[0-9一二三四五六七八九十]{1,3}日)"
)
_CHECKS = re.compile("(?:か|かな|かしら|っけ|よね)$")
_LEFT = re.compile(
    f"までは?{any_of('あと 後 残り')}?"
    f"(?:{any_of('何時間何分 何時間 なんじかん 何分 なんぷん')}|{HOW_MUCH})"
    f"{ABOUT}{any_of('ある あります')}?"
)
_THEN = re.compile(f"(?:は|って|だと)?{any_of('何時何分 何時 なんじ')}(?:になる|になります)?")
_CUE = re.compile("[曜日]|まで|[後前].*(?:何時|なんじ)")
_FROM_NOW = ("", "今から", "いまから", "今")
_LONGEST = timedelta(2)


def read_own_clock(sentence: Sentence) -> Understanding | None:
    """Return the call that tells the date, the time left, or the time after a while."""
    situation = sentence.scope.situation
    if not (now := situation.now) or situation.asked or not _CUE.search(sentence.text.letters):
        return None
    text = core_of(sentence.lexicon, sentence.text).text
    if found := _WHICH_DAY.match(text.letters):
        asks = text.pauses[-1] is Pause.QUESTION or _CHECKS.search(text.letters)
        if asks and _ends(sentence, text, found):
            day = now.date() + timedelta(_DAYS[found["day"]])
            return answered(Call("clock", {"tell": "day", "day": day.isoformat()}))
    if len(times := find_times(text)) != 1 or text.letters[: times[0].start] not in _FROM_NOW:
        return None
    said = times[0]
    if said.is_length:
        seconds, found = said.seconds or 0, _THEN.match(text.letters, said.end)
        is_moment = (said.after or seconds < 0) and abs(seconds) <= _LONGEST.total_seconds()
        tell, at = "then", (now.astimezone(UTC) + timedelta(seconds=seconds)) if is_moment else None
    else:
        tell, at, found = "remaining", _coming(said, now), _LEFT.match(text.letters, said.end)
    if not (found and at and abs(at - now) <= _LONGEST and _ends(sentence, text, found)):
        return None
    return answered(Call("clock", {"tell": tell, "at": at.isoformat()}))


def _ends(sentence: Sentence, text: Spelling, found: re.Match[str]) -> bool:
    return end_of_asking(sentence.lexicon, text, found.end()) == len(text.letters)


def _coming(said: SaidTime, now: datetime) -> datetime | None:
    """Return the next that it can be."""
    if not said.has_clock or said.sun or said.every or said.seconds:
        return None
    if said.has_day:
        timing = timing_of(said, now, Purpose.ALARM)
        moments = [timing.at.replace(tzinfo=now.tzinfo)] if timing else []
    else:
        midnight = datetime.combine(now.date(), time(), now.tzinfo)
        moments = [midnight + timedelta(day, minutes=e) for day in (0, 1) for e in clocks_of(said)]
    return min((each for each in moments if each > now), default=None)
