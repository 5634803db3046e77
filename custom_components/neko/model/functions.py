"""The tools as a model is shown them. Six lead to all the rest, since each costs tokens."""

import asyncio
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import probatio
from homeassistant.core import HomeAssistant

from ..language.ja.arguments import READINGS, SCHEDULE_NAMES, TIMER
from ..language.ja.prompts import DESCRIPTIONS
from ..language.ja.text.folding import fold
from ..tools import MAIN_TOOLS, PublicTool
from ..tools.arguments import choice, flag, text
from ..tools.control_device import LIST_ACTIONS
from ..tools.extras import Extra, async_api_extras, script_extras
from ..tools.tool import Arguments
from ..types.calls import Call
from ..types.catalog import Catalog
from ..types.commands import Action
from . import prompt
from .events import event_call
from .later import NAMES, schedule_call

MAX_FUNCTIONS = 100
MAX_MINUTES = 100_000  # far past the longest timer, which is refused in words

_TIMER_NAMES = ("timer", fold(TIMER))
_EVERY_TIMER = (fold("timer:all"), "timers", fold("all timers"))
_READINGS = READINGS | {"weather": "forecast", "calendar": "agenda", "timers": "timer"}
_READINGS |= dict.fromkeys((*SCHEDULE_NAMES, *NAMES.values(), "alarms", "reminders"), "schedule")
_READING = re.compile(
    f"({'|'.join((*_READINGS, 'forecast', 'agenda', 'timer'))})(?:[ :]+(.*))?", re.IGNORECASE
)
_TIMER_OPERATIONS = {
    Action.OFF: "cancel",
    Action.STOP: "cancel",
    Action.PAUSE: "pause",
    Action.PLAY: "resume",
}

type Fold = Callable[[Arguments, Catalog], Call | None]


@dataclass(frozen=True, slots=True)
class Function:
    """A declaration, and the way from a model's arguments to a call."""

    declaration: dict[str, Any]
    read: Callable[[Arguments, Catalog], Call]  # raises `probatio.Invalid`
    parameters: tuple[str, ...] = ()  # of one of the six: all that it takes, the required first

    @property
    def name(self) -> str:
        """Return what the model calls it."""
        return str(self.declaration["function"]["name"])

    @property
    def required(self) -> set[str]:
        """Return the arguments that it needs."""
        return set(self.declaration["function"]["parameters"]["required"])


def _declare(name: str, description: str, parameters: dict[str, Any]) -> dict[str, Any]:
    function = {"name": name, "description": description, "parameters": parameters}
    return {"type": "function", "function": function}


def _own(
    tool: PublicTool,
    *,
    shown: Collection[str] | None = None,
    hidden: Collection[str] = (),
    more: Mapping[probatio.Marker, Any] | None = None,
    note: str = "",
    fold: Fold = lambda _arguments, _catalog: None,
) -> Function:
    """`more` arguments are a model's alone. With them, `fold` may lead to another tool."""
    schema = tool.schema.extend(dict(more or {}))
    whole = probatio.to_openapi(schema)
    names = tuple(dict.fromkeys(map(str, (*tool.schema.schema, *(more or {})))))
    properties = {
        name: {key: each[key] for key in ("type", "description", "enum") if key in each}
        for name in names
        for each in [whole["properties"][name]]
        if name not in hidden and (shown is None or name in shown)
    }
    required = [name for name in properties if name in whole["required"]]

    def read(given: Arguments, catalog: Catalog) -> Call:
        given = tool.without_blanks(given)
        arguments = schema({"name": ""} | given if given.get("action") == "undo" else given)
        if folded := fold(arguments, catalog):
            return folded
        arguments.pop("when", None)  # 「今すぐ」
        tool.check(arguments)
        return Call(tool.name, arguments)

    parameters = {"type": "object", "properties": properties, "required": required}
    return Function(_declare(tool.name, tool.description + note, parameters), read, names)


