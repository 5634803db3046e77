"""What each intent and its slots ask for, in Neko's terms. A slot that is left over spoils it."""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from ...types.calls import Call
from ...types.commands import Action, Command, Mode
from .periods import read_english_period
from .sentences import SentenceMatch

_SMALLEST_BARE_VALUE = 10  # "set the fan to 3" is a step on its dial, not 3%
_NOTCH = {Action.BRIGHTNESS: 20, Action.VOLUME: 10, Action.SPEED: 25, Action.AIRCON: 1}

# To Home Assistant, a lock is on when it is locked.
_ON_AND_OFF = {
    "lock": (Action.LOCK, Action.UNLOCK),
    **dict.fromkeys(("cover", "valve"), (Action.OPEN, Action.CLOSE)),
    **dict.fromkeys(
        ("light", "switch", "input_boolean", "fan", "media_player", "climate", "scene", "script"),
        (Action.ON, Action.OFF),
    ),
}
# The action, the slot that holds its value, and what is meant if nothing is named.
_ORDERS = {
    "HassSetPosition": (Action.CURTAIN, "position", ""),
    "HassFanSetSpeed": (Action.SPEED, "percentage", "fan"),
    "HassClimateSetTemperature": (Action.AIRCON, "temperature", "thermostat"),
    "HassSetVolume": (Action.VOLUME, "volume_level", "player"),
    "HassMediaPause": (Action.PAUSE, "", "player"),
    "HassMediaUnpause": (Action.PLAY, "", "player"),
    "HassMediaNext": (Action.NEXT, "", "player"),
    "HassMediaPrevious": (Action.PREVIOUS, "", "player"),
    "HassMediaPlayerMute": (Action.MUTE, "", "player"),
    "HassMediaPlayerUnmute": (Action.UNMUTE, "", "player"),
    "HassVacuumStart": (Action.ON, "", "vacuum"),
    "HassVacuumReturnToBase": (Action.DOCK, "", "vacuum"),
}
_READINGS = {
    "HassClimateGetTemperature": ("room_temperature", "thermometer"),
    "Humidity": ("states", "hygrometer"),
    "HassGetWeather": ("states", "weather"),
    "Active": ("active", ""),
}
_LIST_EDITS = {
    "HassListAddItem": "add",
    "HassListCompleteItem": "remove",
    "HassListRemoveItem": "remove",
}
_TIMERS = {
    "HassStartTimer": "start",
    "HassCancelTimer": "cancel",
    "HassCancelAllTimers": "cancel",
    "HassPauseTimer": "pause",
    "HassUnpauseTimer": "resume",
    "HassIncreaseTimer": "extend",
    "HassDecreaseTimer": "extend",
    "HassTimerStatus": "status",
}
_CALLS = {
    "HassGetCurrentTime": Call("clock", {"tell": "time"}),
    "HassGetCurrentDate": Call("clock", {"tell": "date"}),
    "Undo": Call("undo"),
}
_SECONDS = {"hours": 3600, "minutes": 60, "seconds": 1}

_NOUN = re.compile(
    r"\b(?:garage doors?|(?:light|lamp|fan|awning|blind|curtain|door|gate|shade|shutter|window"
    r"|lock)s?|lighting)\b(?! (?:it |here )?up)"
)
_SWITCHES_ON = re.compile(r"\b(?:on|up|activate|illuminate|run|start|open|raise|lift|lock|to)\b")
_SETS = re.compile(r"\b(?:set|make|change|turn|to|percent|brightness|speed|color)\b")
_RELATIVE = re.compile(r"\b(?:up|down|increase|decrease)\b")


@dataclass(frozen=True, slots=True)
class DeviceRequest:
    """Something to do with devices that are still to be chosen."""

    command: Command | None = None
    tell: str = ""  # as `observe` takes it
    edit: str = ""  # of a list
    item: str = ""
    cleans: bool = False  # its place is where to clean, and not where the vacuum is
    heating: bool = False  # "the heat", which is no air conditioner that is cooling
    name: str = field(default="", compare=False)
    place: str = ""
    implied: bool = field(default=False, compare=False)  # nobody said the name


def interpret(match: SentenceMatch, text: str, today: date | None) -> DeviceRequest | Call | None:
    """Return what a match asks for, if all of it is accounted for."""
    slots = dict(match.slots)
    if match.intent in _TIMERS:
        found: DeviceRequest | Call | None = _timer(match.intent, slots)
    elif match.intent in ("Forecast", "Agenda"):
        found = _for_a_day(match.intent.lower(), slots.pop("day", "today"), today)
    else:
        found = _CALLS.get(match.intent) or _request(match, slots, text)
    return None if slots else found


