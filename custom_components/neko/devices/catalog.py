"""Reads the catalog from Home Assistant's registries, and keeps it up to date."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic
from typing import Any

from homeassistant.components import conversation
from homeassistant.components.homeassistant import async_should_expose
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
    State,
    callback,
)
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import floor_registry as fr
from homeassistant.helpers import intent

from ..ha_internals import async_listen_for_exposure
from ..language.ja.text.folding import fold
from ..types.catalog import Area, Catalog, Device, Kind
from .kinds import KINDS
from .script_fields import script_fields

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
)
_GROUPED = (Kind.LIGHT, Kind.SWITCH, Kind.COVER, Kind.FAN, Kind.LOCK)
# What a light or a thermometer may be a part of. Another sensor of a relay is still the relay's.
_HOSTS: dict[str, tuple[str, ...]] = {
    Kind.LIGHT: (Kind.FAN, Kind.CLIMATE, Kind.HUMIDIFIER, Kind.VACUUM, Kind.MEDIA_PLAYER),
    Kind.SENSOR: (Kind.SWITCH,),
}
_ECHONET_LITE = "echonetlite"
_SWITCHBOT_CLOUD = "switchbot_cloud"
_SWITCHBOT_REAL_SWITCHES = ("Bot", "Plug", "Relay Switch")
_SLICE_S = 0.005  # of work, before the event loop has its turn
_UNREGISTERED = (
    "*"  # in place of the id, which is not told when such an entity is exposed or hidden
)


@dataclass(frozen=True, slots=True)
class _Entity:
    """What was read of one entity."""

    sources: frozenset[str]  # the ids of the entities and the devices that it was read from
    device: Device | None = None  # if it is exposed
    cloud_id: str | None = None  # in SwitchBot's cloud


class LiveCatalog:
    """The entities exposed to Assist, in an order that does not depend on start-up."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._lock = asyncio.Lock()
        self._areas: dict[str, Area] = {}
        self._entities: dict[str, _Entity] = {}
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
            async_listen_for_exposure(hass, conversation.DOMAIN, partial(touch, _UNREGISTERED)),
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
        new = _entity(self._hass, state, self._areas) if state and state.domain in KINDS else None
        if new:
            self._entities[entity_id] = old if old and old == new else new
        self._differs |= old != new

    async def _async_assemble(self) -> Catalog:
        """Settle what depends on the other devices."""
        entities = self._entities
        devices = [device for key in sorted(entities) if (device := entities[key].device)]
        rooms = {name for area in self._areas.values() for name in area.names}
        hosts = {(each.kind, each.names[0]) for each in devices if each.names[0] not in rooms}
        aircons = _Aircons(
            (each, entities[each.entity_id].cloud_id)
            for each in devices
            if each.kind is Kind.CLIMATE
        )
        before = {device.entity_id: device for device in self._catalog.devices}
        kept = []
        for device in devices:
            await self._async_share_loop()
            if not aircons.have_twin(device, entities[device.entity_id].cloud_id):
                new = replace(device, minor=True) if _is_part(device, hosts) else device
                old = before.get(device.entity_id, new)
                kept.append(old if old is new or old == new else new)
        catalog = Catalog(tuple(self._areas.values()), tuple(kept))
        return self._catalog if catalog == self._catalog else catalog


@callback
def async_area_id(
    hass: HomeAssistant, satellite_id: str | None, device_id: str | None
) -> str | None:
    """Return the room of the satellite or device that was spoken to."""
    entity = er.async_get(hass).async_get(satellite_id) if satellite_id else None
    if entity and (area_id := er.async_get_effective_area_id(hass, entity)):
        return area_id
    device = dr.async_get(hass).async_get(device_id) if device_id else None
    return dr.async_get_effective_area_id(hass, device) if device else None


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


def _entity(hass: HomeAssistant, state: State, areas: dict[str, Area]) -> _Entity:
    registry = er.async_get(hass)
    entry = registry.async_get(state.entity_id)
    sources = {state.entity_id} if entry else {state.entity_id, _UNREGISTERED}
    if not async_should_expose(hass, conversation.DOMAIN, state.entity_id):
        return _Entity(frozenset(sources))
    device = _device(hass, state, entry, areas)
    for entity_id in (state.entity_id, *device.members):
        sources.update((entity_id, *_device_ids(hass, registry.async_get(entity_id))))
    cloud_id = entry.unique_id if entry and entry.platform == _SWITCHBOT_CLOUD else None
    return _Entity(frozenset(sources), device, cloud_id)


def _device_ids(hass: HomeAssistant, entry: er.RegistryEntry | None) -> Iterator[str]:
    """A child device may have its name and its room from its parent."""
    if entry and entry.device_id:
        yield entry.device_id
        if isinstance(
            hardware := dr.async_get(hass).async_get(entry.device_id), dr.ChildDeviceEntry
        ):
            yield hardware.parent_device_id


