"""Finds the words that put a question at another time than now."""

import re

_COUNT = "[0-9０-９一二三四五六七八九十半数]+"
_PART_OF_DAY = "(?:朝方?|昼間?|夕方|夜中?|晩|深夜|明け方|午前中?|午後)"
_WEEKDAY = "[月火水木金土日]曜日?"
_CLOCK = f"{_COUNT}時(?!間)(?:半|{_COUNT}分)?"
_SPAN = f"{_COUNT}(?:分|時間半?|日|週間|[かヶカ]月|年)(?:ほど|[くぐ]らい)?"
_PAST = (
    "一昨日|おととい|昨日|きのう|昨夜|昨晩|ゆうべ|夕べ|今朝|けさ|先週|先月|去年|昨年"
    f"|さっき|先ほど|この前|最近|{_SPAN}前"
    "|(?:留守|外出|不在)(?:中|の間)|(?:寝|出かけ)てい?[るた]間"
)
_ANY = (
    "明後日|あさって|明日|あした|今夜|今晩|[今来]週|[今来]月|週末"
    f"|{_SPAN}後|{_WEEKDAY}|{_CLOCK}|{_PART_OF_DAY}"
)
_TIME = re.compile(
    f"(?:今日の?)?(?:(?P<past>{_PAST})|{_ANY})(?:の?(?:{_WEEKDAY}|{_PART_OF_DAY}|{_CLOCK}))*"
    "(?:ごろ|頃|の間|のうち)?(?P<link>の|には?|は|って|、|\\s)?"
)
# 「昨日より暑い？」 and 「朝からついてる？」 are about now, and 朝ごはん is no time.
_OF_NOW = ("より", "から", "と", "みたい", "ごはん", "ご飯", "だ", "な")
_NOW = re.compile("今(?![朝日夜晩週月年度])|いま(?![すせし])|現在")
_HISTORY = re.compile(
    "何回|何度も|何時間|何時[にかまご頃]|いつ(?!も)|最[高低](?!に)|平均|履歴|推移"
)
_TODAY_SO_FAR = re.compile("(?:今日|きょう).*た(?:(?:っけ|の?かな?)[?？]?|の?[?？]|か.*)$")


def other_time(text: str) -> re.Match[str] | None:
    """Return the last words for another time, with their particle. `past` is set if it is over."""
    found = [each for each in _TIME.finditer(text) if not text.startswith(_OF_NOW, each.end())]
    return found[-1] if found and not _NOW.search(text, found[-1].end()) else None


def asks_beyond_now(text: str) -> bool:
    """Tell whether the present state of the home cannot answer a question."""
    last = re.split("(?:けど|から|ので|[。!！ねな])[、。\\s]+(?=.)|[。!！](?=.)", text.strip())[-1]
    return bool(other_time(last) or _HISTORY.search(last) or _TODAY_SO_FAR.search(last))
