"""Reads what is said of to-do lists. The items are the only words that may be unknown."""

from .reader import read_lists, read_lists_first, tick_off

__all__ = ["read_lists", "read_lists_first", "tick_off"]
