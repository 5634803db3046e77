"""Reads what the household says of itself, and its plain questions about that."""

from .questions import inquiry
from .sentences import statement
from .tellings import telling

__all__ = ["inquiry", "statement", "telling"]
