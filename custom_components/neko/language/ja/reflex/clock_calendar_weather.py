"""Reads questions about the clock, the calendar and the weather."""

from ....types.catalog import Kind
from .clause import Clause
from .meanings import Agenda, Forecast, Read, Request, Simple, TimerStatus
from .periods import period
from .targets import Scope, sort_noun
from .timers import is_about_timers, timer_request
from .words import Mood, Part

_ASKS = {Part.WH, Part.ASK}
_TELLING = ("tell", "read", "please")


def other_than_devices(scope: Scope, clause: Clause) -> Request | None:
    """Return what a clause about something other than a device asks for."""
    topic = clause.label(Part.TOPIC)
    outdoors = scope.names.room("outside")
    if any(t.has_thing or t.noun.places != outdoors for t in clause.targets):
        return None
    if clause.has_setting:
        return _weather(scope, clause) if _asks_high_or_low(clause) else None
    if clause.label(Part.STILL) == "summary":
        return None
    if is_about_timers(clause):
        return timer_request(clause, scope.dialogue.clause)
    if clause.mood is Mood.REQUEST and clause.verb not in _TELLING:
        return None
    if topic == "agenda":
        return _agenda(scope, clause)
    if not topic and clause.label(Part.WH) == "left":
        return TimerStatus() if clause.is_additive or Part.ALL in clause.slots else None
    if topic in ("time", "date"):
        # 「時間ある？」 is not about the clock.
        if clause.label(Part.STILL) == "morning":
            return None
        if clause.is_for_later or clause.attributes or clause.state not in ("", "tell"):
            return Simple.TIME if clause.state == "be" and Part.STILL in clause.slots else None
        return Simple.TIME if topic == "time" else Simple.DATE
    return _weather(scope, clause)


def _asks_high_or_low(clause: Clause) -> bool:
    """Tell whether it is 「明日の最高は何度？」, which names no meter."""
    asks = clause.label(Part.WH) == "temperature" and not (clause.attributes or clause.indoors)
    return asks and clause.label(Part.AMOUNT) == "level" and Part.MODE not in clause.slots


def _agenda(scope: Scope, clause: Clause) -> Agenda | None:
    if clause.targets or clause.seconds or clause.attributes - {"state"}:
        return None
    if clause.state not in ("", "be", "lit", "tell") or clause.verb not in ("", *_TELLING):
        return None
    # 「明日は予定がある」 and 「明日の予定だよ」 tell, and do not ask.
    told = clause.particles & {"copula", "subject"} and not clause.slots.keys() & _ASKS
    if (told and not clause.verb) or clause.mood not in (None, Mood.REQUEST, Mood.QUESTION):
        return None
    when = period(clause, scope.situation.today)
    return Agenda(when.days_ahead, when.days, when.hours) if when else None


def _weather(scope: Scope, clause: Clause) -> Request | None:
    topic, day = clause.label(Part.TOPIC), Part.DAY in clause.slots or bool(clause.times)
    of_heat = clause.state == "feel_heat" or "room_temperature" in clause.attributes
    of_heat |= clause.label(Part.WH) == "temperature"
    if not (topic or clause.state == "fall" or (day and of_heat)):
        return None
    if clause.seconds:  # 「2時間後の天気」
        return None
    if topic == "forecast" and not (clause.is_question or day or "object" in clause.particles):
        return None  # a bare 「雨」
    if not (devices := [d for d in scope.fitting(sort_noun("weather")) if d.kind is Kind.WEATHER]):
        return None
    if day or topic == "forecast" or clause.label(Part.STILL) == "morning":
        if not (when := period(clause, scope.situation.today)) or when.days > 1:
            return None
        if when.days_ahead < 0 or (clause.past and not when.days_ahead):
            return Simple.ONLY_NOW
        return Forecast(devices[0], when.days_ahead, when.hours)
    return Read((devices[0],))
