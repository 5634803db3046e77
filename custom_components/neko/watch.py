"""Raises a repair for a trouble that lasts, and clears it when the trouble ends."""

from datetime import datetime, timedelta
from enum import StrEnum, auto
from functools import partial

from homeassistant.core import CALLBACK_TYPE, CoreState, HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.event import async_call_later
from yarl import URL

from .backend_status import async_follow_backends
from .const import DOMAIN
from .removal import async_delete_repairs
from .runtime import NekoConfigEntry
from .server.errors import ServerFailure
from .types.catalog import Kind

# Longer than a restart of the engine, of VOICEVOX, or of the integrations that own the devices.
GRACE = timedelta(minutes=3)
MAX_CACHE_MISSES = 5
# A home with no devices has a shopping list and a forecast all the same.
_NOT_DEVICES = (Kind.TODO, Kind.WEATHER)


class Ailment(StrEnum):
    """Each is also a repair's id, and its key in the translations."""

    ENGINE_UNREACHABLE = auto()
    FALLBACK_VOICE = auto()
    NOTHING_EXPOSED = auto()
    CACHE_MISSING = auto()
    NO_LOCAL_STT = auto()
    NO_LOCAL_TTS = auto()


class Watch:
    """A repair outlasts a reload, and goes only on evidence that its trouble has."""

    def __init__(self, hass: HomeAssistant, entry: NekoConfigEntry) -> None:
        self._hass = hass
        self._entry = entry
        self._runtime = entry.runtime_data
        self._timers: dict[Ailment, CALLBACK_TYPE] = {}  # kept once fired, until the trouble ends
        self._stopped = False

    @callback
    def async_start(self) -> None:
        """Watch until the entry is unloaded."""
        for stop in async_follow_backends(self._hass, self._runtime, self._async_look):
            self._entry.async_on_unload(stop)
        self._entry.async_on_unload(self._async_stop)
        self._async_look()

    @callback
    def _async_stop(self) -> None:
        self._stopped = True
        for cancel in self._timers.values():
            cancel()
        if self._entry.disabled_by:
            async_delete_repairs(self._hass)

    @callback
    def _async_look(self) -> None:
        coordinator = self._runtime.coordinator
        status = coordinator.data if coordinator.last_update_success else None
        # Home Assistant has its own repair for a key that is refused.
        refused = (
            getattr(coordinator.last_exception, "translation_key", "") == ServerFailure.INVALID_AUTH
        )
        self.note(Ailment.ENGINE_UNREACHABLE, not (status or refused))
        fallback = bool(status.tts and status.tts.fallback) if status else None
        self.note(Ailment.FALLBACK_VOICE, fallback)

        misses = self._runtime.agent.journal.gauges.cache_misses
        if misses == 0:
            self.note(Ailment.CACHE_MISSING, False)
        elif misses and misses >= MAX_CACHE_MISSES:
            self._raise(Ailment.CACHE_MISSING)

        if self._hass.state is CoreState.running:
            self._entry.async_create_background_task(self._hass, self._async_count(), "neko watch")

    async def _async_count(self) -> None:
        devices = (await self._runtime.house.async_names()).catalog.devices
        self.note(Ailment.NOTHING_EXPOSED, all(each.kind in _NOT_DEVICES for each in devices))

    @callback
    def note(self, ailment: Ailment, present: bool | None, *, at_once: bool = False) -> None:
        """Take what has been seen of a trouble. `None` is for when there is no telling."""
        if self._stopped:
            return
        if present and at_once:
            self._raise(ailment)
        elif present and ailment not in self._timers:
            self._timers[ailment] = async_call_later(
                self._hass, GRACE, partial(self._raise, ailment)
            )
        elif not present and (cancel := self._timers.pop(ailment, None)):
            cancel()
        if present is False:
            ir.async_delete_issue(self._hass, DOMAIN, ailment)

    @callback
    def _raise(self, ailment: Ailment, _now: datetime | None = None) -> None:
        grave = ailment is Ailment.ENGINE_UNREACHABLE
        ir.async_create_issue(
            self._hass,
            DOMAIN,
            ailment,
            is_fixable=False,
            severity=ir.IssueSeverity.ERROR if grave else ir.IssueSeverity.WARNING,
            translation_key=ailment,
            translation_placeholders={
                "url": str(URL(self._runtime.coordinator.server.url).origin())
            },
        )
