"""Scenes and scripts by their names, a script's fields, and greetings."""

from .filling import asking_for_fields
from .reader import read_routine

__all__ = ["asking_for_fields", "read_routine"]
