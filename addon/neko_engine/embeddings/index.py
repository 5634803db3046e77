"""Vectors by key, in sqlite-vec. The file holds no text, and can be lost. All of it blocks."""

import json
import logging
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from uuid import uuid4

import numpy as np
import sqlite_vec

from ..status import ApiError
from .background import Background
from .embedder import Vectors

_LOGGER = logging.getLogger(__name__)

MAX_VECTORS = 1_000_000
SAMPLE = 1000
STALE = 0.1  # new vectors, as a share of the sample, after which it is taken again
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_NEAREST = "SELECT rowid, 1 - distance FROM vectors WHERE vector MATCH vec_int8(?) AND k = ?"


class Index:
    """A key is 16 hexadecimal digits. Call it from one thread."""

    def __init__(self, file: Path, identity: str) -> None:
        """`identity` names the model; a file of another's vectors is thrown away."""
        self.instance = uuid4().hex
        self._file = file
        self._identity = identity
        self._background: Background | None = None
        self._added = 0  # since that was sampled

    def keys(self) -> list[str]:
        """Return every key."""
        with self._open() as db:
            return (
                [_key(number) for (number,) in db.execute("SELECT rowid FROM vectors")]
                if db
                else []
            )

    def add(self, keys: Sequence[str], vectors: Vectors) -> None:
        """Keep vectors, in place of any that have these keys."""
        self._added += len(keys)
        with self._open(vectors.shape[1]) as db:
            assert db
            if db.execute("SELECT count(*) FROM vectors_rowids").fetchone()[0] >= MAX_VECTORS:
                raise ApiError(507, "index_full", f"The index holds {MAX_VECTORS} vectors")
            _delete(db, keys)
            db.executemany(
                "INSERT INTO vectors (rowid, vector) VALUES (?, vec_int8(?))",
                zip(map(_number, keys), map(_quantised, vectors), strict=True),
            )

    def delete(self, keys: Sequence[str]) -> int:
        """Delete vectors, leaving none of their bytes, and return how many there were."""
        with self._open() as db:
            if not (db and (count := _delete(db, keys))):
                return 0
            self._background = None
            db.commit()
            db.execute("VACUUM")
            return count

    def search(self, vector: Vectors, limit: int, among: Sequence[str]) -> dict[str, float]:
        """Return the scores of the nearest keys, and of the nearest `among` these."""
        with self._open() as db:
            if not db:
                return {}
            if self._background is None or self._added > STALE * self._background.size:
                self._background, self._added = Background(_sample(db, len(vector))), 0
            query = (_quantised(self._background.contrast(vector)), limit)
            rows = db.execute(_NEAREST, query).fetchall()
            if among:
                rows += db.execute(
                    f"{_NEAREST} AND rowid IN (SELECT value FROM json_each(?))",
                    (*query, json.dumps([_number(key) for key in among])),
                )
            return {_key(number): score for number, score in rows}

    def discard(self) -> None:
        """Delete the file."""
        for suffix in ("-journal", ""):
            Path(f"{self._file}{suffix}").unlink(missing_ok=True)
        self._background = None
        self.instance = uuid4().hex

    @contextmanager
    def _open(self, dimensions: int | None = None) -> Iterator[sqlite3.Connection | None]:
        """Yield a transaction. A missing file is made only if its dimensions are given."""
        try:
            if self._file.exists() and not self._is_ours():
                _LOGGER.info("Starting %s afresh for a new model", self._file)
                self.discard()
            if not self._file.exists():
                if dimensions is None:
                    yield None
                    return
                self._create(dimensions)
            with closing(self._connect()) as db, db:
                yield db
        except (sqlite3.DatabaseError, OSError) as err:
            if getattr(err, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE:
                raise ApiError(507, "index_full", f"The index cannot be written: {err}") from err
            _LOGGER.warning("Starting %s afresh: %s", self._file, err)
            self.discard()
            raise ApiError(503, "index_lost", "The index was damaged, and is now empty") from err

    def _is_ours(self) -> bool:
        with closing(self._connect()) as db:
            return db.execute("SELECT identity FROM model").fetchall() == [(self._identity,)]

    def _create(self, dimensions: int) -> None:
        self.discard()  # so that a client notices a file that someone has deleted
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._file.touch(0o600)
        with closing(self._connect()) as db, db:
            db.execute("CREATE TABLE model AS SELECT ? AS identity", (self._identity,))
            db.execute(
                "CREATE VIRTUAL TABLE vectors"
                f" USING vec0 (vector int8[{dimensions}] distance_metric=cosine)"
            )

    def _connect(self) -> sqlite3.Connection:
        db = sqlite3.connect(self._file)
        db.enable_load_extension(True)
        sqlite_vec.load(db)
        db.execute("PRAGMA secure_delete = ON")
        return db


def _delete(db: sqlite3.Connection, keys: Sequence[str]) -> int:
    numbers = [(_number(key),) for key in keys]
    return db.executemany("DELETE FROM vectors WHERE rowid = ?", numbers).rowcount


def _sample(db: sqlite3.Connection, dimensions: int) -> Vectors:
    """Keys are hashes, so the first few are a fair sample."""
    rows = db.execute(
        "SELECT vector FROM vectors WHERE rowid IN"
        " (SELECT rowid FROM vectors_rowids ORDER BY rowid LIMIT ?)",
        (SAMPLE,),
    )
    sample = np.frombuffer(b"".join(row for (row,) in rows), np.int8).reshape(-1, dimensions)
    return np.asarray(sample / np.linalg.norm(sample, axis=1, keepdims=True), np.float32)


def _quantised(vector: Vectors) -> bytes:
    """A byte for each dimension. The cosine does not depend on a vector's scale."""
    return bytes(np.round(vector * (127 / np.abs(vector).max())).astype(np.int8).tobytes())


def _number(key: str) -> int:
    return int.from_bytes(bytes.fromhex(key), signed=True)


def _key(number: int) -> str:
    return number.to_bytes(8, signed=True).hex()
