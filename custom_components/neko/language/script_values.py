"""Chooses the phrases that ask for a script's field, and that say its value back."""

from collections.abc import Mapping
from datetime import time, timedelta
from typing import Any

from ..types.catalog import Device, FieldKind, ScriptField
from ..types.facts import Fact, Listed, Value, clip
from .timings import daytime

MAX_OPTIONS_OFFERED = 6


def ask_for(field: ScriptField) -> Fact:
    """Return the question for a field."""
    if field.kind is FieldKind.SELECT and len(field.options) <= MAX_OPTIONS_OFFERED:
        options = Listed([each.names[0] for each in field.options], MAX_OPTIONS_OFFERED, False)
        return Fact("ask.field_among", name=field.name, options=options)
    return Fact(f"ask.field.{FieldKind.DURATION if field.unit_s else field.kind}", name=field.name)


def ask_within_range(field: ScriptField) -> Fact:
    """Return the question after a number that the field does not take."""
    low, high = (None if each is None else _value(field, each) for each in (field.low, field.high))
    way = "least" if field.high is None else "most" if field.low is None else "between"
    limits = Fact(f"field_limits.{way}", low=low, high=high)
    return Fact("ask.field_in_range", name=field.name, limits=limits)


def given_values(device: Device, values: Mapping[str, Any]) -> Listed:
    """Return what a script is run with."""
    told = [_value(each, values[each.key]) for each in device.fields if each.key in values]
    return Listed(told, len(told), with_and=False)


def _value(field: ScriptField, value: Any) -> Value:
    if isinstance(value, list):
        return Listed([_value(field, each) for each in value])
    match field.kind:
        case FieldKind.NUMBER if field.unit_s and value > 0:
            return timedelta(seconds=round(value * field.unit_s))
        case FieldKind.NUMBER if field.unit.startswith("°"):
            return Fact("amount.degrees", value=value)
        case FieldKind.NUMBER:
            return Fact("amount.unit", value=f"{value:g}", unit=field.unit)
        case FieldKind.DURATION:
            return timedelta(**value)
        case FieldKind.TIME:
            return daytime(time.fromisoformat(value))
        case FieldKind.BOOLEAN:
            return Fact("field_on" if value else "field_off", name=field.name)
    named = (each.names[0] for each in field.options if each.value == value)
    return next(named, clip(str(value), 60))