def _request(match: SentenceMatch, slots: dict[str, Any], text: str) -> DeviceRequest | None:
    name, place, implied = slots.pop("name", ""), slots.pop("area", ""), slots.pop("thing", "")
    domain, _ = slots.pop("domain", match.domain), slots.pop("device_class", None)
    rest = text.replace(name, "", 1).replace(place, "", 1)
    if not (name or implied) and (noun := _NOUN.search(rest)):
        # Home Assistant takes "the lamp" for all of a room's lights.
        everywhere = match.response in ("light_all", "any", "all", "which", "how_many")
        name = f"all {noun[0]}" if everywhere and not place else noun[0]
    asked: dict[str, Any]
    if match.intent == "HassGetState":
        listing = match.response in ("any", "which", "how_many")
        active = slots.pop("state", None) in ("on", "open", "unlocked")
        asked = {"tell": "active" if listing and active else "states"}
    elif match.intent in _READINGS:
        tell, usual = _READINGS[match.intent]
        asked, implied = {"tell": tell}, implied or usual
    elif match.intent in _LIST_EDITS:
        asked = {"edit": _LIST_EDITS[match.intent], "item": slots.pop("item", "").strip()}
    elif match.intent == "HassVacuumCleanArea":
        asked, implied = {"cleans": True}, "vacuum"
    else:
        command, usual = _command(match.intent, domain, slots, rest)
        if not command or not _is_surely_meant(command, rest, named=bool(name)):
            return None
        asked, implied = {"command": command}, implied or usual
    asked["heating"] = slots.pop("heating", False)
    return DeviceRequest(**asked, name=name or implied, place=place, implied=not name)


def _command(
    intent: str, domain: str | None, slots: dict[str, Any], rest: str
) -> tuple[Command | None, str]:
    """Return it, with what it is for if nothing is named. `rest` is the text without names."""
    if intent in _ORDERS:
        action, slot, implied = _ORDERS[intent]
        return Command(action, slots.pop(slot, None)), implied
    if intent in ("HassTurnOn", "HassTurnOff"):
        # Home Assistant turns on whatever is merely named.
        if domain not in _ON_AND_OFF or not (intent == "HassTurnOff" or _SWITCHES_ON.search(rest)):
            return None, ""
        return Command(_ON_AND_OFF[domain][intent == "HassTurnOff"]), "lights"
    if intent == "HassSetVolumeRelative":
        step, notch = slots.pop("volume_step"), _NOTCH[Action.VOLUME]
        step = {"up": notch, "down": -notch}.get(step, step)
        return Command(Action.VOLUME, step=step) if step else None, "player"
    if intent == "HassLightSet":
        if "brightness" in slots:
            return Command(Action.BRIGHTNESS, slots.pop("brightness")), "lights"
        color = f"{slots.pop('temperature'):g}K" if "temperature" in slots else slots.pop("color")
        return Command(Action.COLOR, color=color), "lights"
    action, sign, step = Action(slots.pop("action")), slots.pop("sign", 0), slots.pop("step", None)
    return Command(
        action,
        slots.pop("value", None),
        sign * (_NOTCH[action] if step is None else step) if sign else None,
        Mode(slots.pop("mode")) if "mode" in slots else None,
        f"{slots.pop('kelvin'):g}K" if "kelvin" in slots else None,
    ), ""


def _is_surely_meant(command: Command, rest: str, *, named: bool) -> bool:
    if command.value is None:
        return command.step != 0 and (not command.color or bool(_SETS.search(rest)))
    # To Home Assistant, "turn down the lights 20%" sets them to 20%.
    if _RELATIVE.search(rest) and "to" not in rest.split():
        return False
    if command.action in (Action.BRIGHTNESS, Action.SPEED):
        # "Set the bedroom to 22" is as likely to be degrees.
        bare = named and not 0 < command.value < _SMALLEST_BARE_VALUE
        in_percent = bare or re.search("percent|brightness", rest)
        return bool(in_percent and (_SETS.search(rest) or " on " in rest))
    return True


def _timer(intent: str, slots: dict[str, Any]) -> Call:
    def length(prefix: str) -> int:
        return int(sum(slots.pop(prefix + unit, 0) * each for unit, each in _SECONDS.items()))

    arguments: dict[str, Any] = {"op": _TIMERS[intent]}
    if seconds := length(""):
        arguments["seconds"] = -seconds if intent == "HassDecreaseTimer" else seconds
    if started := length("start_"):
        arguments["lengths"] = [started]
    if intent == "HassCancelAllTimers":
        arguments["every"] = True
    return Call("timer", arguments)


def _for_a_day(tool: str, day: str, today: date | None) -> Call | None:
    if not today or not (period := read_english_period(day, today)):
        return None
    return Call(tool, period)
