"""Gives a device the name that people have for it, where an integration has named it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from ....types.catalog import Area, Device, Kind
from ..text.folding import fold, is_japanese
from .given_names import NameTerm, TermRole, appliance_terms, split_property, usual_word
from .nouns import Nouns
from .vocabulary import vocabulary

MAX_LENGTH = 160  # a longer name is left as it is

_NOUNS = Nouns(())
_THINGS = frozenset(tag for entry in vocabulary("thing") for tag in entry.labels)
# Only their owner names these.
_AS_NAMED = (Kind.SCENE, Kind.SCRIPT, Kind.TODO, Kind.WEATHER, "person")
# Home Assistant puts the name of the Remo itself before those of its appliances.
_HUB = re.compile("^.+ (?=Nature Remo )")
_REMO = ("リモ",)
_METERS = (Kind.SENSOR, Kind.BINARY_SENSOR)
_DOORS = ("door", "window", "opening", "garage_door")
_WITH_A_LAMP = frozenset(
    {"purifier", "humidifier", "dehumidifier", "climate", "circulator", "floor_fan", "vacuum"}
    | {"hub", "outlet", "camera"}
)
_NEVER_OFF = frozenset({"meter", "solar", "storage_battery", "fridge"})
_NOT_SAID = (TermRole.PREFIX, TermRole.ADDRESS)
_PRODUCTS = (TermRole.THING, TermRole.HOLDER)
_OF_READINGS = (TermRole.READING, TermRole.ALONE, TermRole.OPENING)
_BESIDE_MAIN = {TermRole.POWER: "主電源", TermRole.TARGET: "設定値"}


@dataclass(frozen=True, slots=True)
class DeviceNaming:
    """A device under its spoken names, and how its given one relates it to others."""

    device: Device
    appliance: str = ""  # as the given name has it, folded
    role: TermRole | None = None  # of its property
    beside_main: Device | None = None  # what it is if its appliance has an entity of its own
    by_room: bool = False  # its appliance is named for no more than a room


@dataclass(frozen=True, slots=True)
class _Appliance:
    """What the start of a name says."""

    room: str  # ends in の
    words: tuple[str, ...]  # said for it, then understood. Empty if it has only a room or a code
    plain: str  # as given, less its address

    @property
    def name(self) -> str:
        return self.room + self.words[0] if self.words else self.room.removesuffix("の")

    @property
    def tags(self) -> frozenset[str]:
        return _NOUNS.read(self.words[0]).tags if self.words else frozenset()

    def own(self, word: str) -> str:
        return f"{self.name}の{word}" if self.name else word


@lru_cache(maxsize=16384)  # every entity is read again when an area changes
def respeak(device: Device, *, auxiliary: bool = False) -> DeviceNaming:
    """Read a device's given name. An `auxiliary` one has an entity category."""
    given = device.names[0] if device.names else ""
    if device.kind in _AS_NAMED or not 0 < len(given) <= MAX_LENGTH:
        return DeviceNaming(device)
    given = _HUB.sub("", given)
    measure = device.device_class if device.kind is Kind.SENSOR else None
    start, part = split_property(given, {device.kind, measure}, device.hardware)
    appliance = _appliance(start, device.area)
    if part and part.role is TermRole.LAMP and not (auxiliary or appliance.tags & _WITH_A_LAMP):
        start, part, appliance = given, None, _appliance(given, device.area)
    by_room = bool(appliance.room) and not appliance.words
    auxiliary &= device.kind is not Kind.SENSOR and device.device_class not in _DOORS
    if part is None:
        return _without_property(device, appliance, by_room=by_room, auxiliary=auxiliary)
    if not appliance.words and (model := _model_words(device)) and part.role not in _OF_READINGS:
        appliance = replace(appliance, words=model)
    beside_main = None
    if word := _BESIDE_MAIN.get(part.role):
        beside_main = _as_setting(device, appliance, [word])
    named = _with_property(device, appliance, part, auxiliary=auxiliary)
    return DeviceNaming(named, fold(start), part.role, beside_main, by_room)


def spoken_appliance(hardware: str, area: Area | None) -> str:
    """Return what is said for a device of the registry."""
    return _appliance(hardware[:MAX_LENGTH], area).name


