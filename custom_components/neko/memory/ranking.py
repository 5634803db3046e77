"""Scores exchanges by keywords, synonyms, meaning and time. All of it blocks."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from sqlite3 import Connection

from ..language.ja.recall import statements, synonyms, utterances, words
from ..language.ja.recall.statements import Permanence
from ..language.ja.recall.words import Keyword
from ..language.ja.text.folding import fold
from . import exchanges
from .exchanges import ALWAYS, ExchangeKind, Row
from .query import Clues, Query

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
WHOLE = 0.75  # of a word's weight, for it to count as said
# Most talk is of the day, and most questions are about what lasts.
PERMANENCE_WEIGHT = {
    Permanence.KEPT: 1.2,
    Permanence.STANDING: 1.0,
    Permanence.UNKNOWN: 0.7,
    Permanence.PASSING: 0.55,
}
FARTHEST = 0.2  # the meaning of the last of the nearest vectors; the first has 1
ANSWER_WEIGHT = 1.2  # it has the time, number, place or person that is asked for
OTHER_PERSON_WEIGHT = 0.6  # it is about 母, and the question about 父


@dataclass(frozen=True, eq=False)
class RankedExchange:
    """An exchange, and how well it answers."""

    row: Row
    score: float
    timely: bool  # in the query's period, if it has one
    said: frozenset[Keyword]  # the query's words that the user said
    topic: frozenset[Keyword]
    terms: frozenset[str]  # the user's
    of_another: bool  # it names members of the family, and none that the query names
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


class Ranking:
    """One query against the file."""

    def __init__(self, db: Connection, query: Query, clues: Clues) -> None:
        self._db = db
        self._query = query
        self._near = near = clues.near
        self._people = statements.people(query.subject)
        self._wanted = statements.wanted(query.text)
        self._about_talk = bool(query.period) or utterances.mentions_talk(query.text)
        terms = frozenset[str]().union(*(word.terms for word in query.words))
        total, self._counts = exchanges.frequencies(db, terms)
        self._rarity = {term: _rarity(count, total) for term, count in self._counts.items()}
        # A word is as telling as its rarest term, in its commonest spelling.
        self._weights = {
            word: min(max(map(self._rarity.__getitem__, terms)) for terms in word.spellings)
            for word in query.words
        }
        self._alternatives: dict[Keyword, list[synonyms.Alternative]] = defaultdict(list)
        self._phrases: dict[frozenset[str], int] = {}  # how many exchanges have each of those
        for other in clues.alternatives:
            if other.word in self._weights and (count := exchanges.count(db, other.terms)):
                self._alternatives[other.word].append(other._replace(text=fold(other.text)))
                self._phrases[other.terms] = count
                if other.weight >= WHOLE:
                    rarity = _rarity(count, total)
                    self._weights[other.word] = min(self._weights[other.word], rarity)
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
        counts = {frozenset([term]): count for term, count in self._counts.items()} | self._phrases
        phrases: list[frozenset[str]] = []
        matches = 0
        for phrase, count in sorted(counts.items(), key=lambda item: (item[1], sorted(item[0]))):
            matches += count
            if count and (matches <= MATCH_BUDGET or not phrases):
                phrases.append(phrase)
        rows: set[Row] = set()
        for period in {ALWAYS, self._query.period or ALWAYS}:
            rows.update(exchanges.with_vectors(self._db, self._near, period))
            if phrases:
                rows.update(exchanges.matching(self._db, phrases, period, CANDIDATES))
        return rows

    def _judge(self, row: Row) -> RankedExchange:
        user, reply = set(words.terms(row.user)), set(words.terms(row.assistant))
        shares = self._shares(row.user, user)
        coverage = sum(
            weight * max(shares[word], REPLY_WEIGHT * self._share(word, reply, set()))
            for word, weight in self._weights.items()
        ) / sum(self._weights.values())
        meaning = self._meaning(row)
        said = frozenset(word for word, share in shares.items() if share >= WHOLE)
        topic, timely = utterances.topic(row.user), row.ts in (self._query.period or ALWAYS)
        told = row.kind == ExchangeKind.TOLD
        permanence = statements.permanence(row.user) if told else Permanence.PASSING
        people = statements.people(row.user) if self._people else frozenset()
        of_another = bool(people) and not people & self._people
        score = (MEANING_SHARE * meaning + (1 - MEANING_SHARE) * coverage) * KIND_WEIGHT[row.kind]
        for applies, weight in (
            (not timely, OTHER_TIME_WEIGHT),
            (topic and topic <= said, TOPIC_WEIGHT),
            (not (self._query.period if told else self._about_talk), PERMANENCE_WEIGHT[permanence]),
            (any(form.search(row.user) for form in self._wanted), ANSWER_WEIGHT),
            (of_another, OTHER_PERSON_WEIGHT),
        ):
            score *= weight if applies else 1
        return RankedExchange(row, score, timely, said, topic, frozenset(user), of_another)

    def _meaning(self, row: Row) -> float:
        if not row.vector or row.vector not in self._near:
            return 0.0
        place = (self._near[row.vector] - self._floor) / self._span if self._span else 1.0
        return FARTHEST + (1 - FARTHEST) * place

    def _shares(self, text: str, terms: set[str]) -> dict[Keyword, float]:
        """Return how much of each word a text has, in its own letters or in others."""
        modifiers, folded = words.modifiers(text), fold(text)
        shares = {word: self._share(word, terms, modifiers) for word in self._weights}
        for word, others in self._alternatives.items():
            for other in others:
                if other.text in folded:
                    weight = other.weight * (MODIFIER_WEIGHT if other.text in modifiers else 1)
                    shares[word] = max(shares[word], weight)
        return shares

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
        if self._about_talk:
            return False
        return len(hit.said) == len(query.words) >= len(words.content_words(row.user))


def _rarity(count: int, total: int) -> float:
    return math.log(1 + (total + 1) / (count + 1))


def _order(hit: RankedExchange) -> tuple[float, int]:
    return -hit.score, -hit.row.id
