"""The `conversations` table and its keywords. All of it blocks."""

import hashlib
import json
from collections.abc import Collection, Iterable
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from itertools import islice, starmap
from sqlite3 import Connection
from typing import Any

from homeassistant.util import dt as dt_util

from ..language.ja.recall import utterances, words
from ..language.ja.recall.periods import TimeSpan
from ..language.ja.text.folding import fold, spell

MAX_PASSAGE_LENGTH = 400
CORRECTION_WINDOW_S = 180
ALWAYS = TimeSpan(float("-inf"), float("inf"))

_COLUMNS = "c.id, c.ts, c.user, c.assistant, c.kind, c.wording, c.vector, c.owner"
_IN = "IN (SELECT value FROM json_each(?))"


class ExchangeKind(IntEnum):
    """What the user did. The values are stored."""

    TOLD = 0
    ASKED = 1
    ROUTINE = 2


@dataclass(frozen=True, slots=True)
class Remembered:
    """One exchange. `ts` is in the home's zone."""

    id: int
    ts: datetime
    user: str
    assistant: str
    kind: ExchangeKind = ExchangeKind.TOLD
    owner: str | None = None


@dataclass(frozen=True, slots=True)
class Row:
    """An exchange as it is stored."""

    id: int
    ts: float
    user: str
    assistant: str
    kind: int
    wording: int
    vector: str | None
    owner: str | None

    @property
    def passage(self) -> str:
        """Return what is embedded."""
        return _passage(self.user, self.assistant, self.kind)

    def remembered(self) -> Remembered:
        """Return what callers see of it."""
        ts = local_time(self.ts)
        return Remembered(
            self.id, ts, self.user, self.assistant, ExchangeKind(self.kind), self.owner
        )


def local_time(ts: float) -> datetime:
    """Return a POSIX time in the home's zone."""
    return datetime.fromtimestamp(ts, dt_util.get_default_time_zone())


def wording(text: str) -> int:
    """Return a number that is the same however an utterance is spelt and punctuated."""
    return int.from_bytes(_digest(spell(text).letters), signed=True)


def add(
    db: Connection, ts: float, user: str, assistant: str, routine: bool, owner: str | None = None
) -> Row:
    """Store an exchange."""
    kind = (
        ExchangeKind.ROUTINE
        if routine
        else ExchangeKind.TOLD
        if utterances.tells(user)
        else ExchangeKind.ASKED
    )
    corrects = None
    if kind is ExchangeKind.TOLD and utterances.corrects_last(user):
        # A second 「違う」 is about the same thing as the first.
        (corrects,) = db.execute(
            "SELECT coalesce(corrects, id) FROM conversations WHERE kind != ?"
            " AND id = (SELECT max(id) FROM conversations WHERE owner IS ? AND ts > ?)",
            (ExchangeKind.ROUTINE, owner, ts - CORRECTION_WINDOW_S),
        ).fetchone() or (None,)
    values = (ts, user, assistant, kind, wording(user), _vector(user, assistant, kind), owner)
    row_id = db.execute(
        "INSERT INTO conversations (ts, user, assistant, kind, wording, vector, owner, corrects)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (*values, corrects),
    ).lastrowid
    assert row_id
    _index(db, row_id, user, assistant)
    return Row(row_id, *values)


def set_reply(db: Connection, row_id: int, assistant: str) -> str | None:
    """Replace an exchange's reply, if it is still there. Return its vector's key."""
    if not (rows := _rows(db, f"SELECT {_COLUMNS} FROM conversations c WHERE id = ?", row_id)):
        return None
    vector = _vector(rows[0].user, assistant, rows[0].kind)
    db.execute(
        "UPDATE conversations SET assistant = ?, vector = ? WHERE id = ?",
        (assistant, vector, row_id),
    )
    db.execute("DELETE FROM keywords WHERE rowid = ?", (row_id,))
    _index(db, row_id, rows[0].user, assistant)
    if rows[0].assistant:
        db.execute("INSERT OR IGNORE INTO unscrubbed VALUES (1)")
    return vector


def delete(db: Connection, ids: Collection[int] | None, period: TimeSpan) -> int:
    """Delete the exchanges of a period, or only these among them."""
    return db.execute(
        f"DELETE FROM conversations WHERE ts >= ? AND ts < ? AND (? OR id {_IN})",
        (period.start, period.end, ids is None, json.dumps(list(ids or ()))),
    ).rowcount


