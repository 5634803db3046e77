"""Builds the catalog from Home Assistant's registries, and notices when it is out of date."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from homeassistant.components import conversation
from homeassistant.components.homeassistant import async_should_expose
from homeassistant.const import (
    ATTR_ASSUMED_STATE,
    ATTR_DEVICE_CLASS,
    ATTR_ENTITY_ID,
    ATTR_FRIENDLY_NAME,
    ATTR_GROUP_ENTITIES,
    ATTR_SUPPORTED_FEATURES,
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
from ..types.catalog import KINDS, Area, Catalog, Device, Kind
from .abilities import supported_actions

_CATALOG_ATTRIBUTES = (
    ATTR_FRIENDLY_NAME,
    ATTR_DEVICE_CLASS,
    ATTR_SUPPORTED_FEATURES,
    ATTR_ASSUMED_STATE,
    ATTR_ENTITY_ID,
    ATTR_GROUP_ENTITIES,
    "supported_color_modes",
)
_GROUPED = (Kind.LIGHT, Kind.SWITCH, Kind.COVER, Kind.FAN, Kind.LOCK)
# What a light or a thermometer may be a part of. Another sensor of a relay is still the relay's.
_HOSTS = {
    Kind.LIGHT: (Kind.FAN, Kind.CLIMATE, Kind.HUMIDIFIER, Kind.VACUUM, Kind.MEDIA_PLAYER),
    Kind.SENSOR: (Kind.SWITCH,),
}
_ECHONET_LITE = "echonetlite"
_SWITCHBOT_CLOUD = "switchbot_cloud"
_SWITCHBOT_REAL_SWITCHES = ("Bot", "Plug", "Relay Switch")


@callback
def async_build_catalog(hass: HomeAssistant) -> Catalog:
    """Return the entities exposed to Assist, in an order that does not depend on start-up."""
    floors = fr.async_get(hass)
    areas = {}
    for area in sorted(ar.async_get(hass).async_list_areas(), key=lambda area: area.id):
        floor = floors.async_get_floor(area.floor_id) if area.floor_id else None
        areas[area.id] = Area(
            area.id,
            (area.name, *sorted(area.aliases)),
            (floor.name, *sorted(floor.aliases)) if floor else (),
            tuple(filter(None, (area.temperature_entity_id, area.humidity_entity_id))),
        )
    devices = [
        _device(hass, state, areas)
        for state in sorted(hass.states.async_all(set(KINDS)), key=lambda state: state.entity_id)
        if async_should_expose(hass, conversation.DOMAIN, state.entity_id)
    ]
    rooms = {name for area in areas.values() for name in area.names}
    hosts = {(each.kind, each.names[0]) for each in devices if each.names[0] not in rooms}
    devices = [replace(each, minor=True) if _is_part(each, hosts) else each for each in devices]
    aircons = [device for device in devices if device.kind is Kind.CLIMATE]
    return Catalog(
        tuple(areas.values()),
        tuple(device for device in devices if not _is_twin(hass, device, aircons)),
    )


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
def async_track_catalog(hass: HomeAssistant, changed: Callable[[], None]) -> list[CALLBACK_TYPE]:
    """Call `changed` whenever the catalog may differ. Returns what ends the tracking."""

    @callback
    def on_event(_event: Event[Any]) -> None:
        changed()

    return [
        async_listen_for_exposure(hass, conversation.DOMAIN, changed),
        hass.bus.async_listen(ar.EVENT_AREA_REGISTRY_UPDATED, on_event),
        hass.bus.async_listen(dr.EVENT_DEVICE_REGISTRY_UPDATED, on_event),
        hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, on_event),
        hass.bus.async_listen(fr.EVENT_FLOOR_REGISTRY_UPDATED, on_event),
        hass.bus.async_listen(EVENT_STATE_CHANGED, on_event, _alters_catalog),
    ]


@callback
def _alters_catalog(data: EventStateChangedData) -> bool:
    old, new = data["old_state"], data["new_state"]
    if old is None or new is None:
        return True
    return any(old.attributes.get(key) != new.attributes.get(key) for key in _CATALOG_ATTRIBUTES)


def _device(hass: HomeAssistant, state: State, areas: dict[str, Area]) -> Device:
    entry = er.async_get(hass).async_get(state.entity_id)
    area_id = er.async_get_effective_area_id(hass, entry) if entry else None
    hardware = dr.async_get(hass).async_get(entry.device_id) if entry and entry.device_id else None
    names = (state.name, *intent.async_get_entity_aliases(hass, entry, state=state))
    members = _members(hass, state)
    return Device(
        state.entity_id,
        KINDS[state.domain],
        tuple(dict.fromkeys(name for name in names if name)),
        areas.get(area_id) if area_id else None,
        state.attributes.get(ATTR_DEVICE_CLASS),
        supported_actions(state),
        (hardware.name_by_user or hardware.name) if hardware else None,
        bool(state.attributes.get(ATTR_ASSUMED_STATE)) or _is_infrared(entry, hardware),
        members,
        frozenset(filter(None, (async_area_id(hass, member, None) for member in members))),
        entry is not None and _is_internal(hass, entry, state),
        entry is not None and entry.platform == _ECHONET_LITE,
    )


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


def _is_part(device: Device, hosts: Collection[tuple[Kind, str]]) -> bool:
    """Home Assistant names a part after its appliance, as in 「Core 300S Night light」."""
    words = device.names[0].split(" ")
    wholes = [device.hardware, *(" ".join(words[:count]) for count in range(1, len(words)))]
    return any((kind, name) in hosts for kind in _HOSTS.get(device.kind, ()) for name in wholes)


def _is_infrared(entry: er.RegistryEntry | None, hardware: object) -> bool:
    """SwitchBot's cloud shows an infrared TV or light as a switch that seems to know its state."""
    return (
        entry is not None
        and (entry.platform, entry.domain) == (_SWITCHBOT_CLOUD, Kind.SWITCH)
        and isinstance(hardware, dr.DeviceEntry)
        and not (hardware.model or "").startswith(_SWITCHBOT_REAL_SWITCHES)
    )


def _is_twin(hass: HomeAssistant, device: Device, aircons: list[Device]) -> bool:
    """SwitchBot's cloud gives an infrared air conditioner a switch of the same id and name."""
    if device.kind is not Kind.SWITCH:
        return False
    registry = er.async_get(hass)
    if (entry := registry.async_get(device.entity_id)) and entry.platform == _SWITCHBOT_CLOUD:
        twin = registry.async_get_entity_id(Kind.CLIMATE, entry.platform, entry.unique_id)
        if any(aircon.entity_id == twin for aircon in aircons):
            return True
    return any(
        fold(device.names[0]) in {fold(aircon.names[0]), fold(aircon.hardware or "")}
        and (
            device.area == aircon.area
            or (device.hardware is not None and device.hardware == aircon.hardware)
        )
        for aircon in aircons
    )
