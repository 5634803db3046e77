"""Keeps what the cat was taught, in `.storage/neko.lessons`, and lays it over the catalog.

Home Assistant's own `Store` only logs a write that fails, and the cat must not say yes after one.
"""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.json import save_json
from homeassistant.helpers.storage import STORAGE_DIR
from homeassistant.util.json import load_json_object
from homeassistant.util.signal_type import SignalType

from ..const import DOMAIN
from ..error_log import log_fault
from ..language.ja.text.folding import spell
from ..types.catalog import Catalog
from ..types.lessons import MAX_LESSONS, Lesson, LessonKind, of_kind, taught_name

KEY = f"{DOMAIN}.lessons"
VERSION = 1
SIGNAL_LESSONS = SignalType[()](f"{DOMAIN}_lessons")


class TooManyLessonsError(Exception):
    """There is no room for another."""


class LessonBook:
    """An entity is stored by its id in the registry, which outlasts a change of its entity id."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._path = Path(hass.config.path(STORAGE_DIR, KEY))
        self._lock = asyncio.Lock()
        self._stored: tuple[Lesson, ...] = ()
        self._laid: tuple[Catalog, Catalog] | None = None  # without them, and with them

    async def async_load(self) -> None:
        """Read the file. One that cannot be read is set aside, so that nothing overwrites it."""
        self._stored, self._laid = await self._hass.async_add_executor_job(self._read), None

    async def async_erase(self) -> None:
        """Delete the file."""
        for path in (self._path, self._set_aside):
            await self._hass.async_add_executor_job(path.unlink, True)

    @property
    def all(self) -> tuple[Lesson, ...]:
        """Return them, oldest first, with the ids that their entities have now."""
        return tuple(each.with_entity_ids(self._entity_id) for each in self._stored)

    @property
    def name(self) -> str:
        """Return the name that the cat was taught, if any."""
        return taught_name(self._stored)

    async def async_change(
        self, add: Sequence[Lesson] = (), remove: Collection[str] = ()
    ) -> list[Lesson]:
        """Return those that were replaced or removed, once the change is on the disk.

        Raises `HomeAssistantError` if it could not be written, and then nothing has changed.
        """
        # A turn that is cut short must not leave the file and the cat at odds.
        return await asyncio.shield(self._async_change(add, {*remove, *(each.id for each in add)}))

    def laid_over(self, catalog: Catalog) -> Catalog:
        """Return a catalog with the lessons: the same object until it or they change."""
        if not self._stored:
            return catalog
        if self._laid is None or self._laid[0] is not catalog:
            self._laid = (catalog, with_lessons(catalog, self.all))
        return self._laid[1]

    async def _async_change(self, add: Sequence[Lesson], ids: Collection[str]) -> list[Lesson]:
        async with self._lock:
            pairs = list(zip(self._stored, self.all, strict=True))
            kept = [stored for stored, now in pairs if now.id not in ids]
            after = (*kept, *(each.with_entity_ids(self._registry_id) for each in add))
            if add and len(after) > MAX_LESSONS:
                raise TooManyLessonsError
            await self._hass.async_add_executor_job(self._write, after)
            self._stored, self._laid = after, None
            async_dispatcher_send(self._hass, SIGNAL_LESSONS)
            return [now for _, now in pairs if now.id in ids]

    def _registry_id(self, entity_id: str) -> str:
        entry = er.async_get(self._hass).async_get(entity_id)
        return entry.id if entry else entity_id

    def _entity_id(self, stored: str) -> str:
        """A removed entity keeps its registry id, which no other can take."""
        return er.async_resolve_entity_id(er.async_get(self._hass), stored) or stored

    @property
    def _set_aside(self) -> Path:
        return self._path.with_name(f"{KEY}.unreadable")

    def _read(self) -> tuple[Lesson, ...]:
        try:
            return _from_file(self._path) if self._path.exists() else ()
        except (HomeAssistantError, KeyError, TypeError, ValueError) as err:
            log_fault(f"What Neko was taught is unreadable, and is now in {self._set_aside}", err)
            self._path.replace(self._set_aside)
            return ()

    def _write(self, lessons: Sequence[Lesson]) -> None:
        data = [each.as_json() for each in lessons]
        stored = {"version": VERSION, "minor_version": 1, "key": KEY, "data": data}
        try:
            self._path.parent.mkdir(exist_ok=True)
            save_json(str(self._path), stored, private=True, atomic_writes=True)
        except OSError as err:
            raise HomeAssistantError(err) from err


def _from_file(path: Path) -> tuple[Lesson, ...]:
    stored: dict[str, Any] = load_json_object(path)
    if stored["version"] != VERSION:
        raise ValueError("the lessons are of another version")
    # Going through the ids fails now for a damaged call, and not in some later turn.
    return tuple(Lesson.from_json(row).with_entity_ids(str) for row in stored["data"])


def with_lessons(catalog: Catalog, lessons: tuple[Lesson, ...]) -> Catalog:
    """Give the devices their nicknames, but none that has since become a real name."""
    nicknames: dict[str, tuple[str, ...]] = {}
    taught = of_kind(lessons, LessonKind.NICKNAME)
    real = [each.names for each in catalog.areas] + [each.names for each in catalog.devices]
    taken = {_letters(name) for names in real for name in names} if taught else set()
    for lesson in taught:
        for entity_id in lesson.entity_ids if lesson.letters not in taken else ():
            nicknames[entity_id] = (*nicknames.get(entity_id, ()), lesson.word)
    devices = tuple(
        replace(each, nicknames=nicknames[each.entity_id]) if each.entity_id in nicknames else each
        for each in catalog.devices
    )
    return Catalog(catalog.areas, devices, lessons)


@lru_cache(maxsize=8192)
def _letters(name: str) -> str:
    """This runs on the event loop after each change to the home, which leaves most names alone."""
    return spell(name).letters
