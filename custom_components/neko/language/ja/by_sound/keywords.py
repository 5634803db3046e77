"""Finds where a text sounds like a word that makes a request of it, and is written otherwise."""

import re
from collections.abc import Iterable
from functools import cache

from ..reflex.words import Part, Word
from ..text.folding import spell
from ..text.morae import morae
from .candidates import Candidate, Role
from .matching import Match, spotted
from .pronunciations import Branch
from .sounds import HOMOPHONE, Sounds

# Each word, with its reading if it has kanji. These are like no other, so a mora may be off.
_DISTINCT = (
    "アラーム リマインド リマインダー スヌーズ スキップ キャンセル タイマー ストップウォッチ"
    " カレンダー やっぱり 目覚まし=めざまし 買い物リスト=かいものりすと やることリスト"
    " アナウンス メッセージ いつから"
    " 日が沈んだら=ひがしずんだら 鳴らさないで=ならさないで"
    " 日の入り=ひのいり 来週=らいしゅう 毎週=まいしゅう"
)
# Only as homophones. 言って alone is none of them: 「7時に持って行って」.
_SHORT = (
    "お願い=おねがい 予約=よやく 予定=よてい 携帯=けいたい 追加=ついか 起こして=おこして"
    " 鳴らして=ならして かけて かけといて 入れて=いれて 入れといて=いれといて 計って=はかって"
    " ように言って=ようにいって てって言って=てっていって 知らせて=しらせて ただいま 洗濯=せんたく"
    " 月曜=げつよう 火曜=かよう 水曜=すいよう 木曜=もくよう 金曜=きんよう 土曜=どよう 日曜=にちよう"
    " 平日=へいじつ 毎朝=まいあさ 毎晩=まいばん 日没=にちぼつ"
    " 電気代=でんきだい 使用量=しようりょう 消費電力=しょうひでんりょく"
    " 沸いた=わいた 洗濯物=せんたくもの"
)
_MINUTES = "分=ふん 分=ぷん"  # only after a number
_KATAKANA_PAIR = re.compile("[ァ-ヶー]{2}")
_ONE_MORA, _A_CONSONANT = 0.6, 0.5


@cache
def keywords() -> Branch:
    """Return the tree of their pronunciations."""
    spoken = [
        (Candidate(text, Word(Part.PLAIN, text), Role.WORD), morae(kana or text), limit)
        for words, limit in ((_DISTINCT, _ONE_MORA), (_MINUTES, _A_CONSONANT), (_SHORT, HOMOPHONE))
        for text, _, kana in (each.partition("=") for each in words.split())
    ]
    return Branch(spoken)


def spots_in(sounds: Sounds, matched: Iterable[Match], of_readers: Branch) -> list[Match]:
    """Return those, the readers' words and homophones of this home's names, likeliest first."""
    text = sounds.text
    names = (e for e in matched if e.word.noun and e.morae and not e.distance and e.rarity < 0.3)
    heard = (*spotted(keywords(), sounds), *names, *spotted(of_readers, sounds))
    found = [each for each in heard if _is_whole(text, each)]
    right = [e for e in found if spell(text[e.start : e.end]).letters == spell(e.text).letters]
    other: dict[tuple[int, int, str], Match] = {}
    for each in found:
        if not any(
            e.start < each.end and each.start < e.end and e.morae >= each.morae for e in right
        ):
            other.setdefault((each.start, each.end, each.text), each)
    return sorted(other.values(), key=_rank)


def _rank(spot: Match) -> tuple[bool, float]:
    """The readers' words are many, so of those that only sound near, the nearest are tried."""
    near = spot.distance > HOMOPHONE
    return near, spot.distance / spot.morae if near and spot.word.part is Part.OWN else -spot.morae


def _is_whole(text: str, match: Match) -> bool:
    """Tell whether it stands for whole characters, and not for part of a kanji's reading."""
    before = text[: match.start][-1:]
    counts = match.text == "分" or match.role is Role.UNIT
    counted = not counts or before.isdecimal() or (before == "何" and match.role is Role.UNIT)
    edges = (text[max(at - 1, 0) : at + 1] for at in (match.start, match.end))
    in_a_word = match.word.part is Part.OWN and any(map(_KATAKANA_PAIR.fullmatch, edges))
    return max(match.start, match.end) <= len(text) and counted and not in_a_word
