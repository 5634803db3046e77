"""Notices a name that belongs to something Neko may not use, so that nothing stands in for it."""

import re
from collections.abc import Container, Iterator, Sequence

from homeassistant.components import conversation
from homeassistant.components.homeassistant import async_should_expose
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er

from ..language.ja.arguments import PLACE_LINKS
from ..language.ja.text.folding import fold
from ..types.catalog import Area, Catalog, Device
from .kinds import KINDS

_ENTITY_ID = re.compile(r"(?<![a-z0-9_])[a-z_]{3,}\.[a-z0-9_]+")
_PUNCTUATION = re.compile(r"[\W_]+")
# These are named after the device that they are about, and nobody means them by that name.
_NAMESAKES = {"automation", "device_tracker", "event", "person", "update", "zone"}
_METERS = {"binary_sensor", "sensor"}


@callback
def async_means_other(
    hass: HomeAssistant,
    catalog: Catalog,
    name: str,
    found: Sequence[Device],
    here: Area | None,
    *,
    meters: bool = False,
) -> bool:
    """Return whether the name is an entity ID, or an unexposed entity's name, and not `found`'s."""
    if not found or any(fold(name).strip() == device.entity_id for device in found):
        return False
    key = _key(name)
    called = [device for device in found if key in map(_key, device.names)]
    if called and (here is None or any(device.area == here for device in called)):
        return False
    if not called and _ENTITY_ID.search(fold(name)):
        return True
    areas = {area.id: area for area in catalog.areas}
    exposed = {device.entity_id for device in catalog.devices}
    skipped = _NAMESAKES if meters else _NAMESAKES | _METERS
    for entity_id, entry, other in _names(hass, but=exposed):
        domain = entity_id.partition(".")[0]
        if domain in skipped or not key.endswith(_key(other) or " "):
            continue
        area = areas.get((entry and er.async_get_effective_area_id(hass, entry)) or "")
        if key == _key(other):
            meant = not called or area == here
        else:
            meant = (
                not called
                and _is_placed(key, other, area)
                and not any(
                    _is_placed(key, each, device.area) for device in found for each in device.names
                )
            )
        if meant and not _is_twin(hass, entity_id):
            return True
    return False


@callback
def async_is_unexposed(hass: HomeAssistant, catalog: Catalog, name: str) -> bool:
    """Return whether only something unexposed has this very name."""
    bearers = {entity_id for entity_id, _, other in _names(hass) if fold(other) == fold(name)}
    return bool(bearers) and bearers.isdisjoint(device.entity_id for device in catalog.devices)


def _key(name: str) -> str:
    return _PUNCTUATION.sub("", fold(name))


def _is_placed(key: str, name: str, area: Area | None) -> bool:
    rooms = area.names if area else ()
    return any(key == _key(room + link + name) for room in rooms for link in PLACE_LINKS)


def _is_twin(hass: HomeAssistant, entity_id: str) -> bool:
    """An air conditioner's switch is exposed, and left out of the catalog only as its double."""
    return (
        entity_id.partition(".")[0] in KINDS
        and hass.states.get(entity_id) is not None
        and async_should_expose(hass, conversation.DOMAIN, entity_id)
    )


def _names(
    hass: HomeAssistant, but: Container[str] = ()
) -> Iterator[tuple[str, er.RegistryEntry | None, str]]:
    registry = er.async_get(hass)
    for state in hass.states.async_all():
        if state.entity_id not in but:
            yield state.entity_id, registry.async_get(state.entity_id), state.name
    for entry in registry.entities.values():
        if entry.entity_id in but:
            continue
        # A disabled entity has no state. Half of a name, such as a device's 照明, does not count.
        own = entry.name or (None if entry.has_entity_name else entry.original_name)
        for name in (*entry.aliases, own if entry.disabled else None):
            if isinstance(name, str):
                yield entry.entity_id, entry, name
