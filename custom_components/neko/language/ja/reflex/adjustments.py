"""Orders that set or move a level: degrees, brightness, position, speed, volume, humidity."""

from dataclasses import dataclass, replace

from ....types.catalog import Device, Kind
from ....types.commands import Action, Command, Mode
from ..names.options import FULL_LIGHT
from .clause import LIGHT_VERBS, Clause
from .words import Part

# Each sort of device has one level. An infrared light is a switch, and is told that it has none.
LEVELS = {
    "climate": Action.AIRCON,
    "cover": Action.CURTAIN,
    "light": Action.BRIGHTNESS,
    "fan": Action.SPEED,
    "media_player": Action.VOLUME,
    "tv": Action.VOLUME,
    "humidifier": Action.HUMIDITY,
}
LEVEL_OF_ATTRIBUTE = {
    "temperature": Action.AIRCON,
    "room_temperature": Action.AIRCON,
    "brightness": Action.BRIGHTNESS,
    "illuminance": Action.BRIGHTNESS,
    "volume": Action.VOLUME,
    "sound": Action.VOLUME,
    "speed": Action.SPEED,
    "position": Action.CURTAIN,
    "humidity": Action.HUMIDITY,
}
IDLE_ATTRIBUTES = frozenset({"setting", "color", "mode", "mains", "state"})
# The verbs that move a level: which way, and the only level that they move.
CHANGES: dict[str, tuple[int, Action | None]] = {
    "up": (1, None),
    "down": (-1, None),
    "drop": (-1, None),
    "stronger": (1, None),
    "weaker": (-1, None),
    "louder": (1, None),
    "quieter": (-1, None),
    "hush": (-1, Action.VOLUME),
    "brighter": (1, Action.BRIGHTNESS),
    "dimmer": (-1, Action.BRIGHTNESS),
    "warmer": (1, Action.AIRCON),
    "cooler": (-1, Action.AIRCON),
    "open": (1, Action.CURTAIN),
    "close": (-1, Action.CURTAIN),
    "draw": (-1, Action.CURTAIN),
}
# One notch of each level, in degrees or percent. かなり is two.
_NOTCH = {
    Action.AIRCON: 1,
    Action.BRIGHTNESS: 20,
    Action.CURTAIN: 20,
    Action.SPEED: 20,
    Action.VOLUME: 5,
    Action.HUMIDITY: 5,
}
_SETTING_VERBS = (*LIGHT_VERBS, "on", "start", "apply", "light", "back")
_DIM_PERCENT = 30
_LOWEST_KELVIN = 1000
_SMALLEST_BARE_VALUE = 10  # 「扇風機3にして」 is a step on its dial, not 3%


@dataclass(frozen=True, slots=True)
class Appliance:
    """A device, with what decides the meaning of a verb for it."""

    device: Device
    sorts: frozenset[str]
    state: str | None


def adjust(clause: Clause, appliance: Appliance) -> Command | None:
    """Return the command for a value, a step, a colour or a mode."""
    kind = appliance.device.kind
    level = LEVELS.get(kind) or next((LEVELS[s] for s in LEVELS if s in appliance.sorts), None)
    if kind not in Kind and Action.OPEN in appliance.device.actions:
        level = Action.CURTAIN
    named = {LEVEL_OF_ATTRIBUTE.get(name) for name in clause.attributes - IDLE_ATTRIBUTES}
    sign, only = CHANGES.get(clause.verb, (0, None))
    if _is_about_speed(clause, appliance, named):
        level = Action.SPEED
    amount = clause.slots.get(Part.AMOUNT)
    full = clause.verb == "light" and amount and amount.value == 100  # 全灯
    if full and level is Action.BRIGHTNESS and level not in appliance.device.actions:
        return Command(Action.ON, option=FULL_LIGHT if kind is Kind.LIGHT else None)
    if (
        level is None
        or kind in (Kind.SCENE, Kind.SCRIPT, Kind.BUTTON)
        or not named <= {level}
        or only not in (None, level)
    ):
        return None
    # 「カーテンを半分で止めて」
    stops_at = clause.verb == "stop" and level is Action.CURTAIN and clause.absolute
    if not (sign or stops_at or clause.verb in _SETTING_VERBS):
        return None
    if level is Action.AIRCON:
        return _aircon(clause, appliance, sign)
    color = clause.label(Part.COLOR) or None
    if kelvin := _kelvin(clause):
        to_it = level is Action.BRIGHTNESS and (clause.absolute or not sign)
        return Command(Action.COLOR, color=f"{kelvin:.0f}K") if to_it else None
    if color:
        return _color(clause, color) if level is Action.BRIGHTNESS and not sign else None
    if clause.verb == "set" and not clause.has_setting and Part.DEGREE not in clause.slots:
        asks = Action.COLOR if "color" in clause.attributes else level
        return Command(asks) if named or level is Action.BRIGHTNESS else None  # it asks to what
    if "color" in clause.attributes or "mode" in clause.attributes:
        return None
    if Part.AMOUNT in clause.slots:
        return _by_amount(clause, level, sign) or _on_the_dial(clause, appliance, sign)
    return _by_degree(clause, appliance, level, sign) if sign else None


def _is_about_speed(clause: Clause, appliance: Appliance, named: set[Action | None]) -> bool:
    """Tell whether a device whose level is something else is to blow or suck harder."""
    device = appliance.device
    if device.kind is Kind.CLIMATE:
        # 「暖房の風量上げて」 only names the device, where 「冷房で風量50%」 also sets its mode.
        moves = clause.verb in CHANGES and all(each.implied for each in clause.targets)
        return named == {Action.SPEED} and (moves or Part.MODE not in clause.slots)
    harder = named == {Action.SPEED} or (not named and clause.verb in ("stronger", "weaker"))
    selects = Action.SELECT in device.actions and not clause.switching_on
    return harder and selects and device.kind in (Kind.HUMIDIFIER, Kind.VACUUM)


