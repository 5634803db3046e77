"""Puts a home, described as in cases/README.md, into Home Assistant."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self

import yaml
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.config_entries import SOURCE_IGNORE, ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import floor_registry as fr
from homeassistant.helpers.entity_platform import EntityPlatform
from homeassistant.helpers.typing import UNDEFINED
from homeassistant.setup import async_setup_component

from .devices import BY_DOMAIN, Simulated

DEMO_HOME = Path(__file__).with_name("home.yaml")
_OWNER = "demo_home"

type Snapshot = dict[str, dict[str, Any]]


def load(path: Path) -> dict[str, Any]:
    """Read a home's file. An unquoted `on` or `off` stays the word."""
    home: dict[str, Any] = _restore_words(yaml.safe_load(path.read_bytes()))
    return home


def _restore_words(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _restore_words(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_restore_words(each, key) for each in value]
    return ("on" if value else "off") if key == "state" and isinstance(value, bool) else value


@dataclass
class Home:
    """The simulated devices, by entity id, and the areas' ids, by name."""

    hass: HomeAssistant
    devices: dict[str, Simulated]
    areas: dict[str, str]

    @classmethod
    async def async_install(cls, hass: HomeAssistant, description: Mapping[str, Any]) -> Self:
        """Add the areas and entities, or take up those of an earlier run."""
        home = cls(hass, {}, {area["name"]: _area(hass, area) for area in description["areas"]})
        for fields in description["entities"]:
            await home.async_add(BY_DOMAIN[fields["id"].partition(".")[0]](fields))
        return home

    async def async_add(self, device: Simulated) -> None:
        """Add one device."""
        hass, fields, registry = self.hass, device.initial, er.async_get(self.hass)
        domain = device.entity_id.partition(".")[0]
        await async_setup_component(hass, domain, {})
        known = registry.async_is_registered(device.entity_id)
        platform = EntityPlatform(
            hass=hass,
            logger=logging.getLogger(__name__),
            domain=domain,
            platform_name=fields.get("integration", "demo_home"),
            platform=None,
            scan_interval=timedelta(days=1),
            entity_namespace=None,
        )
        platform.async_prepare()  # as an integration's is, so that it can be looked up
        await platform.async_add_entities([device])
        self.devices[device.entity_id] = device
        if not known:
            area_id = self.areas[fields["area"]] if "area" in fields else None
            hardware = await self._async_hardware(fields, area_id) if "hardware" in fields else None
            if "rooms" in fields:
                mapping = {self.areas[room]: [room] for room in fields["rooms"]}
                registry.async_update_entity_options(
                    device.entity_id, domain, {"area_mapping": mapping}
                )
            registry.async_update_entity(
                device.entity_id,
                area_id=None if hardware and hardware.area_id == area_id else area_id,
                device_id=hardware.id if hardware else None,
                aliases=[er.COMPUTED_NAME, *fields.get("aliases", ())],
            )
            async_expose_entity(hass, "conversation", device.entity_id, fields.get("exposed", True))

    async def _async_hardware(
        self, fields: Mapping[str, Any], area_id: str | None
    ) -> dr.DeviceEntry:
        """Return the appliance of an entity. Those of one name in one room are the same."""
        entries, devices = self.hass.config_entries, dr.async_get(self.hass)
        if not entries.async_get_entry(_OWNER):
            # A device needs an entry, and an ignored one sets nothing up.
            await entries.async_add(
                ConfigEntry(
                    entry_id=_OWNER,
                    domain="homeassistant",
                    title="Demo home",
                    source=SOURCE_IGNORE,
                    data={},
                    options={},
                    version=1,
                    minor_version=1,
                    unique_id=None,
                    discovery_keys=MappingProxyType({}),
                    subentries_data=None,
                )
            )
        hardware = devices.async_get_or_create(
            config_entry_id=_OWNER,
            identifiers={(_OWNER, f"{area_id} {fields['hardware']}")},
            name=fields["hardware"],
            model=fields.get("model", UNDEFINED),
        )
        return devices.async_update_device(hardware.id, area_id=area_id) or hardware

    async def async_remove(self) -> None:
        """Take it all out again."""
        for entity_id, device in self.devices.items():
            await device.async_remove(force_remove=True)
            er.async_get(self.hass).async_remove(entity_id)
        devices = dr.async_get(self.hass)
        for hardware in dr.async_entries_for_config_entry(devices, _OWNER):
            devices.async_remove_device(hardware.id)
        for area_id in self.areas.values():
            ar.async_get(self.hass).async_delete(area_id)
        floors = fr.async_get(self.hass)
        for floor in list(floors.async_list_floors()):
            floors.async_delete(floor.floor_id)

    def reset(self, setup: Mapping[str, Mapping[str, Any]]) -> None:
        """Go back to the file's states, with `setup` over them."""
        for entity_id, device in self.devices.items():
            device.fields = {}
            device.change(**{**device.initial, **setup.get(entity_id, {})})

    def snapshot(self) -> Snapshot:
        """Return every device's fields."""
        return {entity_id: dict(device.fields) for entity_id, device in self.devices.items()}

    def changed_since(self, before: Snapshot) -> Snapshot:
        """Return the fields that differ now, by entity id."""
        return changes(before, self.snapshot())


def changes(before: Snapshot, after: Snapshot) -> Snapshot:
    """Return the fields that differ, by entity id."""
    return {
        entity_id: {key: each for key, each in fields.items() if before[entity_id].get(key) != each}
        for entity_id, fields in after.items()
        if fields != before[entity_id]
    }


def _area(hass: HomeAssistant, fields: Mapping[str, Any]) -> str:
    areas, floors = ar.async_get(hass), fr.async_get(hass)
    if area := areas.async_get_area_by_name(fields["name"]):
        return area.id
    floor = None
    if name := fields.get("floor"):
        floor = floors.async_get_floor_by_name(name) or floors.async_create(name)
    return areas.async_create(
        fields["name"],
        aliases=set(fields.get("aliases", ())),
        floor_id=floor.floor_id if floor else None,
    ).id
