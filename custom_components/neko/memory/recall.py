"""Chooses what is recalled when asked, and what a model is told unasked. All of it blocks."""

from sqlite3 import Connection

from ..language.ja.recall import statements, utterances, words
from . import exchanges
from .exchanges import ExchangeKind, Row
from .query import Clues, Query
from .ranking import RankedExchange, Ranking

REPEAT_PENALTY = 0.5  # times the share of terms in common with a better hit
MAX_REMINDERS = 2
# The scores that a guess needs in a question about what was told, and in any other.
LIKELY = 0.4
SURE = 0.55
CLOSE = 0.6  # of the best score, for a second guess
# Each token costs a Pi time, so guesses have this many letters in all, which is about 40 tokens.
GUESSED_LENGTH = 54
NOTE_LENGTH = 24  # as many letters as cost the tokens of a note's label and date


def recall(db: Connection, query: Query, clues: Clues, limit: int) -> list[Row]:
    """Return the best answers."""
    if not query.words:
        rows = exchanges.during(db, query.period, limit + 1) if query.period else []
        return [row for row in rows if row.wording != query.wording][:limit]
    return [hit.row for hit in _latest_first(Ranking(db, query, clues).hits(), limit)]


def reminders(db: Connection, query: Query, clues: Clues, *, of_memory: bool) -> list[Row]:
    """Return the statements that plainly answer a question, or else the likeliest."""
    told = [
        hit
        for hit in Ranking(db, query, clues).hits()
        if hit.row.kind == ExchangeKind.TOLD and hit.timely
    ]
    hits = _plain_answers(query, told)
    if clues.near and not any(hit.score >= CLOSE * told[0].score for hit in hits):
        hits = _guesses(query, told, of_memory=of_memory) or hits
    return [hit.row for hit in hits]


def _guesses(query: Query, told: list[RankedExchange], *, of_memory: bool) -> list[RankedExchange]:
    """Some vector is always nearest, so a question that may be about the world needs more."""
    if of_memory or utterances.recalls(query.text):
        likely = [hit for hit in told if hit.score >= LIKELY]
    elif statements.seeks_a_fact(query.text):
        likely = [hit for hit in told if hit.score >= SURE]
    else:
        return []
    likely = [hit for hit in likely if not hit.of_another]
    close = [hit for hit in likely if hit.score >= CLOSE * likely[0].score]
    hits = _latest_first(close, MAX_REMINDERS)
    if len(hits) > 1 and _replaces(*hits):
        del hits[1]
    # A bare correction is no use without what it corrects, nor that without it.
    if hits and hits[0].bare:
        return hits if _length(hits) <= GUESSED_LENGTH else []
    while _length(hits) > GUESSED_LENGTH:
        del hits[-1]
    return hits


def _length(hits: list[RankedExchange]) -> int:
    return sum(len(hit.row.user) + NOTE_LENGTH for hit in hits)


def _plain_answers(query: Query, told: list[RankedExchange]) -> list[RankedExchange]:
    asked, terms = frozenset(query.words), set(words.terms(query.subject))
    recalls = utterances.recalls(query.text)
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
    return hits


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
