"""The schedule as a model reaches it: `when`, and three names, on `control_device`."""

import probatio
from homeassistant.util import dt as dt_util

from ..language.ja.arguments import NOW, SCHEDULE_NAMES, TIMER
from ..language.ja.text.folding import fold
from ..language.when import read_time
from ..schedule import ItemKind
from ..tools.control_device import LIST_ACTIONS
from ..tools.schedule.public import SETTINGS, UseSchedule
from ..tools.tool import Arguments
from ..types.calls import Call
from ..types.catalog import Catalog
from ..types.commands import Action

NAMES = {ItemKind.ALARM: "alarm", ItemKind.REMINDER: "reminder", ItemKind.CALL: "schedule"}

_KINDS = {fold(name): ItemKind(kind) for name, kind in SCHEDULE_NAMES.items()}
_KINDS |= {name: kind for kind, name in NAMES.items()}
_NOW = {fold(each) for each in (*NOW, "", "now", "right now", "immediately", "none", "null")}
_SETTING, _CANCELLING = (Action.ON, "add"), (Action.OFF, Action.STOP, "remove")


def is_for_later(arguments: Arguments) -> bool:
    """Return whether it has a `when`. A small model also fills that with 「今」."""
    return fold(str(arguments.get("when") or "")).strip() not in _NOW


def schedule_call(arguments: Arguments, catalog: Catalog) -> Call | None:
    """Return the call for the schedule, if these are for it. Raises `probatio.Invalid`."""
    action, name = arguments["action"], fold(arguments["name"])
    when = {"when": arguments["when"]} if is_for_later(arguments) else {}
    if action == "undo":
        return None
    if not any(fold(each.names[0]) == name for each in catalog.devices):
        if kind := _KINDS.get(name):
            return _for_item(kind, arguments, when)
        if name.partition(":")[0] in ("timer", fold(TIMER)):
            return _for_timer(arguments, when)
    if not when:
        return None
    if action in LIST_ACTIONS or "item" in arguments:
        raise probatio.Invalid("item does not go with when")
    command = {key: arguments[key] for key in ("name", "action", *SETTINGS) if key in arguments}
    return _checked(op="add", kind=ItemKind.CALL, **command, **when)


def _for_item(kind: ItemKind, arguments: Arguments, when: Arguments) -> Call:
    action, text = arguments["action"], arguments.get("item")
    if action in _SETTING and kind is not ItemKind.CALL:
        return _checked(op="add", kind=kind, text=text, **when)
    if action == Action.PAUSE and kind is ItemKind.ALARM and not when:
        return _checked(op="snooze", minutes=arguments.get("value") or None)
    if action not in _CANCELLING:
        raise probatio.Invalid("alarm and reminder take on or off; a device takes its own name")
    if kind is ItemKind.ALARM and not (when or text):
        cancel = {"op": "cancel", "which": {"kind": kind.value}}
        return Call("bell", {"op": "stop", "or_else": cancel})
    return _checked(op="cancel", kind=kind, text=text, **when)


def _for_timer(arguments: Arguments, when: Arguments) -> Call | None:
    """A timer that is for a time of day is an alarm. 「3分後」 may only repeat its value."""
    if not when:
        return None
    if arguments["action"] != Action.ON:
        raise probatio.Invalid("a timer cannot be changed later")
    said = read_time(when["when"], dt_util.now())
    if said and said.is_length and (arguments.get("value") or arguments.get("step")):
        return None
    return _checked(op="add", kind=ItemKind.ALARM, **when)


def _checked(**arguments: object) -> Call:
    return Call(UseSchedule.name, UseSchedule().clean(arguments))
