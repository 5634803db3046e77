"""A new event as a model asks for it: `control_device`, with the calendar for its name."""

import probatio
from homeassistant.util import dt as dt_util

from ..language.ja.arguments import CALENDAR_NAMES
from ..language.ja.reflex.calendar.spans import SaidSpan, as_event, lacks_day
from ..language.ja.text.folding import fold
from ..language.when import read_time
from ..tools.tool import Arguments
from ..types.calls import Call
from ..types.catalog import Catalog
from ..types.commands import Action

_NAMES = {*map(fold, CALENDAR_NAMES), "calendar", "agenda"}


def event_call(arguments: Arguments, catalog: Catalog) -> Call | None:
    """Return the call that adds it, if these are for the calendar. Raises `probatio.Invalid`."""
    action, name = arguments["action"], fold(arguments["name"])
    if name not in _NAMES or any(fold(each.names[0]) == name for each in catalog.devices):
        return None
    if action == "undo":
        return Call("undo", {"tool": "event_edit"})
    if action not in ("add", Action.ON) or "item" not in arguments:
        raise probatio.Invalid("calendar takes only add, with item and when")
    now = dt_util.now()
    said = read_time(arguments.get("when", ""), now)
    if not said or lacks_day(SaidSpan(said)) or not (times := as_event(SaidSpan(said), now)):
        raise probatio.Invalid("when must be one day, or one day and its time")
    return Call("event_add", {"summary": arguments["item"], **times})