def _device(
    hass: HomeAssistant, state: State, entry: er.RegistryEntry | None, areas: dict[str, Area]
) -> Device:
    area_id = er.async_get_effective_area_id(hass, entry) if entry else None
    hardware = dr.async_get(hass).async_get(entry.device_id) if entry and entry.device_id else None
    names = (state.name, *intent.async_get_entity_aliases(hass, entry, state=state))
    members = _members(hass, state)
    return Device(
        state.entity_id,
        KINDS[state.domain].name,
        tuple(dict.fromkeys(name for name in names if name)),
        areas.get(area_id) if area_id else None,
        state.attributes.get(ATTR_DEVICE_CLASS),
        KINDS[state.domain].actions(state),
        (hardware.name_by_user or hardware.name) if hardware else None,
        bool(state.attributes.get(ATTR_ASSUMED_STATE)) or _is_infrared(entry, hardware),
        members,
        frozenset(filter(None, (async_area_id(hass, member, None) for member in members))),
        entry is not None and _is_internal(hass, entry, state),
        entry is not None and entry.platform == _ECHONET_LITE,
        script_fields(hass, state.entity_id, areas.values()) if state.domain == Kind.SCRIPT else (),
        entry.platform if entry else None,
        entry.device_id if entry else None,
        hardware.model if isinstance(hardware, dr.DeviceEntry) else None,
        unit=_unit(hass, state),
    )


def _unit(hass: HomeAssistant, state: State) -> str:
    kind = KINDS[state.domain].name
    if kind is Kind.WATER_HEATER:
        return hass.config.units.temperature_unit
    unit = state.attributes.get(ATTR_UNIT_OF_MEASUREMENT) if kind is Kind.NUMBER else None
    return str(unit or "").replace("℃", "°C")


def _members(hass: HomeAssistant, group: State) -> tuple[str, ...]:
    """Return what a group holds, through the groups in it."""
    found: set[str] = set()
    waiting = [group] if group.domain in _GROUPED else []
    while waiting:
        attributes = waiting.pop().attributes
        held = attributes.get(ATTR_GROUP_ENTITIES) or attributes.get(ATTR_ENTITY_ID)
        if isinstance(held, list | tuple | set):
            new = {each for each in held if isinstance(each, str)} - found
            found |= new
            waiting += filter(None, map(hass.states.get, new))
    return tuple(sorted(found))


def _is_internal(hass: HomeAssistant, entry: er.RegistryEntry, state: State) -> bool:
    """A relay measures its own heat. What measures a room has humidity too, or no switch."""
    if entry.entity_category is not None:
        return True
    if state.attributes.get(ATTR_DEVICE_CLASS) != "temperature" or not entry.device_id:
        return False
    others = {
        each.original_device_class if each.domain == Kind.SENSOR else each.domain
        for each in er.async_entries_for_device(er.async_get(hass), entry.device_id)
        if each.entity_category is None
    }
    return Kind.SWITCH in others and others.isdisjoint(("humidity", Kind.CLIMATE))


def _is_part(device: Device, hosts: Collection[tuple[str, str]]) -> bool:
    """Home Assistant names a part after its appliance, as in 「Core 300S Night light」."""
    if not (kinds := _HOSTS.get(device.kind)):
        return False
    words = device.names[0].split(" ")
    wholes = [device.hardware, *(" ".join(words[:count]) for count in range(1, len(words)))]
    return any((kind, name) in hosts for kind in kinds for name in wholes)


def _is_infrared(entry: er.RegistryEntry | None, hardware: object) -> bool:
    """SwitchBot's cloud shows an infrared TV or light as a switch that seems to know its state."""
    return (
        entry is not None
        and (entry.platform, entry.domain) == (_SWITCHBOT_CLOUD, Kind.SWITCH)
        and isinstance(hardware, dr.DeviceEntry)
        and not (hardware.model or "").startswith(_SWITCHBOT_REAL_SWITCHES)
    )


class _Aircons:
    """SwitchBot's cloud gives an infrared air conditioner a switch of the same id and name."""

    def __init__(self, aircons: Iterable[tuple[Device, str | None]]) -> None:
        self._cloud_ids: set[str | None] = set()
        self._in_area: set[tuple[str, str | None]] = set()
        self._in_hardware: set[tuple[str, str | None]] = set()
        for aircon, cloud_id in aircons:
            self._cloud_ids.add(cloud_id)
            for name in (fold(aircon.names[0]), fold(aircon.hardware or "")):
                self._in_area.add((name, aircon.area.id if aircon.area else None))
                self._in_hardware.add((name, aircon.hardware))

    def have_twin(self, device: Device, cloud_id: str | None) -> bool:
        if device.kind is not Kind.SWITCH:
            return False
        name = fold(device.names[0])
        return (
            (cloud_id is not None and cloud_id in self._cloud_ids)
            or (name, device.area.id if device.area else None) in self._in_area
            or (device.hardware is not None and (name, device.hardware) in self._in_hardware)
        )
