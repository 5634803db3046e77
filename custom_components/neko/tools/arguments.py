"""Validators for the tools' arguments, which take them however they were typed."""

import math
import unicodedata
from collections.abc import Iterable
from datetime import datetime
from typing import Any

import probatio
from homeassistant.helpers import config_validation as cv
from homeassistant.util import dt as dt_util

from ..language.ja.arguments import UNITS

MAX_LENGTH = 300


def text(max_length: int = MAX_LENGTH) -> probatio.All[Any]:
    """Return a validator of text."""
    return probatio.All(_scalar, str, probatio.Length(max=max_length))


def choice(choices: Iterable[object]) -> probatio.All[Any]:
    """Return a validator of one of some words."""
    return probatio.All(_word, probatio.In(tuple(map(str, choices))))


def number(low: float | None = None, high: float | None = None) -> probatio.All[Any]:
    """Return a validator of a number, which may have its unit after it."""
    return probatio.All(_number, float, probatio.Range(low, high))


def whole_number(low: int, high: int) -> probatio.All[Any]:
    """Return a validator of a whole number."""
    return probatio.All(_whole_number, int, probatio.Range(low, high))


def flag() -> probatio.All[Any]:
    """Return a validator of true or false."""
    return probatio.All(_word, cv.boolean, bool)


def timestamp() -> probatio.All[Any]:
    """Return a validator of a `moment`, which it gives in ISO 8601."""
    return probatio.All(_scalar, lambda value: moment(value).isoformat(), str)


def moment(value: Any) -> datetime:
    """Read a date and time, a date, or a time today. Without a zone, it is in the home's."""
    said = unicodedata.normalize("NFKC", str(value)).strip().upper().replace("/", "-")
    try:
        if clock := dt_util.parse_time(said):
            when = datetime.combine(dt_util.now().date(), clock)
        elif day := dt_util.parse_date(said):
            when = dt_util.start_of_local_day(day)
        else:
            when = dt_util.parse_datetime(said, raise_on_error=True)
        when = dt_util.as_local(when)
    except (ValueError, OverflowError) as err:
        raise probatio.Invalid("expected a time such as 2026-04-01 09:30") from err
    if not 1970 < when.year < 3000:
        raise probatio.Invalid("expected a year from 1971 to 2999")
    return when


def _scalar(value: Any) -> str:
    value = getattr(value, "render_result", value)  # a template's text that looks like a list
    if isinstance(value, bool | dict | list) or value is None:
        raise probatio.Invalid("expected text or a number")
    return str(value).strip()


def _word(value: Any) -> str:
    if isinstance(value, bool):  # what YAML makes of an unquoted `on`
        return "on" if value else "off"
    return unicodedata.normalize("NFKC", _scalar(value)[:MAX_LENGTH]).lower()


def _number(value: Any) -> float:
    read = float(probatio.Coerce(float)(_word(value).rstrip(UNITS)))
    if not math.isfinite(read):
        raise probatio.Invalid("expected a finite number")
    return read


def _whole_number(value: Any) -> int:
    if not (read := _number(value)).is_integer():
        raise probatio.Invalid("expected a whole number")
    return int(read)
