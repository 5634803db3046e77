"""Finds every device that a noun could mean. No Home Assistant imports."""

import re
from collections.abc import Mapping
from dataclasses import replace

from ....types.catalog import Catalog, Device, Kind
from . import roles
from .profiles import IN_BULK, Profile, Profiler
from .room_fixtures import air_meters, room_lights
from .vocabulary import Noun

_MAX_KEPT_NOUNS = 256
_ANY_LOCK = {"lock", "door"}
_MAKE = re.compile("すいっちぼっと|switchbot")  # of a カーテン, and not a Bot on it
_ANY_METER = roles.AIR_MEASURES | {"meter"}


class DeviceIndex:
    """The devices of one home, by their words and their places."""

    def __init__(self, catalog: Catalog, profiler: Profiler) -> None:
        self._things, self._outside = profiler.things, profiler.outside
        self._holders = profiler.holders
        self._in_order = [profiler.profile(device) for device in catalog.devices]
        self._profiles = {each.device.entity_id: each for each in self._in_order}
        self._cars = {p.device.hardware or "" for p in self._in_order if p.of_a_car}
        self._by_tag: dict[str, list[Profile]] = {}
        self._by_place: dict[str, list[int]] = {}  # positions in the catalog
        for position, profile in enumerate(self._in_order):
            for tag in profile.tags:
                self._by_tag.setdefault(tag, []).append(profile)
            for place in profile.places:
                self._by_place.setdefault(place, []).append(position)
        self._places = self._outside.union((area.id for area in catalog.areas), self._by_place)
        self._fitting: dict[Noun, list[Device]] = {}

    @property
    def profiles(self) -> Mapping[str, Profile]:
        """Return them by entity id, in the catalog's order."""
        return self._profiles

    def fitting(self, noun: Noun) -> list[Device]:
        """Return every device that a noun could mean. A bare place means all that is there."""
        if (devices := self._fitting.get(noun)) is None:
            if len(self._fitting) >= _MAX_KEPT_NOUNS:
                self._fitting.clear()
            devices = self._fitting[noun] = [each.device for each in self._find_fitting(noun)]
        return list(devices)

    def may_have(self, noun: Noun) -> bool:
        """Tell quickly whether some device has each word of a noun, and some its place."""
        placed = noun.places is None or not noun.places.isdisjoint(self._places)
        return placed and noun.tags <= self._by_tag.keys()

    def is_chattel(self, device: Device) -> bool:
        """Tell whether a lock or a door is a car's or a box's, and so answers only to its name."""
        if device.hardware in self._cars:
            return roles.is_chattel(device, self._cars)
        return self._profiles[device.entity_id].chattel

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
            found = air_meters(found, noun.places, outside=self._is_outside(noun))
        return self._without_groups(noun, found)

    def _names_setting(self, noun: Noun, setting: Profile) -> bool:
        """Tell 「加湿器のランプ」 and 「チャイルドロック」 from 「加湿器」 and 「ランプ」."""
        said = noun.tags & setting.own
        return bool(said) and (said != noun.tags or said.isdisjoint(self._things - {"child_lock"}))

    def _without_groups(self, noun: Noun, found: list[Profile]) -> list[Profile]:
        """A group answers to its name. To a common noun, its members answer for themselves."""
        found = [e for e in found if not (e.spans and self._overreaches(noun, e))]
        if not (noun.tags <= self._things and any(each.device.members for each in found)):
            return found
        ids = {each.device.entity_id for each in found}

        def is_seen_to(member: str) -> bool:
            profile = self._profiles.get(member)
            elsewhere = profile and noun.places and noun.places.isdisjoint(profile.places)
            return member in ids or (bool(elsewhere) and not self._is_outside(noun))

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
            outdoors = bool(tags) and self._is_outside(noun)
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

    def _overreaches(self, noun: Noun, group: Profile) -> bool:
        """Tell whether a common noun would work other rooms than it says through this device."""
        if not noun.tags <= self._things:
            return False
        if noun.places is not None:
            return not (self._is_outside(noun) or group.places <= noun.places)
        # Its members answer for themselves.
        device = group.device
        common = noun.tags <= IN_BULK | {device.kind}
        return common and bool(device.members) and all(m in self._profiles for m in device.members)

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

    def _is_outside(self, noun: Noun) -> bool:
        return noun.places == self._outside


def _begins(name: str, start: str) -> bool:
    """Tell whether a name starts so. An owner is no start: 「パパ消して」 is said to パパ."""
    return len(start) > 1 and name.startswith(start) and not name.startswith(f"{start}の")
