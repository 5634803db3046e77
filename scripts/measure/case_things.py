"""What a case adds or drops, such as an alarm or a list's item, and whether one is as expected."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from demo.home import Snapshot

type Spec = Mapping[str, Any]

MESSAGES = ("sent", "announced")
KINDS = ("alarm", "reminder", "call", "timer", "bell", "event", "item", "script", "log", *MESSAGES)
DETAILS = ("text", "room", "repeat", "skips", "does", "paused", "in", "to", "with", "lasts")
ANY = "any"
EVERYWHERE = "everywhere"
WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")

_LENGTH = re.compile(r"\+(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?")
_MOMENT = re.compile(r"(\d+)/(\d+)(?: (\d+):(\d\d)(?:-(\d+):(\d\d))?)?")
_LOOKS_BACK = timedelta(days=60)
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


@dataclass(frozen=True)
class Thing:
    """One of `KINDS`, as it was observed. Two that a listener could not tell apart are equal."""

    kind: str
    what: datetime | str  # its next time, its condition, or its name
    details: Mapping[str, Any] = field(default_factory=dict)  # by `DETAILS`
    slack: float = field(default=0, compare=False)  # seconds that a timer ran before it was changed
    key: str = field(default="", compare=False)

    def __str__(self) -> str:
        what = f"{self.what:%-m/%-d %H:%M:%S}" if isinstance(self.what, datetime) else self.what
        details = (f"{name}={value}" for name, value in self.details.items() if value)
        return " ".join((self.kind, what, *details))


def kinds_of(spec: Spec) -> tuple[list[str], Any]:
    """Return the kinds that it allows, and what it says of them. Raises `ValueError`."""
    (key,) = spec.keys() - set(DETAILS)
    if not set(kinds := key.split("|")) <= set(KINDS):
        raise ValueError(f"no such kind: {key}")
    return kinds, spec[key]


def length_of(text: str) -> timedelta:
    """Read `+1h30m`."""
    if not (found := _LENGTH.fullmatch(text)):
        raise ValueError(f"not a length: {text}")
    hours, minutes, seconds = (int(each or 0) for each in found.groups())
    return timedelta(hours=hours, minutes=minutes, seconds=seconds)


def span_of(text: str, now: datetime) -> tuple[datetime, datetime]:
    """Read `+20m`, `1/14`, `1/14 6:30` or `1/14 5:00-9:00` as its first and last moment."""
    if not (found := _MOMENT.fullmatch(text)):
        return now + length_of(text), now + length_of(text)
    month, day, hour, minute = (int(each or 0) for each in found.groups()[:4])
    first = now.replace(month=month, day=day, hour=hour, minute=minute, second=0)
    if first < now - _LOOKS_BACK:
        first = first.replace(year=now.year + 1)
    return first, first.replace(hour=int(found[5]), minute=int(found[6])) if found[5] else first


def plain_rule(rule: str, first: datetime) -> str:
    """Return an RRULE in the one form that all those with the same days share."""
    if not rule:
        return ""
    parts = dict(each.split("=") for each in rule.split(";"))
    if parts["FREQ"] == "WEEKLY":
        days = parts.get("BYDAY", WEEKDAYS[first.weekday()]).split(",")
        parts["BYDAY"] = ",".join(sorted(days, key=WEEKDAYS.index))
        if len(days) == len(WEEKDAYS) and "INTERVAL" not in parts:
            return "FREQ=DAILY"
    elif parts["FREQ"] == "MONTHLY" and "BYDAY" not in parts:
        parts.setdefault("BYMONTHDAY", str(first.day))
    return ";".join(f"{key}={value}" for key, value in sorted(parts.items()))


def fits(thing: Thing, spec: Spec, now: datetime) -> bool:
    """Return whether it is what a case describes."""
    kinds, wanted = kinds_of(spec)
    if thing.kind not in kinds or not any(_is(thing, str(each), now) for each in any_of(wanted)):
        return False
    has = thing.details
    rule = (
        plain_rule(spec.get("repeat", ""), thing.what) if isinstance(thing.what, datetime) else ""
    )
    return (
        has.get("repeat", "") == rule
        and has.get("skips", []) == spec.get("skips", [])
        and has.get("paused", False) == spec.get("paused", False)
        and ("text" not in spec or mentions(has.get("text", ""), spec["text"]))
        and all(has.get(key) in any_of(spec[key]) for key in ("room", "in", "to") if key in spec)
        and ("lasts" not in spec or has["lasts"] == length_of(spec["lasts"]))
        and all(holds(has["with"].get(key), each) for key, each in spec.get("with", {}).items())
        and ("does" not in spec or _does(has.get("does", {}), spec["does"]))
    )


def pair_off(
    things: Iterable[Thing], specs: Sequence[Spec], now: datetime
) -> tuple[list[Thing], list[Spec]]:
    """Return the things that no description fits, and the descriptions that no thing does."""
    strays, unmet = list(things), []
    for spec in specs:
        if found := next((each for each in strays if fits(each, spec, now)), None):
            strays.remove(found)
        else:
            unmet.append(spec)
    return strays, unmet


def without(things: Iterable[Thing], others: Iterable[Thing]) -> list[Thing]:
    """Return some things, less one for each of the others."""
    left = list(things)
    for each in others:
        if each in left:
            left.remove(each)
    return left


def holds(value: Any, wanted: Any) -> bool:
    """Return whether a value is the one, one of a list, within `{min, max}`, or all of `{each}`."""
    if isinstance(wanted, dict) and "each" in wanted:
        return bool(value) and all(holds(each, wanted["each"]) for each in value)
    if isinstance(wanted, dict):
        return value is not None and bool(
            wanted.get("min", value) <= value <= wanted.get("max", value)
        )
    return wanted == ANY or value in any_of(wanted)


def mentions(text: str, wanted: Any) -> bool:
    """Return whether a text holds some words, or one of a list. 「18分」 does not hold 「8分」."""
    patterns = (
        ("(?<![0-9])" if word[0].isdecimal() else "") + re.escape(word)
        for word in map(_folded, any_of(wanted))
    )
    return any(re.search(each, _folded(text)) for each in patterns)


def any_of(wanted: Any) -> list[Any]:
    """Return the alternatives."""
    return wanted if isinstance(wanted, list) else [wanted]


def _is(thing: Thing, wanted: str, now: datetime) -> bool:
    if isinstance(thing.what, str):
        if thing.kind in MESSAGES:
            return wanted == ANY or mentions(thing.what, wanted)
        return _folded(thing.what) == _folded(wanted)
    if "." in wanted:  # a condition, on an entity
        return False
    first, last = span_of(wanted, now)
    return first - timedelta(seconds=thing.slack) <= thing.what <= last


def _does(changed: Snapshot, wanted: Snapshot) -> bool:
    return changed.keys() == wanted.keys() and all(
        holds(changed[entity_id].get(key), each)
        for entity_id, fields in wanted.items()
        for key, each in fields.items()
    )


def _folded(text: object) -> str:
    return unicodedata.normalize("NFKC", str(text)).translate(_HIRAGANA).casefold()
