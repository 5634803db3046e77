"""What Neko remembers: conversations and activities, in one SQLite file."""

from .activities import SIGNAL_ACTIVITIES_CHANGED, Activities, Activity
from .database import MemoryUnavailableError
from .exchanges import ExchangeKind, Remembered
from .facts import KeptFact
from .memory import Memory
from .topics import Mentions

__all__ = [
    "SIGNAL_ACTIVITIES_CHANGED",
    "Activities",
    "Activity",
    "ExchangeKind",
    "KeptFact",
    "Memory",
    "MemoryUnavailableError",
    "Mentions",
    "Remembered",
]