def _appliance(text: str, area: Area | None) -> _Appliance:
    if is_japanese(text):  # an appliance's name may be in the registry and in the entity's too
        text = " ".join(dict.fromkeys(text.split(" ")))
    terms = appliance_terms(text, placed=area is not None)
    roles = {term.role for term in terms}
    plain = text
    if TermRole.ADDRESS in roles:
        plain = " ".join(term.written for term in terms if term.role is not TermRole.ADDRESS)
    said = [term for term in terms if term.role not in _NOT_SAID]
    if len(said) == 1 and _is_room(said[0].written, area):
        if is_japanese(text) or TermRole.ROOM not in roles:
            return _Appliance(f"{_room_name(said[0].written, area)}の", (), plain)
    elif len(said) == len(terms) and all(is_japanese(term.written) for term in terms):
        return _Appliance("", (text,) if text else (), plain)
    known = roles & {*_PRODUCTS, TermRole.ROOM, TermRole.ADDRESS, TermRole.CODE}
    if TermRole.FOREIGN in roles or not known:
        kept = text if len(said) == len(terms) else " ".join(term.written for term in said)
        return _Appliance("", (kept,) if kept else (), plain)
    rooms = [t for t in said if t.role is TermRole.ROOM or _is_room(t.written, area)]
    here = [fold(name) for name in area.names if name.isascii()] if area else []
    room = "".join(
        f"{_room_name((term.spoken or (term.written,))[0], area)}の"
        for term in rooms
        if fold(term.written) not in here  # a label says it
    )
    rest = [term for term in said if term not in rooms]
    # 「Remo mini 和室 照明」 is a light, which the Remo only works.
    worked = [term for term in rest if term.spoken != _REMO]
    if any(_NOUNS.read(word).tags & _THINGS for word in _words(worked)):
        rest = worked
    words = _words(rest)
    # 「和室の窓 Contact Sensor」 is spoken of as the window.
    own = _words([term for term in rest if term.role is TermRole.OWN])
    if own and words[0] == f"{own[0]}開閉センサー" and _NOUNS.read(own[0]).head & {*_DOORS}:
        words = (own[0], *words)
    return _Appliance(room, words, plain)


def _words(terms: Sequence[NameTerm]) -> tuple[str, ...]:
    said = [term.spoken for term in terms if term.spoken]
    ways = ("".join(dict.fromkeys(each[way] for each in said)) for way in (0, -1))
    return tuple(filter(None, dict.fromkeys(ways)))


def _is_room(word: str, area: Area | None) -> bool:
    if area and fold(word) in map(fold, area.names):
        return True
    noun = _NOUNS.read(word) if len(word) < 10 else None
    return bool(noun and noun.places and not noun.tags) or word.endswith("部屋")


def _room_name(word: str, area: Area | None) -> str:
    """Return the area's own name for its synonym, or 「LDKのリビングの照明」 would be said."""
    own = area.names[0] if area else word
    same = (places := _NOUNS.read(word).places) and places == _NOUNS.read(own).places
    return own if same and (is_japanese(own) or own.isupper()) else word


def _model_words(device: Device) -> tuple[str, ...]:
    """A Nature Remo's appliances all have the model of the Remo."""
    terms = appliance_terms(device.model or "")
    things = [term.spoken for term in terms if term.role is TermRole.THING]
    return things[0] if len(things) == 1 and things[0] != _REMO else ()


def _without_property(
    device: Device, appliance: _Appliance, *, by_room: bool, auxiliary: bool
) -> DeviceNaming:
    given = device.names[0]
    tail = given.removeprefix(f"{device.hardware} ") if device.hardware else given
    beside_main = None
    if tail != given and (auxiliary or (device.kind is Kind.SWITCH and tail.isascii())):
        whole = _appliance(device.hardware or "", device.area)
        beside_main = _as_setting(device, whole, [tail])
    if auxiliary:
        return DeviceNaming(beside_main or replace(device, minor=True, setting=(given,)))
    names = _main_names(device, appliance)
    return DeviceNaming(
        _renamed(device, names, appliance.plain), fold(given), None, beside_main, by_room
    )


