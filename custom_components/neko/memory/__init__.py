"""What Neko remembers: conversations and activities, in one SQLite file."""

from .activities import Activities, Activity
from .database import MemoryUnavailableError
from .exchanges import ExchangeKind, Remembered
from .memory import Memory
from .topics import Mentions

__all__ = [
    "Activities",
    "Activity",
    "ExchangeKind",
    "Memory",
    "MemoryUnavailableError",
    "Mentions",
    "Remembered",
]
