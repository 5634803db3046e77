"""Reaches the file from the event loop, and turns its faults into repairs."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from homeassistant.core import CALLBACK_TYPE, HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.event import async_track_time_interval
from homeassistant.util.hass_dict import HassKey
from homeassistant.util.signal_type import SignalType

from ..const import DOMAIN, LOGGER, REPAIRS_URL
from . import file
from .file import Fault, FaultError

RETRY_INTERVAL = timedelta(minutes=1)
# Not on the entry, which may be reloaded in the middle of a backup.
BACKING_UP: HassKey[bool] = HassKey("neko_backing_up")
SIGNAL_WRITTEN = SignalType[()]("neko_memory_written")

type Job[T] = Callable[[sqlite3.Connection], T]


class MemoryUnavailableError(HomeAssistantError):
    """The disk is full, or the file is damaged or newer. A repair says which."""

    def __init__(self, fault: Fault | None) -> None:
        """With no fault, the entry has been unloaded."""
        super().__init__(translation_domain=DOMAIN, translation_key=fault or "not_loaded")
        self.fault = fault


def default_path(hass: HomeAssistant) -> Path:
    """Return where the file is."""
    return Path(hass.config.path(DOMAIN, "memory.db"))


class Database:
    """One connection, which does one job at a time."""

    def __init__(self, hass: HomeAssistant, path: Path | None = None) -> None:
        self.path = path or default_path(hass)
        self._hass = hass
        self._db: sqlite3.Connection | None = None
        self._fault: Fault | None = None
        # Jobs queue on the loop, so that they keep their order and take one thread in all.
        self._queue = asyncio.Lock()
        # A cancelled job leaves the queue while its thread still runs.
        self._lock = threading.Lock()
        self._stop_retrying: CALLBACK_TYPE | None = None

    async def async_open(self, on_recovery: Callable[[], object]) -> None:
        """Open the file, or raise a repair and keep trying."""

        async def retry(_now: datetime) -> None:
            if self._fault and await self._async_try():
                on_recovery()

        self._stop_retrying = async_track_time_interval(
            self._hass, retry, RETRY_INTERVAL, cancel_on_shutdown=True
        )
        await self._async_try()

    async def async_close(self) -> None:
        """Finish the queued jobs, and close the file."""
        if self._stop_retrying:
            self._stop_retrying()
            self._stop_retrying = None
        with suppress(FaultError):
            await self._async_call(self._close)

    async def async_read[T](self, job: Job[T]) -> T:
        """Run a job that changes nothing. This works on a full disk."""

        def run() -> T:
            if self._stop_retrying is None and self._db is None:
                raise MemoryUnavailableError(None)
            if self._db is None:
                # With no fault yet, the job that met the damage had been cancelled.
                raise FaultError(self._fault or Fault.DAMAGED, "not open")
            return job(self._db)

        try:
            return await self._async_call(run)
        except FaultError as err:
            raise MemoryUnavailableError(err.fault) from None

    async def async_write[T](self, job: Job[T]) -> T:
        """Run a job as one transaction, which is on the disk when this returns."""

        def commit(db: sqlite3.Connection) -> T:
            with db:
                return job(db)

        result = await self.async_read(commit)
        async_dispatcher_send(self._hass, SIGNAL_WRITTEN)
        return result

    async def async_scrub(self) -> None:
        """Remove the bytes of what was deleted: now, or after a backup or a lack of room."""
        with suppress(MemoryUnavailableError):
            await self.async_read(self._scrub)

    async def async_hold(self) -> None:
        """Put everything in the file, and keep it still."""

        def hold(db: sqlite3.Connection) -> None:
            file.keep_still(db, True)
            file.checkpoint(db)

        self._hass.data[BACKING_UP] = True
        with suppress(MemoryUnavailableError):
            await self.async_read(hold)

    async def async_release(self) -> None:
        """Let the file change again."""
        self._hass.data.pop(BACKING_UP, None)
        with suppress(MemoryUnavailableError):
            await self.async_read(lambda db: file.keep_still(db, False))
        await self.async_scrub()

    @property
    def _still(self) -> bool:
        return BACKING_UP in self._hass.data

    async def _async_call[T](self, call: Callable[[], T]) -> T:
        def locked() -> T:
            with self._lock:
                try:
                    with file.translate_errors():
                        return call()
                except FaultError as err:
                    if self._db and err.fault is Fault.DAMAGED:
                        self._db.close()
                        self._db = None
                    raise

        async with self._queue:
            try:
                return await self._hass.async_add_executor_job(locked)
            except FaultError as err:
                self._report(err)
                raise

    async def _async_try(self) -> bool:
        try:
            await self._async_call(self._open)
        except FaultError:
            return False
        self._report(None)
        return True

    def _open(self) -> None:
        if self._stop_retrying is None:
            return
        self._db = self._db or file.connect(self.path, still=self._still)
        self._scrub(self._db)
        if self._fault is Fault.FULL:
            with self._db:
                file.probe(self._db)

    def _scrub(self, db: sqlite3.Connection) -> None:
        if not self._still:
            file.scrub(db)

    def _close(self) -> None:
        db, self._db = self._db, None
        if db:
            db.setconfig(sqlite3.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, self._still)
            db.close()

    def _report(self, err: FaultError | None) -> None:
        if err and err.fault is not self._fault:
            LOGGER.error("Cannot use %s: %s (%s)", self.path, err.fault, err)
        self._fault = err.fault if err else None
        for fault in Fault:
            if fault is self._fault:
                ir.async_create_issue(
                    self._hass,
                    DOMAIN,
                    fault,
                    is_fixable=False,
                    learn_more_url=REPAIRS_URL,
                    severity=ir.IssueSeverity.ERROR,
                    translation_key=fault,
                    translation_placeholders={"path": str(self.path)},
                )
            else:
                ir.async_delete_issue(self._hass, DOMAIN, fault)
