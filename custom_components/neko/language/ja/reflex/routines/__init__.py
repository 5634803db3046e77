"""Scenes and scripts by their names, a script's fields, and greetings."""

from .filling import asking_for_fields
from .reader import read_routine, read_routine_as_device

__all__ = ["asking_for_fields", "read_routine", "read_routine_as_device"]
