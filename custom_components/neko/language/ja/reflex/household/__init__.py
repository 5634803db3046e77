"""Readers for the bath, the washing, an alarm panel, and numbers and selects by their names."""

from .bath import read_bath
from .bathroom import read_dryer_mode, read_tank
from .named_values import read_named_value
from .progress import read_progress
from .security import read_security

__all__ = [
    "read_bath",
    "read_dryer_mode",
    "read_named_value",
    "read_progress",
    "read_security",
    "read_tank",
]
