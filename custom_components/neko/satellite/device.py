"""Each satellite: its link, what it last reported, and what it can be told outside a turn."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from datetime import datetime
from functools import partial
from typing import Any

from homeassistant.config_entries import ConfigEntry, ConfigSubentry
from homeassistant.const import ATTR_AREA_ID, CONF_HOST, CONF_PORT, Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.device_registry import DeviceInfo
from homeassistant.helpers.dispatcher import async_dispatcher_connect, async_dispatcher_send
from homeassistant.util import dt as dt_util
from homeassistant.util.signal_type import SignalType
from wyoming.audio import AudioStop
from wyoming.event import Event
from wyoming.user_event import UserEvent

from ..const import DOMAIN, LOGGER, SUBENTRY_SATELLITE
from .arbiter import Arbiter
from .link import SatelliteLink
from .pairing import CONF_SECRET
from .report import AlarmTime, Expression, ListeningMode, NoticeKind, SatelliteReport
from .speech_failures import SpeechFailures
from .wire import TIMEOUT_S, LinkError, SatelliteAddress, unwrap

MAX_SUMMARY_LENGTH = 200


class Satellite:
    """Its commands raise `HomeAssistantError` while it is not connected."""

    def __init__(self, hass: HomeAssistant, subentry: ConfigSubentry) -> None:
        self.subentry = subentry
        self.id = str(subentry.unique_id)
        self.connected = False
        self.report = SatelliteReport()
        self.button_held = False
        self.pipeline_choice: str | None = None
        """A pipeline's id, `preferred`, or nothing for Neko's own."""
        self.last_voice: datetime | None = None
        """When it last sent speech, whether or not that was meant for the cat."""
        room = ar.async_get(hass).async_get_area(subentry.data.get(ATTR_AREA_ID, ""))
        self.device_info = DeviceInfo(
            identifiers={(DOMAIN, self.id)},
            name=subentry.title,
            model="Neko satellite",
            suggested_area=room.name if room else None,
        )
        self.signal_changed = SignalType[()](f"neko_satellite_changed_{self.id}")
        self.signal_button = SignalType[bool](f"neko_satellite_button_{self.id}")
        address = SatelliteAddress(subentry.data[CONF_HOST], subentry.data[CONF_PORT])
        self.link = SatelliteLink(address, self.id, subentry.data.get(CONF_SECRET))
        self._hass = hass
        self._trouble: dict[str, Any] | None = None  # as last sent over this connection

    async def async_stay_connected(self, on_turn_event: Callable[[Event], None]) -> None:
        """Keep the link up until cancelled.

        A turn's events hold speech, so they avoid the dispatcher, which logs what it was sending
        when a listener fails.
        """
        await self.link.async_run(partial(self._on_event, on_turn_event), self._on_lost)

    @property
    def mode(self) -> ListeningMode:
        """Return the listening mode that it last reported."""
        return self.report.mode

    async def async_set_expression(self, expression: Expression | str) -> None:
        """Wear a face through the next speech. Raises `ValueError` for an unknown one."""
        self._order("neko.expression", expression=Expression(expression))

    async def async_show_notice(self, kind: NoticeKind | str, summary: str, *, led: bool) -> None:
        """Show a message on the LCD. Raises `ValueError` for an unknown kind."""
        if len(summary) > MAX_SUMMARY_LENGTH:
            summary = f"{summary[: MAX_SUMMARY_LENGTH - 1]}…"
        self._order("neko.notice", kind=NoticeKind(kind), summary=summary, led=led)

    @callback
    def async_show_trouble(self, loss: str | None, *, starting: bool, has_repair: bool) -> None:
        """Have the LCD say what the cat cannot do, or stop saying so. Offline, it is not told."""
        trouble = {"loss": loss, "starting": starting, "has_repair": has_repair} if loss else None
        if self.connected and trouble != self._trouble:
            self._trouble = trouble
            self._order("neko.trouble", trouble=trouble)

    async def async_set_ringing(self, ringing: bool) -> None:
        """Start the bell, or stop it or an alarm."""
        await self._async_change("neko.ring", {"ringing": ringing})

    @callback
    def async_stop_speaking(self) -> None:
        """Cut an announcement short, with an empty one."""
        self._order("neko.announce", chime=False)
        self.link.send(AudioStop().event())

    @callback
    def async_set_alarms(self, times: Iterable[AlarmTime]) -> None:
        """Replace the times at which it rings."""
        now = dt_util.utcnow().timestamp()
        self._order("neko.alarms", now=now, alarms=[asdict(each) for each in times])

    async def async_release(self) -> None:
        """Take its alarms from one that has been removed, since nothing else could cancel them."""
        empty = {"now": dt_util.utcnow().timestamp(), "alarms": []}
        try:
            await self.link.async_send_last(UserEvent("neko.alarms", empty).event())
        except LinkError as err:
            LOGGER.warning("A removed satellite will ring any alarms that it has: %s", err)

    async def async_prefer(self, **changes: Any) -> None:
        """Change `mode`, `muted`, `volume`, `wake_word` or `sensitivity`."""
        await self._async_change("neko.set", changes)

    async def _async_change(self, name: str, changes: dict[str, Any]) -> None:
        """Return once the satellite reports the change, so that a mute is never only assumed."""
        self._order(name, **changes)
        changed = asyncio.Event()

        @callback
        def wake() -> None:
            changed.set()

        stop = async_dispatcher_connect(self._hass, self.signal_changed, wake)
        try:
            async with asyncio.timeout(TIMEOUT_S):
                while any(getattr(self.report, key) != value for key, value in changes.items()):
                    changed.clear()
                    await changed.wait()
        except TimeoutError as err:
            raise unreachable() from err
        finally:
            stop()

    def _order(self, name: str, **data: Any) -> None:
        if not self.connected:
            raise unreachable()
        self.link.send(UserEvent(name, data).event())

    def _on_event(self, on_turn_event: Callable[[Event], None], event: Event) -> None:
        match unwrap(event):
            case "neko.status", data:
                self.report, self.connected = SatelliteReport.from_data(data), True
                async_dispatcher_send(self._hass, self.signal_changed)
            case "neko.button", {"pressed": bool(pressed)}:
                self.button_held = pressed
                async_dispatcher_send(self._hass, self.signal_button, pressed)
            case _:
                on_turn_event(event)

    def _on_lost(self) -> None:
        self.connected = self.button_held = False
        self._trouble = None
        async_dispatcher_send(self._hass, self.signal_changed)


def unreachable() -> HomeAssistantError:
    """Return the error for a satellite that does not answer."""
    return HomeAssistantError(translation_domain=DOMAIN, translation_key="satellite_unreachable")


class Satellites:
    """The entry's satellites, connected or not. Each is connected by its entity."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry) -> None:
        self.arbiter = Arbiter()
        self.speech_failures = SpeechFailures(hass)
        self._hass = hass
        self._satellites = tuple(
            Satellite(hass, each)
            for each in entry.subentries.values()
            if each.subentry_type == SUBENTRY_SATELLITE
        )

    def __iter__(self) -> Iterator[Satellite]:
        """Yield each."""
        return iter(self._satellites)

    def by_entity_id(self) -> dict[str, Satellite]:
        """Return each by the id of its `assist_satellite` entity."""
        find = partial(er.async_get(self._hass).async_get_entity_id, Platform.ASSIST_SATELLITE)
        return {entity_id: each for each in self if (entity_id := find(DOMAIN, each.id))}
