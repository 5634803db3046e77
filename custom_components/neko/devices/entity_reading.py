"""Reads one entity from its state and the registries."""

from collections.abc import Iterator
from dataclasses import dataclass

from homeassistant.components import conversation
from homeassistant.components.homeassistant import async_should_expose
from homeassistant.const import (
    ATTR_ASSUMED_STATE,
    ATTR_DEVICE_CLASS,
    ATTR_ENTITY_ID,
    ATTR_GROUP_ENTITIES,
    ATTR_UNIT_OF_MEASUREMENT,
)
from homeassistant.core import (
    HomeAssistant,
    State,
    callback,
)
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import intent

from ..language.ja.names.given_names import TermRole, switch_property
from ..language.ja.names.spoken_names import DeviceNaming, respeak
from ..types.catalog import Area, Device, Kind
from .kinds import KINDS
from .script_fields import script_fields

NATURE_REMO = "nature_remo"
UNREGISTERED = "*"  # in place of the id, which is not told when such an entity is exposed or hidden

_GROUPED = (Kind.LIGHT, Kind.SWITCH, Kind.COVER, Kind.FAN, Kind.LOCK, Kind.MEDIA_PLAYER)
_ECHONET_LITE = "echonetlite"
_SWITCHBOT_CLOUD = "switchbot_cloud"
_SWITCHBOT_REAL_SWITCHES = ("Bot", "Plug", "Relay Switch")


@dataclass(frozen=True, slots=True)
class EntityReading:
    """What was read of one entity."""

    sources: frozenset[str]  # the ids of the entities and the devices that it was read from
    naming: DeviceNaming | None = None  # if it is exposed
    cloud_id: str | None = None  # in SwitchBot's cloud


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


def read_entity(hass: HomeAssistant, state: State, areas: dict[str, Area]) -> EntityReading:
    """Read one entity."""
    registry = er.async_get(hass)
    entry = registry.async_get(state.entity_id)
    sources = {state.entity_id} if entry else {state.entity_id, UNREGISTERED}
    if not async_should_expose(hass, conversation.DOMAIN, state.entity_id):
        return EntityReading(frozenset(sources))
    device = _device(hass, state, entry, areas)
    for entity_id in (state.entity_id, *device.members):
        sources.update((entity_id, *_device_ids(hass, registry.async_get(entity_id))))
    cloud_id = entry.unique_id if entry and entry.platform == _SWITCHBOT_CLOUD else None
    naming = respeak(device, auxiliary=bool(entry and entry.entity_category))
    return EntityReading(frozenset(sources), naming, cloud_id)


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
        unlocks_when_on(entry),
        script_fields(hass, state.entity_id, areas.values()) if state.domain == Kind.SCRIPT else (),
        entry.platform if entry else None,
        entry.device_id if entry else None,
        hardware.model if isinstance(hardware, dr.DeviceEntry) else None,
        unit=_unit(hass, state),
    )


def unlocks_when_on(entry: er.RegistryEntry | None) -> bool:
    """Return whether it is ECHONET Lite's, and was not some other property before a renaming."""
    if entry is None or entry.platform != _ECHONET_LITE:
        return False
    return switch_property(entry.original_name or "") in (None, TermRole.LOCK)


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
    if entry.platform == NATURE_REMO:  # its switches are infrared signals
        return False
    others = {
        each.original_device_class if each.domain == Kind.SENSOR else each.domain
        for each in er.async_entries_for_device(er.async_get(hass), entry.device_id)
        if each.entity_category is None
    }
    return Kind.SWITCH in others and others.isdisjoint(("humidity", Kind.CLIMATE))


def _is_infrared(entry: er.RegistryEntry | None, hardware: object) -> bool:
    """SwitchBot's cloud shows an infrared TV or light as a switch that seems to know its state."""
    return (
        entry is not None
        and (entry.platform, entry.domain) == (_SWITCHBOT_CLOUD, Kind.SWITCH)
        and isinstance(hardware, dr.DeviceEntry)
        and not (hardware.model or "").startswith(_SWITCHBOT_REAL_SWITCHES)
    )
