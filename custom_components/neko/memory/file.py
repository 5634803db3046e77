"""The SQLite file: its schema, and how it is opened, scrubbed and kept still. All of it blocks."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path

LOCK_TIMEOUT_S = 2
CHECKPOINT_PAGES = 1000

# Each takes the file one version further, in one transaction. Never edit one that has shipped.
# A change to `words.terms`, `Row.passage` or `Statement.subject` needs one too, as they are stored.
MIGRATIONS = [
    """
    CREATE TABLE conversations (
        id INTEGER PRIMARY KEY AUTOINCREMENT,  -- a forgotten id never names another exchange
        ts REAL NOT NULL,  -- POSIX time
        user TEXT NOT NULL,
        assistant TEXT NOT NULL,
        kind INTEGER NOT NULL,  -- ExchangeKind
        wording INTEGER NOT NULL,  -- a hash that repeats of an utterance share
        vector TEXT,  -- the key in the engine's index
        corrects INTEGER REFERENCES conversations ON DELETE SET NULL
    );
    CREATE INDEX conversations_ts ON conversations (ts);
    CREATE INDEX conversations_vector ON conversations (vector) WHERE vector NOT NULL;
    CREATE INDEX conversations_corrects ON conversations (corrects) WHERE corrects NOT NULL;
    CREATE VIRTUAL TABLE keywords USING fts5 (
        terms, content='', contentless_delete=1, tokenize='ascii'
    );
    CREATE TABLE activities (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        ts REAL NOT NULL,
        activity TEXT NOT NULL,
        description TEXT,
        location TEXT,
        duration_min INTEGER,
        mood TEXT,
        evidence TEXT,
        confidence REAL NOT NULL
    );
    CREATE INDEX activities_ts ON activities (ts);
    -- Has a row from a deletion until the bytes are gone, so that a crash cannot skip that.
    CREATE TABLE unscrubbed (flag INTEGER PRIMARY KEY);
    CREATE TRIGGER conversation_deleted AFTER DELETE ON conversations BEGIN
        DELETE FROM keywords WHERE rowid = old.id;
        INSERT OR IGNORE INTO unscrubbed VALUES (1);
    END;
    CREATE TRIGGER activity_deleted AFTER DELETE ON activities BEGIN
        INSERT OR IGNORE INTO unscrubbed VALUES (1);
    END;
    """,
    """
    ALTER TABLE conversations ADD COLUMN owner TEXT;  -- a person, room or chat, if known
    CREATE INDEX conversations_owner ON conversations (owner, ts);
    """,
    """
    -- The exchanges whose request the reflex could not carry out.
    CREATE TABLE missed (id INTEGER PRIMARY KEY);
    CREATE TRIGGER missed_deleted AFTER DELETE ON conversations BEGIN
        DELETE FROM missed WHERE id = old.id;
    END;
    """,
    """
    -- The profile.
    CREATE TABLE facts (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        exchange INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
        text TEXT NOT NULL,
        subject TEXT NOT NULL,
        asked INTEGER NOT NULL,  -- to be remembered
        replaced_by INTEGER,
        basis INTEGER REFERENCES facts ON DELETE CASCADE  -- the fact that lent it words
    );
    CREATE INDEX facts_exchange ON facts (exchange);
    CREATE INDEX facts_subject ON facts (subject) WHERE replaced_by IS NULL;
    CREATE INDEX facts_replaced_by ON facts (replaced_by) WHERE replaced_by NOT NULL;
    CREATE INDEX facts_basis ON facts (basis) WHERE basis NOT NULL;
    -- What a forgotten fact had replaced stands again, unless a later one replaced them both.
    CREATE TRIGGER fact_deleted BEFORE DELETE ON facts BEGIN
        UPDATE facts SET replaced_by = old.replaced_by WHERE replaced_by = old.id;
    END;
    -- Has a row until the facts have been read out of the exchanges that were already here.
    CREATE TABLE unprofiled AS SELECT 1 AS flag FROM conversations LIMIT 1;
    """,
]


class Fault(StrEnum):
    """Each is also the id of a repair, and a key in the translations."""

    FULL = "memory_full"  # or otherwise not writable just now
    DAMAGED = "memory_damaged"
    NEWER = "memory_newer"


class FaultError(Exception):
    """The file cannot be used."""

    def __init__(self, fault: Fault, detail: str) -> None:
        super().__init__(detail)
        self.fault = fault


_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


@contextmanager
def translate_errors() -> Iterator[None]:
    """Turn failures of the disk and of the file into `FaultError`."""
    try:
        yield
    except sqlite3.IntegrityError, sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as err:
        # Text that is no longer UTF-8 has no code, and its message quotes what was said.
        code = getattr(err, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        fault = Fault.DAMAGED if code & 0xFF in _DAMAGE else Fault.FULL
        raise FaultError(fault, getattr(err, "sqlite_errorname", "SQLITE_CORRUPT")) from err
    except OSError as err:
        raise FaultError(Fault.FULL, str(err)) from err


def connect(path: Path, *, still: bool = False) -> sqlite3.Connection:
    """Open the file, or make it. One that is damaged or newer is not written to."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    db = sqlite3.connect(
        path, timeout=LOCK_TIMEOUT_S, isolation_level="IMMEDIATE", check_same_thread=False
    )
    try:
        db.setconfig(sqlite3.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE)
        version = _check(db)
        db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON"
        )
        keep_still(db, still)
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            db.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT")
    except BaseException:
        db.close()
        raise
    return db


def _check(db: sqlite3.Connection) -> int:
    """Return the version of a sound file."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise FaultError(Fault.NEWER, f"version {version}")
    if version < 1 and db.execute("SELECT 1 FROM sqlite_schema").fetchone():
        raise FaultError(Fault.DAMAGED, "another program's database")
    if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise FaultError(Fault.DAMAGED, "quick_check failed")
    return version


def keep_still(db: sqlite3.Connection, still: bool) -> None:
    """While still, the file does not change and its log only grows, so any copy is whole."""
    db.execute(f"PRAGMA wal_autocheckpoint = {0 if still else CHECKPOINT_PAGES}")


def checkpoint(db: sqlite3.Connection) -> None:
    """Move the log into the file, and empty it."""
    if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
        raise FaultError(Fault.FULL, "another program is using the file")


def scrub(db: sqlite3.Connection) -> None:
    """Rewrite the file if anything has been deleted.

    `secure_delete` alone leaves the keywords, and copies of rows that once moved between pages.
    """
    if not db.execute("SELECT 1 FROM unscrubbed").fetchone():
        return
    checkpoint(db)  # makes room
    with db:
        db.execute("INSERT INTO keywords (keywords) VALUES ('optimize')")
    db.execute("VACUUM")
    checkpoint(db)
    with db:
        db.execute("DELETE FROM unscrubbed")


def probe(db: sqlite3.Connection) -> None:
    """Raise unless the file has room to grow."""
    db.executescript(
        "BEGIN; CREATE TABLE probe AS SELECT zeroblob(262144); DROP TABLE probe; COMMIT"
    )


def storable(text: str) -> str:
    """Replace lone surrogates, which JSON can carry and UTF-8 cannot."""
    return text.encode(errors="replace").decode()
