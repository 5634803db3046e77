"""From what something is called to the device or room it is. No Home Assistant imports."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from ....types.catalog import Area, Catalog, Device, Kind
from ..text.folding import spell
from . import roles
from .kanji import kana_readings
from .nouns import Nouns, spellings
from .vocabulary import Noun, vocabulary

MAX_NAME_LENGTH = 255  # the longest entity id
# A scene called 「映画の照明」 is not a light, so these answer only to their whole name.
_NAMED_ONLY = (Kind.SCENE, Kind.SCRIPT)
# What a device is when neither its name nor its class says.
_USUAL_SORT = {Kind.COVER: "curtain", Kind.FAN: "floor_fan", Kind.MEDIA_PLAYER: "speaker"}
_IN_EVERY_ROOM = {"light", "climate", "tv"}
_IN_BULK = {"light", "curtain"}
_ANY_LOCK = {"lock", "door"}
_ANY_METER = roles.AIR_MEASURES | {"meter"}
_LEADING_PARTICLE = re.compile(r"^[にでへはをも、\s]+(?=[^ぁ-ゖ])")
_SHOPPING = {"shopping", "purchase"}
_OTHER_SORTS = {
    Kind.LOCK: {"door"},
    Kind.SCRIPT: {"scene"},
    Kind.SENSOR: {"meter"},
    Kind.BINARY_SENSOR: {"meter"},
}
_CLASS_SORTS = {
    "garage": {"shutter", "door"},
    "garage_door": {"shutter", "door"},
    "atmospheric_pressure": {"pressure"},
    "receiver": {"speaker"},
}


@dataclass(frozen=True, slots=True)
class _Profile:
    """All the ways to refer to one device."""

    names: tuple[Noun, ...]
    spelt: tuple[str, ...]
    sorts: frozenset[str]  # what it is
    tags: frozenset[str]  # all that may be said of it
    places: frozenset[str]
    meter: Noun | None  # the 温湿度計 of 「温湿度計 温度」
    outdoors: bool
    spans: bool  # several rooms, as 一階の照明 does


class Names:
    """The names of one home. Building it reads a file, so do that in an executor."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._nouns = Nouns(catalog.areas)
        self._things = {tag for entry in vocabulary("thing") for tag in entry.labels}
        self._holders = {tag for entry in vocabulary("holder") for tag in entry.labels}
        self._areas = {area.id: area for area in catalog.areas}
        self._by_id = {device.entity_id: device for device in catalog.devices}
        self._outside = self.room("outside")
        self._assigned: dict[str, set[str]] = {}
        for area in catalog.areas:
            for entity_id in area.meters:
                self._assigned.setdefault(entity_id, set()).add(area.id)
        self._cars = {d.hardware for d in catalog.devices if d.hardware and roles.is_of_a_car(d)}
        self._profiles = {device.entity_id: self._profile(device) for device in catalog.devices}
        self._tags = frozenset().union(*(each.tags for each in self._profiles.values()))
        self._places = self._outside.union(
            self._areas, *(p.places for p in self._profiles.values())
        )
        self._fitting = lru_cache(maxsize=256)(self._find_fitting)
        self._by_name: dict[str, list[Device]] = {}
        for device in catalog.devices:
            for word in {word for name in device.names for word in spellings(spell(name).letters)}:
                self._by_name.setdefault(word, []).append(device)

    def find(
        self, name: str, here: Area | None = None, *, among: Collection[Kind] | None = None
    ) -> tuple[Device, ...]:
        """Return the devices that fit a name best: several if that leaves a choice."""

        def allowed(devices: Sequence[Device]) -> list[Device]:
            return [device for device in devices if among is None or device.kind in among]

        if len(name) > MAX_NAME_LENGTH:
            return ()
        if device := self._by_id.get(name.strip().lower()):
            return tuple(allowed([device]))
        noun = self._nouns.read(name)
        called = allowed(self._by_name.get(spell(name).letters, ()))
        fits = allowed(self.fitting(noun)) if noun.tags or among else []
        if not noun.tags and (called or noun.places is None):
            fits = []
        fits += [device for device in called if device not in fits]
        fits = self.of_meter(noun, fits)
        if noun.places is None:
            # The room comes before the spelling: 照明 in the kitchen is its キッチンライト.
            fits = prefer(fits, lambda device: here is not None and self.is_in(device, {here.id}))
            if self.is_open_choice(noun, fits):
                return tuple(fits)
        return tuple(self.closest(noun, prefer(fits, lambda device: device in called)))

    def area(self, name: str) -> Area | None:
        """Return the one area of this name, alias, synonym or id."""
        if name in self._areas or len(name) > MAX_NAME_LENGTH:
            return self._areas.get(name)
        return self.area_of(noun) if (noun := self._room_noun(name)) else None

    def is_room(self, name: str) -> bool:
        """Tell whether a name is that of one room, though this home may have none such."""
        return name in self._areas or (
            len(name) <= MAX_NAME_LENGTH and self._room_noun(name) is not None
        )

    def _room_noun(self, name: str) -> Noun | None:
        # Not `read`, which would take the トイレ of 「寝室 トイレ」 for a landmark.
        noun = self._nouns.known.get(spell(name).letters) or sum(self._nouns.parts(name), Noun())
        return noun if noun.places and not (noun.tags or noun.wide) else None

    def area_of(self, noun: Noun) -> Area | None:
        """Return the area that a noun names, if it names just one."""
        places = list(noun.places or ())
        return self._areas.get(places[0]) if len(places) == 1 else None

    def room(self, *ids: str) -> frozenset[str]:
        """Return the places in this home for these rooms of the vocabulary."""
        return frozenset().union(*(self._nouns.rooms[room] for room in ids))

    def places(self, device: Device) -> frozenset[str]:
        """Return where a device is, by its area and by its name."""
        return self._profiles[device.entity_id].places

    def is_in(self, device: Device, places: Collection[str]) -> bool:
        """Tell whether a device is in one of these places. A floor's group is in no one room."""
        profile = self._profiles[device.entity_id]
        if profile.spans:
            return profile.places.issubset(places)
        return not profile.places.isdisjoint(places)

    def spans_rooms(self, device: Device) -> bool:
        """Tell whether working a device works several rooms."""
        return self._profiles[device.entity_id].spans

    def is_outside(self, noun: Noun) -> bool:
        """Tell whether a noun's place is 外, which takes in the garden, the porch and the gate."""
        return noun.places == self._outside

    def is_outdoors(self, device: Device) -> bool:
        """Tell whether a device is out of doors."""
        return self._profiles[device.entity_id].outdoors

    def is_chattel(self, device: Device) -> bool:
        """Tell whether a lock or a door is a car's or a box's, and so answers only to its name."""
        return roles.is_chattel(device, self._cars)

    def sorts(self, device: Device) -> frozenset[str]:
        """Return what a device is. A switch called 寝室の照明 is a `light`."""
        return self._profiles[device.entity_id].sorts

    def nouns(self, device: Device) -> tuple[Noun, ...]:
        """Return what each name of a device says."""
        return self._profiles[device.entity_id].names

    def is_thing(self, noun: Noun) -> bool:
        """Tell whether a noun ends in a common word for a device."""
        return bool(noun.head) and noun.head <= self._things

    def is_about(self, device: Device, tags: Collection[str]) -> bool:
        """Tell whether a device's names hold any of these words, as 「冷蔵庫 温度」 does."""
        return not self._profiles[device.entity_id].tags.isdisjoint(tags)

    def without_place(self, name: str) -> str:
        """Return the エアコン of 「書斎のエアコン」, as written."""
        text = spell(name)
        start = text.letters.rfind(self._nouns.read(name).letters)
        rest = text.written(max(start, 0), len(text.letters))
        return (_LEADING_PARTICLE.sub("", rest) if start > 0 else rest) or name

    def may_have(self, noun: Noun) -> bool:
        """Tell quickly whether some device has each word of a noun, and some its place."""
        return noun.tags <= self._tags and bool(noun.places is None or noun.places & self._places)

    def words(self, *, in_kana: bool = True) -> Iterator[tuple[str, Noun]]:
        """Yield every word for a room or a device, as spelt, with its meaning."""
        yield from self._nouns.known.items()
        yield from self._nouns.clipped.items()
        for area in self.catalog.areas:
            for name in filter(None, (spell(name).letters for name in area.names)):
                for word in spellings(name):
                    yield from _in_kana(word, self._nouns.known[name]) if in_kana else ()
        for device in self.catalog.devices:
            for name in filter(None, (*device.names, device.hardware)):
                noun = self._nouns.read(name)
                yield from ((word, noun) for word in spellings(spell(name).letters))
                for part in self._nouns.parts(name):
                    if part.letters and not part.letters.isdecimal():
                        yield part.letters, part
                        yield from _in_kana(part.letters, part) if in_kana else ()
                yield from self._nouns.short_forms(name)

    def fitting(self, noun: Noun) -> list[Device]:
        """Return every device that a noun could mean. A bare place means all that is there."""
        return list(self._fitting(noun))

    def _find_fitting(self, noun: Noun) -> list[Device]:
        if "lamp" in noun.tags and noun.tags - {"lamp", "light"}:
            # A ベッドサイドランプ is the ベッドサイドライト, though a bare ランプ is not any light.
            noun = replace(noun, tags=noun.tags - {"lamp"}, head=noun.head - {"lamp"})
        devices = [
            device
            for device in self.catalog.devices
            if self._fits(noun, self._profiles[device.entity_id])
        ]
        if not noun.tags:
            return devices
        if noun.tags <= _ANY_LOCK:
            devices = [d for d in devices if "lock" not in self.sorts(d) or roles.locks_a_door(d)]
        if noun.tags <= _ANY_LOCK | {"window"}:
            devices = [device for device in devices if not self.is_chattel(device)]
        elif noun.tags == {"light"}:
            devices = self._room_lights(devices)
        elif noun.tags & _ANY_METER and noun.tags <= _ANY_METER | {"climate"}:
            devices = self._air_meters(noun, devices)
        return [device for device in devices if not self._overreaches(noun, device)]

    def _room_lights(self, devices: Sequence[Device]) -> list[Device]:
        """Leave out appliances' lamps. A fan's may still be all the light that its room has."""
        devices = [device for device in devices if not roles.is_pilot_lamp(device)]
        lit = {self.places(device) for device in devices if not device.minor}
        return [
            device
            for device in devices
            if not (device.minor and self.places(device) in lit)
            or self.is_about(device, ("ceiling", "ceiling_fan"))
        ]

    def _air_meters(self, noun: Noun, devices: Sequence[Device]) -> list[Device]:
        """Keep the thermometers that speak for a place: its assigned one, else those of its air."""
        assigned = [device for device in devices if device.entity_id in self._assigned]
        served = {
            (place, device.device_class)
            for device in assigned
            for place in self._assigned[device.entity_id]
        }

        def speaks(device: Device) -> bool:
            if device.kind is not Kind.SENSOR or self.sorts(device).isdisjoint(roles.AIR_MEASURES):
                return True
            places = self.places(device) & (noun.places or self.places(device))
            if places & self._assigned.get(device.entity_id, set()):
                return True
            if any((place, device.device_class) in served for place in places):
                return False
            if self.is_outside(noun) or device.area is None:
                return roles.measures_air(device)
            return roles.measures_its_room(device)

        return list(filter(speaks, devices))

    def _overreaches(self, noun: Noun, device: Device) -> bool:
        """Tell whether a common noun would work other rooms than it says through this device."""
        if not self.spans_rooms(device) or not noun.tags <= self._things:
            return False
        if noun.places is not None:
            return not (self.is_outside(noun) or self.places(device) <= noun.places)
        # Its members answer for themselves.
        common = noun.tags <= _IN_BULK | {device.kind.value}
        return common and bool(device.members) and all(m in self._by_id for m in device.members)

    def is_open_choice(self, noun: Noun, devices: Sequence[Device]) -> bool:
        """Tell whether a common noun fits devices in several rooms.

        One of many lights may be called just 照明, and it is no likelier than the rest.
        """
        if not noun.tags <= self._things or len({self.places(device) for device in devices}) < 2:
            return False
        # The 雨戸 is meant, where the other shutter is called シャッター.
        alike = [d for d in devices if any(noun.letters in name.letters for name in self.nouns(d))]
        # 「2階の扇風機」 says where, so its owner knows of another.
        called = len(alike) == 1 and any(
            name.letters == noun.letters and name.places is None for name in self.nouns(alike[0])
        )
        return not called or noun.tags <= _IN_EVERY_ROOM

    def of_meter(self, noun: Noun, devices: Sequence[Device]) -> list[Device]:
        """Keep the readings of the meter that a noun spells out, if it does."""
        return prefer(devices, lambda device: self._is_meter(noun, device))

    def at_home(self, noun: Noun, devices: Sequence[Device]) -> list[Device]:
        """Drop devices named for another room, such as a 廊下の電気 filed under 玄関."""
        if not (places := noun.places):
            return list(devices)
        return prefer(
            devices,
            lambda device: any(not n.places or n.places & places for n in self.nouns(device)),
        )

    def closest(self, noun: Noun, devices: Sequence[Device]) -> list[Device]:
        """Keep the devices whose names say the least beyond the noun."""

        def named(test: Callable[[Noun], bool]) -> Callable[[Device], bool]:
            return lambda device: any(map(test, self.nouns(device)))

        if all(self._is_meter(noun, device) for device in devices):
            return list(devices)
        devices = self.at_home(noun, devices)
        devices = prefer(devices, lambda device: noun.head <= self.sorts(device))
        devices = prefer(devices, named(lambda name: name.letters == noun.letters))
        devices = prefer(devices, named(lambda name: name.tags <= noun.tags | self._holders))
        devices = prefer(devices, lambda device: not roles.is_bare_led(device))
        return prefer(devices, lambda device: self.is_about(device, ("ceiling", "main")))

    def _is_meter(self, noun: Noun, device: Device) -> bool:
        meter = self._profiles[device.entity_id].meter
        return meter is not None and meter.letters == noun.letters != ""

    def _fits(self, noun: Noun, profile: _Profile) -> bool:
        outdoors = profile.outdoors and bool(noun.tags) and self.is_outside(noun)
        if noun.places is not None and not (outdoors or noun.places & profile.places):
            return False
        if not noun.tags <= profile.tags:
            return False
        said = noun.tags - self._holders
        return (
            noun.head <= profile.sorts
            or any(said == name.tags - self._holders for name in profile.names)
            or (profile.meter is not None and noun.tags == profile.meter.tags)
            # Part of a foreign name is enough: 「Sonos」 for Sonos Beam.
            or (noun.letters.isascii() and not noun.tags & self._things)
            # So is how a name begins, 「デスク」 for デスクライト, unless that is another thing.
            or (
                not noun.head & self._things
                and any(_begins(name, noun.letters) for name in profile.spelt)
            )
        )

    def _profile(self, device: Device) -> _Profile:
        names = tuple(self._nouns.read(name) for name in device.names)
        hardware = self._nouns.read(device.hardware) if device.hardware else None
        sorts = {device.kind.value, *_OTHER_SORTS.get(device.kind, ())}
        if device.device_class:
            sorts |= _CLASS_SORTS.get(device.device_class, {device.device_class})
        if device.kind not in _NAMED_ONLY:
            sorts.update(*(name.head for name in names))
        if device.kind is Kind.TODO:
            sorts.add("shopping" if any(name.tags & _SHOPPING for name in names) else "chores")
        if device.kind in _USUAL_SORT and not (sorts - {device.kind}) & self._things:
            sorts.add(_USUAL_SORT[device.kind])
        if roles.is_lock_switch(device):
            sorts.add("lock")
        if "dehumidifier" in sorts:
            sorts.discard("humidifier")
        tags = sorts.union(*(name.tags for name in names))
        meter = None
        if device.kind in (Kind.SENSOR, Kind.BINARY_SENSOR):
            meter = hardware or sum(self._nouns.parts(device.names[0])[:-1], Noun())
            tags |= meter.tags
        elif hardware:
            # The other entities of a TV, such as its night mode, are not TVs.
            tags |= hardware.tags - self._things
        places = {device.area.id} if device.area else set()
        places.update(device.member_areas, self._assigned.get(device.entity_id, ()))
        spans = len(device.member_areas) > 1
        # トイレ may be two areas, but a トイレ照明 that has an area is only in that one.
        named = [name.places for name in names if name.places and not name.wide]
        places.update(*[rooms for rooms in named if not rooms & places])
        if not places:
            places.update(*(name.places for name in (*names, hardware) if name and name.places))
            plain = any(name.wide and name.tags <= _IN_BULK for name in names)
            spans = len(places) > 1 and (bool(device.members) or (plain and bool(sorts & _IN_BULK)))
        spelt = tuple(spell(name).letters for name in device.names)
        outdoors = roles.is_outdoors(device) or not self._outside.isdisjoint(places)
        return _Profile(
            names,
            spelt,
            frozenset(sorts),
            frozenset(tags),
            frozenset(places),
            meter,
            outdoors,
            spans,
        )


def _in_kana(word: str, noun: Noun) -> Iterator[tuple[str, Noun]]:
    """Yield a word's readings. Two kana could be anything, so 土間 needs its の: どまの."""
    return ((kana if len(kana) > 2 else f"{kana}の", noun) for kana in kana_readings(word))


def _begins(name: str, start: str) -> bool:
    """Tell whether a name starts so. An owner is no start: 「パパ消して」 is said to パパ."""
    return len(start) > 1 and name.startswith(start) and not name.startswith(f"{start}の")


def prefer(devices: Sequence[Device], test: Callable[[Device], bool]) -> list[Device]:
    """Keep the devices that pass a test, or all of them if none does."""
    return [device for device in devices if test(device)] or list(devices)
