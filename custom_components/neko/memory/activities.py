"""The log of what the household was doing."""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime
from sqlite3 import Connection
from typing import Any

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util import dt as dt_util
from homeassistant.util.signal_type import SignalType

from ..language.ja.recall import words
from ..language.ja.recall.periods import TimeSpan, split_period
from ..language.ja.text.folding import fold, spell
from .database import Database
from .exchanges import local_time
from .file import storable

SIGNAL_ACTIVITIES_CHANGED = SignalType[()]("neko_activities_changed")
MAX_TEXT_LENGTH = 1000
MAX_DURATION_MIN = 366 * 24 * 60
MAX_ID = 2**63 - 1
MAX_NAMED = 500
# The `evidence` of a deed that somebody told of, before the moment and their words.
_TOLD = "told "
_TURN_S = 60  # within which the exchange that told of it is stored
_TEXTS = ("activity", "description", "location", "mood", "evidence")


@dataclass(frozen=True, slots=True)
class Activity:
    """One entry. `ts` is its start, in the home's zone. Impossible values raise `ValueError`."""

    id: int
    ts: datetime
    activity: str
    description: str | None = None
    location: str | None = None
    duration_min: int | None = None
    mood: str | None = None
    evidence: str | None = None
    confidence: float = 0.7

    def __post_init__(self) -> None:
        if not (self.activity and self.activity.strip()):
            raise ValueError("activity is empty")
        if not 0 <= self.confidence <= 1:
            raise ValueError("confidence must be from 0 to 1")
        if not 0 <= (self.duration_min or 0) <= MAX_DURATION_MIN:
            raise ValueError(f"duration_min must be from 0 to {MAX_DURATION_MIN}")
        if not 1970 < self.ts.year < 3000:
            raise ValueError("ts must be from 1971 to 2999")
        for name in _TEXTS:
            if len(getattr(self, name) or "") > MAX_TEXT_LENGTH:
                raise ValueError(f"{name} is longer than {MAX_TEXT_LENGTH} characters")

    @property
    def is_told(self) -> bool:
        """Whether it is a deed that was over when somebody told of it."""
        return (self.evidence or "").startswith(_TOLD)


_NAMES = [field.name for field in fields(Activity)]
_SELECT = f"SELECT {', '.join(_NAMES)} FROM activities"
_NEWEST_FIRST = "ORDER BY ts DESC, id DESC"


def timestamp(moment: datetime) -> float:
    """Return the POSIX time. A time without a zone is in the home's."""
    return moment.replace(tzinfo=moment.tzinfo or dt_util.get_default_time_zone()).timestamp()


def between(start: datetime | None, end: datetime | None) -> TimeSpan:
    """Return a period, open at whichever end is not given."""
    return TimeSpan(
        timestamp(start) if start else float("-inf"), timestamp(end) if end else float("inf")
    )


