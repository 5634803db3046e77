"""Reads what is said of calendars and dates, beyond the plain questions of the clause grammar."""

from .....types.calls import Call
from ..dialogue import Understanding
from ..readers import Sentence
from .answers import read_answer
from .changes import read_change, speaks_of_a_change
from .cutting import Cutting
from .dates import read_date
from .questions import is_about_agenda, read_question
from .subjects import CalendarReading, EventTalk
from .words import MAY_BE_ABOUT_EVENTS, OF_OTHER_TOOLS, OF_THE_CALENDAR

__all__ = ["read_calendar", "read_if_in_calendar"]


def read_calendar(sentence: Sentence) -> Understanding | None:
    """Read a sentence that is plainly about a calendar or a date."""
    if answer := read_answer(sentence):
        return answer
    dialogue = sentence.scope.dialogue
    follows_up = isinstance(dialogue.subject, EventTalk) or is_about_agenda(dialogue.clause)
    if not (follows_up or OF_THE_CALENDAR.search(sentence.text.letters)):
        return None
    reading = _read(sentence)
    return reading.understanding if reading and not reading.probe else None


def read_if_in_calendar(sentence: Sentence) -> tuple[Call, Understanding] | None:
    """Read 「歯医者いつ？」, with the call that tells whether a calendar has such an event."""
    reading = _read(sentence) if MAY_BE_ABOUT_EVENTS.search(sentence.text.letters) else None
    return (reading.probe, reading.understanding) if reading and reading.probe else None


def _read(sentence: Sentence) -> CalendarReading | None:
    if not (now := sentence.scope.situation.now) or OF_OTHER_TOOLS.search(sentence.text.letters):
        return None
    cut = Cutting(sentence, now)
    if (change := read_change(cut.copy())) or speaks_of_a_change(cut.copy()):
        return change
    return read_date(cut.copy()) or read_question(cut)