def _main_names(device: Device, appliance: _Appliance) -> list[str]:
    """Return the names of an entity that is its appliance."""
    words = appliance.words
    if device.kind is Kind.SENSOR:
        measure = usual_word(device.device_class)
        if measure and appliance.name != device.names[0] and not _says_more(appliance):
            return [appliance.own(measure)]
        return [appliance.name or device.names[0]]
    if words and not words[0].isdecimal():
        names = [appliance.room + word for word in words]
        model = _model_words(device) if device.model and device.kind not in _METERS else ()
        return names + list(model if model and not appliance.tags & _THINGS else ())
    if appliance.plain == device.names[0] == appliance.name and device.kind not in (
        Kind.LIGHT,
        Kind.CLIMATE,
    ):
        # A lock called 勝手口, or a Bot called お風呂.
        return [appliance.name, *(appliance.room + word for word in _model_words(device))]
    usual = usual_word(device.device_class, device.kind)
    if device.kind is Kind.LIGHT and (appliance.room or device.members):
        usual = "照明"
    elif device.kind is Kind.SWITCH and appliance.room:
        usual = ""
    nouns = _model_words(device) or ((usual,) if usual else ())
    names = [appliance.room + noun + "".join(words) for noun in nouns]
    return names or [appliance.name or device.names[0]]


def _says_more(appliance: _Appliance) -> bool:
    return bool(appliance.words) and "meter" not in appliance.tags


def _with_property(
    device: Device, appliance: _Appliance, part: NameTerm, *, auxiliary: bool
) -> Device:
    word, tags = part.spoken[0] if part.spoken else "", appliance.tags
    names, plain = [appliance.own(word)], f"{appliance.plain} {word}"
    match part.role:
        case TermRole.UNLISTED:
            return _as_setting(device, appliance, [part.written])
        case TermRole.SETTING | TermRole.LAMP:
            return _as_setting(device, appliance, part.spoken)
        case TermRole.POWER if tags & _NEVER_OFF and part.written.casefold() == "operation status":
            return _as_setting(device, appliance, [_BESIDE_MAIN[part.role]])
        case TermRole.POWER:
            # It may be a lock's terminal, and nothing says which way that works.
            device = replace(device, on_unlocks=False)
            names = _main_names(device, appliance)
        case TermRole.LOCK:
            device = replace(device, on_unlocks=True)
            names = [appliance.name] if "lock" in tags and word == "鍵" else names
        case TermRole.OPENING if "lock" in tags:
            place = appliance.name.rpartition("の")[0]
            names = [f"{place}の{word}" if place else word]
            plain = names[0]
        case TermRole.OPENING if tags & {"contact", "door", "window"}:
            names, plain = [appliance.name], appliance.plain
        case TermRole.ALONE:
            names = [appliance.room + word if device.kind is Kind.BINARY_SENSOR else word]
        case TermRole.AIR:
            device = replace(device, minor=False)
        case TermRole.READING if is_japanese(part.written) and _is_as_given(device, appliance):
            return device
        case _ if auxiliary:
            return _as_setting(device, appliance, [word])
    return _renamed(device, names, plain)


def _is_as_given(device: Device, appliance: _Appliance) -> bool:
    return device.names[0].rpartition(" ")[0] == appliance.name


def _as_setting(device: Device, appliance: _Appliance, words: Sequence[str]) -> Device:
    """One of unknown meaning has only its English to answer to."""
    if not appliance.name:
        appliance = replace(appliance, words=("機器",))
    unknown = "その他の情報" if device.kind in _METERS else "その他の設定"
    spoken = [appliance.own(word) for word in words] if is_japanese(words[0]) else []
    named = _renamed(device, spoken or [appliance.own(unknown)], f"{appliance.plain} {words[0]}")
    return replace(named, minor=True, setting=tuple(words))


def _renamed(device: Device, spoken: Sequence[str], plain: str) -> Device:
    """An alias in Japanese is what its owner says, so it comes before a name that Neko made."""
    given, *aliases = device.names
    if spoken[0] == given:
        names = (*device.names, *spoken)
    else:
        names = (*filter(is_japanese, aliases), *spoken, *device.names, plain.strip())
    if (names := tuple(dict.fromkeys(filter(None, names)))) == device.names:
        return device
    coded = spoken[0] != given and fold(plain) != fold(given)
    return replace(device, names=names, given=device.names, coded=coded)
