"""Chooses the devices whose past is asked about, as they would be chosen for the present."""

import re
from dataclasses import replace

from .....types.catalog import Device, Kind
from .....types.history import Inquiry
from ...names.names import prefer
from ..clause import Clause, Target
from ..meanings import Choose, Missing, Read
from ..questions import Answer, QuestionResolver
from ..sensors import measures
from ..targets import Scope, sort_noun
from ..words import Part
from .asking import Heard
from .cues import Asked

_OUTDOORS = re.compile("気温|きおん")


def resolved(
    scope: Scope, asked: Asked, clause: Clause, target: Target, *, is_past: bool
) -> Answer:
    """Return what the same question about the present would read."""
    if measures(clause) and clause.label(Part.WH) == "which":
        return None
    named = target.has_thing or target.has_place or clause.indoors
    of_weather = bool(_OUTDOORS.search(asked.rest)) and not named
    peak = asked.query in (Inquiry.LOWEST, Inquiry.HIGHEST)
    of_air = measures(clause) == ["temperature"]
    # 「今日の最高気温」 and 「夕方は何度？」 ask for the forecast.
    outside = scope.names.is_outside(target.noun)
    may_forecast = of_weather or (not named and not clause.attributes) or outside
    if of_air and may_forecast and not (asked.is_over or is_past or asked.query is Inquiry.MEAN):
        return None
    if of_weather and peak:
        clause = replace(clause, attributes={"outdoor_temperature"})
    answer = QuestionResolver(scope, clause, target).resolve()
    if of_air and not named and not isinstance(answer, Read | Choose):
        weather = [e for e in scope.fitting(sort_noun("weather")) if e.kind is Kind.WEATHER]
        return Read((weather[0],)) if weather and "setting" not in clause.attributes else answer
    if of_weather and peak and isinstance(answer, Missing | None):
        return QuestionResolver(
            scope, replace(clause, attributes={"temperature"}), target
        ).resolve()
    if isinstance(answer, Read) and not of_air and answer.devices[0].kind is Kind.WEATHER:
        return None
    return answer


def is_meter(device: Device, of_room: bool) -> bool:
    """Tell whether it is read for a number. An air conditioner is, for its room's."""
    return device.kind in (Kind.SENSOR, Kind.WEATHER) or (of_room and device.kind is Kind.CLIMATE)


def likeliest(scope: Scope, devices: tuple[Device, ...], heard: Heard) -> list[Device]:
    """「玄関開いた？」 is about its door, and 「玄関施錠した？」 about its lock."""
    locks = heard.clause.state in ("lock", "unlock") or any(
        "lock" in each.noun.tags for each in heard.clause.targets
    )
    worked = [each for each in devices if each.kind is not Kind.SENSOR]
    return prefer(worked, lambda each: ("lock" in scope.names.sorts(each)) == locks)
