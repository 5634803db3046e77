"""What a clause tells one device to do. The same verb differs by device: かけて, 止めて, 上げて."""

from dataclasses import replace

from ....types.catalog import Device, Kind
from ....types.commands import Action, Command
from ..names.roles import is_lock_switch
from .adjustments import CHANGES, IDLE_ATTRIBUTES, LEVEL_OF_ATTRIBUTE, LEVELS, Appliance, adjust
from .clause import LIGHT_VERBS, Clause
from .values import value_for
from .words import Part

type _ByKind = dict[str, tuple[Action, ...]]

HEATERS = frozenset({"heater", "floor_heating"})  # what 暖房 is in a room with no air conditioner
_SWITCHABLE = (Kind.LIGHT, Kind.SWITCH, Kind.CLIMATE, Kind.FAN, Kind.HUMIDIFIER)
_RUNNABLE = (Kind.SCENE, Kind.SCRIPT, Kind.BUTTON)
_ENABLED = (Kind.AUTOMATION, Kind.ALARM_PANEL, Kind.WATER_HEATER, Kind.SIREN)
_ON: _ByKind = dict.fromkeys(
    (*_SWITCHABLE, *_ENABLED, *_RUNNABLE, Kind.VACUUM, Kind.MEDIA_PLAYER), (Action.ON,)
)
_OFF: _ByKind = dict.fromkeys(
    (*_SWITCHABLE, *_ENABLED, Kind.VACUUM, Kind.MEDIA_PLAYER), (Action.OFF,)
)
_HALT = _OFF | {
    Kind.COVER: (Action.STOP,),
    Kind.VACUUM: (Action.STOP, Action.OFF),
    Kind.MEDIA_PLAYER: (Action.PAUSE, Action.STOP, Action.OFF),
}
_PLAYER = Kind.MEDIA_PLAYER
# By verb and kind of device, the actions that it may mean, best first.
_ACTIONS: dict[str, _ByKind] = {
    "on": _ON,
    "start": _ON,
    "run": dict.fromkeys(_RUNNABLE, (Action.ON,)) | {Kind.AUTOMATION: (Action.PRESS,)},
    "enable": dict.fromkeys((*_RUNNABLE, *_ENABLED, Kind.SWITCH), (Action.ON,)),
    "disable": dict.fromkeys((*_ENABLED, Kind.SWITCH), (Action.OFF,)),
    "light": dict.fromkeys((Kind.LIGHT, Kind.SWITCH), (Action.ON,)),
    "apply": {kind: _ON[kind] for kind in _ON if kind is not Kind.LIGHT}
    | {Kind.LOCK: (Action.LOCK,), _PLAYER: (Action.PLAY,)},
    "off": _OFF,
    "drop": _OFF,
    "unlight": dict.fromkeys((Kind.LIGHT, Kind.SWITCH), (Action.OFF,)),
    "stop": _HALT,
    "quit": _HALT,
    "open": {Kind.COVER: (Action.OPEN,), Kind.LOCK: (Action.UNLOCK,)},
    "close": {Kind.COVER: (Action.CLOSE,), Kind.LOCK: (Action.LOCK,)},
    "draw": {Kind.COVER: (Action.CLOSE,)},
    "lock": {Kind.LOCK: (Action.LOCK,)},
    "unlock": {Kind.LOCK: (Action.UNLOCK,)},
    "release": {Kind.LOCK: (Action.UNLOCK,), Kind.AUTOMATION: (Action.OFF,)},
    "press": dict.fromkeys((Kind.BUTTON, Kind.SWITCH), (Action.PRESS, Action.ON))
    | {Kind.SIREN: (Action.ON,)},
    "play": {_PLAYER: (Action.PLAY,), Kind.VACUUM: (Action.ON,)},
    "pause": dict.fromkeys((_PLAYER, Kind.VACUUM), (Action.PAUSE, Action.STOP)),
    "next": {_PLAYER: (Action.NEXT,)},
    "previous": {_PLAYER: (Action.PREVIOUS,)},
    "mute": {_PLAYER: (Action.MUTE,)},
    "unmute": {_PLAYER: (Action.UNMUTE,)},
    "dock": {Kind.VACUUM: (Action.DOCK,)},
    "back": {Kind.VACUUM: (Action.DOCK,)},
}
# A kind that has no rules above goes by the actions that it has.
_STARTING, _STOPPING = (Action.ON, Action.OPEN), (Action.OFF, Action.CLOSE)
_OF_ANY_KIND = {
    **dict.fromkeys(("on", "start"), _STARTING),
    **dict.fromkeys(("off", "stop", "quit"), _STOPPING),
    **{verb: (Action(verb),) for verb in ("mute", "unmute", "play")},
    **{verb: (Action(verb),) for verb in ("open", "close", "lock", "unlock", "press", "pause")},
}
_OF_AUTOMATIONS = {"pause": "disable", "play": "enable"}  # 一時停止 and 再開
_OF_SOUND = {"off": "mute", "quit": "mute", "on": "unmute", "back": "unmute"}
_SORT_OF_VERB = {
    **dict.fromkeys(("light", "unlight", "brighter", "dimmer"), "light"),
    **dict.fromkeys(("pause", "play", "next", "previous", "mute", "unmute"), "media_player"),
    **dict.fromkeys(("lock", "unlock"), "lock"),
}


