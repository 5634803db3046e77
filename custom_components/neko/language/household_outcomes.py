"""Chooses the phrases for a bath, an alarm panel and a number."""

import math
from functools import partial

from ..types.catalog import Device, Kind
from ..types.commands import Action
from ..types.facts import Fact, Value
from ..types.results import Outcome, Status
from .ja.names.arming import MODE_WORDS
from .ja.names.bath import WATER_JOBS, bath_role
from .ja.names.options import spoken_option

_SWITCHING = (Action.ON, Action.OFF, Action.PRESS)
_IN_WORDS = {"s": "seconds", "min": "minutes", "h": "hours"}


def in_unit(device: Device, value: float) -> Fact:
    """Return a value of what `set` sets."""
    if device.unit.startswith("°"):
        return Fact("amount.degrees", value=value)
    if device.unit in _IN_WORDS:
        return Fact(f"amount.of_time.{_IN_WORDS[device.unit]}", value=f"{value:.10g}")
    return Fact("amount.unit", value=f"{value:.10g}", unit=device.unit)


def household_deed(outcome: Outcome, devices: Value) -> Fact | None:
    """Return what is done, if it is for one of these."""
    command = outcome.command
    if mode := _arming(outcome):
        return Fact("deed.arm", devices=devices, mode=mode)
    if job := _bath_job(outcome):
        how = Action.PRESS if _is_pressed(outcome) else command.action
        return Fact(f"deed.bath.{how}", job=job)
    if command.action is Action.SET and command.value is not None:
        return Fact("deed.set", devices=devices, value=in_unit(outcome.device, command.value))
    return None


def household_news(outcome: Outcome, devices: Value) -> Fact | None:
    """Return why nothing was done, if it is for one of these."""
    if outcome.status is Status.ALREADY:
        return _already(outcome, devices)
    if outcome.limits and outcome.command.action is Action.SET:
        return _past_limit(outcome, devices, *outcome.limits)
    if outcome.status is Status.UNSUPPORTED and (mode := _arming(outcome)):
        return Fact("device.no_such_arming", devices=devices, mode=mode)
    return None


def _arming(outcome: Outcome) -> Fact | None:
    is_panel, option = outcome.device.kind is Kind.ALARM_PANEL, outcome.command.option
    return Fact(f"arming.{option}") if is_panel and option in MODE_WORDS else None


def _bath_job(outcome: Outcome) -> Fact | None:
    """「お湯はりを始めた」 says more than that a switch was turned on."""
    device, action = outcome.device, outcome.command.action
    if device.kind not in (Kind.SWITCH, Kind.BUTTON) or action not in _SWITCHING:
        return None
    return Fact(f"bath.{role}") if (role := bath_role(device)) in WATER_JOBS else None


def _is_pressed(outcome: Outcome) -> bool:
    """Nothing tells what came of pressing a button."""
    device = outcome.device
    return outcome.command.action is Action.PRESS or device.assumed or device.kind is Kind.BUTTON


def _already(outcome: Outcome, devices: Value) -> Fact | None:
    device, command = outcome.device, outcome.command
    if job := _bath_job(outcome):
        return Fact(f"already.bath.{command.action}", job=job)
    if command.action is Action.SET and command.value is not None:
        return Fact("already.set", devices=devices, value=in_unit(device, command.value))
    if mode := _arming(outcome):
        return Fact("already.set", devices=devices, value=mode)
    if device.kind is Kind.ALARM_PANEL:
        return Fact("already.disarmed", devices=devices)
    if device.kind is Kind.SELECT and command.option:
        spoken = spoken_option(command.option, command.setting)
        return Fact("already.chosen", devices=devices, option=command.option, spoken=spoken)
    return None


def _past_limit(outcome: Outcome, devices: Value, low: float, high: float) -> Fact:
    amount, asked = partial(in_unit, outcome.device), outcome.command.value
    if asked is None:
        limit = amount(high if (outcome.command.step or 0) > 0 else low)
        return Fact("range.at_limit", devices=devices, limit=limit)
    if math.isinf(high - low):  # a counter may have only one end
        limit = amount(high if asked > high else low)
        return Fact("range.past_limit", devices=devices, limit=limit)
    return Fact(
        "range.outside", devices=devices, asked=amount(asked), low=amount(low), high=amount(high)
    )
