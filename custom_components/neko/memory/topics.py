"""Finds what a request to forget names. All of it blocks."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from sqlite3 import Connection

from ..language.ja.recall import utterances, words
from ..language.ja.recall.phrases import TopicPhrase, has_word
from ..language.ja.recall.topics import listed, possible_pairs
from . import exchanges
from .exchanges import ALWAYS, CORRECTION_WINDOW_S, ExchangeKind, Remembered, Row
from .query import MAX_QUERY_LENGTH, Query

MAX_TRACED = 100  # more than a voice may forget
# For as long as the model may have a statement before it, and so repeat it.
ECHO_S = 6 * 3600
ECHO_EXCHANGES = 12


@dataclass(frozen=True, slots=True)
class Mentions:
    """Where a topic is."""

    exchanges: list[Remembered]  # statements first
    replies: list[Remembered]  # statements about something else, whose reply brought it up
    # The statements among `exchanges`, less corrections. Any of them may not be meant.
    facts: list[Remembered] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.exchanges) + len(self.replies)


def about(db: Connection, topic: str, now: datetime, owner: str, *, only_own: bool) -> Mentions:
    """Return all that has a topic's words, or those of each topic in 「金庫と犬」."""
    search, topic = _TopicSearch(db, now, owner, only_own), topic[:MAX_QUERY_LENGTH]
    if several := listed(topic):
        rows = _merged(map(search.first_named, several))
    else:
        rows = search.named(topic) or search.named(topic, loosely=True)
    for pair in possible_pairs(topic):
        if not rows:
            sides = [search.named(pair.first), search.named(pair.second)]
            rows = _merged(sides) if pair.certain or all(sides) else {}
    return search.traced(rows)


def around(db: Connection, ids: Collection[int], now: datetime, owner: str) -> Mentions:
    """Return some of an owner's exchanges, with their others that hold the same value."""
    rows = dict.fromkeys(exchanges.with_ids(db, ids), True)
    return _TopicSearch(db, now, owner, only_own=True).traced(rows)


type _Found = dict[Row, bool]  # whether all of it goes, or only its reply


@dataclass(frozen=True, slots=True)
class _TopicSearch:
    db: Connection
    now: datetime
    owner: str
    only_own: bool

    def first_named(self, readings: list[str]) -> _Found:
        """Look for each reading of a topic until one is found."""
        return next(filter(None, map(self.named, readings)), {})

    def named(self, topic: str, *, loosely: bool = False) -> _Found:
        """Look in the topic's period, else at any time.

        A period alone names no fact of the household's, so it leaves others' talk out.
        """
        query = Query.parse(topic, self.now)
        named = words.named(query.subject) or ([[query.text]] if query.words else [])
        phrase = TopicPhrase.of(query.subject, named)

        def may_go(row: Row) -> bool:
            others = not (self.only_own or loosely) and (bool(named) or row.owner is None)
            return row.owner == self.owner or others

        rows: list[Row] = []
        for period in filter(None, (query.period, ALWAYS if named else None)):
            rows = rows or [
                row
                for row in exchanges.having(self.db, words.as_words(named), period)
                if may_go(row) and phrase.is_in(f"{row.user}\n{row.assistant}", loosely=loosely)
            ]
        return {
            row: row.kind != ExchangeKind.TOLD or phrase.is_in(row.user, loosely=loosely)
            for row in rows
        }

    def traced(self, found: _Found) -> Mentions:
        """Add the exchanges that give the value without naming the topic."""
        whole = [row for row, goes in found.items() if goes]
        for row in whole[:MAX_TRACED]:
            whole += [each for each in self._rest_of(row) if each not in whole]
        # With a topic of its own, a correction may be about something else.
        corrections = [
            row
            for row in exchanges.correcting(self.db, [row.id for row in whole])
            if self._may_go(row) and not utterances.topic(row.user)
        ]
        told = [row for row in (*whole, *corrections) if row.kind == ExchangeKind.TOLD]
        echoes = map(self._echoes, told[:MAX_TRACED])
        found = _merged([dict.fromkeys((*whole, *corrections), True), found, *echoes])
        gone = sorted((row for row in found if found[row]), key=lambda row: row.kind)
        return Mentions(
            [row.remembered() for row in gone],
            [row.remembered() for row in found if not found[row]],
            [
                row.remembered()
                for row in gone
                if row.kind == ExchangeKind.TOLD and row not in corrections
            ],
        )

    def _may_go(self, row: Row) -> bool:
        return row.owner == self.owner or not self.only_own

    def _rest_of(self, row: Row) -> Iterator[Row]:
        """Yield the other turns of a statement that took several."""
        if row.kind == ExchangeKind.ROUTINE:
            return
        if utterances.points_back(row.user):  # 「4827」「これが金庫の番号」
            before = exchanges.beside(self.db, row, CORRECTION_WINDOW_S, 1, later=False)
            yield from (each for each in before if _tells(each) and utterances.is_bare(each.user))
        subject = frozenset(words.content_words(row.user))
        announced = utterances.announces(row.user)
        awaited = announced or row.kind == ExchangeKind.ASKED or utterances.asks(row.assistant)
        for each in exchanges.beside(self.db, row, CORRECTION_WINDOW_S, ECHO_EXCHANGES, later=True):
            if utterances.is_pleasantry(each.user):
                continue
            topic, coded = utterances.topic(each.user), bool(utterances.codes(each.user))
            if topic:  # 「番号は4827」
                goes_on = topic < subject and (announced or coded)
            else:
                goes_on = announced or (utterances.is_bare(each.user) and (awaited or coded))
            if not (goes_on and _tells(each)):
                return
            yield each
            announced = awaited = False

    def _echoes(self, told: Row) -> _Found:
        """Find a code wherever it was repeated, and other words in the replies that followed."""
        codes = utterances.codes(told.user)
        values = [word[0] for word in words.named(utterances.comment(told.user)) if len(word) == 1]
        values = [each for each in values if len(each) > 1]
        rows = exchanges.beside(self.db, told, ECHO_S, ECHO_EXCHANGES, later=True)
        found = {
            row: row.kind == ExchangeKind.ASKED
            for row in rows
            if any(has_word(row.assistant, v) and not has_word(row.user, v) for v in values)
        }
        for code in codes:
            rows += exchanges.having(self.db, words.as_words([[code]]), ALWAYS)
        for row in rows:
            if row.kind == ExchangeKind.ROUTINE or not self._may_go(row):
                continue
            if codes & utterances.codes(row.user):
                # 「自転車の鍵は4827」 is a fact of its own.
                if row.kind == ExchangeKind.ASKED or not _has_other_topic(row, told):
                    found[row] = True
            elif codes & utterances.codes(row.assistant):
                found[row] = row.kind == ExchangeKind.ASKED
        return found


def _tells(row: Row) -> bool:
    return row.kind == ExchangeKind.TOLD and not utterances.is_pleasantry(row.user)


def _has_other_topic(row: Row, told: Row) -> bool:
    return not utterances.topic(row.user) <= frozenset(words.content_words(told.user))


def _merged(founds: Iterable[_Found]) -> _Found:
    merged: _Found = {}
    for found in founds:
        for row, goes in found.items():
            merged[row] = goes or merged.get(row, False)
    return merged
