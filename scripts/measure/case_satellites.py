"""A satellite in each room that takes timers, and one of Neko's own for a bell that is ringing."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from homeassistant.components import assist_satellite
from homeassistant.components.intent import TIMER_DATA, async_register_timer_handler
from homeassistant.config_entries import ConfigEntry
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import intent
from wyoming.event import Event

from demo.devices import Simulated
from demo.home import Home
from demo.instance import async_add_satellite

from .case_things import EVERYWHERE, Spec, Thing, any_of, length_of
from .scoring import add_speaker
from .scripted_satellite import TURN_TIMEOUT_S, ScriptedSatellite


class RoomSatellite(Simulated, assist_satellite.AssistSatelliteEntity):
    """Another make's. Its device is new for each case, so that Neko recalls no earlier one."""

    _attr_supported_features = assist_satellite.AssistSatelliteEntityFeature.ANNOUNCE
    device_id = ""
    announced: tuple[str, ...] = ()
    _unregister: Callable[[], None] | None = None

    def renew(self, entry: ConfigEntry, area_id: str) -> None:
        """Move to a new device, which takes timers."""
        self._let_go()
        self.device_id = add_speaker(self.hass, entry.entry_id, area_id)
        er.async_get(self.hass).async_update_entity(self.entity_id, device_id=self.device_id)
        self._unregister = async_register_timer_handler(self.hass, self.device_id, lambda *_: None)

    async def async_will_remove_from_hass(self) -> None:
        """Take no more timers."""
        self._let_go()
        await super().async_will_remove_from_hass()

    async def async_internal_announce(
        self, message: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        """It needs no voice."""
        self.announced += (message or "",)

    def async_get_configuration(self) -> assist_satellite.AssistSatelliteConfiguration:
        """It has no wake words."""
        return assist_satellite.AssistSatelliteConfiguration([], [], 0)

    async def async_set_configuration(self, config: object) -> None:
        """It has nothing to set."""

    def on_pipeline_event(self, event: object) -> None:
        """It runs no pipeline."""

    def _let_go(self) -> None:
        if self._unregister:
            self._unregister()


class Bell(ScriptedSatellite):
    """Neko's own satellite, which alone can be stopped by voice."""

    ringing = False
    device_id = ""

    async def async_ring(self, ringing: bool) -> None:
        """Report an alarm's start or end."""
        self.ringing = ringing
        await self.async_report(ringing=ringing, alarm="case" if ringing else None)

    async def _async_take(self, event: Event, writer: asyncio.StreamWriter) -> None:
        if event.data.get("name") == "neko.ring":
            await self.async_ring(event.data["data"]["ringing"])
        await super()._async_take(event, writer)

    @asynccontextmanager
    async def added(self, home: Home, entry: ConfigEntry) -> AsyncIterator[None]:
        """Be one of Neko's satellites, in no room."""
        hass, before = home.hass, set(entry.subentries)
        async with self.serving():
            await async_add_satellite(hass, entry, self.port, None, Path(), another=True)
            (added,) = entry.subentries.keys() - before
            async with asyncio.timeout(TURN_TIMEOUT_S):
                while not self._status:  # noqa: ASYNC110  # nothing tells of the first report
                    await asyncio.sleep(0.01)
            entities = er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)
            own = (each.device_id for each in entities if each.config_subentry_id == added)
            self.device_id = next(filter(None, own))
            try:
                yield
            finally:
                hass.config_entries.async_remove_subentry(entry, added)
                await hass.async_block_till_done()


class Satellites:
    """Those of one home, and their timers."""

    def __init__(self, home: Home, entry: ConfigEntry) -> None:
        self.by_room: dict[str, RoomSatellite] = {}
        self.bell = Bell()
        self._room = ""  # the case's
        self._home, self._hass, self._entry = home, home.hass, entry

    async def async_install(self) -> None:
        """Put one in each room."""
        for number, (room, area_id) in enumerate(self._home.areas.items()):
            fields = {"id": f"assist_satellite.room_{number}", "name": f"Satellite {number}"}
            self.by_room[room] = RoomSatellite(fields | {"area": room, "exposed": False})
            await self._home.async_add(self.by_room[room])
            self.by_room[room].renew(self._entry, area_id)

    async def async_reset(self, room: str, *, ringing: bool) -> str:
        """Return the device that is to hear a case in this room."""
        self._room, area_id = room, self._home.areas[room]
        for each in self.by_room.values():
            each.announced = ()
        self.by_room[room].renew(self._entry, area_id)
        if self.bell.device_id:
            devices = dr.async_get(self._hass)
            devices.async_update_device(self.bell.device_id, area_id=area_id if ringing else None)
            await self.bell.async_ring(ringing)
            await self.bell.async_catch_up()
        return self.bell.device_id if ringing else self.by_room[room].device_id

    async def async_cancel_timers(self) -> None:
        """Leave none."""
        await self._async_intent(intent.INTENT_CANCEL_ALL_TIMERS, {}, None)

    async def async_start_timer(self, spec: Spec, room: str) -> None:
        """Start one as Home Assistant's own agent would."""
        minutes, seconds = divmod(length_of(spec["timer"]).seconds, 60)
        slots = {"hours": minutes // 60, "minutes": minutes % 60, "seconds": seconds}
        name = {"name": any_of(spec.get("text"))[0]}
        device_id = self.by_room[room].device_id
        await self._async_intent(intent.INTENT_START_TIMER, slots | name, device_id)
        if spec.get("paused"):
            await self._async_intent(intent.INTENT_PAUSE_TIMER, name, device_id)

    async def _async_intent(self, kind: str, slots: Spec, device_id: str | None) -> None:
        given = {name: {"value": value} for name, value in slots.items() if value}
        await intent.async_handle(self._hass, "cases", kind, given, device_id=device_id)

    def things(self, now: datetime) -> Iterator[Thing]:
        """Yield the bell, what was announced, and each timer as it was last set.

        Timers run down by the steady clock.
        """
        yield from self._announcements()
        rooms = {area_id: room for room, area_id in self._home.areas.items()}
        if self.bell.ringing:
            yield Thing("bell", "ringing")
        for each in self._hass.data[TIMER_DATA].timers.values():
            details = {
                "text": each.name or "",
                "room": rooms.get(each.area_id or ""),
                "paused": not each.is_active,
            }
            ran = (each.updated_at - each.created_at) / 1e9
            yield Thing("timer", now + timedelta(seconds=each.seconds), details, ran + 2)

    def _announcements(self) -> Iterator[Thing]:
        """The same words in several rooms are one. Whoever asked need not hear them."""
        heard: dict[str, list[str]] = {}
        for room, satellite in self.by_room.items():
            for text in satellite.announced:
                heard.setdefault(text, []).append(room)
        for text, rooms in heard.items():
            everywhere = self.by_room.keys() <= {*rooms, self._room}
            yield Thing("announced", text, {"room": EVERYWHERE if everywhere else "+".join(rooms)})
