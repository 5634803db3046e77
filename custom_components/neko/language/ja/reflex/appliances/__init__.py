"""Reads what is said of an appliance's settings: 風量, 風向き, 首振り, modes, 常夜灯 and slats."""

from .aircon_fan import read_aircon_fan
from .comfort import read_discomfort
from .complaints import read_complaint
from .reader import read_appliance

__all__ = ["read_aircon_fan", "read_appliance", "read_complaint", "read_discomfort"]
