"""Reads the exposed calendars, and adds, deletes and moves their events."""

from .add import AddEvent
from .agenda import ReadAgenda
from .edit import EditEvents
from .find import FindEvents
from .public import UseCalendar

__all__ = ["AddEvent", "EditEvents", "FindEvents", "ReadAgenda", "UseCalendar"]
