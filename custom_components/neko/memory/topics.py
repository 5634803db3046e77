"""Finds what a request to forget names. All of it blocks."""

from dataclasses import dataclass
from sqlite3 import Connection

from . import exchanges, utterances, words
from .exchanges import ALWAYS, Kind, Remembered, Row
from .recall import Query


@dataclass(frozen=True, slots=True)
class Mentions:
    """Where a topic is."""

    exchanges: list[Remembered]  # statements first
    replies: list[Remembered]  # statements about something else, whose reply brought it up

    def __len__(self) -> int:
        return len(self.exchanges) + len(self.replies)


def about(db: Connection, query: Query, owner: str, *, only_own: bool) -> Mentions:
    """Return all that has the query's words: in its period, else at any time.

    A period alone names no fact of the household's, so it leaves others' talk out.
    """
    named = words.named(query.subject) or ([[query.text]] if query.words else [])

    def may_go(row: Row) -> bool:
        return row.owner == owner or (not only_own and (bool(named) or row.owner is None))

    def found_in(text: str) -> list[bool]:
        return [any(words.mentions(text, each) for each in word) for word in named]

    rows: list[Row] = []
    for period in filter(None, (query.period, ALWAYS if named else None)):
        rows = rows or [
            row
            for row in exchanges.having(db, words.as_words(named), period)
            if may_go(row) and all(found_in(f"{row.user}\n{row.assistant}"))
        ]
    whole = {row.id: row for row in rows if row.kind != Kind.TOLD or all(found_in(row.user))}
    # With a topic of its own, a correction may be about something else.
    whole |= {
        row.id: row
        for row in exchanges.correcting(db, whole)
        if may_go(row) and not utterances.topic(row.user)
    }
    return Mentions(
        [row.remembered() for row in whole.values()],
        [row.remembered() for row in rows if row.id not in whole],
    )
