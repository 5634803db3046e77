"""Japanese keywords without a dictionary.

A text is indexed under every kanji and every pair of letters. A question is cut into words where
its script changes, and the grammar between them is dropped.
"""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from ..text.folding import fold

MAX_WORDS = 16
MAX_WORD_LENGTH = 16

KANJI = "々一-鿿"
_IS_KANJI = re.compile(f"[{KANJI}]")
_KANJI_RUNS = re.compile(f"[{KANJI}]+")
_RUNS = re.compile(rf"([ぁ-ゖー{KANJI}]+)|[^\W_ぁ-ゖー{KANJI}]+")
_SCRIPTS = re.compile(
    rf"(?P<kanji>[{KANJI}]+)|[ァ-ヺ][ァ-ヺー]*|(?P<kana>[ぁ-ゖ][ぁ-ゖー]*)|[^\W_ぁ-ヺー{KANJI}]+"
)
_HYPHEN = re.compile(r"(?<=[a-zA-Z])[-‐](?=[a-zA-Z])")  # Wi-Fi is WiFi
# 「犬はポチという」 answers a question about its 名前.
NAMING = re.compile(r"(?:と|って)(?:いう(?!か|こと|わけ|の[はが])|いいます|言います|呼んで)|名付け")

# The ways of asking, which say nothing of what is asked about.
_FRAME = re.compile(
    rf"(?<![{KANJI}])(?:私|僕|俺|自分|吾輩|我が家)"
    r"|誰|(?<![如幾])何(?:時|日|月|年|曜日?|番|階|色|人|個|度|回|円)?"
    r"|(?:覚え|教え|思い出|知っ|言っ|話し|聞い|伝え|答え)(?=[てたるせし])[ぁ-ゖ]*?(?:[たるて](?![たるて])|$)"
    rf"|(?:この|以)前|(?<![{KANJI}])前[にの]|この間|(?<![{KANJI}])会?話(?![{KANJI}])"
    r"|^(?:ねこ|ネコ|猫)(?:ちゃん|さん)?[、,]"
    r"|\b(?:what|when|where|who|which|how|is|are|was|were|do|does|did|the|an?|my|our|i|you|of|to"
    r"|about|me|s|tell|told|say|said|remember)\b",
    re.ASCII | re.IGNORECASE,
)
_GRAMMAR = re.compile(
    "について|という|っていう|ていう|ところで|そういえば|ちなみに|ちょっと|やっぱり?|ください|ちょうだい"
    "|(?:どれ|どの)?[くぐ]らい|いくつ|いくら|いつも?|どこ|どっち|どちら|どんな|どうして|どう|どれ|どの|だれ"
    "|なん[だでて]?|なに|なぜ|うち|わたし|ぼく|おれ|あなた|きみ|おまえ|これ|それ|あれ|この|その|あの"
    "|ねえ|ねー|えっと|えーと|こと|もの$|やつ$(?<!おやつ)|とき|ほう$|ため|から$|まで|より|とか|けど|ので|のに"
    "|(?:でし|まし|だっ|かっ|あっ|なっ|やっ|いっ)[たて]|[しっ]?てい?[るた]|し[たて]|する|され[たてる]|くれ[たてる]"
    "|でき[たてる]|ある|いる|なる|ない|たい$|いい|ます|です|でしょう?|だろう?|わかる|おぼえ|おしえ|っけ|って|かな$"
    "|いう|みて$|たち|いけない|なきゃ|なりたい|もらっ|かしら|[だの][よねか]|よね|んだ|には|では|とは|じゃ|を"
)
_PARTICLE = "のはがをにでともへ"
# What follows a kanji is its ending, up to a particle: 好[きな]おやつ, 食[べたのは].
_ENDING = re.compile(rf"^[^{_PARTICLE}な]*(?:[{_PARTICLE}な]|$)")
_LEADING = re.compile(rf"^[{_PARTICLE}]")
_TRAILING = re.compile(rf"[{_PARTICLE}]$")
_HONORIFIC = re.compile("[おご]$")

