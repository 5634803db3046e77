"""Reads "wake me up at 7", "cancel my alarm" and "snooze"."""

import re
from datetime import datetime

from ...types.calls import Call
from ..ja.reflex.schedule.times import describing
from ..ja.time import Purpose, timing_of
from .times import only_english_time

# "The alarm" alone may be the burglar alarm, so it is only cancelled, and never "turned off".
_SET = re.compile(
    r"(?:(?P<waking>wake me(?: up)?|get me up)|(?:set|make|create)(?: me)? (?:an|my|the) alarm) "
    r"(?:for )?(?P<when>.+)|set an? (?P<before>.+) alarm"
)
_CANCEL = re.compile(
    r"(?:cancel|delete|remove|(?P<skip>skip)) (?P<all>all (?:of )?)?(?:(?:my|the) )?"
    r"(?:(?P<before>.+) )?alarm(?P<plural>s)?(?: (?P<when>.+))?"
)
_SNOOZE = re.compile(r"snooze(?: (?:it|(?:the|my) alarm))?(?:(?: for)? (?P<length>.+))?")
_LIST = re.compile(
    r"(?:what|which) alarms (?:do i have(?: set)?|are set)|(?:list|what are) my alarms"
    r"|do i have any alarms(?: set)?"
    r"|(?P<next>(?:when|what time) is my (?:next )?alarm(?: set for)?)"
)
_ALARMS: dict[str, object] = {"kind": "alarm"}


def alarm_call(said: str, now: datetime, *, ringing: bool) -> Call | None:
    """Return the call, if a plain text is all about an alarm."""
    if found := _SET.fullmatch(said):
        return _setting(found, now)
    if found := _CANCEL.fullmatch(said):
        return _cancelling(found, now)
    if found := _SNOOZE.fullmatch(said):
        return _snoozing(found["length"])
    if found := _LIST.fullmatch(said):
        which = _ALARMS | ({"next": True} if found["next"] else {})
        return Call("schedule_edit", {"op": "list", "which": which})
    if ringing and re.fullmatch("(?:stop|turn off|dismiss) (?:the|my) alarm", said):
        return Call("bell", {"op": "stop"})
    return None


def _setting(found: re.Match[str], now: datetime) -> Call | None:
    said = only_english_time(found["when"] or found["before"])
    if not said or not (said.has_clock or said.is_length):
        return None
    if not (timing := timing_of(said, now, Purpose.WAKING if found["waking"] else Purpose.ALARM)):
        return None
    when = {"when": timing.as_arguments(), "any_day": not said.has_day}
    return Call("schedule_add", {**_ALARMS, **when})


def _cancelling(found: re.Match[str], now: datetime) -> Call | None:
    which = _ALARMS | ({"every": True} if found["all"] or found["plural"] else {})
    if words := " ".join(filter(None, (found["before"], found["when"]))):
        said = only_english_time(re.sub(r"\b(tomorrow|today|tonight|\w+day)s\b", r"\1", words))
        if not (narrowed := said and describing(said, now)):
            return None
        which |= narrowed
    edit = {"op": "skip" if found["skip"] else "cancel", "which": which}
    if found["skip"] or which != _ALARMS:
        return Call("schedule_edit", edit)
    return Call("bell", {"op": "stop", "or_else": edit})


def _snoozing(length: str | None) -> Call | None:
    if not length:
        return Call("bell", {"op": "snooze"})
    said = only_english_time(length.replace(" more ", " "))
    return (
        Call("bell", {"op": "snooze", "seconds": said.seconds}) if said and said.is_length else None
    )
