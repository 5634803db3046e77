"""What Home Assistant's sentences leave out here: a timer's name, its length, the stopwatch."""

import re
from collections.abc import Callable

from ...types.calls import Call

_NAME = r"(?P<name>[a-z]+(?: [a-z]+)?)"
_NAMED = (
    re.compile(rf"\b(?:an?|the|my|hours?|minutes?|seconds?)(?P<cut> {_NAME})(?= timer\b)"),
    re.compile(rf"^(?P<cut>{_NAME} )(?=timer\b)"),
    re.compile(rf"(?P<cut> (?:called|named|for the|for my) {_NAME})(?= for \d|$)"),
)
_NO_NAME = re.compile(
    r"\b(?:a|an|the|my|your|this|that|all|any|every|no|not|dont|new|other|another|first|second"
    r"|last|next|old|same|current|sleep|off|on|alarm|hours?|minutes?|seconds|half|quarter|running"
    r"|paused|long|short|longer|shorter|quick|set|start|stop|cancel|pause|resume|reset|restart)\b"
)
_NO_LENGTH = re.compile(r"(?:set|start)(?: me)?(?: an?| the)? timer")
_WATCH = "(?:the |a |my )?stop ?watch"
_STOPWATCH = {
    "start": re.compile(f"(?:start|restart|begin) {_WATCH}"),
    "pause": re.compile(f"(?:stop|pause) {_WATCH}"),
    "resume": re.compile(f"(?:resume|continue|unpause) {_WATCH}"),
    "cancel": re.compile(f"(?:reset|clear|cancel) {_WATCH}"),
    "status": re.compile(
        f"(?:check|(?:what|how long|how much time) is on) {_WATCH}"
        f"|how long has {_WATCH} been (?:running|going)|what is {_WATCH} at"
    ),
}


def read_english_timer(
    said: str, read: Callable[[str], Call | None], is_of_the_home: Callable[[str], bool]
) -> Call | None:
    """Return the call, given what `read`s a sentence that has no name in it."""
    if op := next((op for op, each in _STOPWATCH.items() if each.fullmatch(said)), None):
        return Call("stopwatch", {"op": op})
    if "timer" not in said:
        return None
    if _NO_LENGTH.fullmatch(said):
        return Call("timer", {"op": "start"})
    for found in filter(None, (each.search(said) for each in _NAMED)):
        if not (_NO_NAME.search(found["name"]) or is_of_the_home(found["name"])):
            call = read(said[: found.start("cut")] + said[found.end("cut") :])
            if call and call.tool == "timer":
                return Call("timer", {**call.arguments, "name": found["name"]})
    return None
