"""What a clause wants of a setting, before any device is chosen."""

from dataclasses import dataclass
from typing import Self

from .....types.catalog import Kind
from .....types.commands import Setting
from ...names.options import POSITIONS, STRENGTHS, meaning_of
from ..clause import LIGHT_VERBS, Clause, Target
from ..words import Part

STARTING = ("on", "start", "apply", "light")
ENDING = ("off", "stop", "quit", "release", "cancel", "unlight")
CHOOSING = (*LIGHT_VERBS, *STARTING, "aim", "back")
MAX_NUMBERED = 10  # a larger number is a percentage

# By what the setting was called, the settings that it may be on each kind, likeliest first.
_SETTINGS: dict[str, dict[str, tuple[Setting, ...]]] = {
    "": {
        Kind.CLIMATE: (Setting.PRESET, Setting.FAN_SPEED),
        Kind.FAN: (Setting.PRESET, Setting.DIRECTION),
        Kind.HUMIDIFIER: (Setting.PRESET,),
        Kind.VACUUM: (Setting.FAN_SPEED,),
        Kind.LIGHT: (Setting.EFFECT,),
        Kind.COVER: (Setting.SLATS,),
    },
    "speed": {
        Kind.CLIMATE: (Setting.FAN_SPEED, Setting.PRESET),
        Kind.FAN: (Setting.PRESET, Setting.DIRECTION),  # 回転 is its speed, or its direction
        Kind.HUMIDIFIER: (Setting.PRESET,),
        Kind.VACUUM: (Setting.FAN_SPEED,),
    },
    "suction": {Kind.VACUUM: (Setting.FAN_SPEED,)},
    "vane": {
        Kind.CLIMATE: (Setting.SWING, Setting.SWING_SIDEWAYS),
        Kind.FAN: (Setting.DIRECTION, Setting.SWING),
        Kind.COVER: (Setting.SLATS,),
    },
    "swing": {Kind.CLIMATE: (Setting.SWING, Setting.SWING_SIDEWAYS), Kind.FAN: (Setting.SWING,)},
    "slats": {Kind.COVER: (Setting.SLATS,), Kind.CLIMATE: (Setting.SWING,)},
    "direction": {Kind.FAN: (Setting.DIRECTION,)},
    "effect": {Kind.LIGHT: (Setting.EFFECT,)},
}
_ATTRIBUTES = frozenset({"speed", "mode", "setting", "mains", "sound", "position"})
_SLOTS = frozenset(
    {Part.MODE, Part.JOB, Part.AMOUNT, Part.DEGREE, Part.WH, Part.ASK, Part.STILL}
    | {Part.ALSO, Part.THEN, Part.PRONOUN, Part.WHEN, Part.DAY, Part.ALL}
)


def target_of(clause: Clause) -> Target:
    """Return what a clause names, which may be nothing."""
    return clause.targets[0] if clause.targets else Target()


@dataclass(frozen=True, slots=True)
class SettingTalk:
    """The last turn was about this setting, which 「やっぱり弱で」 is about too."""

    wish: SettingWish
    order: Clause | None = None  # for 「寝室も」 to repeat


@dataclass(frozen=True, slots=True)
class SettingWish:
    """The reader's own words in a clause."""

    about: str = ""  # a label of words.txt
    axis: str = ""
    option: str = ""  # as it was said
    is_mode: bool = False  # with モード or 運転 after it
    is_unknown: bool = False  # so that only モード says it is an option
    of_a_fan: bool = False  # 首振り, where an air conditioner would have スイング

    @classmethod
    def of(cls, clause: Clause) -> Self | None:
        """Return it, unless the clause says more than one thing."""
        said: dict[str, str] = {}
        for sort, _, word in (label.partition(":") for label in clause.own):
            if sort == "about" and word in ("oscillation", "neck", "still"):
                word = "swing"
            key = sort if sort in ("about", "axis") else "option"
            if key == "about" and {said.get(key), word} in ({"vane", "swing"}, {"slats", "swing"}):
                word = "swing"  # 「風向きをスイングにして」
            elif key in said:
                return None
            said[key] = word
        if not (clause.attributes <= _ATTRIBUTES and clause.slots.keys() <= _SLOTS):
            return None
        neck = "about:neck" in clause.own
        if neck and not (clause.verb == "aim" or target_of(clause).has_thing):
            return None  # 「首を回して」
        about, option = said.get("about", ""), said.get("option", "")
        if "about:still" in clause.own:
            option = option or "off"
        if not about and "speed" in clause.attributes:
            about = "speed"
        angle = meaning_of(option, Setting.SWING)
        if about == "speed" and angle in (*POSITIONS, "left", "right") and angle != "middle":
            about = "vane"  # 「風を下に向けて」
        sorts = {label.partition(":")[0] for label in clause.own}
        of_a_fan = neck or "about:oscillation" in clause.own
        is_mode = bool(sorts & {"mode", "unknown"}) or "mode" in clause.attributes
        return cls(about, said.get("axis", ""), option, is_mode, "unknown" in sorts, of_a_fan)

    def settings(self, kind: str) -> tuple[Setting, ...]:
        """Return the settings of a kind of device that it may be about, likeliest first."""
        if kind == Kind.CLIMATE and not self.about and self._is_a_position():
            return _SETTINGS["vane"][kind]  # 「エアコン下に向けて」
        if kind == Kind.CLIMATE and not self.about:
            meaning = meaning_of(self.option, Setting.PRESET)
            if meaning == "normal":
                return (Setting.PRESET,)  # 「普通に戻して」
            if meaning in STRENGTHS and not self.is_mode:
                return _SETTINGS["speed"][kind]
        return _SETTINGS["" if self.about == "mode" else self.about].get(kind, ())

    def _is_a_position(self) -> bool:
        is_speed = meaning_of(self.option, Setting.FAN_SPEED)
        return not is_speed and meaning_of(self.option, Setting.SWING) is not None
