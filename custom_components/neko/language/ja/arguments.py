"""The Japanese that may stand in a tool's arguments."""

import re
from datetime import date
from typing import Any

from .reflex.calendar.spans import SaidSpan, as_search
from .text.folding import fold
from .time import only_time

UNITS = "%度°c分件"
PLACE_LINKS = ("の", "")  # between a room and a name
EVERY_ITEM = ("all", "全部", "すべて", "全て")  # as the one item to take off a list
TIMER = "タイマー"
CALENDAR_NAMES = ("カレンダー", "予定", "予定表")
# What a model writes for the prefixes of `observe`.
READINGS = {"天気": "forecast", "天気予報": "forecast", "予定": "agenda", TIMER: "timer"}
SCHEDULE_NAMES = {
    "アラーム": "alarm",
    "目覚まし": "alarm",
    "リマインダー": "reminder",
    "予約": "call",
}
NOW = ("今", "いま", "今すぐ", "いますぐ", "すぐ", "すぐに", "ただちに", "即時", "現在", "なし")

_COLOR_NAMES: dict[str, tuple[int, int, int] | int] = {
    "赤 あか レッド": (255, 0, 0),
    "橙 だいだい オレンジ": (255, 128, 0),
    "黄 き きいろ イエロー": (255, 255, 0),
    "黄緑 きみどり": (128, 255, 0),
    "緑 みどり グリーン": (0, 255, 0),
    "水色 みずいろ シアン": (0, 200, 255),
    "青 あお ブルー": (0, 0, 255),
    "紫 むらさき パープル": (160, 0, 255),
    "ピンク 桃色 ももいろ": (255, 100, 180),
    # The whites of Japanese lamps, in kelvin (JIS Z 9112).
    "電球色 暖色 warmwhite warm": 2700,
    "温白色": 3500,
    "白 しろ ホワイト 昼白色 white": 5000,
    "昼光色 寒色 daylight coolwhite": 6500,
}
_COLORS = {fold(name): color for names, color in _COLOR_NAMES.items() for name in names.split()}


def named_color(name: str) -> tuple[int, int, int] | int | None:
    """Return RGB or kelvin for a folded name."""
    spellings = (name, name.removesuffix("色"), name.removesuffix(fold("い")))
    return next((_COLORS[each] for each in spellings if each in _COLORS), None)


def list_items(text: str) -> list[str]:
    """Return the items of 「牛乳、卵」."""
    return list(dict.fromkeys(filter(None, map(str.strip, re.split("[、､,，\n]", text)))))


def read_period(text: str, today: date) -> dict[str, Any] | None:
    """Return 「明日の夜」 or 「来週」 as a call's arguments. This blocks the first time."""
    said = only_time(text)
    return as_search(SaidSpan(said), today, named=False) if said else None
