"""Finds the words for a home's rooms, devices and measures in any Japanese or English text."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from ..types.catalog import Catalog
from .en.things import NOUNS as ENGLISH_NOUNS
from .ja.names.vocabulary import read_entries, vocabulary

LEXICON = read_entries(Path(__file__).parent / "ja/reflex/lexicon.txt")

_TREE_DEPTH = 6  # letters. `re` compiles each level by recursion

# Each word for something of a home, with a key that its synonyms share.
ANYWHERE = "room"
PLACES = {ANYWHERE, *(line.labels[-1] for line in vocabulary("room"))}
_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_COOKING = {
    "oven",
    "microwave",
    "toaster",
    "stove",
    "fridge",
    "freezer",
}  # recipes are full of them
_SETTINGS = {"volume", "brightness", "mains", "setting", "vacuum", "outdoor_temperature"}
NOUNS = {
    spelling.casefold(): line.labels[-1]
    for line in (*LEXICON, *vocabulary("room", "thing", "holder", "measure"))
    if line.kind in ("room", "thing", "holder", "measure") or {*line.labels} & _SETTINGS
    for word in (*line.written, *line.words, *line.labels[: line.kind == "thing"])
    for spelling in (word, word.translate(_KATAKANA))
    if line.labels[0] not in _COOKING
    and not re.fullmatch("[ぁ-ーa-zA-Z]{1,2}|[光表戸門]", spelling)
} | ENGLISH_NOUNS
_OTHERS = (
    "ドア 音 音楽 曲 チャンネル 戸締まり 家電 タイマー アラーム 目覚まし "
    "リマインダー カレンダー メッセージ 通知 "
    "録画 volume music scene timer alarm reminder"
)
NOUNS |= {each: each for each in _OTHERS.split()}
NOUNS |= dict.fromkeys(("冷房", "暖房", "クーラー", "除湿", "heat", "heating"), "climate")
NOUNS |= dict.fromkeys(("部屋", "室内", "room", "house", "inside"), ANYWHERE)

WORDS = frozenset(NOUNS.values())  # any other key is a name of one home's own


class HomeWords:
    """The grammar's nouns, and one home's own names. Building it is slow in a large home."""

    def __init__(self, catalog: Catalog) -> None:
        self._keys = keys = dict(NOUNS)
        devices = [(*each.names, *each.nicknames) for each in catalog.devices]
        for given in [each.names for each in catalog.areas] + devices:
            names = [name for name in map(plain, given) if len(name) > 1]
            key = next((keys[name] for name in names if name in keys), None)
            # 「寝室の照明」 is found as its two words, so that 「寝室の電気」 is the same.
            whole = (name for name in names if not all(part in keys for part in name.split("の")))
            keys |= dict.fromkeys(whole, key or "".join(names[:1]))
        self._pattern = _pattern(keys)

    def find(self, text: str) -> set[str]:
        """Return what a `plain` text names. Synonyms give the same key."""
        return {self._keys[found[1]] for found in self._pattern.finditer(text)}


home_words = lru_cache(maxsize=1)(HomeWords)


def plain(text: str) -> str:
    """Return a text in one width and case."""
    text = re.sub(r"(?<=\d),(?=\d{3})", "", unicodedata.normalize("NFKC", text))
    return text.casefold().replace("’", "'")


def one_of(words: Iterable[str], depth: int = _TREE_DEPTH) -> str:
    """Return a pattern for the longest of these.

    It branches on their first letters, since a flat list of a large home's names would be tried
    whole at each place in a text.
    """
    listed = sorted(words, key=len, reverse=True)
    if not depth or len(listed) < 2:
        return "|".join(map(re.escape, listed))
    rests = defaultdict(list)
    for word in listed:  # so that an empty one comes last
        rests[word[:1]].append(word[1:])
    return "|".join(
        f"{re.escape(first)}(?:{one_of(rest, depth - 1)})" if first else ""
        for first, rest in rests.items()
    )


def _pattern(nouns: Iterable[str]) -> re.Pattern[str]:
    """Find them as whole words: not in 電気代, 懐中電灯, 窓辺 or "slight"."""
    return re.compile(
        f"(?<![a-z])(?<![ァ-ー](?=[ァ-ー]))(?<![一-鿿](?=[一-鿿]))({one_of(nouns)})s?(?![a-z])"
        "(?!(?<=[ァ-ー])(?!モード|ライト|オ[ンフ])[ァ-ー])(?!(?<=[一-鿿])(?![全内中運温濃設点]"
        "|.[っいしめれけげえま])[一-鿿])"
    )
