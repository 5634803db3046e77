"""Finds where a text sounds like a word that makes a request of it, and is written otherwise."""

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
    " アナウンス メッセージ"
    " 日が沈んだら=ひがしずんだら 鳴らさないで=ならさないで 来週=らいしゅう 毎週=まいしゅう"
)
# Only as homophones. 言って alone is none of them: 「7時に持って行って」.
_SHORT = (
    "お願い=おねがい 予約=よやく 予定=よてい 携帯=けいたい 追加=ついか 起こして=おこして"
    " 鳴らして=ならして かけて かけといて 入れて=いれて 入れといて=いれといて 計って=はかって"
    " ように言って=ようにいって てって言って=てっていって 知らせて=しらせて ただいま 洗濯=せんたく"
    " 月曜=げつよう 火曜=かよう 水曜=すいよう 木曜=もくよう 金曜=きんよう 土曜=どよう 日曜=にちよう"
    " 平日=へいじつ 毎朝=まいあさ 毎晩=まいばん 日の入り=ひのいり 日没=にちぼつ"
)
_MINUTES = "分=ふん 分=ぷん"  # only after a number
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


def spots_in(sounds: Sounds, matched: Iterable[Match]) -> list[Match]:
    """Return those, and the homophones of this home's names among the matches, likeliest first."""
    text = sounds.text
    names = (e for e in matched if e.word.noun and e.morae and not e.distance and e.rarity < 0.3)
    found = [each for each in (*spotted(keywords(), sounds), *names) if _is_whole(text, each)]
    right = [e for e in found if spell(text[e.start : e.end]).letters == spell(e.text).letters]
    other = {
        (each.start, each.end, each.text): each
        for each in found
        if not any(
            e.start < each.end and each.start < e.end and e.morae >= each.morae for e in right
        )
    }
    return sorted(other.values(), key=lambda each: (each.distance > HOMOPHONE, -each.morae))


def _is_whole(text: str, match: Match) -> bool:
    """Tell whether it stands for whole characters, and not for part of a kanji's reading."""
    counted = match.text != "分" or text[: match.start][-1:].isdecimal()
    return max(match.start, match.end) <= len(text) and counted
