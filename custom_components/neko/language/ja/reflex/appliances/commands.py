"""What a wish tells one device to do."""

from dataclasses import dataclass, replace

from .....types.catalog import Device, Kind
from .....types.commands import Action, Command, Setting
from .....types.parse import Offers
from ...names.options import STRENGTHS, matching_option, meaning_of
from ..adjustments import CHANGES
from ..clause import Clause
from ..words import Part
from .wishes import CHOOSING, ENDING, MAX_NUMBERED, SettingWish

_AIRCON_MODES = ("auto", "cool", "heat", "dry", "fan_only")
_MOVING = ("up", "down", "drop", "stronger", "weaker", "louder", "quieter")
_SPEED_STEP = 20
_TILT_STEP = 20


@dataclass(frozen=True, slots=True)
class Selection:
    """Commands for a device. One that is not `offered` will be refused in words."""

    commands: tuple[Command, ...]
    offered: bool = True


def fit(wish: SettingWish, clause: Clause, device: Device, offers: Offers) -> Selection | None:
    """Return what a clause tells a device to do, or None if that is not this reader's to say."""
    if not (settings := wish.settings(device.kind)):
        return None
    if device.kind is Kind.COVER:
        return _tilt(wish, clause, device, offers)
    if wish.about == "swing" or (wish.about == "vane" and wish.axis and not wish.option):
        return _swing(wish, clause, device, offers)
    if wish.axis:
        settings = (Setting.SWING_SIDEWAYS if wish.axis == "horizontal" else Setting.SWING,)
    if nudge := _nudge(wish, clause, settings[0]):
        return Selection((nudge,), settings[0] in offers)
    if wish.option:
        return _named(wish, clause, device, offers, settings)
    return _unnamed(wish, clause, device, offers, settings[0])


def _select(setting: Setting, option: str) -> Command:
    return Command(Action.SELECT, option=option, setting=setting)


def _first_offered(offers: Offers, *choices: tuple[Setting, str]) -> Selection:
    for setting, option in choices:
        if matching_option(option, setting, offers.get(setting, ())) is not None:
            return Selection((_select(setting, option),))
    # The refusal is about the setting that has such options elsewhere.
    setting, option = next((each for each in choices if meaning_of(each[1], each[0])), choices[0])
    return Selection((_select(setting, option),), offered=False)


def _nudge(wish: SettingWish, clause: Clause, setting: Setting) -> Command | None:
    """Return the step of 「もう少し下に」, which is not all the way down."""
    way = {"top": 1, "bottom": -1}.get(meaning_of(wish.option, setting) or "")
    a_little = clause.label(Part.DEGREE) in ("small", "more") and clause.verb in CHOOSING
    return Command(Action.SELECT, step=way, setting=setting) if way and a_little else None


def _named(
    wish: SettingWish, clause: Clause, device: Device, offers: Offers, settings: tuple[Setting, ...]
) -> Selection | None:
    meaning = meaning_of(wish.option, Setting.PRESET)
    if device.kind is Kind.CLIMATE and not wish.about and meaning in _AIRCON_MODES:
        return None  # 「エアコンを自動にして」 is how it runs
    found = _first_offered(offers, *((each, wish.option) for each in settings))
    if clause.verb in ENDING:
        setting = found.commands[0].setting
        ends = found.offered and setting in (Setting.PRESET, Setting.EFFECT)
        if ends and setting and "to" not in clause.own.values():
            return _first_offered(offers, (setting, "none"))  # 「エコモード解除」
        return None
    # 「風量を弱に下げて」
    if clause.verb not in CHOOSING and not (clause.verb in _MOVING and "to" in clause.particles):
        return None
    has_speed = Action.SPEED in device.actions
    if meaning == "quiet" and not (found.offered or wish.is_mode) and device.kind is not Kind.LIGHT:
        if has_speed:
            return Selection((Command(Action.SPEED, step=-_SPEED_STEP),))
        least = _first_offered(offers, (settings[0], "minimum"))
        return least if least.offered else found
    if has_speed and meaning in STRENGTHS and not (found.offered and _is_exact(wish, offers)):
        return None  # the clause grammar makes a percentage of 強
    return found


def _is_exact(wish: SettingWish, offers: Offers) -> bool:
    """Tell whether a preset is the very one that was said, and not a place among others."""
    meanings = {meaning_of(each, Setting.PRESET) for each in offers.get(Setting.PRESET, ())}
    return meaning_of(wish.option, Setting.PRESET) in meanings


