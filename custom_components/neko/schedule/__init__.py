"""What Neko is to do later: alarms, reminders and calls, and the timers that outlast a restart."""

from .item import Asker, Firing, Item, ItemKind, Occurrence
from .schedule import SIGNAL_SCHEDULE, Schedule, ScheduleUnwritableError

__all__ = [
    "SIGNAL_SCHEDULE",
    "Asker",
    "Firing",
    "Item",
    "ItemKind",
    "Occurrence",
    "Schedule",
    "ScheduleUnwritableError",
]
