"""Finds the words that put a question at another time than now."""

import re
from dataclasses import dataclass, replace

from ..text.folding import Spelling, spell
from ..text.patterns import any_of
from .reading import find_times
from .said import SaidTime

# Times that no clock can give.
JUST_NOW = "さっき 先ほど 先程 さきほど"
LATELY = "最近"

_VAGUE = re.compile(
    f"(?P<past>{any_of(f'{JUST_NOW} {LATELY} この前')}|(?:留守|外出|不在)(?:中|の間)"
    "|(?:寝|出かけ)てい?[るた]間|(?:半[日年]|数(?:分|時間|日|週間|[かゖ]月|年))(?:ほど|[くぐ]らい)?前)"
    "|(?:半[日年]|数(?:分|時間|日|週間|[かゖ]月|年))後"
)
_TODAY = re.compile("今日の?$")
_LINK = re.compile("(?:ごろ|頃|の間|のうち)?(?:の|には?|は|って|、|\\s)?")
# 「昨日より暑い？」 and 「朝からついてる？」 are about now.
_OF_NOW = ("より", "から", "と", "みたい", "だ", "な")
_NOW = re.compile("今(?![朝日夜晩週月年度])|いま(?![すせし])|現在")
_HISTORY = re.compile(
    "何回|何度も|何時間|何時[にかまご頃]|いつ(?!も)|最[高低](?!に)|平均|履歴|推移"
)
_TODAY_SO_FAR = re.compile("(?:今日|きょう).*た(?:(?:っけ|の?かな?)[?？]?|の?[?？]|か.*)$")


@dataclass(frozen=True, slots=True)
class OtherTime:
    """Where it is written, with its particle."""

    start: int
    end: int
    past: bool
    said: SaidTime | None = None  # none for a vague one


def other_time(text: str) -> OtherTime | None:
    """Return the last words for another time."""
    return other_time_in(spell(text))


def other_time_in(spelt: Spelling) -> OtherTime | None:
    """Do the same for a text whose times may have been found already."""
    text = spelt.source
    found = [
        _placed(spelt, each.start, each.end, _is_past(spelt, each), each)
        for each in find_times(spelt)
        if _is_other(spelt, each)
    ]
    found += [_placed(spelt, *e.span(), bool(e["past"])) for e in _VAGUE.finditer(spelt.letters)]
    meant = (each for each in found if not text.startswith(_OF_NOW, each.end))
    last = max(meant, key=lambda each: each.end, default=None)
    return last if last and not _NOW.search(text, last.end) else None


def asks_beyond_now(text: str) -> bool:
    """Tell whether the present state of the home cannot answer a question."""
    last = re.split("(?:けど|から|ので|[。!！ねな])[、。\\s]+(?=.)|[。!！](?=.)", text.strip())[-1]
    return bool(other_time(last) or _HISTORY.search(last) or _TODAY_SO_FAR.search(last))


def _placed(
    text: Spelling, start: int, end: int, past: bool, said: SaidTime | None = None
) -> OtherTime:
    today = _TODAY.search(text.letters, max(start - 3, 0), start)
    first, last = text.spans[today.start() if today else start][0], text.spans[end - 1][1]
    link = _LINK.match(text.source, last)
    return OtherTime(first, link.end() if link else last, past, said)


def _is_other(text: Spelling, said: SaidTime) -> bool:
    """今日, 毎日 and 30分 are not. Nor is クリスマス, which may be the name of a light."""
    if said.is_length:
        return said.after or (said.seconds or 0) < 0
    plain = replace(said, every=None, interval=None, after=False)
    if plain in (SaidTime(), SaidTime(days=0), SaidTime(years=0)):
        return False
    feast = plain == SaidTime(month=said.month, dates=said.dates)
    return not feast or text.letters[said.end - 1] in "日月"


def _is_past(text: Spelling, said: SaidTime) -> bool:
    counts = (said.days, said.weeks, said.months, said.years, said.is_length and said.seconds)
    this_morning = text.letters.startswith(("今朝", "けさ"), said.start)
    return this_morning or any(each and each < 0 for each in counts)
