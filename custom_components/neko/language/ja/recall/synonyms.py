"""Other words for a question's keywords: the dictionary's, and the household's own names."""

import re
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from ..text.folding import fold
from . import words
from .words import Keyword

SYNONYM_WEIGHT = 0.8
NAME_WEIGHT = 0.9
MAX_LOOKED_UP = 800  # for a whole question
MAX_NAMING_LENGTH = 60
# かぎ is found in かぎらない, and カー in サッカー.
_TOO_SHORT = re.compile("[ぁ-ゖー]{1,2}|[a-z0-9]")
_HIRAGANA = re.compile("[ぁ-ゖー]+")
_TITLE = re.compile("(?<=..)(?:ちゃん|くん|さん)$")
_NAMES = re.compile(
    r"(?P<bearer>[^、。は]{1,12}?)"
    r"(?:の名前は、?(?P<name>[^、。]{1,8}?)(?:ちゃん|くん)?(?:だ[よぞ]?|です|って|という|ね)?(?:[、。!]|$)"
    r"|は、?(?P<called>[^、。]{1,8}?)(?:ちゃん|くん)?(?:って|と)(?:いう|いいます|言います|名前|名付け))"
)


class DictionaryWord(NamedTuple):
    """A word as the engine found it. A verb or an adjective is given by its stem."""

    written: str
    spellings: Sequence[str]
    synonyms: Sequence[str]


class Alternative(NamedTuple):
    """A text that may stand for a keyword."""

    word: Keyword
    text: str
    weight: float  # 1 if it is the same word
    replaces: str = ""  # the question's letters that it says better, if any

    @property
    def terms(self) -> frozenset[str]:
        """Return the terms that a text which holds it has. Its pairs imply its kanji."""
        terms = frozenset(words.terms(self.text))
        return frozenset(term for term in terms if len(term) > 1) or terms


def alternatives(question: str, found: Iterable[DictionaryWord]) -> list[Alternative]:
    """Return the other ways to say each keyword, or a part of it, the surest first."""
    best: dict[tuple[Keyword, str], Alternative] = {}
    # The family's names have a table of their own, which knows that 長女 is not 次女.
    plain = [group[0] for group in words.named(question) if not words.is_member(group[0])]
    for entry, written in product(found, plain):
        share = _overlap(fold(_TITLE.sub("", written)), fold(entry.written))
        for word in words.as_words([[written]]) if share else ():
            in_kana = share == 1 and _HIRAGANA.fullmatch(entry.written)
            for other in (
                *(
                    Alternative(word, text, share, entry.written if in_kana else "")
                    for text in entry.spellings
                ),
                *(Alternative(word, text, share * SYNONYM_WEIGHT) for text in entry.synonyms),
            ):
                key = (word, fold(other.text))
                if key[1] != fold(written) and other.terms and not _TOO_SHORT.fullmatch(key[1]):
                    best[key] = max(best.get(key, other), other, key=_weight)
    return sorted(best.values(), key=_weight, reverse=True)[:MAX_LOOKED_UP]


def other_name(word: Keyword, statement: str) -> list[Alternative]:
    """Return ポチ for 犬, and 犬 for ポチ, if the statement is 「犬の名前はポチ」."""
    match = _NAMES.search(words.tidy(statement)[:MAX_NAMING_LENGTH])
    if not match or len(bearer := words.named(match["bearer"])) != 1:
        return []
    name = match["name"] or match["called"]
    if any(word.spellings & each.spellings for each in words.as_words(bearer)):
        other = Alternative(word, name, NAME_WEIGHT)
        return [other] if other.terms and not _TOO_SHORT.fullmatch(name) else []
    if word in words.as_words([[name]]):
        return [Alternative(word, text, NAME_WEIGHT) for text in bearer[0]]
    return []


def respelt(question: str, others: Iterable[Alternative]) -> str:
    """Put the household's spelling for a word in kana, which a small model cannot read."""
    for other in sorted(others, key=lambda other: -len(other.replaces)):
        if other.replaces:
            question = question.replace(other.replaces, other.text, 1)
    return question


def _overlap(keyword: str, entry: str) -> float:
    """A keyword has lost its kana (朝 of 朝ごはん), and may be a compound (収集日)."""
    if keyword in entry:
        return 1
    return len(entry) / len(keyword) if entry in keyword else 0


def _weight(other: Alternative) -> float:
    return other.weight
