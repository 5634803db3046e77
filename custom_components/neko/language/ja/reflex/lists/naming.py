"""Finds the list that a sentence names."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from .....types.catalog import Device, Kind
from ...names.names import Names
from ...names.vocabulary import vocabulary
from ...text.folding import Spelling, spell
from ...text.goods import goods_at, is_goods
from ...text.patterns import any_of
from ..targets import sort_noun

_SUFFIX = "(?:の?(?:りすと|めも)|表|帳)"
_OWNER = re.compile(
    f"{any_of('私の わたしの 僕の 俺の うちの 我が家の 今日の 今の 今度の この その')}$"
)
_PARTICLE = re.compile(
    f"(?:の{any_of('中 なか 中身 なかみ 内容 項目 ほう 方 アイテム')})?"
    f"(?P<particle>に[はも]?|へ|から|って|[のをはもがで])?"
)
_AFTER_A_TOPIC = re.compile(
    f"[^ぁ-ゖ]|$|{any_of('なに なん いくつ どんな もう まだ あと いま ある')}"
)
_INTO_KATAKANA = re.compile("[ぁ-ゖ][ァ-ヶ]")
_NOT_A_LIST = re.compile("(?:ぷれい|再生|お気に入り|ぶらっく|あ|てろ|すたい|すぺしゃ|ぴあ|ぎた)$")


@dataclass(frozen=True, slots=True)
class Naming:
    """Where a list is named, with its particle, and the lists that it could be."""

    start: int
    end: int
    written: str
    particle: str
    lists: tuple[Device, ...]
    plain: bool  # it can only be a list, as 「やること」 and 「コストコ」 cannot


def lists_of(names: Names, sort: str = "todo") -> tuple[Device, ...]:
    """Return the home's lists, or those for `shopping` or `chores`."""
    return tuple(each for each in names.fitting(sort_noun(sort)) if each.kind is Kind.TODO)


@cache
def list_words() -> re.Pattern[str]:
    """Return a pattern for the usual names of lists, in a group for each sort."""
    words = {
        line.labels[0]: any_of(" ".join(line.written))
        for line in vocabulary("thing")
        if "todo" in line.labels
    }
    buying = any_of(
        "買い物 買物 かいもの お買い物 おかいもの 買い出し ショッピング 食料品 かうもの"
    )
    return re.compile(
        f"(?P<shopping>{buying}{_SUFFIX}|{words['shopping']}{_SUFFIX}?|かうもの|買うやつ)"
        f"|(?P<chores>(?:{words['chores']}|とうどう|つどう){_SUFFIX}?)|(?P<todo>{words['todo']})"
    )


def find_naming(names: Names, text: Spelling) -> Naming | None:
    """Return the longest name of a list. One that the home has goes before a usual one."""
    lists, letters = lists_of(names), text.letters
    found: list[tuple[re.Match[str], tuple[Device, ...]]] = [
        (match, (device,))
        for device in lists
        for name in device.names
        if (spelt := _spelt(name)) and spelt in letters
        if (match := re.search(f"{re.escape(spelt)}{_SUFFIX}?", letters))
    ]
    for match in list_words().finditer(letters):
        if match[0] != "めも" or letters.startswith(("に", "から"), match.end()):  # else a verb
            sort = match.lastgroup or ""
            found.append((match, lists_of(names, sort) or (lists if sort == "chores" else ())))
    if not found:
        return None
    match, meant = max(found, key=lambda each: len(each[0][0]))
    start, vague = match.start(), match.lastgroup == "todo"
    if vague and _NOT_A_LIST.search(letters, 0, start):
        return None
    if owner := _OWNER.search(letters, 0, start):
        start = owner.start()
    elif vague and (other := _other_name(text, start)) < start:
        start, meant = other, ()
    particle, end = _particle(text, match.end())
    plain = bool(re.search(f"{_SUFFIX}$|todo|list", match[0]))
    return Naming(start, end, text.written(start, match.end()), particle, meant, plain)


def _particle(text: Spelling, start: int) -> tuple[str, int]:
    """Return it and its end. The に of 「リストにんじん」 begins the item."""
    tail = _PARTICLE.match(text.letters, start)
    particle, end = (tail["particle"] or "", tail.end()) if tail else ("", start)
    # Another script begins another word: the にら of 「リストにランタン」 is none.
    if (
        text.pauses[end]
        or not particle
        or _INTO_KATAKANA.match(text.source, text.spans[end - 1][0])
    ):
        return particle, end
    follows = goods_at(text.letters, end)
    if goods_at(text.letters, end - len(particle)) > len(particle) + follows:
        return "", end - len(particle)
    rest = text.written(end, len(text.letters))
    if particle in ("には", "にも") and not (follows or _AFTER_A_TOPIC.match(rest)):
        return "に", end - 1
    return particle, end


@lru_cache(maxsize=256)
def _spelt(name: str) -> str:
    return spell(name).letters


def _other_name(text: Spelling, end: int) -> int:
    """Return where the 旅行 of 旅行リスト begins. In 「牛乳リストに入れて」 there is none."""
    start = end
    while start and not text.pauses[start] and text.written(start - 1, start) not in "をもはてら":
        start -= 1
    word = text.written(start, end)
    return end if is_goods(word) or re.search("んな$|何の$|どの$|[たる]$", word) else start
