"""What to search for when music is asked for in words, and how well a result fits them."""

import re
import unicodedata
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from ..text.folding import spell
from ..text.morae import is_kana, morae
from .media import RADIO, line_of

MAX_QUERIES = 6
_MAX_SPLITS = 2
_SHORTEST_SKELETON = 3

_SORTS = {
    "playlist": "プレイリスト|再生リスト|playlist",
    "album": "アルバム|album",
    "radio": "ラジオ局?|radio",
    "podcast": "ポッドキャスト|podcast",
    "music": "(?:新|最新|名|人気|ヒット|楽)?曲|歌|うた|きょく|音楽|おんがく|ミュージック|ソング"
    "|BGM|メドレー|系",
}
_ANY_SORT = "|".join(f"(?P<{sort}>{words})" for sort, words in _SORTS.items())
_ENDING = re.compile(f"(?:の|って(?:いう)?|という|っぽい|用の| )?(?:{_ANY_SORT})$", re.IGNORECASE)
_OPENING = re.compile(f"(?:{_ANY_SORT})[の、 ]+(?=..)", re.IGNORECASE)
_JOINT = re.compile("(?<=.)(?:の|が歌う|が歌ってる| による ?)(?=.)")
_QUOTES = re.compile('[「」『』“”"]')
_ALIKE = str.maketrans("lcqzvj", "rkksbs", "aiueoywhQ:")


class Fit(IntEnum):
    """How much a result's name has to do with the words."""

    NONE = 0
    PARTLY = 1  # it holds them
    BY_THEM = 2  # they are its artist
    WHOLLY = 3


@dataclass(frozen=True, slots=True)
class MusicWish:
    """Some words, taken apart."""

    whole: str  # 「愛の歌」 may be a title as it stands
    core: str  # without の曲 or のアルバム. Empty if any will do
    sort: str = ""  # a key of `_SORTS`
    is_genre: bool = False  # or a mood, or a sound
    aliases: tuple[str, ...] = ()

    @property
    def splits(self) -> list[tuple[str, str]]:
        """Return each way that it may be an artist and a title."""
        joints = [] if self.aliases else list(_JOINT.finditer(self.core))[:_MAX_SPLITS]
        return [(self.core[: e.start()].strip(), self.core[e.end() :].strip()) for e in joints]

    @property
    def queries(self) -> list[str]:
        """Return what to search for."""
        known = (alias.replace("_", " ") for alias in self.aliases[:2])
        # Music Assistant's own library takes an artist and a title only as "Artist - Title".
        pairs = (joint.join(each) for each in self.splits for joint in (" ", " - "))
        queries = (self.core, *known, *pairs, self.whole)
        return list(dict.fromkeys(filter(None, queries)))[:MAX_QUERIES]

    def fit(self, name: str, artist: str = "") -> Fit:
        """Return how well a result fits."""
        words = (self.whole, self.core, *self.aliases)
        if any(_same(each, name) or _same(each, f"{artist} {name}") for each in words) or any(
            _holds(artist, by) and _same(title, name) for by, title in self.splits
        ):
            return Fit.WHOLLY
        if _same(self.core, artist):
            return Fit.BY_THEM
        both = f"{artist} {name}"
        if any(_holds(both, each) for each in words) or any(
            (_holds(artist, by) or _holds(name, by)) and _holds(name, title)
            for by, title in self.splits
        ):
            return Fit.PARTLY
        return Fit.NONE


def wish_of(words: str) -> MusicWish:
    """Take 「米津玄師の曲」 or 「ジャズのプレイリスト」 apart."""
    whole = core = _QUOTES.sub(" ", unicodedata.normalize("NFKC", words)).strip()
    sort = ""
    if line_of(whole) is line_of(RADIO):
        return MusicWish(whole, "", "radio")
    if not line_of(whole) and (said := _ENDING.search(whole) or _OPENING.match(whole)):
        core, sort = (whole[: said.start()] + whole[said.end() :]).strip(), str(said.lastgroup)
    if (line := line_of(core)) and line.kind in ("genre", "radio"):
        is_genre = line.kind == "genre"
        return MusicWish(whole, core, sort if is_genre else "radio", is_genre, line.written)
    return MusicWish(whole, core, sort)


def _same(said: str, name: str) -> bool:
    """A recogniser writes ヨアソビ and ビートルズ, where a library has YOASOBI and The Beatles."""
    one, other = _letters(said), _letters(name)
    if not (one and other) or one == other:
        return bool(one and other)
    kana, latin = (said, other) if other.isascii() else (name, one)
    if not (latin.isascii() and all(map(is_kana, _letters(kana)))):
        return False
    sounds = "".join(each for each in morae(kana) if each.strip(":").isalpha() and ":" not in each)
    sounds = sounds.replace("N", "n")
    skeleton = _skeleton(sounds)
    return sounds == latin or (len(skeleton) >= _SHORTEST_SKELETON and skeleton == _skeleton(latin))


def _holds(name: str, said: str) -> bool:
    """`rain` is not in Train, nor 嵐 in 五十嵐."""
    if said.isascii():
        word = r"\W*".join(re.findall("[a-z0-9]", said.lower()))
        held = bool(word and re.search(f"(?<![a-z]){word}(?![a-z])", name, re.IGNORECASE))
    else:
        held = len(_letters(said)) > 1 and _letters(said) in _letters(name)
    return held or _same(said, name)


@lru_cache(maxsize=256)
def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, spell(re.sub("(?i)^the ", "", name)).letters))


def _skeleton(latin: str) -> str:
    return re.sub(r"(.)\1+", r"\1", latin.replace("x", "ks").replace("ph", "f").translate(_ALIKE))
