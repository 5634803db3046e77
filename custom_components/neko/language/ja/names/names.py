"""From what something is called to the device or room it is. No Home Assistant imports."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from ....types.catalog import Area, Catalog, Device, Kind
from ..text.folding import is_longer, spell
from . import roles
from .profiles import IN_BULK, Profile, profiler_of
from .room_fixtures import air_meters, room_lights
from .vocabulary import Noun, vocabulary

MAX_NAME_LENGTH = 255  # the longest entity id
_MAX_KEPT_NOUNS = 256
_IN_EVERY_ROOM = {"light", "climate", "tv"}
_IN_PAIRS = {"light", "curtain", "blind", "shade"}
_ANY_LOCK = {"lock", "door"}
_MAKE = re.compile("すいっちぼっと|switchbot")  # of a カーテン, and not a Bot on it
_ANY_METER = roles.AIR_MEASURES | {"meter"}
_LEADING_PARTICLE = re.compile(r"^[にでへはをも、\s]+(?=[^ぁ-ゖ])")


class Names:
    """The names of one home. Building it reads a file, so do that in an executor."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._profiler = profiler = profiler_of(catalog.areas)
        self._nouns, self._things, self._outside = profiler.nouns, profiler.things, profiler.outside
        self._holders = {tag for entry in vocabulary("holder") for tag in entry.labels}
        self._areas = {area.id: area for area in catalog.areas}
        self._in_order = [profiler.profile(device) for device in catalog.devices]
        self._profiles = {each.device.entity_id: each for each in self._in_order}
        self._cars = {p.device.hardware or "" for p in self._in_order if p.of_a_car}
        # Each name as it is written, and as it is spelt.
        self.room_letters = profiler.room_letters
        self.device_letters: dict[str, str] = {}
        self._by_name: dict[str, list[Device]] = {}
        self._by_tag: dict[str, list[Profile]] = {}
        self._by_place: dict[str, list[int]] = {}  # positions in the catalog
        for position, profile in enumerate(self._in_order):
            device = profile.device
            self.device_letters.update(zip(device.names, profile.spelt, strict=True))
            for word in {word for name in profiler.names_of(device) for word in name.spellings}:
                self._by_name.setdefault(word, []).append(device)
            for tag in profile.tags:
                self._by_tag.setdefault(tag, []).append(profile)
            for place in profile.places:
                self._by_place.setdefault(place, []).append(position)
        self._places = self._outside.union(self._areas, self._by_place)
        self._fitting: dict[Noun, list[Device]] = {}

    def find(
        self, name: str, here: Area | None = None, *, among: Collection[str] | None = None
    ) -> tuple[Device, ...]:
        """Return the devices that fit a name best: several if that leaves a choice."""
        if is_longer(name, MAX_NAME_LENGTH):
            return ()
        if profile := self._profiles.get(name.strip().lower()):
            return tuple(_of_kinds([profile.device], among))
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
        if device.hardware in self._cars:
            return roles.is_chattel(device, self._cars)
        return self._profiles[device.entity_id].chattel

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

    def dials(self, device: Device) -> tuple[Device, ...]:
        """Return what holds the set temperature of an appliance that is only a switch."""
        if device.kind is not Kind.SWITCH or not device.coded:
            return ()
        named = (self._by_name.get(spell(f"{name}の設定温度").letters, ()) for name in device.names)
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
        placed = noun.places is None or not noun.places.isdisjoint(self._places)
        return placed and noun.tags <= self._by_tag.keys()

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
        if (devices := self._fitting.get(noun)) is None:
            if len(self._fitting) >= _MAX_KEPT_NOUNS:
                self._fitting.clear()
            devices = self._fitting[noun] = [each.device for each in self._find_fitting(noun)]
        return list(devices)

    def _find_fitting(self, noun: Noun) -> list[Profile]:
        if "lamp" in noun.tags and noun.tags - {"lamp", "light"}:
            # A ベッドサイドランプ is the ベッドサイドライト, though a bare ランプ is not any light.
            noun = replace(noun, tags=noun.tags - {"lamp"}, head=noun.head - {"lamp"})
        if noun.head and (make := _MAKE.match(noun.letters)) and not self._tagged_and_placed(noun):
            noun = replace(noun, letters=noun.letters[make.end() :], tags=noun.tags - {"bot"})
        found = [
            each
            for each in self._tagged_and_placed(noun)
            if (noun.head <= each.sorts or self._is_otherwise_called(noun, each))
            and (not each.own or self._names_setting(noun, each))
        ]
        if "automation" not in noun.tags:
            found = [each for each in found if not self._is_stray_automation(noun, each)]
        if not noun.tags:
            return self._without_groups(noun, found)
        if noun.tags <= _ANY_LOCK:
            found = [each for each in found if "lock" not in each.sorts or each.locks_a_door]
        if noun.tags <= _ANY_LOCK | {"window"}:
            found = [each for each in found if not self.is_chattel(each.device)]
        elif noun.tags == {"light"}:
            found = room_lights(found)
        elif noun.tags & _ANY_METER and noun.tags <= _ANY_METER | {"climate"}:
            found = air_meters(found, noun.places, outside=self.is_outside(noun))
        return self._without_groups(noun, found)

    def _names_setting(self, noun: Noun, setting: Profile) -> bool:
        """Tell 「加湿器のランプ」 and 「チャイルドロック」 from 「加湿器」 and 「ランプ」."""
        said = noun.tags & setting.own
        return bool(said) and (said != noun.tags or said.isdisjoint(self._things - {"child_lock"}))

    def _without_groups(self, noun: Noun, found: list[Profile]) -> list[Profile]:
        """A group answers to its name. To a common noun, its members answer for themselves."""
        found = [e for e in found if not (e.spans and self._overreaches(noun, e.device))]
        if not (noun.tags <= self._things and any(each.device.members for each in found)):
            return found
        ids = {each.device.entity_id for each in found}

        def is_seen_to(member: str) -> bool:
            profile = self._profiles.get(member)
            elsewhere = profile and noun.places and noun.places.isdisjoint(profile.places)
            return member in ids or (bool(elsewhere) and not self.is_outside(noun))

        def is_redundant(group: Profile) -> bool:
            said = (noun.letters, noun.places)
            called = noun.places and any((n.letters, n.places) == said for n in group.names)
            return not (called and noun.tags) and all(map(is_seen_to, group.device.members))

        return [each for each in found if not (each.device.members and is_redundant(each))]

    def _is_stray_automation(self, noun: Noun, profile: Profile) -> bool:
        """An automation is named for what it works: 「廊下の照明消して」 must not disable it."""
        return profile.device.kind is Kind.AUTOMATION and (
            noun.tags <= self._things or all(noun.letters != name.letters for name in profile.names)
        )

    def _tagged_and_placed(self, noun: Noun) -> list[Profile]:
        """Return the devices that have a noun's words and its place, by the shortest index."""
        tags, places = noun.tags, noun.places
        found = min((self._by_tag.get(tag, []) for tag in tags), key=len, default=self._in_order)
        if places is not None:
            outdoors = bool(tags) and self.is_outside(noun)
            rooms = [self._by_place.get(place, ()) for place in places]
            if not outdoors and sum(map(len, rooms)) < len(found):
                found = [self._in_order[position] for position in sorted(set().union(*rooms))]
            else:
                found = [
                    each
                    for each in found
                    if (outdoors and each.outdoors) or not places.isdisjoint(each.places)
                ]
        return [each for each in found if tags <= each.tags]

    def _overreaches(self, noun: Noun, device: Device) -> bool:
        """Tell whether a common noun would work other rooms than it says through this device."""
        if not self.spans_rooms(device) or not noun.tags <= self._things:
            return False
        if noun.places is not None:
            return not (self.is_outside(noun) or self.places(device) <= noun.places)
        # Its members answer for themselves.
        common = noun.tags <= IN_BULK | {device.kind}
        return common and bool(device.members) and all(m in self._profiles for m in device.members)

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
        devices = prefer(devices, lambda device: not self._profiles[device.entity_id].bare_led)
        return prefer(devices, lambda device: self.is_about(device, ("ceiling", "main")))

    def _is_meter(self, noun: Noun, device: Device) -> bool:
        meter = self._profiles[device.entity_id].meter
        return meter is not None and meter.letters == noun.letters != ""

    def _is_otherwise_called(self, noun: Noun, profile: Profile) -> bool:
        """Tell whether a noun means a device, though it does not say what sort that is."""
        said = noun.tags - self._holders
        return (
            any(said == name.tags - self._holders for name in profile.names)
            or ("automation" in noun.tags and profile.device.kind is Kind.AUTOMATION)
            or (profile.meter is not None and noun.tags == profile.meter.tags)
            # Part of a foreign name is enough: 「Sonos」 for Sonos Beam.
            or (noun.letters.isascii() and not noun.tags & self._things)
            # So is how a name begins, 「デスク」 for デスクライト, unless that is another thing.
            or (
                not noun.head & self._things
                and any(_begins(name, noun.letters) for name in profile.spelt)
            )
        )


def _of_kinds(devices: Iterable[Device], kinds: Collection[str] | None) -> list[Device]:
    return [device for device in devices if kinds is None or device.kind in kinds]


def _begins(name: str, start: str) -> bool:
    """Tell whether a name starts so. An owner is no start: 「パパ消して」 is said to パパ."""
    return len(start) > 1 and name.startswith(start) and not name.startswith(f"{start}の")


def prefer(devices: Sequence[Device], test: Callable[[Device], bool]) -> list[Device]:
    """Keep the devices that pass a test, or all of them if none does."""
    return [device for device in devices if test(device)] or list(devices)