def _kelvin(clause: Clause) -> float | None:
    """Return the colour temperature of 「3000Kにして」 or 「色温度3000」."""
    amount = clause.slots.get(Part.AMOUNT)
    if amount is None:
        return None
    bare = not amount.label and "color" in clause.attributes and amount.value >= _LOWEST_KELVIN
    return amount.value if bare or amount.label == "kelvin" else None


def _color(clause: Clause, color: str) -> Command | None:
    if Part.AMOUNT not in clause.slots:
        return Command(Action.COLOR, color=color)
    command = _by_amount(clause, Action.BRIGHTNESS, 0)
    return command and replace(command, action=Action.COLOR, color=color)


def _by_amount(clause: Clause, level: Action, sign: int) -> Command | None:
    amount = clause.slots[Part.AMOUNT]
    unit, value = amount.label, amount.value
    if unit == "notch":
        notch = 1 if level is Action.VOLUME else _NOTCH[level]
        presses = round(value) if level is Action.VOLUME else None
        return Command(level, step=sign * value * notch, presses=presses) if sign else None
    if unit not in ("", "percent", "level") or (sign and value < 0):
        return None
    if level is Action.CURTAIN and sign:
        further = "further" in clause.particles and not clause.absolute
        if further or Part.DEGREE in clause.slots or Part.ALSO in clause.slots:
            return Command(level, step=sign * value)  # 「あと20%開けて」
        # 「3割閉めて」 leaves it 70% open, and 「3割まで閉めて」 30%.
        closed = sign < 0 and (not clause.absolute or (unit, value) == ("level", 100))
        return Command(level, 100 - value if closed else value)
    if sign and not clause.absolute and unit != "level":
        presses = round(value) if level is Action.VOLUME and not unit else None
        return Command(level, step=sign * value, presses=presses)
    # 「テレビ8にして」 is a channel, and 「ライト12つけて」 a name.
    bare = not unit and not clause.attributes - IDLE_ATTRIBUTES
    if bare and (level is Action.VOLUME or value < _SMALLEST_BARE_VALUE or not clause.absolute):
        return None
    if level is Action.HUMIDITY and unit == "level":
        return None  # 「加湿器を強にして」 is not 100% humidity
    return Command(level, value)


def _on_the_dial(clause: Clause, appliance: Appliance, sign: int) -> Command | None:
    """Return the numbered speed or preset of 「空気清浄機を2にして」."""
    amount, device = clause.slots[Part.AMOUNT], appliance.device
    numbered = not (amount.label or sign) and 0 < amount.value < _SMALLEST_BARE_VALUE
    if numbered and clause.absolute and device.kind is Kind.FAN and Action.SELECT in device.actions:
        return Command(Action.SELECT, option=f"{amount.value:g}")
    return None


def _by_degree(clause: Clause, appliance: Appliance, level: Action, sign: int) -> Command | None:
    degree = clause.label(Part.DEGREE)
    if level is Action.HUMIDITY and "humidity" not in clause.attributes:
        return None
    if degree == "most":
        return Command(level, 100 if sign > 0 else int(level is not Action.CURTAIN))
    # What is on already can only be moved: 「もう少し速く回して」.
    if clause.switching_on and not (degree and appliance.state == "on"):
        return None if level is Action.VOLUME else Command(level, 100 if sign > 0 else _DIM_PERCENT)
    if level is Action.BRIGHTNESS and sign > 0 and not degree and appliance.state == "off":
        return Command(Action.ON)
    return Command(level, step=sign * _NOTCH[level] * (2 if degree == "large" else 1))


def _aircon(clause: Clause, appliance: Appliance, sign: int) -> Command | None:
    mode = Mode(clause.label(Part.MODE)) if Part.MODE in clause.slots else None
    amount = clause.slots.get(Part.AMOUNT)
    units = ("", "degree", "notch") if sign else ("", "degree")
    of_color = Part.COLOR in clause.slots or "color" in clause.attributes  # 色温度
    if of_color or (amount and amount.label not in units):
        return None
    if not sign:
        if amount and not amount.label and amount.value < _SMALLEST_BARE_VALUE:
            return None
        value = amount.value if amount else None
        return Command(Action.AIRCON, value, mode=mode) if amount or mode else None
    if clause.verb in ("stronger", "weaker"):
        # Stronger cooling is a lower temperature.
        sign *= {"heat": 1, "cool": -1}.get(mode or appliance.state or "", 0)
    if not sign or clause.verb in ("louder", "quieter") or clause.switching_on:
        return None
    if amount and (clause.absolute or amount.value >= _SMALLEST_BARE_VALUE):
        return Command(Action.AIRCON, amount.value, mode=mode)
    if appliance.state != "off":
        mode = None  # 「クーラー下げて」 does not end 除湿
    elif clause.verb in ("warmer", "cooler") and not amount:
        return Command(Action.AIRCON, mode=Mode.HEAT if sign > 0 else Mode.COOL)
    if clause.label(Part.DEGREE) == "most" or (amount and amount.value <= 0):
        return None
    size = amount.value if amount else 2 if clause.label(Part.DEGREE) == "large" else 1
    return Command(Action.AIRCON, step=sign * size, mode=mode)