def mark_missed(db: Connection, row_id: int) -> None:
    """Note that the reflex could not carry out an exchange's request."""
    db.execute("INSERT INTO missed VALUES (?)", (row_id,))


def missed(db: Connection, limit: int) -> list[Row]:
    """Return the last of those, newest first."""
    query = (
        f"SELECT {_COLUMNS} FROM missed JOIN conversations c USING (id) ORDER BY id DESC LIMIT ?"
    )
    return _rows(db, query, limit)


def said_by(db: Connection, owner: str, limit: int) -> list[Row]:
    """Return one owner's last exchanges, newest first."""
    return _rows(
        db,
        f"SELECT {_COLUMNS} FROM conversations c WHERE owner = ? ORDER BY id DESC LIMIT ?",
        *(owner, limit),
    )


def beside(db: Connection, row: Row, within_s: float, limit: int, *, later: bool) -> list[Row]:
    """Return the talk of a row's owner that came after it or before it, nearest first."""
    side = "id > ? ORDER BY id" if later else "id < ? ORDER BY id DESC"
    return _rows(
        db,
        f"SELECT {_COLUMNS} FROM conversations c WHERE owner IS ? AND kind != ?"
        f" AND ts BETWEEN ? AND ? AND {side} LIMIT ?",
        *(row.owner, ExchangeKind.ROUTINE, row.ts - within_s, row.ts + within_s, row.id, limit),
    )


def with_ids(db: Connection, ids: Iterable[int]) -> list[Row]:
    """Return these exchanges, newest first."""
    query = f"SELECT {_COLUMNS} FROM conversations c WHERE id {_IN} ORDER BY id DESC"
    return _rows(db, query, json.dumps(list(ids)))


def holding(db: Connection, text: str, before: int | None, limit: int) -> list[Row]:
    """Return the exchanges that hold each spaced part of a text, newest first, below an id.

    The keywords would miss part of a number or of an English word, so this reads every row.
    """
    parts = fold(text).split()

    def holds(row: Row) -> bool:
        whole = fold(f"{row.user}\n{row.assistant}")
        return all(part in whole for part in parts)

    query = f"SELECT {_COLUMNS} FROM conversations c WHERE id < ? ORDER BY id DESC"
    with closing(db.execute(query, (before or float("inf"),))) as cursor:
        return list(islice(filter(holds, starmap(Row, cursor)), limit))


def during(db: Connection, period: TimeSpan, limit: int) -> list[Row]:
    """Return a period's exchanges without repeats: statements first, and newest first."""
    return _rows(
        db,
        f"SELECT {_COLUMNS} FROM conversations c WHERE id IN"
        " (SELECT max(id) FROM conversations WHERE ts >= ? AND ts < ? GROUP BY wording)"
        " ORDER BY kind, id DESC LIMIT ?",
        *(period.start, period.end, limit),
    )


def frequencies(db: Connection, terms: Iterable[str]) -> tuple[int, dict[str, int]]:
    """Return the number of exchanges, and how many have each term."""
    total = db.execute("SELECT count(*) FROM conversations").fetchone()[0]
    return total, {term: count(db, [term]) for term in terms}


def count(db: Connection, terms: Iterable[str]) -> int:
    """Return how many exchanges have all of these terms."""
    query = "SELECT count(*) FROM keywords WHERE keywords MATCH ?"
    return int(db.execute(query, (_all_of(terms),)).fetchone()[0])


def has(db: Connection, terms: Iterable[str]) -> bool:
    """Return whether any exchange has all of these terms."""
    query = "SELECT 1 FROM keywords WHERE keywords MATCH ? LIMIT 1"
    return bool(db.execute(query, (_all_of(terms),)).fetchone())


def told_with(db: Connection, wanted: Iterable[words.Keyword], limit: int) -> list[Row]:
    """Return the last statements that have all the words' terms, newest first."""
    return _rows(
        db,
        f"SELECT {_COLUMNS} FROM keywords CROSS JOIN conversations c ON id = keywords.rowid"
        " WHERE keywords MATCH ? AND kind = ? ORDER BY keywords.rowid DESC LIMIT ?",
        *(_every(wanted), ExchangeKind.TOLD, limit),
    )


