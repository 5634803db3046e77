"""Counts the replies that hold nothing of anybody's words, in `.storage/neko.replies`.

Facts are counted, and not sentences, so the counts outlast a change of style.
"""

import json
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import date, time, timedelta
from typing import Any

from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import storage

from ...const import DOMAIN, LOGGER
from ...types.catalog import Label
from ...types.facts import Day, Fact, Listed, Value

VERSION = 1
MAX_FACTS = 300
# Of every count, at each reply: a habit weighs half as much 700 replies later.
FADING = 0.999
SAVE_DELAY_S = 600  # spares an SD card; a shutdown saves at once
# With the keys under them. Whatever tells of a memory, a list, a message or a reminder is not here.
COUNTED = (
    *("done", "already", "device", "range", "reading", "clean.rooms", "left_alone", "greeting"),
    *("ask.which", "ask.which_room", "ask.which_of_rooms", "ask.value", "bell"),
    *(f"timer.{each}" for each in ("started", "cancelled", "paused", "resumed", "extended")),
    *("timer.none", "schedule.set.alarm", "schedule.set.call"),
)
_NAMED_DAYS = 2  # either side of today. These are said with no date, so they are the same each day.
_ANY_DAY = date(2000, 6, 15)


def is_counted(fact: Fact) -> bool:
    """Return whether it is of a kind that may be kept."""
    return any(f"{fact.key}.".startswith(f"{each}.") for each in COUNTED)


class Tally:
    """How often each fact has been told lately."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._file = storage.Store[dict[str, float]](
            hass, VERSION, f"{DOMAIN}.replies", private=True
        )
        self._counts: dict[str, float] = {}  # by the fact as JSON
        self._has_changed = False

    async def async_load(self) -> None:
        """Read what was saved."""
        try:
            saved = await self._file.async_load()
        except (HomeAssistantError, OSError) as err:
            LOGGER.warning("The commonest replies are counted afresh: %s", err)
            return
        counts = saved.items() if isinstance(saved, dict) else ()
        self._counts = {key: count for key, count in counts if isinstance(count, int | float)}

    async def async_save(self) -> None:
        """Save now."""
        if self._has_changed:
            await self._file.async_save(self._counts)

    async def async_erase(self) -> None:
        """Drop the counts, and delete the file."""
        self._counts, self._has_changed = {}, False
        try:
            await self._file.async_remove()
        except OSError as err:
            LOGGER.warning("The counts of the commonest replies cannot be deleted: %s", err)

    @callback
    def async_update(
        self, told: Iterable[Fact], names: Collection[str]
    ) -> list[tuple[Fact, float]]:
        """Count more facts, and return all, commonest first.

        Any that holds a text other than these names is dropped, as is one of a renamed device.
        """
        counts = dict(self._counts)
        for fact in told:
            with suppress(ValueError):
                key = json.dumps(_written(fact, names), ensure_ascii=False)
                counts = {each: count * FADING for each, count in counts.items()}
                counts[key] = counts.get(key, 0) + 1
        facts: dict[str, Fact] = {}
        for key in sorted(counts, key=counts.__getitem__, reverse=True)[:MAX_FACTS]:
            with suppress(ValueError, TypeError, OverflowError):
                if isinstance(stored := _read(json.loads(key)), Fact) and is_counted(stored):
                    _written(stored, names)
                    facts[key] = stored
        if (counts := {key: counts[key] for key in facts}) != self._counts:
            self._counts, self._has_changed = counts, True
            self._file.async_delay_save(lambda: self._counts, SAVE_DELAY_S)
        return [(fact, counts[key]) for key, fact in facts.items()]


def _written(value: Value, names: Collection[str]) -> Any:
    """Return it as JSON. Raises `ValueError` if it may not be kept."""
    match value:
        case Fact():
            values = {key: _written(each, names) for key, each in value.values.items()}
            return {"key": value.key, "values": values}
        case Label(name, room):
            return {"name": _written(name, names), "room": _written(room, names)}
        case Listed(items, limit, with_and):
            written = [_written(each, names) for each in items]
            return {"items": written, "limit": limit, "and": with_and}
        case Day(day, today) if abs((day - today).days) <= _NAMED_DAYS:
            return {"days": (day - today).days}
        case time():
            return {"time": value.isoformat("minutes")}
        case timedelta():
            return {"seconds": value.total_seconds()}
        case str() if not value or value in names:
            return value
        case None | int() | float():
            return value
    raise ValueError("It may be somebody's words")


def _read(written: Any) -> Value:
    match written:
        case {"key": str(key), "values": dict(values)}:
            return Fact(key, **{name: _read(each) for name, each in values.items()})
        case {"name": str(name), "room": str() | None as room}:
            return Label(name, room)
        case {"items": list(items), "limit": int(limit), "and": bool(with_and)}:
            return Listed([_read(each) for each in items], limit, with_and)
        case {"days": days}:
            return Day(_ANY_DAY + timedelta(days), _ANY_DAY)
        case {"time": clock}:
            return time.fromisoformat(clock)
        case {"seconds": seconds}:
            return timedelta(seconds=seconds)
        case None | str() | int() | float():
            return written
    raise ValueError("It is not a value")
