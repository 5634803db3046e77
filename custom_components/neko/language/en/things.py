"""From an English phrase, such as "the lights upstairs", to the devices that it can mean."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ...types.catalog import Area, Device, Kind
from ...types.parse import Situation
from ..ja.names import roles
from ..ja.names.names import Names
from . import valves
from .text import plain

_LONGEST_PHRASE = 10  # words

# Each common noun, and the sort of device that it means: a kind, a class, or one of `_sorts`.
NOUNS = {
    **{each: each for each in ("light", "lamp", "fan", "tv", "speaker", "vacuum", "lock", "door")},
    **{each: each for each in ("curtain", "blind", "shade", "shutter", "awning", "window")},
    **{each: each for each in ("gate", "humidifier", "dehumidifier", "list", "player")},
    **valves.NOUNS,
    **dict.fromkeys(("thermostat", "ac", "a c", "aircon", "air con"), "climate"),
    **dict.fromkeys(("air conditioner", "air conditioning"), "climate"),
    **dict.fromkeys(("shopping list", "grocery list"), "shopping"),
    **dict.fromkeys(("vacuum cleaner", "robot vacuum"), "vacuum"),
    "television": "tv",
    "telly": "tv",
    "garage": "garage",
    "garage door": "garage",
    "drape": "curtain",
    "lighting": "light",
    "thermometer": "temperature",
    "hygrometer": "humidity",
    "weather": "weather",
}
_SAME_SORT = {"garage_door": "garage", "media_player": "player", "todo": "list"}
_PRONOUNS = ("it", "that", "them", "those", "them all", "them both")
# What "turn off everything" covers. A plug of unknown purpose may feed a fridge.
_EVERYDAY = {"light", "fan", "climate", "player", "humidifier"}
_KEPT_RUNNING = re.compile(
    r"\b(?:aquarium|terrarium|vivarium|tank|fish|pet|fridge|refrigerator|freezer|wine|server|grow)\b"
)
_SHOPPING = re.compile("shopping|grocer")
_ALL = re.compile(r"(?:all|both|every)(?: of)?(?: the| my| our)? ")
_WHOLE_HOME = re.compile(
    r" (?:everywhere|in the (?:whole |entire )?(?:house|home|apartment|flat))$"
)
_HERE = re.compile(r" (?:(?:in )?here|in (?:this|the) room)$")
_LINK = re.compile(r"(?: (?:in|on|at))?(?: (?:the|my|our))?$")
_ARTICLE = re.compile(r"^(?:the|my|our) ")
_LAST_WORD = re.compile(r" (?:lock|sensor|list|switch|plug|scene)$")
# Home Assistant puts a sensor's class after its device's name: "Front Door Door".
_CONTACT = re.compile(
    r"(.*?\b(?:door|window|gate))(?: (?:door|window|contact|sensor|opening|open|state|status))+"
)
# What follows the noun in "Lamp 1", "Curtain left" and "Fan by the window".
_AFTER_NOUN = re.compile(
    r"(?: (?:\d+|[a-z]|left|right|middle|center|north|south|east|west))*"
    r"(?: (?:by|in|on|at|near|over|under|above|behind|beside|next to) .+)?$"
)
_SHORT_ROOMS = ("bedroom", "bathroom", "office", "hallway", "garage")


@dataclass(frozen=True, slots=True)
class Thing:
    """All that a phrase can mean, before the verb and the speaker's room narrow it."""

    devices: Sequence[Device] = ()  # of its sort
    named: Sequence[Device] = ()  # that have it as a name, which come first
    sort: str = ""
    called: str = ""  # which something unexposed may be
    several: bool = False  # a room's are meant together
    placed: bool = False  # it says where, or that it is everywhere
    of_its_room: Sequence[Device] = ()  # if the name is a room's too, what else it may mean
    in_full: str = ""  # `called` with its room's whole name, if that was cut short


