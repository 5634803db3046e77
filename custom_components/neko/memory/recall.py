"""Ranks exchanges by keywords, meaning and time. All of it blocks."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from sqlite3 import Connection
from typing import Self

from ..language.ja.recall import utterances, words
from ..language.ja.recall.periods import TimeSpan, split_period
from ..language.ja.recall.words import Keyword
from . import exchanges
from .exchanges import ALWAYS, ExchangeKind, Row
from .file import storable

MAX_QUERY_LENGTH = 200
CANDIDATES = 60  # of each kind
# Terms are looked up rarest first, until they have matched this many exchanges in all.
MATCH_BUDGET = 10_000

MEANING_SHARE = 0.5
KIND_WEIGHT: Mapping[int, float] = {
    ExchangeKind.TOLD: 1.0,
    ExchangeKind.ASKED: 0.7,
    ExchangeKind.ROUTINE: 0.4,
}
REPLY_WEIGHT = 0.7  # of a word that only Neko said
MODIFIER_WEIGHT = 0.5  # of a one-kanji word that is only the start of a longer one
TOPIC_WEIGHT = 1.2  # 「娘の名前はひなた」 is about what is asked; 「娘の靴に名前を書いた」 is not
OTHER_TIME_WEIGHT = 0.3  # not 0: 「今日の予定」 was told last week
REPEAT_PENALTY = 0.5  # times the share of terms in common with a better hit
WHOLE = 0.75  # of a word's weight, for it to count as said
MAX_REMINDERS = 2


@dataclass(frozen=True)
class Query:
    """What is asked."""

    text: str
    subject: str  # the text without its time word
    period: TimeSpan | None
    words: tuple[Keyword, ...]

    @classmethod
    def parse(cls, text: str, now: datetime) -> Self:
        """Read a question, or a list of keywords."""
        text = storable(text.strip()[:MAX_QUERY_LENGTH])
        period, subject = split_period(text, now)
        found = words.content_words(subject)
        if not (found or period or utterances.recalls(text)):
            found = words.literal_words(text)
        return cls(text, subject, period, tuple(found))

    @cached_property
    def wording(self) -> int:
        """Return the number that repeats of it are stored under."""
        return exchanges.wording(self.text)


@dataclass(frozen=True, eq=False)
class RankedExchange:
    """An exchange, and how well it answers."""

    row: Row
    score: float
    timely: bool  # in the query's period, if it has one
    said: frozenset[Keyword]  # the query's words that the user said
    topic: frozenset[Keyword]
    terms: frozenset[str]  # the user's
    bare: bool = False  # a correction that means nothing alone; the rest is what it corrects

    @property
    def on_topic(self) -> bool:
        """Whether it is a statement about something that the query names."""
        return bool(self.topic) and self.topic <= self.said

    def supersedes(self, other: RankedExchange) -> bool:
        """Whether this is a later word on the same matter."""
        later = self.row.id > other.row.id and self.row.kind == ExchangeKind.TOLD
        if not (later and self.said >= other.said and self.timely >= other.timely):
            return False
        if self.topic and self.topic == other.topic:
            return bool(other.said) or len(self.topic) > 1
        elsewhere = other.topic and not self.topic <= other.topic
        return bool(other.said) and not elsewhere and utterances.revises(self.row.user)


def recall(db: Connection, query: Query, near: Mapping[str, float], limit: int) -> list[Row]:
    """Return the best answers. `near` holds similarities by key, and may be empty."""
    if not query.words:
        rows = exchanges.during(db, query.period, limit + 1) if query.period else []
        return [row for row in rows if row.wording != query.wording][:limit]
    return [hit.row for hit in _latest_first(_Ranking(db, query, near).hits(), limit)]


def reminders(db: Connection, query: Query) -> list[Row]:
    """Return only statements that plainly answer the question."""
    asked, terms = frozenset(query.words), set(words.terms(query.subject))
    recalls = utterances.recalls(query.text)
    told = [
        hit
        for hit in _Ranking(db, query, {}).hits()
        if hit.row.kind == ExchangeKind.TOLD and hit.timely
    ]
    whole = [hit for hit in told if hit.said == asked]
    # One word is too little: 「元気？」 does not ask about 「母は元気だよ」.
    specific = len(asked) > 1 or (recalls and len(whole) <= MAX_REMINDERS)

    def answers(hit: RankedExchange) -> bool:
        if hit.said == asked and (specific or hit.topic == asked):
            return True
        # 「娘の名前、漢字でどう書くの？」 names the whole of what the statement is about.
        return len(hit.topic) > 1 and all(
            any(spelling <= terms for spelling in word.spellings) for word in hit.topic
        )

    hits = list(filter(answers, told))
    if any(hit.on_topic for hit in hits):
        hits = [hit for hit in hits if hit.topic or utterances.revises(hit.row.user)]
    hits = _latest_first(hits, MAX_REMINDERS)
    if len(hits) > 1 and _replaces(*hits):
        del hits[1]
    return [hit.row for hit in hits]


def _replaces(newer: RankedExchange, older: RankedExchange) -> bool:
    """Whether the older would mislead. 「娘は卵アレルギー」 survives 「娘はそばアレルギー」."""
    outright = len(newer.topic) > 1 or utterances.revises(newer.row.user)
    return outright and not newer.bare and newer.supersedes(older)


def _latest_first(hits: list[RankedExchange], limit: int) -> list[RankedExchange]:
    """Take the best, each after the last word on its matter. Near repeats give way to the rest."""
    taken: dict[int, RankedExchange] = {}
    scores = {hit: hit.score for hit in hits}
    while scores and len(taken) < limit:
        hit = max(scores, key=scores.__getitem__)
        del scores[hit]
        for other, score in scores.items():
            likeness = len(hit.terms & other.terms) / (len(hit.terms | other.terms) or 1)
            scores[other] = min(score, other.score * (1 - REPEAT_PENALTY * likeness))
        later = (other for other in hits if other.supersedes(hit))
        for each in (max(later, key=lambda other: other.row.id, default=hit), hit):
            taken.setdefault(each.row.id, each)
    return list(taken.values())[:limit]


class _Ranking:
    """One query against the file."""

    def __init__(self, db: Connection, query: Query, near: Mapping[str, float]) -> None:
        self._db = db
        self._query = query
        self._near = near
        terms = frozenset[str]().union(*(word.terms for word in query.words))
        total, self._counts = exchanges.frequencies(db, terms)
        self._rarity = {
            term: math.log(1 + (total + 1) / (count + 1)) for term, count in self._counts.items()
        }
        # A word is as telling as its rarest term, in its commonest spelling.
        self._weights = {
            word: min(max(map(self._rarity.__getitem__, terms)) for terms in word.spellings)
            for word in query.words
        }
        # Each model has its own scale, so similarity counts from the farthest to the nearest.
        self._floor = min(near.values(), default=0.0)
        self._span = max(near.values(), default=0.0) - self._floor

    def hits(self) -> list[RankedExchange]:
        """Return every candidate, best first."""
        found: dict[int, RankedExchange] = {}
        for hit in sorted(map(self._judge, self._candidates()), key=_order):
            found.setdefault(hit.row.wording, hit)
        hits = {hit.row.id: hit for hit in found.values() if not self._only_asks_again(hit)}
        for wording, row in exchanges.corrections(self._db, found):
            wrong = found[wording]
            # With a topic of its own, it may be about something else.
            if not utterances.topic(row.user):
                score = wrong.score / KIND_WEIGHT[wrong.row.kind]
                hits[row.id] = replace(wrong, row=row, score=score, bare=True)
        return sorted((hit for hit in hits.values() if hit.score), key=_order)

    def _candidates(self) -> set[Row]:
        terms: list[str] = []
        matches = 0
        for term, count in sorted(self._counts.items(), key=lambda item: item[::-1]):
            matches += count
            if count and (matches <= MATCH_BUDGET or not terms):
                terms.append(term)
        rows: set[Row] = set()
        for period in {ALWAYS, self._query.period or ALWAYS}:
            rows.update(exchanges.with_vectors(self._db, self._near, period))
            if terms:
                rows.update(exchanges.matching(self._db, terms, period, CANDIDATES))
        return rows

    def _judge(self, row: Row) -> RankedExchange:
        user, reply = set(words.terms(row.user)), set(words.terms(row.assistant))
        modifiers = words.modifiers(row.user)
        shares = {word: self._share(word, user, modifiers) for word in self._weights}
        coverage = sum(
            weight * max(shares[word], REPLY_WEIGHT * self._share(word, reply, set()))
            for word, weight in self._weights.items()
        ) / sum(self._weights.values())
        meaning = 0.0
        if row.vector and row.vector in self._near:
            meaning = (self._near[row.vector] - self._floor) / self._span if self._span else 1.0
        score = (MEANING_SHARE * meaning + (1 - MEANING_SHARE) * coverage) * KIND_WEIGHT[row.kind]
        timely = row.ts in (self._query.period or ALWAYS)
        if not timely:
            score *= OTHER_TIME_WEIGHT
        said = frozenset(word for word, share in shares.items() if share >= WHOLE)
        topic = utterances.topic(row.user)
        if topic and topic <= said:
            score *= TOPIC_WEIGHT
        return RankedExchange(row, score, timely, said, topic, frozenset(user))

    def _share(self, word: Keyword, terms: set[str], modifiers: set[str]) -> float:
        """Return how much of a word is among the terms."""
        return max(
            math.fsum(self._rarity[term] for term in spelling & terms)
            / math.fsum(self._rarity[term] for term in spelling)
            * (MODIFIER_WEIGHT if spelling <= modifiers else 1)
            for spelling in word.spellings
        )

    def _only_asks_again(self, hit: RankedExchange) -> bool:
        """Neko's answer then was a guess, or came from a statement that may have been corrected."""
        query, row = self._query, hit.row
        if row.kind != ExchangeKind.ASKED:
            return False
        if row.wording == query.wording or utterances.recalls(row.user):
            return True
        if query.period or utterances.mentions_talk(query.text):
            return False
        return len(hit.said) == len(query.words) >= len(words.content_words(row.user))


def _order(hit: RankedExchange) -> tuple[float, int]:
    return -hit.score, -hit.row.id
