"""The reflex's calls to the schedule, as a model could have written them."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any

from homeassistant.util import dt as dt_util

from ..language.base import Language
from ..language.timings import timing_fact
from ..language.when import read_time
from ..schedule import ItemKind
from ..tools.schedule.public import SETTINGS
from ..tools.tool import Arguments
from ..types.calls import Call
from ..types.facts import Day, Fact
from ..types.results import Result
from ..types.timing import Repeat, Timing
from .later import NAMES


def as_written(language: Language, call: Call, result: Result) -> list[Call]:
    """Return none for what a model cannot ask, such as a condition."""
    if call.tool == "schedule_edit" and call.arguments["op"] == "list":
        return [Call("observe", {"target": "schedule:all"})]
    written = list(_arguments(language, call, result))
    times = [each["when"] for each in written if "when" in each]
    readable = all(read_time(each, dt_util.now()) for each in times)
    return [Call("control_device", each) for each in written if readable]


def _arguments(language: Language, call: Call, result: Result) -> Iterator[dict[str, Any]]:
    given, rows = call.arguments, result.data.get("items", ())
    match call.tool, given.get("op"):
        case "bell", "stop":
            yield {"name": "alarm", "action": "off"}
        case "bell", "snooze":
            minutes = {"value": round(given["seconds"] / 60)} if "seconds" in given else {}
            yield {"name": "alarm", "action": "pause", **minutes}
        case "schedule_add", _ if "at" in given["when"]:
            yield from _setting(language, given, Timing.from_arguments(given["when"]))
        case "schedule_edit", "cancel" | "skip" if rows:
            yield _cancelling(language, given.get("which", {}), rows[0])
        case "schedule_edit", "move" if rows and (row := rows[-1])["next"]:
            at = datetime.fromisoformat(row["next"]).replace(tzinfo=None)
            yield _cancelling(language, given.get("which", {}), row | {"next": None})
            yield from _setting(
                language, row, Timing(at, row["repeat"] and Repeat.read(row["repeat"]))
            )


def _setting(language: Language, item: Arguments, timing: Timing) -> Iterator[dict[str, Any]]:
    now = dt_util.now()
    said = timing_fact(timing, dt_util.as_local(timing.at), now.date())
    if timing.at.tzinfo and not timing.repeat:
        minutes = max(1, round((timing.at - now).total_seconds() / 60))
        said = Fact("timing.after", length=timedelta(minutes=minutes))
    when = {"when": language.words(said)}
    if item["kind"] != ItemKind.CALL:
        text = {"item": item["text"]} if item.get("text") else {}
        yield {"name": NAMES[item["kind"]], "action": "on", **text, **when}
    for each in item.get("calls", ()):
        command = {key: each[key] for key in ("action", *SETTINGS) if key in each}
        command.pop("setting", None)  # a model is not told of it
        yield {"name": ",".join(each["entity_ids"]), **command, **when}


def _cancelling(language: Language, which: Arguments, row: Arguments) -> dict[str, Any]:
    written = {"name": NAMES[row["kind"]], "action": "off"}
    if "days" in which and which["days"][1] == 1:
        day = Day(date.fromisoformat(which["days"][0]), dt_util.now().date())
        written["when"] = language.words(day)
    elif "clocks" in which and row["next"]:
        written["when"] = f"{datetime.fromisoformat(row['next']):%H:%M}"
    elif "clocks" in which:
        written["when"] = f"{time(*divmod(which['clocks'][0] % (24 * 60), 60)):%H:%M}"
    return written | ({"item": which["text"]} if "text" in which else {})