class Things:
    """The English names of one home."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self.places: dict[str, frozenset[str]] = {}
        self._by_name: dict[str, list[Device]] = {}
        self._by_part: dict[str, list[Device]] = {}
        self._by_sort: dict[str, list[Device]] = {}
        self._words: dict[Device, set[str]] = {}
        rooms = {area.id: list(map(_key, area.names)) for area in names.catalog.areas}
        for area in names.catalog.areas:
            for name in filter(None, (*rooms[area.id], *map(_key, area.floor_names))):
                self.places[name] = self.places.get(name, frozenset()) | {area.id}
        self._in_full = _short_names(rooms, self.places)
        self.places |= {short: self.places[full] for short, full in self._in_full.items()}
        for device in names.catalog.devices:
            keys = set(filter(None, map(_key, (*device.names, *device.nicknames))))
            self._words[device] = {word for key in keys for word in key.split()}
            room = rooms.get(device.area.id, ()) if device.area else ()
            for index, each in (
                (self._by_name, keys),
                (self._by_part, _parts(device, keys, room)),
                (self._by_sort, self._sorts(device, keys)),
            ):
                for key in each:
                    index.setdefault(key, []).append(device)

    def in_text(self, text: str, situation: Situation) -> tuple[dict[str, Thing], list[str]]:
        """Return the phrases of a text that mean devices, and those that are places."""
        words = text.split()
        phrases = dict.fromkeys(
            " ".join(words[start:end])
            for start in range(len(words))
            for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1)
        )
        things = {each: thing for each in phrases if (thing := self.find(each, situation))}
        return things, [each for each in phrases if each in self.places]

    def find(self, phrase: str, situation: Situation) -> Thing | None:
        """Return what the whole of a phrase means."""
        if phrase in _PRONOUNS:
            last = situation.topic.devices if situation.topic else ()
            return Thing(last, several=True, placed=True) if last else None
        if phrase not in self._by_name and (every := _ALL.match(phrase)):
            thing = self._placed(phrase[every.end() :], situation.here)
            devices = thing and ((thing.sort and thing.devices) or thing.named)
            if not thing or not devices or (phrase.startswith("both") and len(devices) != 2):
                return None
            return Thing(devices, sort=thing.sort, several=True, placed=True)
        return self._placed(phrase, situation.here)

    def find_in(self, noun: str, place: str) -> Thing | None:
        """Return the "lamp" of the "bedroom"."""
        called = f"{place} {noun}"
        in_full = f"{self._in_full[place]} {noun}" if place in self._in_full else ""
        if whole := self._by_name.get(called) or self._by_name.get(in_full):
            return Thing(named=whole, called=called, placed=True)
        thing = _within(self._bare(noun), self.places[place])
        return thing and replace(thing, called=called, in_full=in_full)

    def among(self, phrase: str, offered: Sequence[Device]) -> list[Device]:
        """Return those of some devices that "bedroom" or "desk" singles out."""
        if areas := self.places.get(phrase):
            if there := _inside(offered, areas):
                return there
        elif thing := self._placed(phrase, None):
            meant = {*thing.named} & {*offered} or {*thing.devices}
            return [each for each in offered if each in meant]
        words = set(phrase.split())
        return [each for each in offered if words <= self._words.get(each, set())]

    def _placed(self, phrase: str, here: Area | None) -> Thing | None:
        # The "garage door" is not any door in the garage.
        if (phrase in self._by_name or phrase.removesuffix("s") in NOUNS) and (
            thing := self._bare(phrase)
        ):
            return thing
        if end := _WHOLE_HOME.search(phrase):
            thing = self._bare(phrase[: end.start()])
            return thing and replace(thing, placed=True)
        if end := _HERE.search(phrase):
            return _within(self._bare(phrase[: end.start()]), frozenset({here.id} if here else ()))
        placed = (self.find_in(*each) for each in self._nouns_and_places(phrase))
        return next(filter(None, placed), None) or self._bare(phrase)

    def _nouns_and_places(self, phrase: str) -> Iterator[tuple[str, str]]:
        for space in re.finditer(" ", phrase):
            before, after = phrase[: space.start()], phrase[space.end() :]
            if before in self.places:
                yield after, before
            if after in self.places:
                yield _LINK.sub("", before), after

    def _bare(self, noun: str) -> Thing | None:
        if noun == "everything":
            return Thing(self._by_sort.get(noun, ()), sort=noun, several=True)
        if noun in roles.AIR_MEASURES:  # which is the room's, whatever a sensor is called
            return None
        one = noun.removesuffix("s")
        sort = NOUNS.get(noun) or NOUNS.get(one, "")
        devices = self._by_sort.get(sort, ())
        named = self._by_name.get(noun, [])
        # The "Bedroom Lamp" is a "lamp" too, but the "Bedroom Light" is not all of the "lights".
        # Nor is the "Garage Door" just "the door".
        parts = self._by_part.get(noun, [])
        if sort and parts and sort not in valves.SORTS:
            named = named + [each for each in parts if each in devices]
        elif named and not sort:  # the "Front Door" is a lock, and its contact says if it is open
            devices = [each for each in parts if each.kind is Kind.BINARY_SENSOR]
        named = named if sort else named or parts
        if not (named or sort):
            named = self._by_name.get(one if one != noun else f"{noun}s", [])
        several = bool(sort) and (
            noun not in NOUNS or sort in ("light", "curtain", "blind", "shade")
        )
        if not (devices or named):
            return None
        areas = self.places.get(noun)
        others = _inside(self._by_sort.get("everything", ()), areas) if areas else ()
        return Thing(devices, named, sort, noun, several, of_its_room=others)

    def _sorts(self, device: Device, keys: set[str]) -> set[str]:
        """A part of another appliance, or a car's door, answers only to its name."""
        if device.kind is Kind.SENSOR:
            measure = device.device_class or ""
            assigned = device.area and device.entity_id in device.area.meters
            of_room = measure in roles.AIR_MEASURES and roles.measures_its_room(device)
            return {measure} if assigned or (of_room and not device.minor) else set()
        if (
            device.minor
            or (device.kind is Kind.LIGHT and roles.is_pilot_lamp(device))
            or roles.is_lock_switch(device)
            or self._names.is_chattel(device)
            or len(device.member_areas) > 1
            or any(map(_KEPT_RUNNING.search, keys))
            or self._names.is_about(device, ("aquarium", "pet"))
        ):
            return set()
        sorts = {str(device.kind)}
        heads = [_AFTER_NOUN.sub("", key, count=1) for key in keys]
        endings = {head.rpartition(" ")[2].removesuffix("s") for head in heads}
        match device.kind:
            case Kind.COVER | Kind.MEDIA_PLAYER | Kind.HUMIDIFIER if device.device_class:
                sorts = {device.device_class} | sorts - {"humidifier"}
            case Kind.COVER | Kind.MEDIA_PLAYER:
                sorts |= _last_of(heads, ("curtain", "blind", "shade", "shutter", "tv", "speaker"))
                sorts |= {"garage"} if any("garage door" in key for key in keys) else set()
            case Kind.BINARY_SENSOR:
                sorts |= {device.device_class or ""} & {"door", "window", "garage_door"}
            case Kind.LOCK if roles.locks_a_door(device):
                sorts.add("door")
            case Kind.TODO if any(map(_SHOPPING.search, (*keys, device.entity_id))):
                sorts.add("shopping")
            case Kind.LIGHT:
                sorts |= _last_of(heads, ("lamp",))
            case "valve":
                sorts |= valves.sorts_of(device, keys)
            case Kind.SWITCH:
                sorts |= (endings | self._names.sorts(device)) & {"light", "lamp", "fan"}
                sorts |= endings & {"sprinkler"}
                sorts |= {"light"} if "lamp" in sorts else set()
        sorts = {_SAME_SORT.get(each, each) for each in sorts}
        return sorts | {"everything"} if sorts & _EVERYDAY else sorts


