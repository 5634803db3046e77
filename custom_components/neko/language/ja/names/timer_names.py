"""Tells whether two ways of writing are one timer's name: 卵, 玉子 and たまご."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ..text.folding import spell
from .kanji import kana_readings

# What is not read letter by letter, or has several spellings.
_PAIRS = """
    玉子:たまご 卵:たまご 茹で:ゆで 茹:ゆで 饂飩:うどん 蕎麦:そば 素麺:そうめん 珈琲:こひ
    御飯:ごはん ご飯:ごはん 麺:めん 芋:いも 餅:もち 鍋:なべ 肉:にく 魚:さかな 米:こめ 茶:ちゃ
    湯:ゆ 風呂:ふろ 餃子:ぎょうざ ぎょざ:ぎょうざ 煮物:にもの 唐揚:からあ 歯磨:はみが
    昼寝:ひるね 焼き:やき 焼:やき 蒸し:むし 枝豆:えだまめ 洗濯:せんたく 宿題:しゅくだい
    勉強:べんきょう 休憩:きゅうけい すぱげってい:すぱげてい すぱげっち:すぱげてい
"""
_SPELT = dict(pair.split(":") for pair in _PAIRS.split())
_IRREGULAR = re.compile("|".join(sorted(_SPELT, key=len, reverse=True)))
_SHORTEST_PART = 3  # kana: the ぱん of フライパン is no bread


def best_named(said: str, names: Iterable[str]) -> list[str]:
    """Return the names that are the one said, or else those that it is a part of: 卵, ゆで卵."""
    meant = _readings(said)
    named = {name: _readings(name) for name in names if name}
    if same := [name for name, readings in named.items() if readings & meant]:
        return same
    parts = tuple(each for each in meant if len(each) >= _SHORTEST_PART)
    written = spell(said).letters
    return [
        name
        for name, readings in named.items()
        if any(each.startswith(parts) or each.endswith(parts) for each in readings)
        or (written > "ゖ" and written in spell(name).letters)
        or said.casefold() in name.casefold().split()
    ]


@lru_cache(maxsize=256)
def _readings(name: str) -> frozenset[str]:
    letters = spell(name).letters.removesuffix("たいま").removesuffix("timer")
    letters = _IRREGULAR.sub(lambda found: _SPELT[found[0]], letters.removesuffix("の"))
    readings = {letters, *kana_readings(letters)}
    # お茶 is 茶.
    return frozenset({*readings, *(each[1:] for each in readings if each[2:] and each[0] == "お")})