def implied_sort(clause: Clause) -> str | None:
    """Return the sort of device that a clause must be about, though it names none."""
    unit = clause.label(Part.AMOUNT)
    if unit == "degree" or ("setting" in clause.attributes and clause.attributes <= {"setting"}):
        return "climate"
    if unit == "kelvin" or Part.COLOR in clause.slots or clause.attributes == {"color"}:
        return "light"
    for action in (LEVEL_OF_ATTRIBUTE.get(attribute) for attribute in sorted(clause.attributes)):
        if action:
            return next(sort for sort, level in LEVELS.items() if level is action)
    # A bare 「暖かくしてね」 is "take care".
    if clause.verb in ("warmer", "cooler") and (clause.targets or Part.DEGREE in clause.slots):
        return "climate"
    return _SORT_OF_VERB.get(clause.verb)


def command_for(clause: Clause, appliance: Appliance) -> Command | None:
    """Return what a clause tells this device to do, if it makes sense for it."""
    if "onto" in clause.particles and not _allows_onto(clause, appliance):
        return None
    # In 「テレビと暖房消して」 the mode is not the TV's.
    shared = len(clause.targets) > 1
    if Part.MODE in clause.slots and appliance.device.kind is not Kind.CLIMATE:
        heats = clause.label(Part.MODE) == "heat" and appliance.sorts & HEATERS
        stops = "climate" in appliance.sorts and clause.verb in ("off", "stop")
        if not (shared or heats or stops):
            return None
        clause = replace(clause, slots={p: w for p, w in clause.slots.items() if p != Part.MODE})
    if Part.JOB in clause.slots and not (shared or clause.label(Part.JOB) in appliance.sorts):
        return None
    if appliance.device.kind is Kind.NUMBER and any(each.has_thing for each in clause.targets):
        return None  # its reader knows whether 「音量上げて」 is for a number called 音量
    if Action.SET in appliance.device.actions and _is_adjustment(clause, appliance):
        return value_for(clause, appliance.device.unit)
    if _is_adjustment(clause, appliance):
        return adjust(clause, appliance)
    return _operate(clause, appliance)


def _allows_onto(clause: Clause, appliance: Appliance) -> bool:
    """Allow the に of 「映画モードにして」, 「ルンバに掃除させて」 and 「ドアに鍵かけて」."""
    if (
        appliance.device.kind in _RUNNABLE
        or appliance.device.setting
        or _is_a_mode(appliance.device)
    ):
        return clause.verb in LIGHT_VERBS
    if Part.COLOR in clause.slots:  # 「赤い照明に切り替えて」
        return True
    return Part.JOB in clause.slots or any(t.noun.head == {"lock"} for t in clause.targets)


def _is_a_mode(device: Device) -> bool:
    """A switch called 来客モード is entered with にして, and left with 解除."""
    named = any(name.endswith("モード") for name in device.names)
    return device.kind is Kind.SWITCH and named and not is_lock_switch(device)


def _is_adjustment(clause: Clause, appliance: Appliance) -> bool:
    if clause.slots.keys() & {Part.AMOUNT, Part.COLOR, Part.DEGREE}:
        return True
    if clause.verb in ("open", "close", "draw"):
        return False
    if clause.verb == "drop":  # 「音量落として」, but 「電源落として」
        return bool(clause.attributes - IDLE_ATTRIBUTES)
    if clause.verb == "set" and clause.attributes & {"color", "volume", "brightness"}:
        return True  # 「色を変えて」
    if clause.verb in CHANGES:
        return appliance.device.kind is not Kind.COVER
    return Part.MODE in clause.slots and clause.verb not in ("off", "stop", "quit")


