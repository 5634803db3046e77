"""From what something is called to the device or room it is. No Home Assistant imports."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence

from ....types.catalog import Area, Catalog, Device, Kind
from ..text.folding import is_longer, spell
from .device_index import DeviceIndex
from .profiles import profiler_of
from .vocabulary import Noun

MAX_NAME_LENGTH = 255  # the longest entity id
_IN_EVERY_ROOM = {"light", "climate", "tv"}
_ANY_PLUG = {"outlet", "bot"}
_IN_PAIRS = {"light", "curtain", "blind", "shade"}
_LEADING_PARTICLE = re.compile(r"^[にでへはをも、\s]+(?=[^ぁ-ゖ])")


class Names:
    """The names of one home. Building it reads a file, so do that in an executor."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._profiler = profiler = profiler_of(catalog.areas)
        self._nouns, self._things, self._outside = profiler.nouns, profiler.things, profiler.outside
        self._holders = profiler.holders
        self._areas = {area.id: area for area in catalog.areas}
        self._index = DeviceIndex(catalog, profiler)
        self._profiles = self._index.profiles
        # Each name as it is written, and as it is spelt.
        self.room_letters = profiler.room_letters
        self.device_letters: dict[str, str] = {}
        self._nicknames: set[str] = set()
        self._by_name: dict[str, list[Device]] = {}
        for profile in self._profiles.values():
            device = profile.device
            written = (*device.names, *device.nicknames)
            self.device_letters.update(zip(written, profile.spelt, strict=True))
            self._nicknames.update(profile.spelt[len(device.names) :])
            for word in {word for name in profiler.names_of(device) for word in name.spellings}:
                self._by_name.setdefault(word, []).append(device)

    def find(
        self, name: str, here: Area | None = None, *, among: Collection[str] | None = None
    ) -> tuple[Device, ...]:
        """Return the devices that fit a name best: several if that leaves a choice."""
        if is_longer(name, MAX_NAME_LENGTH):
            return ()
        if profile := self._profiles.get(name.strip().lower()):
            return tuple(_of_kinds([profile.device], among))
        if nicknamed := self._nicknamed(name):
            return tuple(_of_kinds(nicknamed, among))
        noun = self._nouns.read(name)
        called = _of_kinds(self._by_name.get(spell(name).letters, ()), among)
        by_kind = among and not called and noun.places is not None
        fits = _of_kinds(self.fitting(noun), among) if noun.tags or by_kind else []
        fits = self.of_meter(noun, list(dict.fromkeys((*fits, *called))) if called else fits)
        if noun.places is None:
            # The room comes before the spelling: 照明 in the kitchen is its キッチンライト.
            if here is not None:
                fits = self.within(fits, {here.id}) or fits
            if self.is_open_choice(noun, fits):
                return tuple(fits)
        return tuple(self.closest(noun, prefer(fits, set(called).__contains__)))

    def _nicknamed(self, name: str) -> list[Device]:
        """Return what ムードライト or 「寝室のムードライト」 is, whatever its parts would say."""
        letters = spell(name).letters if self._nicknames else ""
        for nickname in sorted(filter(letters.endswith, self._nicknames), key=len, reverse=True):
            devices, room = self._by_name[nickname], letters.removesuffix(nickname)
            area = self.area(room.removesuffix("の")) if room else None
            if found := self.within(devices, {area.id}) if area else ([] if room else devices):
                return found
        return []

    def is_device(self, name: str) -> bool:
        """Tell whether `find` would find any, without the work of choosing among them."""
        if is_longer(name, MAX_NAME_LENGTH):
            return False
        if name.strip().lower() in self._profiles or spell(name).letters in self._by_name:
            return True
        noun = self._nouns.read(name)
        return bool(noun.tags and self.fitting(noun))

    def area(self, name: str) -> Area | None:
        """Return the one area of this name, alias, synonym or id."""
        if name in self._areas or is_longer(name, MAX_NAME_LENGTH):
            return self._areas.get(name)
        return self.area_of(noun) if (noun := self._room_noun(name)) else None

    def rooms_called(self, name: str) -> frozenset[str]:
        """Return the places of 「2階」, or of a 「子供部屋」 that the home has two of."""
        noun = self._nouns.known.get(spell(name).letters, Noun())
        return frozenset() if noun.tags else noun.places or frozenset()

    def is_room(self, name: str) -> bool:
        """Tell whether a name is that of one room, though this home may have none such."""
        return name in self._areas or (
            not is_longer(name, MAX_NAME_LENGTH) and self._room_noun(name) is not None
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

    def within(self, devices: Iterable[Device], places: Collection[str]) -> list[Device]:
        """Return the devices that are in one of these places."""
        rooms = frozenset(places)
        return [device for device in devices if self.is_in(device, rooms)]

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
        return self._index.is_chattel(device)

    def sorts(self, device: Device) -> frozenset[str]:
        """Return what a device is. A switch called 寝室の照明 is a `light`."""
        return self._profiles[device.entity_id].sorts

    def likeness(self, device: Device) -> Hashable:
        """Return what is equal for two devices if any order means the same to both."""
        return self._profiles[device.entity_id].likeness

    def are_one_fitting(self, devices: Sequence[Device]) -> bool:
        """Tell whether they are a room's curtains, blinds or lamps that nothing tells apart."""
        alike = {(device.names[0], self.places(device)) for device in devices}
        return len(alike) == 1 and all(
            device.is_respoken and self.places(device) and self.sorts(device) & _IN_PAIRS
            for device in devices
        )

    def dials(self, device: Device, of: str = "設定温度") -> tuple[Device, ...]:
        """Return what holds a setting of an appliance that is only a switch."""
        if device.kind is not Kind.SWITCH or not device.coded:
            return ()
        named = (self._by_name.get(spell(f"{name}の{of}").letters, ()) for name in device.names)
        return tuple({dial: None for some in named for dial in some if dial.area == device.area})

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
        return self._index.may_have(noun)

    def words(self, *, in_kana: bool = True) -> Iterator[tuple[str, Noun]]:
        """Yield every word for a room or a device, as spelt, with its meaning."""
        yield from self._nouns.known.items()
        yield from self._nouns.clipped.items()
        if in_kana:
            yield from self._profiler.rooms_in_kana
        for device in self.catalog.devices:
            whole = [self._profiler.name(device.hardware)] if device.hardware else []
            for name in (*self._profiler.names_of(device), *(() if device.coded else whole)):
                yield from name.words_with_kana if in_kana else name.words

    def fitting(self, noun: Noun) -> list[Device]:
        """Return every device that a noun could mean. A bare place means all that is there."""
        return self._index.fitting(noun)

    def is_open_choice(self, noun: Noun, devices: Sequence[Device]) -> bool:
        """Tell whether a common noun fits devices in several rooms.

        One of many lights may be called just 照明, and it is no likelier than the rest.
        """
        common = noun.tags <= self._things or noun.tags <= _ANY_PLUG
        if not common or len({self.places(device) for device in devices}) < 2:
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
        devices = prefer(devices, lambda device: not self._profiles[device.entity_id].bare_led)
        return prefer(devices, lambda device: self.is_about(device, ("ceiling", "main")))

    def _is_meter(self, noun: Noun, device: Device) -> bool:
        meter = self._profiles[device.entity_id].meter
        return meter is not None and meter.letters == noun.letters != ""


def _of_kinds(devices: Iterable[Device], kinds: Collection[str] | None) -> list[Device]:
    return [device for device in devices if kinds is None or device.kind in kinds]


def prefer(devices: Sequence[Device], test: Callable[[Device], bool]) -> list[Device]:
    """Keep the devices that pass a test, or all of them if none does."""
    return [device for device in devices if test(device)] or list(devices)