# A family calls each member several things, and no pair of letters connects them.
_SAME = [
    group.split()
    for group in (
        "妻 嫁 奥さん 家内 女房 かみさん",
        "夫 旦那 主人 亭主 だんな",
        "父 父親 親父 パパ おやじ おとうさん",
        "母 母親 おふくろ ママ おかあさん おかん",
        "祖父 じいちゃん じいさん",
        "祖母 ばあちゃん ばあさん",
        "娘 長女 次女 むすめ",
        "息子 長男 次男 むすこ せがれ",
        "子供 子ども こども",
        "友達 友だち 友人 ともだち",
        "犬 ワンちゃん わんこ",
        "名前 なまえ",
        "誕生日 たんじょうび バースデー",
    )
]
_SYNONYMS = {word: group for group in _SAME for word in group}
# 娘 may be either of them, but one is never the other.
_SIBLINGS = ("長女", "次女", "長男", "次男")
_SYNONYMS |= {
    word: [each for each in _SYNONYMS[word] if each == word or each not in _SIBLINGS]
    for word in _SIBLINGS
}
_KNOWN = re.compile(
    "[おご]?("
    + "|".join(
        rf"(?<![{KANJI}]){word}(?![{KANJI}])" if _IS_KANJI.match(word) else word
        for word in sorted(_SYNONYMS, key=len, reverse=True)
    )
    + ")(?:さん|ちゃん)?"
)


@dataclass(frozen=True, slots=True)
class Keyword:
    """A word, as the terms of each way to say it."""

    spellings: frozenset[frozenset[str]]

    @property
    def terms(self) -> frozenset[str]:
        """Return the terms of every spelling."""
        return frozenset[str]().union(*self.spellings)


def terms(text: str) -> list[str]:
    """Return what a text is indexed under."""
    found: list[str] = []
    for run in _RUNS.finditer(fold(tidy(text))):
        if run[1]:
            found += _IS_KANJI.findall(run[0])
            found += map("".join, pairwise(run[0]))
        else:
            found.append(run[0])
    return found + terms("名前") if NAMING.search(text) else found


def modifiers(text: str) -> set[str]:
    """Return the kanji that only qualify another: the 大 of 大阪, but not the 犬 of 柴犬."""
    runs = _KANJI_RUNS.findall(text)
    return set("".join(runs)) - {run[-1] for run in runs}


def content_words(text: str) -> list[Keyword]:
    """Return the words that say what a text is about."""
    return as_words(_spellings(text, _SYNONYMS))


def named(text: str) -> list[list[str]]:
    """Return the ways to write each word of a text, less any that may mean somebody else."""
    return _spellings(text, _SYNONYMS | {word: [word] for word in _SIBLINGS})[:MAX_WORDS]


def is_member(word: str) -> bool:
    """Whether it is a name for one of a household, of whom other households have their own."""
    return word in _SYNONYMS and _SYNONYMS[word][0] not in ("名前", "誕生日")


def members(text: str) -> list[list[str]]:
    """Return the ways to write each of a household that a text names."""
    return [_SYNONYMS[word] for word in _KNOWN.findall(tidy(text)) if is_member(word)]


def _spellings(text: str, synonyms: Mapping[str, list[str]]) -> list[list[str]]:
    # The hyphen stands for a word, so that a particle after it is still seen as one.
    text = _FRAME.sub("-", tidy(text))
    groups = [synonyms[word] for word in _KNOWN.findall(text)]
    text = _KNOWN.sub("-", text)
    after_kanji = -1
    for run in _SCRIPTS.finditer(text):
        if run["kana"]:
            before, after = text[run.start() - 1 : run.start()], text[run.end() : run.end() + 1]
            kana = _HONORIFIC.sub("", run[0]) if _IS_KANJI.match(after) else run[0]
            if run.start() == after_kanji:
                # Grammar closes an ending as a particle does: 飼[ってる]うさぎ.
                kana = _ENDING.sub("", _GRAMMAR.sub("を", kana), count=1)
            elif (before == "-" or before.isalnum()) and not _GRAMMAR.match(kana):
                kana = _LEADING.sub("", kana)
            groups += ([word] for word in _kana_words(kana))
        else:
            groups.append([run[0]])
            after_kanji = run.end() if run["kanji"] else -1
    return groups


def literal_words(text: str) -> list[Keyword]:
    """Return each run of letters as a word, for a name that looks like grammar: いつき."""
    return as_words([[run[0]] for run in _RUNS.finditer(fold(tidy(text)))])


def tidy(text: str) -> str:
    """Return a text with its width folded, and its kana as they are."""
    return _HYPHEN.sub("", unicodedata.normalize("NFKC", text))


def _kana_words(kana: str) -> list[str]:
    pieces = _GRAMMAR.split(kana)
    pieces[1:] = (_LEADING.sub("", piece) for piece in pieces[1:])
    return [word for piece in pieces if len(word := _TRAILING.sub("", piece)) > 1]


def as_words(groups: list[list[str]]) -> list[Keyword]:
    """Return a word for each list of spellings."""
    words = (
        Keyword(frozenset(frozenset(terms(each[:MAX_WORD_LENGTH])) for each in group))
        for group in groups
    )
    return [word for word in dict.fromkeys(words) if word.terms][:MAX_WORDS]


(NAME,) = as_words([["名前"]])