def _operate(clause: Clause, appliance: Appliance) -> Command | None:
    device, verb = appliance.device, clause.verb
    attributes = clause.attributes - IDLE_ATTRIBUTES
    if attributes and attributes <= {"sound", "volume"}:
        verb = _OF_SOUND.get(verb, verb)
        if verb not in ("mute", "unmute", "stop"):
            return None
    elif attributes == {"dock"} and verb in ("back", "dock", *LIGHT_VERBS):
        verb = "dock"
    elif attributes or clause.attributes & {"color", "setting"}:
        return None
    elif verb in LIGHT_VERBS:
        verb = _usual_verb(clause, appliance)
    elif verb in ("up", "down"):
        verb = "open" if verb == "up" else "close"
    elif verb == "drop" and "light" in appliance.sorts and not _cuts_power(clause):
        return None  # 「照明を落として」 is off to some and dim to others
    elif verb == "apply" and "blanket" in appliance.sorts:
        return None  # 「毛布かけて」 spreads it
    if "mode" in clause.attributes and device.kind not in (*_RUNNABLE, Kind.CLIMATE):
        return None
    return _by_verb(clause, appliance, verb)


def _by_verb(clause: Clause, appliance: Appliance, verb: str) -> Command | None:
    device = appliance.device
    if is_lock_switch(device) and (locking := _ACTIONS.get(verb, {}).get(Kind.LOCK)):
        return _by_switch(device, locking[0])
    if device.setting and device.kind is Kind.SWITCH:  # 「チャイルドロック解除して」
        verb = {"lock": "on", "unlock": "off", "release": "off"}.get(verb, verb)
    if device.kind not in Kind:
        # 「ガスつけて」 lights something, and opens nothing.
        meant = () if verb == "on" and "gas" in appliance.sorts else _OF_ANY_KIND.get(verb, ())
        return next((Command(action) for action in meant if action in device.actions), None)
    if verb == "release" and _is_a_mode(device):
        verb = "off"
    if device.kind is Kind.AUTOMATION and verb in _OF_AUTOMATIONS:
        verb = _OF_AUTOMATIONS[verb]
    if not (actions := _ACTIONS.get(verb, {}).get(device.kind)):
        return None
    if device.kind is _PLAYER:
        actions = _for_player(clause, appliance, verb) or actions
    return Command(next((action for action in actions if action in device.actions), actions[0]))


def _by_switch(device: Device, action: Action) -> Command:
    """A switch that does not say which way it works is told to lock, and refuses."""
    if not (device.on_unlocks and device.kind is Kind.SWITCH):
        return Command(action)
    return Command(Action.OFF if action is Action.LOCK else Action.ON)


def _cuts_power(clause: Clause) -> bool:
    return "mains" in clause.attributes or Part.ALL in clause.slots


def _for_player(clause: Clause, appliance: Appliance, verb: str) -> tuple[Action, ...]:
    """Tell the power from the playing: 「音楽消して」 pauses, and an idle TV is stopped by off."""
    if Part.JOB in clause.slots:
        return {"on": (Action.PLAY,), "off": _HALT[_PLAYER]}.get(verb, ())
    if "tv" in appliance.sorts and appliance.state != "playing":
        return {"apply": (Action.ON,), "stop": (Action.OFF,), "quit": (Action.OFF,)}.get(verb, ())
    return ()


def _usual_verb(clause: Clause, appliance: Appliance) -> str:
    """Return the verb that 「映画モード」, 「掃除して」 or 「エアコンお願い」 leaves out."""
    kind = appliance.device.kind
    if kind in (Kind.SCENE, Kind.SCRIPT):
        # A scene may be called おやすみ, which by itself is only a greeting.
        called = any(len(target.noun.tags) > 1 for target in clause.targets)
        return "run" if clause.verb or called or "mode" in clause.attributes else ""
    if "onto" in clause.particles and _is_a_mode(appliance.device):
        return "on"
    if kind is Kind.AUTOMATION:
        return "run" if clause.verb else ""
    if kind is Kind.LOCK or is_lock_switch(appliance.device):
        return "lock" if clause.verb else ""
    if clause.verb and (Part.JOB in clause.slots or appliance.device.setting):
        return "on"
    idle = appliance.state in ("off", "docked", "idle") or kind is Kind.BUTTON
    return "on" if clause.verb == "please" and idle else ""
