"""The exposed devices: which there are, what they are called, and how they stand."""

import asyncio
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import HomeAssistant, callback

from ..error_log import log_fault
from ..language.ja.names.names import Names
from ..language.ja.names.roles import AIR_MEASURES, speaks_for_its_room
from ..language.ja.text.folding import fold
from ..language.outcomes import with_room
from ..states import is_known
from ..types.catalog import Area, Catalog, Device, Label
from ..types.facts import Fact
from ..types.parse import Offers
from .catalog import LiveCatalog
from .dips import Dips
from .entity_reading import async_area_id
from .kinds import KINDS
from .lessons import LessonBook


class Derived[Source, Built]:
    """Something that is slow to build, and is built once for each object that it is made from."""

    def __init__(self, hass: HomeAssistant, build: Callable[[Source], Built]) -> None:
        self._hass = hass
        self._build = build
        self._job: tuple[Source, asyncio.Future[Built]] | None = None
        self.latest: Built | None = None

    async def async_get(self, source: Source) -> Built:
        """Return it. The building goes on if the caller gives up."""
        if self._job is None or self._job[0] is not source:
            self._job = (source, self._hass.async_add_executor_job(self._build, source))
        job = self._job
        built = await asyncio.shield(job[1])
        if job is self._job:
            self.latest = built
        return built


class Home:
    """The methods that do not wait answer for the catalog that was last asked for."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry) -> None:
        self.hass = hass
        self.dips = Dips()
        self.lessons = LessonBook(hass)
        self._entry = entry
        self._live = LiveCatalog(hass)
        self._names = Derived[Catalog, Names](hass, Names)
        self._catalog: Catalog | None = None
        self._devices: dict[str, Device] = {}
        self._namesakes = Counter[str]()
        self._alike = Counter[Hashable]()

    @callback
    def async_start(self, on_change: Callable[[], None]) -> None:
        """Follow the home until the entry is unloaded."""
        for stop in self._live.async_start(on_change):
            self._entry.async_on_unload(stop)

    async def async_catalog(self) -> Catalog:
        """Return what is exposed now. The object stays the same until something in it changes."""
        catalog = self.lessons.laid_over(await self._live.async_get())
        if catalog is not self._catalog:
            self._catalog = catalog
            before, self._devices = (
                self._devices,
                {each.entity_id: each for each in catalog.devices},
            )
            # After a rename, all but one are the same objects.
            for one, other, count in ((before, self._devices, -1), (self._devices, before, 1)):
                for entity_id, device in one.items():
                    if other.get(entity_id) is not device:
                        self._namesakes[fold(device.given_names[0])] += count
                        self._alike[_sort_in_room(device)] += count
        return catalog

    async def async_names(self) -> Names:
        """Return the catalog's names."""
        return await self._names.async_get(await self.async_catalog())

    async def async_room(self, satellite_id: str | None, device_id: str | None) -> Area | None:
        """Return the room that a request came from."""
        area_id = async_area_id(self.hass, satellite_id, device_id)
        areas = (await self.async_catalog()).areas
        return next((area for area in areas if area.id == area_id), None)

    def device(self, entity_id: str) -> Device | None:
        """Return an entity, if it is exposed."""
        return self._devices.get(entity_id)

    def devices(self, entity_ids: Iterable[str]) -> list[Device]:
        """Return those of some entities that are exposed."""
        return [device for each in entity_ids if (device := self.device(each))]

    def label(self, device: Device) -> Label:
        """Return the device's name, with its room if that tells it from another."""
        name = device.given_names[0]
        given = with_room(device.as_given()) if self._namesakes[fold(name)] > 1 else Label(name)
        # A name that Neko made is a common noun.
        return replace(with_room(device), given=given) if device.is_respoken else given

    def is_only_one(self, device: Device) -> bool:
        """Return whether its room has no other device of its kind and class."""
        return self._alike[_sort_in_room(device)] == 1

    def is_active(self, device: Device) -> bool:
        """Return whether it says that it is on, open or unlocked."""
        state = self.hass.states.get(device.entity_id)
        return state is not None and KINDS[device.kind].is_active(state)

    def options(self, entity_id: str) -> Offers:
        """Return what it offers by name just now. A TV lists its apps only while it is on."""
        state = self.hass.states.get(entity_id)
        return KINDS[state.domain].offers(state) if state and state.domain in KINDS else {}

    def describe(self, device: Device) -> Fact:
        """Return how it stands."""
        state = self.hass.states.get(device.entity_id)
        if state is None or not is_known(state):
            return Fact(f"state.{state.state if state else STATE_UNAVAILABLE}")
        try:
            told = KINDS[device.kind].describe(device, self.dips.without(state))
        except Exception as err:  # noqa: BLE001  # an integration may put anything in a state
            log_fault(f"Reading {device.entity_id} failed", err)
            return Fact("state.unreadable")
        return Fact("assumed", state=told) if device.assumed and device.actions else told


def _sort_in_room(device: Device) -> Hashable:
    """An air conditioner's readings are no rivals of the room's thermometer."""
    area_id = device.area.id if device.area else None
    rival = device.device_class in AIR_MEASURES and speaks_for_its_room(device)
    return area_id, device.kind, device.device_class, rival
