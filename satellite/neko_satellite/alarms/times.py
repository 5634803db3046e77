"""One time to ring, as it is on the wire and on the disk."""

import uuid
from dataclasses import dataclass
from typing import Any

import voluptuous as vol

MAX_ALARMS = 256
MAX_KEY_CHARACTERS = 64
MAX_LABEL_CHARACTERS = 200
_YEAR_10000 = 253_402_300_800


@dataclass(frozen=True)
class AlarmTime:
    """It rings once for each key."""

    key: str
    at: float
    """POSIX time"""
    clock: str
    """As 06:30, in the home's zone, which need not be this machine's."""
    label: str

    def put_off(self, until: float) -> "AlarmTime":
        """Return another like it, under a new key."""
        hour, minute = map(int, self.clock.split(":"))
        hours, minute = divmod(minute + int(until // 60 - self.at // 60), 60)
        clock = f"{(hour + hours) % 24:02}:{minute:02}"
        return AlarmTime(f"snooze-{uuid.uuid4().hex}", until, clock, self.label)


def number(low: float, high: float) -> vol.All:
    """Return a check for a number in a range. JSON can spell `NaN`, which is in none."""

    def check(value: Any) -> float:
        if type(value) not in (int, float) or not low <= value <= high:
            raise vol.Invalid(f"expected a number from {low} to {high}")
        return float(value)

    return vol.All(check)


def _one_line(label: str) -> str:
    printable = (each if each.isprintable() else " " for each in label[:MAX_LABEL_CHARACTERS])
    return " ".join("".join(printable).split())


KEY = vol.All(str, vol.Match(rf"[ -~]{{1,{MAX_KEY_CHARACTERS}}}\Z"))
_FIELDS = {
    "key": KEY,
    "at": number(0, _YEAR_10000),
    "clock": vol.All(str, vol.Match(r"([01][0-9]|2[0-3]):[0-5][0-9]\Z")),
    "label": vol.All(str, _one_line),
}
ALARM_TIME = vol.All(
    vol.Schema(_FIELDS, required=True, extra=vol.REMOVE_EXTRA), lambda data: AlarmTime(**data)
)
ALARM_TIMES = vol.All(list, vol.Length(max=MAX_ALARMS), [ALARM_TIME], vol.Coerce(tuple))
