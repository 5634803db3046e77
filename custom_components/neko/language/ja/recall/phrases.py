"""Whether a text names a thing, and not another that shares its letters or its words."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from ..text.folding import fold
from . import words
from .words import KANJI

_KANJI_RUN = re.compile(f"[{KANJI}]*")
_KATAKANA_RUN = re.compile("[ァ-ヺー]*")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_LATIN = re.compile("[a-z0-9]", re.IGNORECASE)
MAX_SHORT_KATAKANA = 3
# What touches a word without making another of it: 今日母と, 愛犬, 娘達, 転職先, 薬飲んだ.
_BEFORE = re.compile("(?:[今昨明毎先来去][日朝晩夜週月年回度]|最近|曜日?|[0-9][日月年時]|[愛新])$")
_AFTER = re.compile("[達等用宛側様]|飲(?:ん|みま)")
# A suffix, or a verb with no particle before it: 京都行った.
_AFTER_A_NAME = re.compile(
    f"[市府県駅君氏宅先額会代費前後中]|[{KANJI}](?:った|[いうきくけしすたちつべみむめりるれえ])"
)
_BEFORE_KANA = re.compile("(?:[^ぁ-ゖ]|^|[のはがをにでともへやたてるね]|から|けど|きょう|きのう)$")
_AFTER_KANA = re.compile(
    "[^ぁ-ゖ]|$|[のはがをにでともへやだ]|ちゃん|くん|さん|さま|たち|って|から|まで|より"
    "|なの|なん|じゃ|し[たて]|する"
)
# ゆいとは may be about ゆい or ゆいと.
_LONGER_NAME = re.compile("[とやのもへ](?:[はがのをにもと]|くん|ちゃん|さん|君|だよ|です|って|$)")
_OWNER = re.compile(r"([^、。,.!?\sはがをにでも]{1,12}|[ぁ-ゖ]{1,6})の[おご]?$")
_SOMEBODY = re.compile(
    "(?:義理|さん|ちゃん|くん|君|氏|彼女?|先生|同僚|上司|[先後]輩|隣|近所|知人|知り合い|相手|よそ"
    "|[兄姉弟妹孫甥姪親]|いとこ|[叔伯義][父母])$"
)
_ONLY_DESCRIBES = re.compile("(?:[上下今昔前]|本当|[0-9]桁)$")


@dataclass(frozen=True, slots=True)
class TopicPhrase:
    """A topic, as the ways to write each of its words."""

    text: str
    spellings: list[list[str]]

    @classmethod
    def of(cls, text: str, spellings: list[list[str]]) -> Self:
        """Put the words in the order in which the text has them."""
        folded = fold(text := words.tidy(text))

        def place(word: list[str]) -> int:
            return max(folded.find(fold(each)) for each in word)

        return cls(text, sorted(spellings, key=place))

    def is_in(self, text: str, *, loosely: bool = False) -> bool:
        """Whether it has every word, in one sentence or in order. ゆい is `loosely` in ゆいとは."""
        text = words.tidy(text)
        found = [self._places(text, word, loosely) for word in self.spellings]
        if not all(found):
            return False
        if all(min(a) <= max(b) for a, b in pairwise(found)):
            return True
        sentences = ({len(re.findall("[。!?\n]", text[:at])) for at in each} for each in found)
        return bool(set.intersection(*sentences))

    def _places(self, text: str, word: list[str], loosely: bool) -> list[int]:
        found = []
        for each in word:
            # The きくん that is left of いつきくん has no edges to look for.
            cut = _spans(self.text, each) and not _whole(self.text, each, loosely=True)
            spans = _spans(text, each) if cut else _whole(text, each, loosely=loosely)
            found += [start for start, _ in spans if self._has_its_owner(text[:start], word)]
        if "名前" in word:
            found += [match.start() for match in words.NAMING.finditer(text)]
        return found

    def _has_its_owner(self, before: str, word: list[str]) -> bool:
        """妻の父 is not 父, nor is 父 妻の父, and 息子の名前 is not 娘の名前."""
        owner, meant = _owner(before), self._owner_of(word)
        if meant and owner:
            named = (each for other in self.spellings if other != word for each in other)
            return bool(_ONLY_DESCRIBES.search(owner)) or any(
                fold(each) in fold(before[-len(owner) - len(each) - 1 :])
                for each in (meant, *named)
            )
        return not (words.is_member(word[0]) and _is_somebody(meant or owner))

    def _owner_of(self, word: list[str]) -> str:
        starts = (start for each in word for start, _ in _spans(self.text, each))
        owner = _owner(self.text[: min(starts, default=0)])
        return owner if words.named(owner) else ""  # 私の and うちの go without saying


def has_word(text: str, word: str) -> bool:
    """Whether a text has the word itself: 母, but not 祖母; パン, but not パンダ."""
    return bool(_whole(words.tidy(text), word, loosely=True))


def _owner(before: str) -> str:
    match = _OWNER.search(before[-16:])
    return match[1] if match and not re.search("(?:^|[^ぁ-ゖ])[こそあ]$", match[1]) else ""


def _is_somebody(owner: str) -> bool:
    ends = (owner[start:] for start in range(len(owner)))
    return bool(_SOMEBODY.search(owner)) or any(map(words.is_member, ends))


def _spans(text: str, word: str) -> list[tuple[int, int]]:
    folded, wanted = fold(text), fold(word)
    if len(folded) != len(text):  # ß, which would move the places
        folded = "".join(fold(char)[:1] or char for char in text)
    return [match.span() for match in re.finditer(re.escape(wanted), folded)]


def _whole(text: str, word: str, *, loosely: bool) -> list[tuple[int, int]]:
    return [
        (start, end)
        for start, end in _spans(text, word)
        if _begins(text[max(start - 16, 0) : start], text[start:end])
        and _ends(text[start:end], text[end : end + 16], loosely)
    ]


def _begins(before: str, word: str) -> bool:
    if _HIRAGANA.match(word):
        return bool(_BEFORE_KANA.search(before)) or (
            words.is_member(word) or before.endswith(("お", "ご"))
        )
    return bool(_BEFORE.search(before)) or _is_edge(word, word[0], before[::-1])


def _ends(word: str, after: str, loosely: bool) -> bool:
    if _HIRAGANA.match(word[-1]):
        plain = loosely or words.is_member(word) or not _LONGER_NAME.match(after)
        return plain and bool(_AFTER_KANA.match(after))
    goes_on = _AFTER_A_NAME.match(after) or _run(_KANJI_RUN, after) > 1
    if _AFTER.match(after) or (goes_on and len(word) > 1 and not words.is_member(word)):
        return True
    return _is_edge(word, word[-1], after)


def _is_edge(word: str, letter: str, outward: str) -> bool:
    """Whether what touches a word in its own script is a word too: 京都旅行, but not 東京都."""
    if _LATIN.match(letter):
        return not _LATIN.match(outward)
    if _run(_KANJI_RUN, letter):
        touching = _run(_KANJI_RUN, outward)
        alone = len(word) == 1 or word in ("主人", "家内")
        return touching == 0 if alone else touching % 2 == 0
    touching = _run(_KATAKANA_RUN, outward)
    return touching == 0 if len(word) <= MAX_SHORT_KATAKANA else touching != 1


def _run(script: re.Pattern[str], text: str) -> int:
    match = script.match(text)
    return match.end() if match else 0
