"""Finds what else the household has called the things that a query names. All of it blocks."""

from collections.abc import Iterable, Iterator
from sqlite3 import Connection

from ..language.ja.recall import synonyms, words
from ..language.ja.recall.synonyms import Alternative, DictionaryWord
from . import exchanges
from .query import Query

MAX_ALTERNATIVES = 24
MAX_NAMINGS = 20  # the last statements that may give a word its name


def in_use(db: Connection, query: Query, found: Iterable[DictionaryWord]) -> list[Alternative]:
    """Return the dictionary's other words that have been said, and names, the surest first."""
    used = [
        other
        for other in synonyms.alternatives(query.subject, found)
        if exchanges.has(db, other.terms)
    ]
    return [*dict.fromkeys(_names(db, query)), *used][:MAX_ALTERNATIVES]


def _names(db: Connection, query: Query) -> Iterator[Alternative]:
    """After 「犬の名前はポチ」, a question about either word is about the other too."""
    for word in query.words:
        for row in exchanges.told_with(db, [word, words.NAME], MAX_NAMINGS):
            yield from synonyms.other_name(word, row.user)
