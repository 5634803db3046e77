"""The exposed devices and their rooms, without their states."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from .commands import Action
from .lessons import Lesson


class Kind(StrEnum):
    """The kinds of device that the grammar has rules for. Any other goes by its actions."""

    ALARM_PANEL = "alarm_control_panel"
    AUTOMATION = "automation"
    BINARY_SENSOR = "binary_sensor"
    BUTTON = "button"
    CLIMATE = "climate"
    COVER = "cover"
    FAN = "fan"
    HUMIDIFIER = "humidifier"
    LIGHT = "light"
    LOCK = "lock"
    MEDIA_PLAYER = "media_player"
    NUMBER = "number"
    SCENE = "scene"
    SCRIPT = "script"
    SELECT = "select"
    SENSOR = "sensor"
    SIREN = "siren"
    SWITCH = "switch"
    TODO = "todo"
    VACUUM = "vacuum"
    WATER_HEATER = "water_heater"
    WEATHER = "weather"


@dataclass(frozen=True, slots=True)
class Area:
    """A room."""

    id: str
    names: tuple[str, ...]  # its name, then its aliases
    floor_names: tuple[str, ...] = ()
    meters: tuple[str, ...] = ()  # the sensors assigned to it for temperature and humidity


class FieldKind(StrEnum):
    """The selectors whose values can be spoken."""

    AREA = auto()
    BOOLEAN = auto()
    DURATION = auto()
    NUMBER = auto()
    SELECT = auto()
    TEXT = auto()
    TIME = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class FieldOption:
    """One of the values that a field offers."""

    value: str
    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ScriptField:
    """Something that a script can be given."""

    key: str
    name: str
    kind: FieldKind
    needed: bool = False  # it is required, and has no default
    options: tuple[FieldOption, ...] = ()
    multiple: bool = False
    low: float | None = None
    high: float | None = None
    unit: str = ""
    unit_s: int = 0  # if it is a number of seconds, minutes or hours

    def is_in_range(self, value: float) -> bool:
        """Return whether a value keeps to its limits, which only a number has."""
        return (self.low is None or value >= self.low) and (self.high is None or value <= self.high)


@dataclass(frozen=True, slots=True)
class Device:
    """One exposed entity."""

    entity_id: str
    kind: str  # the name of a `DeviceKind`
    names: tuple[str, ...]  # what is said for it, then its other names and aliases
    area: Area | None = None
    device_class: str | None = None
    actions: frozenset[Action] = frozenset()
    hardware: str | None = None  # the name of the thing it is part of, such as a meter
    assumed: bool = False  # it cannot report, so its state is only what it was last sent
    members: tuple[str, ...] = ()  # of a group, exposed or not
    member_areas: frozenset[str] = frozenset()
    minor: bool = False  # a part of another appliance: a purifier's lamp, a relay's thermometer
    on_unlocks: bool = False  # if it is a lock's switch. Otherwise nothing says which way it works
    fields: tuple[ScriptField, ...] = ()  # a script's
    integration: str | None = None  # its domain
    hardware_id: str | None = None  # equal for the entities of one appliance
    model: str | None = None  # of that appliance
    unit: str = ""  # of what `set` sets
    given: tuple[str, ...] = ()  # its name and aliases in Home Assistant, if `names` has others
    coded: bool = False  # that name holds an address or a property, so only all of it counts
    setting: tuple[str, ...] = ()  # if it is only a setting of an appliance, the words for that
    nicknames: tuple[str, ...] = ()  # taught by voice. They say nothing of what it is, or where

    @property
    def given_names(self) -> tuple[str, ...]:
        """Return its name in Home Assistant, then its aliases."""
        return self.given or self.names

    @property
    def is_respoken(self) -> bool:
        """Return whether it is spoken of by another name than Home Assistant's."""
        return self.names[:1] != self.given_names[:1]

    def as_given(self) -> Device:
        """Return it under the names that it has in Home Assistant."""
        return replace(self, names=self.given, given=(), coded=False) if self.given else self

    def __hash__(self) -> int:
        """A large home's devices go into sets by the thousand, and the id tells them apart."""
        return hash(self.entity_id)


@dataclass(frozen=True, slots=True)
class Label:
    """What to call a device aloud."""

    name: str
    room: str | None = None
    given: Label | None = None  # for other languages, if the name is Neko's own Japanese


@dataclass(frozen=True, slots=True)
class Catalog:
    """All that Neko may name. An air conditioner's twin switch is left out."""

    areas: tuple[Area, ...]
    devices: tuple[Device, ...]
    lessons: tuple[Lesson, ...] = ()

    def is_only_renamed(self, old: Catalog) -> bool:
        """Return whether it differs from an earlier one in nothing but its devices' names."""
        if old is self or (old.areas, len(old.devices)) != (self.areas, len(self.devices)):
            return old is self
        return old.lessons == self.lessons and all(
            was is now
            or now
            == replace(
                was, names=now.names, hardware=now.hardware, given=now.given, coded=now.coded
            )
            for was, now in zip(old.devices, self.devices, strict=True)
        )
