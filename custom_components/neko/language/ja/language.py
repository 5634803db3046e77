"""Japanese: its parser, and how it says lists and times."""

from collections.abc import Sequence
from datetime import date, time, timedelta
from typing import override

from ...types.facts import Day
from ..base import Language
from .names.names import Names
from .parser import JapaneseParser

_NEAR_DAYS = {0: "今日", 1: "明日", 2: "あさって", -1: "昨日", -2: "おととい"}


class Japanese(Language):
    """Its styles are in `phrases/`."""

    code = "ja"

    @override
    def parser(self, names: Names, own_name: str) -> JapaneseParser:
        return JapaneseParser(names, own_name, self.words)

    @override
    def join(self, items: Sequence[str], with_and: bool) -> str:
        return ("と" if with_and and len(items) == 2 else "、").join(items)

    @override
    def when(self, value: Day | date | time | timedelta) -> str:
        match value:
            case Day(day, today):
                year = "" if day.year == today.year else f"{day.year}年"
                return _NEAR_DAYS.get((day - today).days, f"{year}{day.month}月{day.day}日")
            case date():
                weekday = "月火水木金土日"[value.weekday()]
                return f"{value.year}年{value.month}月{value.day}日、{weekday}曜日"
            case time():
                return f"{value.hour}時{f'{value.minute}分' if value.minute else ''}"
        seconds = round(value.total_seconds())
        parts = ((seconds // 3600, "時間"), (seconds // 60 % 60, "分"), (seconds % 60, "秒"))
        return "".join(f"{count}{unit}" for count, unit in parts if count) or "0秒"
