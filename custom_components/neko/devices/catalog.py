"""Reads the catalog from Home Assistant's registries, and keeps it up to date."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from time import monotonic
from typing import Any

from homeassistant.components import conversation
from homeassistant.const import (
    ATTR_ASSUMED_STATE,
    ATTR_DEVICE_CLASS,
    ATTR_ENTITY_ID,
    ATTR_FRIENDLY_NAME,
    ATTR_GROUP_ENTITIES,
    ATTR_RESTORED,
    ATTR_SUPPORTED_FEATURES,
    ATTR_UNIT_OF_MEASUREMENT,
    EVENT_STATE_CHANGED,
)
from homeassistant.core import (
    CALLBACK_TYPE,
    Event,
    EventStateChangedData,
    HomeAssistant,
    callback,
)
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import floor_registry as fr

from ..ha_internals.exposure import async_listen_for_exposure
from ..types.catalog import Area, Catalog
from .appliances import Appliances
from .entity_reading import UNREGISTERED, EntityReading, read_entity
from .kinds import KINDS

_CATALOG_ATTRIBUTES = (
    ATTR_FRIENDLY_NAME,
    ATTR_DEVICE_CLASS,
    ATTR_SUPPORTED_FEATURES,
    ATTR_ASSUMED_STATE,
    ATTR_UNIT_OF_MEASUREMENT,
    ATTR_ENTITY_ID,
    ATTR_GROUP_ENTITIES,
    ATTR_RESTORED,  # a script is away for a moment when its fields are edited
    "supported_color_modes",
    "available_commands",  # a remote's keys
)
_SLICE_S = 0.005  # of work, before the event loop has its turn


class LiveCatalog:
    """The entities exposed to Assist, in an order that does not depend on start-up."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._lock = asyncio.Lock()
        self._areas: dict[str, Area] = {}
        self._entities: dict[str, EntityReading] = {}
        self._catalog = Catalog((), ())
        # The work to do is kept here, so that the next caller takes up that of a cancelled one.
        self._all_touched = True
        self._touched: set[str] = set()  # sources
        self._unread: set[str] = set()  # entity ids
        self._differs = False
        self._pause_at = 0.0

    @callback
    def async_start(self, on_change: Callable[[], None]) -> list[CALLBACK_TYPE]:
        """Call `on_change` whenever the catalog may differ. Returns what ends the tracking."""
        hass = self._hass

        @callback
        def touch(*sources: str | None) -> None:
            self._touched.update(filter(None, sources))
            on_change()

        @callback
        def on_anything(_event: Event[Any]) -> None:
            self._all_touched = True
            on_change()

        @callback
        def on_state(event: Event[EventStateChangedData]) -> None:
            touch(event.data["entity_id"])

        @callback
        def on_device(event: Event[dr.EventDeviceRegistryUpdatedData]) -> None:
            touch(event.data["device_id"])

        @callback
        def on_entity(event: Event[er.EventEntityRegistryUpdatedData]) -> None:
            # What a thermometer is depends on the other entities of its device.
            entry = er.async_get(hass).async_get(event.data["entity_id"])
            if entry is None:  # which device has lost it is no longer known
                on_anything(event)
                return
            before = event.data["changes"] if event.data["action"] == "update" else {}
            touch(entry.entity_id, entry.device_id, *map(before.get, ("entity_id", "device_id")))

        self._all_touched = True
        return [
            async_listen_for_exposure(hass, conversation.DOMAIN, partial(touch, UNREGISTERED)),
            hass.bus.async_listen(ar.EVENT_AREA_REGISTRY_UPDATED, on_anything),
            hass.bus.async_listen(fr.EVENT_FLOOR_REGISTRY_UPDATED, on_anything),
            hass.bus.async_listen(dr.EVENT_DEVICE_REGISTRY_UPDATED, on_device),
            hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, on_entity),
            hass.bus.async_listen(EVENT_STATE_CHANGED, on_state, _alters_catalog),
        ]

    async def async_get(self) -> Catalog:
        """Return the catalog as it is now: the same object for as long as nothing in it changes."""
        async with self._lock:
            self._pause_at = monotonic() + _SLICE_S
            while self._all_touched or self._touched or self._unread or self._differs:
                self._find_unread()
                while self._unread:
                    self._read(self._unread.pop())
                    await self._async_share_loop()
                if self._differs:
                    self._catalog = await self._async_assemble()
                    self._differs = False
            return self._catalog

    async def _async_share_loop(self) -> None:
        if monotonic() > self._pause_at:
            await asyncio.sleep(0)
            self._pause_at = monotonic() + _SLICE_S

    def _find_unread(self) -> None:
        if self._all_touched:
            self._areas = {
                area.id: known if (known := self._areas.get(area.id)) and known == area else area
                for area in _areas(self._hass)
            }
            self._differs |= tuple(self._areas.values()) != self._catalog.areas
            self._unread.update(self._entities, self._hass.states.async_entity_ids(set(KINDS)))
        elif touched := self._touched:
            self._unread.update(
                touched,
                (
                    key
                    for key, each in self._entities.items()
                    if not touched.isdisjoint(each.sources)
                ),
            )
        self._all_touched, self._touched = False, set()

    def _read(self, entity_id: str) -> None:
        old, state = self._entities.pop(entity_id, None), self._hass.states.get(entity_id)
        new = (
            read_entity(self._hass, state, self._areas) if state and state.domain in KINDS else None
        )
        if new:
            self._entities[entity_id] = old if old and old == new else new
        self._differs |= old != new

    async def _async_assemble(self) -> Catalog:
        """Settle what depends on the other devices."""
        exposed = [
            (each.naming, each.cloud_id)
            for _, each in sorted(self._entities.items())
            if each.naming
        ]
        appliances = Appliances()
        for naming, cloud_id in exposed:
            await self._async_share_loop()
            appliances.add(naming, cloud_id)
        before = {device.entity_id: device for device in self._catalog.devices}
        kept = []
        for naming, cloud_id in exposed:
            await self._async_share_loop()
            if new := appliances.settle(naming, cloud_id):
                old = before.get(new.entity_id, new)
                kept.append(old if old is new or old == new else new)
        catalog = Catalog(tuple(self._areas.values()), tuple(kept))
        return self._catalog if catalog == self._catalog else catalog


@callback
def _alters_catalog(data: EventStateChangedData) -> bool:
    old, new = data["old_state"], data["new_state"]
    if old is None or new is None:
        return True
    return any(old.attributes.get(key) != new.attributes.get(key) for key in _CATALOG_ATTRIBUTES)


def _areas(hass: HomeAssistant) -> Iterator[Area]:
    floors = fr.async_get(hass)
    for area in sorted(ar.async_get(hass).async_list_areas(), key=lambda area: area.id):
        floor = floors.async_get_floor(area.floor_id) if area.floor_id else None
        yield Area(
            area.id,
            (area.name, *sorted(area.aliases)),
            (floor.name, *sorted(floor.aliases)) if floor else (),
            tuple(filter(None, (area.temperature_entity_id, area.humidity_entity_id))),
        )
