"""Reads clauses about the clock, the calendar and the weather. `weather/` reads more."""

from ..names.weather_entities import weather_entity
from ..time import SaidTime, hours_of, only_time, period_of
from .clause import Clause
from .dialogue import ANY_TIME
from .meanings import Agenda, Forecast, Hours, Read, Request, Simple, TimerStatus
from .targets import Scope
from .timers import is_about_timers, timer_request
from .words import Mood, Part

_ASKS = {Part.WH, Part.ASK}
_TELLING = ("tell", "read", "please")
_OF_WEATHER = ("", "be", "fall", "need", "tell", "level", "feel", "feel_heat", "feel_damp")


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
    return _days_asked(scope, clause)


def _days_asked(scope: Scope, clause: Clause) -> Agenda | None:
    """Return the days, and the part of each, if every word of time has a part in that."""
    said = only_time("の".join(clause.times)) if clause.times else SaidTime()
    if not said or said.hour is not None or said.every or said.after:
        return None
    by_the_calendar = said != SaidTime(days=said.days, part=said.part)
    today = scope.situation.today or (None if by_the_calendar else ANY_TIME.date())
    if not today or not (period := period_of(said, today)):
        return None
    hours = hours_of(said)
    return Agenda(*period.counted_from(today), Hours(*hours) if hours else None)


def _weather(scope: Scope, clause: Clause) -> Request | None:
    topic, day = clause.label(Part.TOPIC), Part.DAY in clause.slots or Part.WHEN in clause.slots
    of_heat = clause.state == "feel_heat" or "room_temperature" in clause.attributes
    of_heat |= clause.label(Part.WH) == "temperature"
    if not (topic or clause.state == "fall" or (day and of_heat)):
        return None
    if clause.state not in _OF_WEATHER or (clause.label(Part.WH) == "which" and not clause.state):
        return None  # 「雨なら中止になりそう」, 「傘どこ？」
    told = "copula" in clause.particles and clause.slots.keys().isdisjoint(_ASKS)
    if clause.seconds or (told and not clause.verb) or (clause.past and not day):
        return None  # 「2時間後の天気」, 「明日は雨だよ」, 「雨降ってきた」
    if topic == "forecast" and not (clause.is_question or day or "object" in clause.particles):
        return None  # a bare 「雨」
    if not (device := weather_entity(scope.names.catalog.devices)):
        return None
    if day or topic == "forecast" or clause.label(Part.STILL) == "morning":
        if not (when := _days_asked(scope, clause)):
            return None
        if when.days_ahead < 0 or (clause.past and not when.days_ahead):
            return Simple.OTHER_TIME
        return Forecast(device, when.days_ahead, when.hours, when.days)
    return Read((device,))