def _key(name: str) -> str:
    return _ARTICLE.sub("", plain(name))


def _parts(device: Device, keys: set[str], rooms: Sequence[str]) -> set[str]:
    """Return "lamp" for the "Bedroom Lamp" in the bedroom, and "back door" for its "Lock"."""
    parts = keys | {key.removeprefix(f"{room} ") for key in keys for room in rooms}
    if device.kind is Kind.BINARY_SENSOR:
        parts |= {found[1] for found in map(_CONTACT.fullmatch, parts) if found}
    return (parts | {_LAST_WORD.sub("", each) for each in parts}) - keys


def _last_of(names: Sequence[str], nouns: Sequence[str]) -> set[str]:
    """Return "tv" for the "LG TV OLED55", but not for the "TV Speaker" or the "TV Room Sonos"."""
    noun = rf"\b({'|'.join(nouns)})s?\b(?! (?:room|sound ?bar))"
    return {each for name in names for each in re.findall(noun, name)[-1:]}


def _short_names(rooms: Mapping[str, Sequence[str]], taken: Container[str]) -> dict[str, str]:
    """Return "master bedroom" for "bedroom", in a home with no other."""
    short = {}
    for noun in _SHORT_ROOMS:
        found = [[name for name in names if noun in name.split()] for names in rooms.values()]
        if noun not in taken and len(found := list(filter(None, found))) == 1:
            name = found[0][0]
            if name.endswith(noun) and not name.startswith(("guest", "spare")):
                short[noun] = name
    return short


def _inside(devices: Sequence[Device], areas: frozenset[str]) -> list[Device]:
    return [each for each in devices if each.area and each.area.id in areas]


def _within(thing: Thing | None, areas: frozenset[str]) -> Thing | None:
    if not thing:
        return None
    devices, named = _inside(thing.devices, areas), _inside(thing.named, areas)
    if thing.several and len(areas) > 1 and devices:  # a floor's lights, whatever some are called
        named = []
    return replace(thing, devices=devices, named=named, placed=True) if devices or named else None