def _unnamed(
    wish: SettingWish, clause: Clause, device: Device, offers: Offers, setting: Setting
) -> Selection | None:
    """Read a number, a step, or the end of an effect."""
    amount = clause.slots.get(Part.AMOUNT)
    if Action.SPEED in device.actions and wish.about == "speed":
        numbered = amount and not amount.label and Setting.FAN_SPEED in offers
        if not numbered:
            return None
        setting = Setting.FAN_SPEED  # 「風量2にして」 is a notch, and not 2%
    if clause.verb in ENDING and setting is Setting.EFFECT:
        return _first_offered(offers, (setting, "none"))
    if clause.verb in (*ENDING, "start") and wish.about in ("vane", "slats"):
        return _swing(wish, clause, device, offers)
    if amount and amount.label in ("", "notch") and amount.value <= MAX_NUMBERED:
        if clause.verb in CHOOSING or (clause.absolute and clause.verb in _MOVING):
            return _first_offered(offers, (setting, f"{amount.value:g}"))
    elif amount and amount.label != "degree":
        return None
    if clause.verb == "set" and wish.about and not clause.slots:
        return Selection((Command(Action.SELECT, setting=setting),), setting in offers)  # to what?
    if clause.verb not in _MOVING or wish.about not in ("vane", "slats", "suction"):
        return None
    if setting is Setting.DIRECTION:
        return None
    sign = CHANGES[clause.verb][0]
    if clause.label(Part.DEGREE) == "most":
        ends = ("top", "bottom") if setting is Setting.SWING else ("maximum", "minimum")
        return _first_offered(offers, (setting, ends[sign < 0]))
    step = Command(Action.SELECT, step=sign * (amount.value if amount else 1), setting=setting)
    return Selection((step,), setting in offers)


def _swing(wish: SettingWish, clause: Clause, device: Device, offers: Offers) -> Selection | None:
    meaning = meaning_of(wish.option, Setting.SWING)
    if clause.verb not in (*CHOOSING, *ENDING) or Part.AMOUNT in clause.slots:
        return None
    if wish.option and meaning != "off":
        chooses = clause.verb in CHOOSING and meaning
        return _first_offered(offers, (Setting.SWING, wish.option)) if chooses else None
    stops = clause.verb in ENDING or meaning == "off"
    option = "off" if stops else "on"
    if wish.axis == "horizontal":
        one_menu = Setting.SWING_SIDEWAYS not in offers and device.kind is Kind.CLIMATE
        if device.kind is Kind.FAN:
            return _first_offered(offers, (Setting.SWING, option))
        if one_menu and matching_option(wish.axis, Setting.SWING, offers.get(Setting.SWING, ())):
            return _first_offered(offers, (Setting.SWING, "off" if stops else wish.axis))
        return _first_offered(offers, (Setting.SWING_SIDEWAYS, option))
    if wish.axis and device.kind is Kind.FAN:
        return None  # its one oscillation does not say which way it swings
    both = [_first_offered(offers, (each, option)) for each in wish.settings(device.kind)]
    if (wish.axis == "both" or (stops and not wish.axis)) and all(each.offered for each in both):
        return Selection(tuple(each.commands[0] for each in both))
    if wish.axis:
        return _first_offered(offers, (Setting.SWING, "off" if stops else wish.axis))
    return _first_offered(offers, (Setting.SWING, option), (Setting.SWING_SIDEWAYS, option))


def _tilt(wish: SettingWish, clause: Clause, device: Device, offers: Offers) -> Selection | None:
    amount, able = clause.slots.get(Part.AMOUNT), Action.TILT in device.actions
    if wish.option:
        # 「ブラインド全開にして」 raises it.
        slats = wish.about or not meaning_of(wish.option, Setting.FAN_SPEED)
        known = slats and meaning_of(wish.option, Setting.SLATS) in ("level", "shut")
        if not known or amount or clause.verb not in (*CHOOSING, "open", "close"):
            return None
        return _first_offered(offers, (Setting.SLATS, wish.option))
    sign = {"open": 1, "close": -1}.get(clause.verb, 0)
    if amount:
        if amount.label not in ("", "percent", "level") or not (sign or clause.verb in CHOOSING):
            return None
        closed = sign < 0 and not clause.absolute
        angle = Command(Action.TILT, 100 - amount.value if closed else amount.value)
        further = sign and ("further" in clause.particles or Part.DEGREE in clause.slots)
        return Selection(
            (replace(angle, value=None, step=sign * amount.value) if further else angle,), able
        )
    if sign and clause.label(Part.DEGREE) not in ("", "most"):
        return Selection((Command(Action.TILT, step=sign * _TILT_STEP),), able)
    return (
        _first_offered(offers, (Setting.SLATS, "level" if sign > 0 else "shut")) if sign else None
    )
