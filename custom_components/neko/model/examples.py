"""The reflex's calls as a model would have written them. In the history, they teach it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from ..language.base import Language
from ..types.calls import Call
from ..types.results import Result
from .history import Step
from .schedule_examples import as_written

MAX_EXAMPLES = 2  # of a turn

_CHANNELS = {"announce": "voice", "send_message": "phone"}
_TIMER_ACTIONS = {"start": "on", "cancel": "off", "pause": "pause", "resume": "play"}


def examples(language: Language, calls: Sequence[Call], results: Sequence[Result]) -> list[Step]:
    """Return the first few."""
    steps = (step for each in zip(calls, results, strict=True) for step in _steps(language, *each))
    return list(islice(steps, MAX_EXAMPLES))


def _steps(language: Language, call: Call, result: Result) -> Iterator[Step]:
    for outcome in result.outcomes:
        # A model's call cannot have these.
        command = replace(outcome.command, fields=None, setting=None, presses=None)
        arguments = {"name": language.words(outcome.label), **command.as_arguments()}
        yield Step(Call("control_device", arguments), language.render(outcome, vary=False))
    if call.tool == "observe":
        for row in result.data.get("devices", ()):
            target = f"meter:{language.words(row['description'].values['device'])}"
            yield Step(Call("observe", {"target": target}), language.render(row["description"]))
    elif call.tool in ("schedule_add", "schedule_edit", "bell"):
        told = language.render(*result.facts, vary=False)
        yield from (Step(each, told) for each in as_written(language, call, result))
    elif written := _as_written(call):
        yield Step(written, language.render(*result.facts, vary=False))


def _as_written(call: Call) -> Call | None:
    given: dict[str, Any] = dict(call.arguments)
    match call.tool, given.get("op"):
        case "clock", _ if given.keys().isdisjoint(("zone", "zones")):
            return Call("observe", {"target": "time"})
        case "forecast" | "agenda", _ if "hours" not in given and given.get("days", 1) == 1:
            return Call("observe", {"target": f"{call.tool}:{given['days_ahead']}"})
        case "timer", "status":
            return Call("observe", {"target": "timer:all"})
        case "timer", op if op in _TIMER_ACTIONS and (op != "start" or given.get("seconds")):
            value = {"value": round(given["seconds"] / 60, 2)} if op == "start" else {}
            name = f"timer:{given['name']}" if given.get("name") else "timer"
            return Call("control_device", {"name": name, "action": _TIMER_ACTIONS[op], **value})
        case "announce" | "send_message", _ if "text" in given and "entity_ids" not in given:
            said: dict[str, Any] = {key: given[key] for key in ("text", "target") if key in given}
            return Call("broadcast", {"channel": _CHANNELS[call.tool], **said})
        case "todo", op if op in ("add", "remove") and not given.get("offer"):
            item = ",".join(given["items"])
            return Call("control_device", {"name": given["entity_id"], "action": op, "item": item})
    return None
