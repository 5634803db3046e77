"""Sets, tells, changes and cancels alarms, reminders and later calls."""

from .add import AddToSchedule
from .bell import Bell
from .edit import EditSchedule
from .public import UseSchedule

__all__ = ["AddToSchedule", "Bell", "EditSchedule", "UseSchedule"]
