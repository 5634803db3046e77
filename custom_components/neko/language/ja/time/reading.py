"""Finds the times in a text: 6時半, あさっての夕方, 毎月第2水曜, 1時間半後."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from ....types.timing import Every, Sun
from ..names.vocabulary import WordIndex, WordLine, read_entries
from ..text.folding import Pause, Spelling, spell
from ..text.numbers import numbers_at, splits_number
from ..text.patterns import any_of
from .said import DayPart, SaidTime, joined

type Fields = dict[str, Any]
type Pieces = Iterator[tuple[int, Fields]]  # each way to read on from a place, with its end

_MAX_PIECES = 16  # of one time, so that a stutter costs no more than any other text
_WEEKDAYS = "月火水木金土日"
_ABOUT = any_of("ほど くらい ぐらい ばかり 程度 程")
_AFTER = any_of(
    "後 ご あと 経ったら たったら 経過したら したら 過ぎたら すぎたら になったら なったら"
    " 経った後 たったあと 経ってから たってから してから"
)
_HOURS = re.compile(any_of("時間 じかん"))
_MINUTES = re.compile(f"{any_of('分 ふん ぷん')}(?!の[0-9一二])")
_SECONDS = re.compile(any_of("秒 びょう"))
_HALF = re.compile(any_of("半 はん"))
_CLOCK = re.compile(f"{any_of('時 じ')}(?!間|かん)")
_LENGTH_END = re.compile(f"(?:間|かん)?{_ABOUT}?(?:(?P<after>{_AFTER})|(?P<before>前|まえ))?")
_FROM_NOW = re.compile(any_of("あと 今から いまから これから もう"))
_AROUND = re.compile(
    f"{any_of('ごろ 頃 ころ くらい ぐらい ちょうど きっかり 過ぎ すぎ ぴったり ジャスト あたり')}?"
    f"(?P<after>{any_of('になったら なったら になりましたら がきたら が来たら を過ぎたら')})?"
)
_DIGITAL = re.compile("([0-2]?[0-9]):([0-5][0-9])(?![0-9])")
_UNITS = {
    "days": any_of("日 にち"),
    "weeks": any_of("週間 週 しゅうかん"),
    "months": any_of("か月 ヶ月 ケ月 カ月 ヵ月 箇月 かげつ"),
    "years": any_of("年 ねん"),
}
_EVERY = dict(zip(_UNITS, Every, strict=True))
_COUNTED = re.compile(
    f"(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _UNITS.items())}){_ABOUT}?"
    f"(?P<how>{any_of('後 ご 前 まえ ごと おき 置き')}|毎(?![日朝晩週月年])"
    f"|に[1一]{any_of('回 度')})"
)
_YEAR, _MONTH = re.compile("年(?!間)"), re.compile(f"{any_of('月 がつ')}(?!曜)")
_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "西暦": 0}  # the year before the first
_DATE = re.compile(f"{any_of('日 にち')}(?![間分目曜]|かん)")
_NTH = re.compile(any_of("第 だい"))
# 月水金, 火・木曜, and 月曜から金曜
_SHORT_DAYS = re.compile(f"[{_WEEKDAYS}](?:と?[{_WEEKDAYS}])+(?:曜日?)?(?![程付本])")
_DAY_RANGE = re.compile(f"([{_WEEKDAYS}])(?:曜日?)?から([{_WEEKDAYS}])(?:曜日?)?(?:まで)?")
_JOINERS = ("", "の", "は", "と", "は毎週")
_LISTS = {"weekdays", "nth", "dates"}
# Only a counter has these readings.
_IRREGULAR = {"よ": 4, "く": 9, "し": 4, "じゅうよ": 14, "じゅうく": 19, "れい": 0}
# After kana, anything else makes it part of another word: にじ, ばんざい.
_AFTER_KANA = re.compile(
    f"[^ぁ-ゖ]|$|{any_of('の に は で と から まで って だ も ごろ ころ くらい ぐらい だけ なん')}"
)
_SURE_KANA = ("きょう", "きのう", "あした", "ゆうべ", "ことし")  # first, as in 「きのうみた映画」
_KATAKANA = re.compile("[ァ-ヴｦ-ﾟ]")
_OPENING = re.compile(
    "|".join((f"[0-9半{_WEEKDAYS}]", _NTH.pattern, _FROM_NOW.pattern, *_ERAS, *_IRREGULAR))
)
_TYPES = {"part": DayPart, "every": Every, "sun": Sun, "coming": bool, "after": bool}


def time_words() -> tuple[WordLine, ...]:
    """Return the lines of `words.txt`. This blocks the first time."""
    return read_entries(Path(__file__).with_name("words.txt"))


@cache
def _words() -> WordIndex[tuple[tuple[str, Any], ...]]:
    def value(name: str, text: str) -> tuple[str, Any]:
        if name in _LISTS:
            return name, tuple(map(int, text.split(",")))
        return name, _TYPES.get(name, int)(text)

    return WordIndex(
        (word, tuple(value(*each.split("=")) for each in line.labels))
        for line in time_words()
        for word in line.words
    )


def find_times(text: Spelling) -> list[SaidTime]:
    """Return each run of words that says one time, or one length of time."""
    return list(text.once(_find_times))


def _find_times(text: Spelling) -> list[SaidTime]:
    found, position = [], 0
    while position < len(text.letters):
        if splits_number(text, position):
            position += 1
        elif _may_begin(text, position) and (said := _run(text, position)):
            found.append(said)
            position = said.end
        else:
            plain = (end for end, meaning in _words().at(text, position) if not meaning)
            position = max(plain, default=position + 1)
    return found


def only_time(text: str) -> SaidTime | None:
    """Return the time, if that and a particle are all that a text says."""
    spelling = spell(text)
    times = find_times(spelling)
    rest = spell(without(spelling, times)).letters
    return joined(times) if times and re.fullmatch("[にはで]*", rest) else None


def without(text: Spelling, times: Iterable[SaidTime]) -> str:
    """Return a text as it was written, with a space in place of each of these."""
    pieces, position = [], 0
    for each in sorted(times, key=lambda said: said.start):
        pieces.append(text.source[position : text.spans[each.start][0]])
        position = text.spans[each.end - 1][1]
    return " ".join((*pieces, text.source[position:]))


def _may_begin(text: Spelling, start: int) -> bool:
    """Tell quickly whether `_pieces` could find anything here. At most letters it cannot."""
    return bool(
        _OPENING.match(text.letters, start)
        or next(_words().at(text, start), None)
        or next(numbers_at(text, start), None)
    )


def _run(text: Spelling, start: int) -> SaidTime | None:
    said, end, whole = SaidTime(), start, None
    for _ in range(_MAX_PIECES):
        if not (step := _step(text, said, end, first=end == start)):
            break
        end, said = step
        # 次 and 第2 are only a time with what follows.
        waits = said == SaidTime(coming=True) or (said.nth and not said.weekdays)
        if not waits and _stands_apart(text, start, end):
            whole = replace(said, start=start, end=end)
    if whole and not whole.is_length and (around := _AROUND.match(text.letters, whole.end)):
        return replace(whole, end=around.end(), after=whole.after or bool(around["after"]))
    return whole


def _step(text: Spelling, said: SaidTime, at: int, *, first: bool) -> tuple[int, SaidTime] | None:
    """Return the longest piece that goes on from here, added to what has been said."""
    if not first and (text.pauses[at] > Pause.COMMA or said.seconds):
        return None
    for joiner in ("",) if first else _JOINERS:
        if not text.letters.startswith(joiner, at) or at + len(joiner) >= len(text.letters):
            continue
        end, more = max(_pieces(text, at + len(joiner)), key=lambda p: p[0], default=(0, {}))
        if more and (first or _continues(said, joiner, more)) and (longer := said.plus(more)):
            return end, longer
    return None


def _continues(said: SaidTime, joiner: str, more: Fields) -> bool:
    if joiner == "と":
        return any(getattr(said, name) and name in more for name in _LISTS)
    if said.has_day and said.has_clock and more.keys() & {*_LISTS, "days"}:
        return False  # 「平日は6時、土日は8時」
    if "seconds" in more:  # 「日の入りの30分前」, but not 「7時、30分だけ」
        return said.has_clock and (more["seconds"] < 0 or "after" in more)
    return not (said == SaidTime(coming=True) and "hour" in more)


def _stands_apart(text: Spelling, start: int, end: int) -> bool:
    """Tell whether kana are a word: not the あす of アスパラ, nor the にじ of にじむ."""
    written = text.written(start, end)
    rest = text.written(end, end + 1) if end < len(text.letters) else ""
    if _KATAKANA.match(written[-1]) and _KATAKANA.match(rest) and not text.pauses[end]:
        return False
    if end - start > 3 or not re.fullmatch("[ぁ-ゖ]+", text.letters[start:end]):
        return True
    if text.letters[start:end] in ("いつか", "なのか", "ようか", "かよう", "ばん"):
        return False  # "some day", and the ends of other words
    if text.letters[start:end] in _SURE_KANA and (not start or text.pauses[start]):
        return not _KATAKANA.match(written)
    inside = start and not text.pauses[start] and _KATAKANA.match(written)
    follows = text.pauses[end] or _KATAKANA.match(rest) or _AFTER_KANA.match(text.letters, end)
    return bool(follows) and not inside


def _pieces(text: Spelling, start: int) -> Pieces:
    letters = text.letters
    yield from ((end, dict(meaning)) for end, meaning in _words().at(text, start))
    yield from _weekdays(letters, start)
    if found := _NTH.match(letters, start):
        for end, number in _numbers(text, found.end()):
            yield end + letters.startswith("週", end), {"nth": (number,)}
    if (before := _ERAS.get(letters[start : start + 2])) is not None:
        first = [(start + 3, 1)] if letters.startswith("元", start + 2) else []
        for end, number in first or _numbers(text, start + 2):
            if found := _YEAR.match(letters, end):
                yield found.end(), {"year": before + number}
    if (found := _DIGITAL.match(letters, start)) and int(found[1]) <= 24:
        clock = {"hour": int(found[1]), "minute": int(found[2])}
        yield found.end(), clock | ({"exact": True} if found[1][0] == "0" else {})
    if found := _FROM_NOW.match(letters, start):  # 「あと30分で」
        for end, length in _lengths(text, found.end()):
            if "after" in length or letters.startswith("で", end):
                yield end + ("after" not in length), length | {"after": True}
    yield from _lengths(text, start)
    for end, number in _numbers(text, start):
        yield from _counted(text, end, number)


def _weekdays(letters: str, start: int) -> Pieces:
    if found := _DAY_RANGE.match(letters, start):
        first, last = map(_WEEKDAYS.index, found.groups())
        days = tuple((first + n) % 7 for n in range((last - first) % 7 + 1))
        yield found.end(), {"weekdays": days}
    if found := _SHORT_DAYS.match(letters, start):
        days = tuple(map(_WEEKDAYS.index, re.sub("と|曜日?", "", found[0])))
        if list(days) == sorted(set(days)) and days != (0, 6):  # 月日 is a date
            yield found.end(), {"weekdays": days}


def _numbers(text: Spelling, start: int) -> Iterator[tuple[int, int]]:
    if start < len(text.letters):
        for end, number in numbers_at(text, start):
            if number % 1 == 0 and not splits_number(text, end):
                yield end, int(number)
        for kana, number in _IRREGULAR.items():
            end = start + len(kana)
            if text.letters.startswith(kana, start) and text.letters.startswith(
                "がつ" if kana == "し" else ("じ", "がつ"), end
            ):
                yield end, number


def _counted(text: Spelling, at: int, number: int) -> Pieces:
    """Read what follows a number, other than a length."""
    letters = text.letters
    if (found := _CLOCK.match(letters, at)) and number < 30:
        yield found.end(), {"hour": number}
        if half := _HALF.match(letters, found.end()):
            yield half.end(), {"hour": number, "minute": 30}
        for end, minute in _numbers(text, found.end()):
            unit = _MINUTES.match(letters, end)
            if unit and letters.startswith(("前", "まえ"), unit.end()):  # 「7時10分前」 is 6:50
                continue
            # 「6時45に」 leaves out the 分.
            bare = letters[end - 1].isdecimal() and re.match("[にでかのへ]|$", letters[end:])
            if unit or bare:
                yield unit.end() if unit else end, {"hour": number, "minute": minute}
    if found := _COUNTED.match(letters, at):
        unit_name, how = next(name for name in _UNITS if found[name]), found["how"]
        if how in ("後", "ご", "前", "まえ"):
            count = number if how in ("後", "ご") else -number
            in_days = unit_name == "weeks" and count > 0  # 「2週間後」 is one day
            exact = {"same_day": True} if unit_name in ("months", "years") and count > 0 else {}
            yield found.end(), {"days": 7 * count} if in_days else {unit_name: count, **exact}
        else:  # 「1日おき」 is every other day, and 「2週間おき」 every second week
            apart = how in ("おき", "置き") and (unit_name == "days" or number == 1)
            yield found.end(), {"every": _EVERY[unit_name], "interval": number + apart}
    if (found := _YEAR.match(letters, at)) and number > 1900:
        yield found.end(), {"year": number}
    if (found := _MONTH.match(letters, at)) and 0 < number <= 12:
        yield found.end(), {"month": number}
    if (found := _DATE.match(letters, at)) and 0 < number <= 31:
        yield found.end(), {"dates": (number,)}
    if (
        0 < number <= 12
        and at < len(letters)
        and "/" in text.written(at - 1, at + 1).replace("／", "/")
    ):
        yield from ((end, {"month": number, "dates": (day,)}) for end, day in _numbers(text, at))


def _lengths(text: Spelling, start: int) -> Pieces:
    """Read 1時間半, 1時間と30分 and 90秒, with any 後 or 前."""
    letters, seconds, end = text.letters, 0.0, start
    for unit, size in ((_HOURS, 3600), (_MINUTES, 60), (_SECONDS, 1)):
        at = end + (end > start and letters.startswith("と", end))
        counts = [*_numbers(text, at), *numbers_at(text, at)] if at < len(letters) else []
        counts += [(at + 1, 0.5)] if size > 60 and letters.startswith("半", at) else []
        for stop, count in counts:
            if found := unit.match(letters, stop):
                half = _HALF.match(letters, found.end()) if size > 1 else None
                seconds, end = seconds + size * (count + 0.5 * bool(half)), (half or found).end()
                break
    if round(seconds) and (tail := _LENGTH_END.match(letters, end)):
        if tail["after"] and letters.startswith("ごと", tail.start("after")):
            return
        length = {"seconds": round(-seconds if tail["before"] else seconds)}
        yield tail.end(), length | ({"after": True} if tail["after"] else {})