def matching(
    db: Connection, phrases: Iterable[Iterable[str]], period: TimeSpan, each: int
) -> list[Row]:
    """Return each kind's best matches of these sets of terms, and of repeats only the last."""
    return _rows(
        db,
        f"""
        WITH found AS (
            SELECT max(id) AS id, kind, min(rank) AS rank
            FROM keywords CROSS JOIN conversations ON id = keywords.rowid
            WHERE keywords MATCH ? AND ts >= ? AND ts < ? GROUP BY wording, kind
        ), placed AS (
            SELECT id, row_number() OVER (PARTITION BY kind ORDER BY rank, id DESC) AS place
            FROM found
        )
        SELECT {_COLUMNS} FROM placed JOIN conversations c USING (id) WHERE place <= ?
        """,
        *(" OR ".join(map(_all_of, phrases)), period.start, period.end, each),
    )


def having(db: Connection, wanted: Iterable[words.Keyword], period: TimeSpan) -> list[Row]:
    """Return a period's exchanges that have all the words' terms: statements and newest first."""
    match = _every(wanted)
    by_words = "AND id IN (SELECT rowid FROM keywords WHERE keywords MATCH ?)" if match else ""
    return _rows(
        db,
        f"SELECT {_COLUMNS} FROM conversations c WHERE ts >= ? AND ts < ? {by_words}"
        " ORDER BY kind, corrects NOT NULL, id DESC",
        *(period.start, period.end, *filter(None, [match])),
    )


def correcting(db: Connection, ids: Iterable[int]) -> list[Row]:
    """Return the corrections that came right after these exchanges."""
    query = f"SELECT {_COLUMNS} FROM conversations c WHERE corrects {_IN}"
    return _rows(db, query, json.dumps(list(ids)))


def with_vectors(db: Connection, keys: Iterable[str], period: TimeSpan = ALWAYS) -> list[Row]:
    """Return the last exchange that has each key."""
    return _rows(
        db,
        f"SELECT {_COLUMNS} FROM conversations c WHERE id IN (SELECT max(id) FROM conversations"
        f" WHERE vector {_IN} AND +ts >= ? AND +ts < ? GROUP BY vector)",
        *(json.dumps(list(keys)), period.start, period.end),
    )


def vector_keys(db: Connection, period: TimeSpan = ALWAYS) -> list[str]:
    """Return the keys that the engine should hold, oldest first."""
    rows = db.execute(
        "SELECT vector FROM conversations WHERE vector NOT NULL AND ts >= ? AND ts < ? ORDER BY ts",
        (period.start, period.end),
    )
    return list(dict.fromkeys(key for (key,) in rows))


def corrections(db: Connection, wordings: Iterable[int]) -> list[tuple[int, Row]]:
    """Return each correction that came right after one of these wordings, with that wording."""
    rows = db.execute(
        f"SELECT wrong.wording, {_COLUMNS} FROM conversations c CROSS JOIN conversations wrong"
        f" ON wrong.id = c.corrects WHERE c.corrects NOT NULL AND wrong.wording {_IN}",
        (json.dumps(list(wordings)),),
    )
    return [(wrong, Row(*values)) for wrong, *values in rows]


def _every(wanted: Iterable[words.Keyword]) -> str:
    return " AND ".join(f"({' OR '.join(map(_all_of, word.spellings))})" for word in wanted)


def _all_of(terms: Iterable[str]) -> str:
    return " ".join(f'"{term}"' for term in terms)


def _passage(user: str, assistant: str, kind: int) -> str:
    """The reply to a statement is only the cat's manner."""
    return (user if kind == ExchangeKind.TOLD else f"{user}\n{assistant}")[:MAX_PASSAGE_LENGTH]


def _vector(user: str, assistant: str, kind: int) -> str | None:
    text = _passage(user, assistant, kind)
    return _digest(text).hex() if text.strip() and kind != ExchangeKind.ROUTINE else None


def _index(db: Connection, row_id: int, user: str, assistant: str) -> None:
    terms = dict.fromkeys(words.terms(f"{user}\n{assistant}"))
    db.execute("INSERT INTO keywords (rowid, terms) VALUES (?, ?)", (row_id, " ".join(terms)))


def _rows(db: Connection, query: str, *parameters: Any) -> list[Row]:
    return [Row(*values) for values in db.execute(query, parameters)]


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()[:8]