def _timer_or_undo(arguments: Arguments, catalog: Catalog) -> Call | None:
    action, name = arguments["action"], fold(arguments["name"])
    if action == "undo":
        of_a_timer = name.partition(":")[0] in _TIMER_NAMES
        return Call("undo", {"tool": "timer"} if of_a_timer else {"name": arguments["name"]})
    if name in _EVERY_TIMER and action in _TIMER_OPERATIONS:
        return Call("timer", {"op": _TIMER_OPERATIONS[action], "every": True})
    sort, _, called = unicodedata.normalize("NFKC", arguments["name"]).partition(":")
    if fold(sort.strip()) not in _TIMER_NAMES or _is_a_name(name, catalog):
        return None
    named = {"name": called.strip()} if called.strip() and name not in _EVERY_TIMER else {}
    minutes, more = arguments.get("value", 0), arguments.get("step", 0)
    if minutes < 0 or max(minutes, abs(more)) >= MAX_MINUTES:
        raise probatio.Invalid("a timer's value is its length in minutes")
    seconds, step = round(60 * minutes), round(60 * more)
    lengths = [seconds] if seconds else []
    if action in _TIMER_OPERATIONS:
        return Call("timer", {"op": _TIMER_OPERATIONS[action], "lengths": lengths, **named})
    if step:
        which = [] if step == seconds else lengths  # a small model repeats it as the value
        return Call("timer", {"op": "extend", "seconds": step, "lengths": which, **named})
    if action != Action.ON or seconds <= 0:
        raise probatio.Invalid("a timer takes on with a value in minutes, off, pause or play")
    return Call("timer", {"op": "start", "seconds": seconds, **named})


def _is_a_name(folded: str, catalog: Catalog) -> bool:
    return any(fold(each.names[0]) == folded for each in catalog.devices)


def _other_reading(arguments: Arguments, catalog: Catalog) -> Call | None:
    """Take 「天気:明日」 and a bare `forecast` as they are meant."""
    found = _READING.fullmatch(unicodedata.normalize("NFKC", arguments["target"]))
    target = fold(arguments["target"])
    if not found or _is_a_name(target, catalog):
        return None
    if found[2] and any(target in fold(name) for each in catalog.devices for name in each.names):
        return None  # "weather station"
    sort = found[1].lower()
    return Call("observe", {"target": f"{_READINGS.get(sort, sort)}:{found[2] or ''}"})


def _forgetting(arguments: Arguments, _catalog: Catalog) -> Call | None:
    return Call("forget", {"topic": arguments["query"]}) if arguments.get("forget") else None


FUNCTIONS: dict[str, Function] = {
    function.name: function
    for function in (
        _own(
            MAIN_TOOLS["control_device"],
            hidden=("setting",),
            more={
                probatio.Required("action"): choice((*Action, *LIST_ACTIONS, "undo")),
                probatio.Optional("when", description=DESCRIPTIONS["control_device.when"]): text(),
            },
            note=prompt.TIMER_NOTE + prompt.SCHEDULE_NOTE + prompt.CALENDAR_NOTE,
            fold=lambda *given: (
                event_call(*given) or schedule_call(*given) or _timer_or_undo(*given)
            ),
        ),
        _own(MAIN_TOOLS["observe"], fold=_other_reading),
        _own(
            MAIN_TOOLS["remember"],
            shown=("query", "forget"),
            more={probatio.Optional("forget"): flag()},
            fold=_forgetting,
        ),
        _own(MAIN_TOOLS["activity"], shown=("op", "activity", "duration_min", "query", "id")),
        _own(MAIN_TOOLS["broadcast"], more={probatio.Optional("target"): text()}),
        _own(MAIN_TOOLS["web_search"]),
    )
}


def as_function(extra: Extra, suffix: str = "") -> Function:
    """Return a tool that the owner has added."""
    name = re.sub(r"[^A-Za-z0-9_-]", "_", extra.tool.name)[: 64 - len(suffix)]  # OpenAI's rule
    schema = probatio.to_openapi(extra.tool.parameters, custom_serializer=extra.serializer)
    declaration = _declare(name + suffix, extra.call.arguments["about"], schema)
    return Function(declaration, lambda given, _catalog: extra.read(given))


async def async_with_extras(
    hass: HomeAssistant, apis: Iterable[str], scripts: Iterable[str]
) -> dict[str, Function]:
    """Return the six, and the extra ones after them. A name that is taken gets a number."""
    listed = await asyncio.gather(*(async_api_extras(hass, each) for each in apis))
    found = dict(FUNCTIONS)
    for extra in [*script_extras(hass, scripts), *(extra for each in listed for extra in each)]:
        if (function := as_function(extra)).name in found:
            function = as_function(extra, f"_{len(found)}")
        if len(found) < MAX_FUNCTIONS:
            found[function.name] = function
    return found