class Activities:
    """Lists are newest first. Every method may raise `MemoryUnavailableError`."""

    def __init__(self, hass: HomeAssistant, database: Database) -> None:
        self._hass = hass
        self._database = database

    @callback
    def async_notify(self) -> None:
        """Tell the listeners to look again."""
        async_dispatcher_send(self._hass, SIGNAL_ACTIVITIES_CHANGED)

    async def async_record(
        self, activity: str, *, ts: datetime | None = None, **details: Any
    ) -> Activity:
        """Add an entry, by default at this moment. `details` are `Activity`'s other fields."""
        entry = Activity(0, ts or dt_util.now(), activity, **details)
        stored = await self._database.async_write(lambda db: _store(db, entry))
        self.async_notify()
        return stored

    async def async_record_told(self, activity: str, said: str, **details: Any) -> Activity:
        """Add a deed that is over. It is forgotten with the exchange in which that was `said`."""
        evidence = f"{_TOLD}{int(dt_util.utcnow().timestamp())} {said}"
        return await self.async_record(activity, evidence=evidence, confidence=1, **details)

    async def async_named(self, names: Collection[str]) -> list[Activity]:
        """Return the last entries that have begun, of an activity with any of these names."""
        clause = f"WHERE ts <= ? AND activity IN (SELECT value FROM json_each(?)) {_NEWEST_FIRST}"
        values = (dt_util.utcnow().timestamp(), json.dumps([*names]), MAX_NAMED)
        return await self._database.async_read(lambda db: _select(db, f"{clause} LIMIT ?", *values))

    async def async_update(self, activity_id: int, **changes: Any) -> Activity | None:
        """Change some fields. Returns `None` if there is no such entry."""

        def update(db: Connection) -> Activity | None:
            entry = _get(db, activity_id)
            return entry and _store(db, replace(entry, id=entry.id, **changes))

        if stored := await self._database.async_write(update):
            self.async_notify()
        return stored

    async def async_delete(self, activity_id: int) -> bool:
        """Delete an entry, and return whether there was one."""
        return 0 < activity_id <= MAX_ID and bool(await self._async_delete("id = ?", activity_id))

    async def async_delete_before(self, moment: datetime) -> int:
        """Delete the entries that had ended by then, and return their number."""
        ended = "ts + 60 * coalesce(duration_min, 0) < ?"
        return await self._async_delete(ended, timestamp(moment))

    async def async_get(self, activity_id: int) -> Activity | None:
        """Return one entry."""
        return await self._database.async_read(lambda db: _get(db, activity_id))

    async def async_latest(self) -> Activity | None:
        """Return the entry that began last, leaving out told deeds and any in the future."""
        now = dt_util.utcnow().timestamp()
        clause = f"WHERE ts <= ? AND coalesce(evidence, '') NOT GLOB ? {_NEWEST_FIRST} LIMIT 1"
        found = await self._database.async_read(lambda db: _select(db, clause, now, f"{_TOLD}*"))
        return next(iter(found), None)

    async def async_list(
        self,
        start: datetime | None = None,
        end: datetime | None = None,
        limit: int | None = None,
        having: Mapping[str, str] | None = None,
    ) -> list[Activity]:
        """Return the entries that overlap the time from `start` up to `end`, with these fields."""
        period = between(start, end)
        return await self._database.async_read(lambda db: _overlapping(db, period, limit, having))

    async def async_search(
        self,
        query: str,
        limit: int = 10,
        start: datetime | None = None,
        end: datetime | None = None,
        having: Mapping[str, str] | None = None,
    ) -> list[Activity]:
        """Return the entries that have most of the query's words, in the period given and named."""
        period, subject = split_period(query[:MAX_TEXT_LENGTH], dt_util.now())
        wanted = words.content_words(subject) or ([] if period else words.literal_words(subject))

        span = between(start, end)
        if period:
            span = TimeSpan(max(span.start, period.start), min(span.end, period.end))

        def search(db: Connection) -> list[Activity]:
            entries = _overlapping(db, span, None, having) if span.start < span.end else []
            if not wanted:
                return entries if period else []
            counts = [_count(wanted, entry) for entry in entries]
            best = max(counts, default=0)
            return [entry for entry, n in zip(entries, counts, strict=True) if n == best > 0]

        return (await self._database.async_read(search))[: max(limit, 0)]

    async def _async_delete(self, condition: str, value: float) -> int:
        count = await self._database.async_write(
            lambda db: db.execute(f"DELETE FROM activities WHERE {condition}", (value,)).rowcount
        )
        if count:
            self.async_notify()
            await self._database.async_scrub()
        return count


def with_told_deeds(db: Connection, delete: Callable[[], int]) -> int:
    """Delete exchanges, and with them the deeds that they told of. Returns what `delete` does."""
    before = _told_in_talk(db)
    count = delete()
    gone = before - _told_in_talk(db) if count and before else ()
    db.executemany("DELETE FROM activities WHERE id = ?", [(each,) for each in gone])
    return count


def _told_in_talk(db: Connection) -> set[int]:
    told_at = f"CAST(substr(a.evidence, {len(_TOLD) + 1}) AS INTEGER)"
    rows = db.execute(
        "SELECT a.id, a.evidence, c.user FROM activities a CROSS JOIN conversations c"
        f" WHERE a.evidence GLOB ? AND c.ts BETWEEN {told_at} AND {told_at} + {_TURN_S}",
        (f"{_TOLD}*",),
    )
    return {
        key
        for key, evidence, user in rows
        if (said := evidence.split(" ", 2)[-1]) == user
        or spell(said).letters == spell(user).letters
    }


def _count(wanted: list[words.Keyword], entry: Activity) -> int:
    text = fold(" ".join(getattr(entry, name) or "" for name in _TEXTS))
    return sum(
        any(all(term in text for term in terms) for terms in word.spellings) for word in wanted
    )


def _store(db: Connection, entry: Activity) -> Activity:
    values = asdict(entry) | {"id": entry.id or None, "ts": timestamp(entry.ts)}
    row_id = db.execute(
        f"REPLACE INTO activities ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})",
        [storable(value) if isinstance(value, str) else value for value in values.values()],
    ).lastrowid
    return _select(db, "WHERE id = ?", row_id)[0]


def _get(db: Connection, activity_id: int) -> Activity | None:
    found = _select(db, "WHERE id = ?", activity_id) if 0 < activity_id <= MAX_ID else []
    return next(iter(found), None)


def _overlapping(
    db: Connection, period: TimeSpan, limit: int | None, having: Mapping[str, str] | None = None
) -> list[Activity]:
    if having:  # SQLite cannot fold width or kana
        return [
            entry
            for entry in _overlapping(db, period, None)
            if all(fold(getattr(entry, name) or "") == fold(text) for name, text in having.items())
        ][:limit]
    return _select(
        db,
        f"WHERE ts < ? AND (ts >= ? OR ts + 60 * duration_min > ?) {_NEWEST_FIRST} LIMIT ?",
        *(period.end, period.start, period.start, -1 if limit is None else max(limit, 0)),
    )


def _select(db: Connection, clause: str, *parameters: Any) -> list[Activity]:
    rows = db.execute(f"{_SELECT} {clause}", parameters)
    return [Activity(row_id, local_time(ts), *rest) for row_id, ts, *rest in rows]
