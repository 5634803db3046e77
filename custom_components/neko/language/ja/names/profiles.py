"""What each name and each device of a home says, worked out once."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from ....types.catalog import Area, Device, Kind
from ..text.folding import spell
from . import roles
from .kanji import kana_readings
from .nouns import Nouns, compound, spellings
from .vocabulary import Noun, vocabulary

IN_BULK = {"light", "curtain"}
_MAX_KEPT = 32768  # names, and devices
# A scene called 「映画の照明」 is not a light, so these answer only to their whole name.
_NAMED_ONLY = (Kind.SCENE, Kind.SCRIPT, Kind.AUTOMATION, Kind.ALARM_PANEL, Kind.NUMBER, Kind.SELECT)
# What a device is when neither its name nor its class says.
_USUAL_SORT: dict[str, str] = {
    Kind.COVER: "curtain",
    Kind.FAN: "floor_fan",
    Kind.MEDIA_PLAYER: "speaker",
    "valve": "mains",
}
_FOR_WATER = {"stopcock", "tap", "sprinkler"}
_SHOPPING = {"shopping", "purchase"}
_OTHER_SORTS: dict[str, set[str]] = {
    Kind.LOCK: {"door"},
    Kind.SCRIPT: {"scene"},
    Kind.WATER_HEATER: {"boiler"},
    Kind.SENSOR: {"meter"},
    Kind.BINARY_SENSOR: {"meter"},
}
_CLASS_SORTS = {
    "garage": {"shutter", "door"},
    "garage_door": {"shutter", "door"},
    "atmospheric_pressure": {"pressure"},
    "receiver": {"speaker"},
}


type Meaning = tuple[str, Noun]  # of a word, as spelt


@dataclass(frozen=True, slots=True)
class Name:
    """One name of a device."""

    letters: str
    noun: Noun
    parts: tuple[Noun, ...]
    spellings: tuple[str, ...]
    words: tuple[Meaning, ...]  # the name, its parts and its short forms
    words_with_kana: tuple[Meaning, ...]  # and how the parts may be read


@dataclass(frozen=True, slots=True)
class Profile:
    """All the ways to refer to one device."""

    device: Device
    names: tuple[Noun, ...]
    spelt: tuple[str, ...]
    sorts: frozenset[str]  # what it is
    tags: frozenset[str]  # all that may be said of it
    places: frozenset[str]
    meter: Noun | None  # the 温湿度計 of 「温湿度計 温度」
    outdoors: bool
    spans: bool  # several rooms, as 一階の照明 does
    assigned: frozenset[str]  # the areas whose thermometer or hygrometer it is
    own: frozenset[str]  # if it is a setting, the tags of the words for that
    likeness: Hashable  # all but which one it is and where
    # The answers of `roles`, which are too slow to ask of a whole home in a turn.
    pilot_lamp: bool
    bare_led: bool
    of_a_car: bool
    chattel: bool  # by its own name
    locks_a_door: bool
    measures_air: bool
    measures_its_room: bool


class Profiler:
    """Reads names against one set of rooms, and keeps what it has read."""

    def __init__(self, areas: tuple[Area, ...]) -> None:
        self.nouns = Nouns(areas)
        self.things = {tag for entry in vocabulary("thing") for tag in entry.labels}
        self.holders = {tag for entry in vocabulary("holder") for tag in entry.labels}
        self.outside = self.nouns.rooms["outside"]
        self.room_letters = {name: spell(name).letters for area in areas for name in area.names}
        self.rooms_in_kana = [
            meaning
            for name in filter(None, self.room_letters.values())
            for word in spellings(name)
            for meaning in _in_kana(word, self.nouns.known[name])
        ]
        self._assigned: dict[str, set[str]] = {}
        for area in areas:
            for entity_id in area.meters:
                self._assigned.setdefault(entity_id, set()).add(area.id)
        self.name = lru_cache(_MAX_KEPT)(self._name)
        self._ending_in = lru_cache(_MAX_KEPT)(self._name_ending_in)
        self.names_of = lru_cache(_MAX_KEPT)(self._names_of)
        self.profile = lru_cache(_MAX_KEPT)(self._profile)

    def _name(self, name: str) -> Name:
        text, parts = spell(name), self.nouns.parts(name)
        noun, spelt = compound(parts), spellings(text.letters)
        whole = [(word, noun) for word in spelt]
        named = [(p.letters, p) for p in parts if p.letters and not p.letters.isdecimal()]
        in_kana = [each for meaning in named for each in (meaning, *_in_kana(*meaning))]
        short = list(self.nouns.short_forms(text, parts))
        return Name(
            text.letters,
            noun,
            tuple(parts),
            tuple(spelt),
            words=(*whole, *named, *short),
            words_with_kana=(*whole, *in_kana, *short),
        )

    def _names_of(self, device: Device) -> tuple[Name, ...]:
        """A nickname is one word, so that a heater called ムードライト does not become a light."""
        return (*self._real_names(device), *map(_nickname, device.nicknames))

    def _real_names(self, device: Device) -> tuple[Name, ...]:
        """Read a device's names. The 1 of 「Curtain 3 1A2B」 is no label, nor a 表示灯 a 灯."""
        if not (device.coded or device.setting):
            return tuple(map(self.name, device.names))

        def read(name: str) -> Name:
            if word := next(filter(name.endswith, device.setting), None):
                return self._ending_in(name, word)
            whole = device.setting or name == device.given[0]
            return self._ending_in(name, name) if whole else self.name(name)

        return tuple(map(read, device.names))

    def _name_ending_in(self, name: str, ending: str) -> Name:
        """Read a name whose ending is one word."""
        start, letters = self.name(name.removesuffix(ending)), spell(ending).letters
        tags = frozenset({f"'{letters}"})
        last = self.nouns.known.get(letters) or Noun(letters, tags, tags)
        noun, whole = start.noun + last, spell(name).letters
        words = ((whole, noun), (letters, last))
        return Name(
            whole,
            noun,
            (*start.parts, last),
            (whole,),
            words=(*words, *start.words),
            words_with_kana=(*words, *start.words_with_kana),
        )

    def _profile(self, device: Device) -> Profile:
        read = self.names_of(device)
        names = tuple(name.noun for name in read)
        hardware = self.name(device.hardware).noun if device.hardware else None
        if hardware and device.coded:
            hardware = Noun(places=hardware.places)
        own = frozenset().union(*(name.parts[-1].tags for name in read if device.setting))
        sorts, lock_switch = self._sorts(device, names), roles.is_lock_switch(device)
        tags = sorts.union(*(name.tags for name in names))
        meter = None
        if device.kind in (Kind.SENSOR, Kind.BINARY_SENSOR):
            meter = (None if device.coded else hardware) or sum(read[0].parts[:-1], Noun())
            tags |= meter.tags
        elif hardware:
            # The other entities of a TV, such as its night mode, are not TVs.
            tags |= hardware.tags - self.things
        assigned = frozenset(self._assigned.get(device.entity_id, ()))
        places = {device.area.id} if device.area else set()
        places.update(device.member_areas, assigned)
        spans = len(device.member_areas) > 1
        # トイレ may be two areas, but a トイレ照明 that has an area is only in that one.
        named = [name.places for name in names if name.places and not name.wide]
        places.update(*[rooms for rooms in named if not rooms & places])
        if not places:
            places.update(*(name.places for name in (*names, hardware) if name and name.places))
            plain = any(name.wide and name.tags <= IN_BULK for name in names)
            spans = len(places) > 1 and (bool(device.members) or (plain and bool(sorts & IN_BULK)))
        abilities = (device.kind, device.device_class, device.actions, device.assumed)
        is_sensor = device.kind is Kind.SENSOR
        return Profile(
            device,
            names,
            tuple(name.letters for name in read),
            frozenset(sorts),
            frozenset(tags),
            frozenset(places),
            meter,
            outdoors=roles.is_outdoors(device) or not self.outside.isdisjoint(places),
            spans=spans,
            assigned=assigned,
            own=own,
            likeness=(*abilities, frozenset(sorts), lock_switch, device.on_unlocks, bool(own)),
            pilot_lamp="light" in tags and roles.is_pilot_lamp(device),
            bare_led=roles.is_bare_led(device),
            of_a_car=bool(device.hardware) and roles.is_of_a_car(device),
            chattel=roles.is_chattel(device, cars=()),
            locks_a_door="lock" in sorts and roles.locks_a_door(device),
            measures_air=is_sensor and roles.measures_air(device),
            measures_its_room=is_sensor and roles.measures_its_room(device),
        )

    def _sorts(self, device: Device, names: tuple[Noun, ...]) -> set[str]:
        sorts = {str(device.kind), *_OTHER_SORTS.get(device.kind, ())}
        if device.device_class:
            sorts |= _CLASS_SORTS.get(device.device_class, {device.device_class})
        if device.kind not in _NAMED_ONLY:
            sorts.update(*(name.head for name in names))
        if device.kind is Kind.TODO:
            sorts.add("shopping" if any(name.tags & _SHOPPING for name in names) else "chores")
        if device.kind in _USUAL_SORT and not (sorts - {device.kind}) & self.things:
            sorts.add(_USUAL_SORT[device.kind])
        if "valve" in sorts and sorts & _FOR_WATER:
            sorts.add("water")
        if roles.is_lock_switch(device):
            sorts.add("lock")
        if "contact" in sorts and device.device_class == "door" and self._may_be_a_window(device):
            sorts.add("window")
        if "dehumidifier" in sorts:
            sorts.discard("humidifier")
        return sorts

    def _may_be_a_window(self, device: Device) -> bool:
        """SwitchBot's contact sensor has the class of a door, whatever it is stuck on."""
        doorways = self.nouns.rooms["entrance"] | self.nouns.rooms["back_door"]
        return device.is_respoken and not (device.area and device.area.id in doorways)


@lru_cache(maxsize=1)
def profiler_of(areas: tuple[Area, ...]) -> Profiler:
    """Return the same one until a room changes, so that a rename has one device to read again."""
    return Profiler(areas)


def _nickname(word: str) -> Name:
    letters = spell(word).letters
    tags = frozenset({f"'{letters}"})
    noun = Noun(letters, tags, tags)
    meaning = (letters, noun)
    return Name(letters, noun, (noun,), (letters,), (meaning,), (meaning, *_in_kana(*meaning)))


def _in_kana(word: str, noun: Noun) -> Iterator[Meaning]:
    """Yield a word's readings. Two kana could be anything, so 土間 needs its の: どまの."""
    return ((kana if len(kana) > 2 else f"{kana}の", noun) for kana in kana_readings(word))
