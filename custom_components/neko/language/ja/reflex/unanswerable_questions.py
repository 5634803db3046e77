"""Questions that the grammar could read but for a time or a place, which must not be dropped."""

import re
from collections.abc import Callable

from ....types.catalog import Kind
from ..text.places import find_place, zone_of
from ..time.other_times import other_time
from .dialogue import Understanding
from .meanings import ClockIn, Forecast, ListActive, Read, Request, Simple
from .words import Mood

_AFTER_PLACE = re.compile("(?:の現地|の|だと|では|で|は|って)?[、\\s]*")

type _Read = Callable[[str], Understanding | None]


def in_another_place(text: str, read: _Read) -> Request | None:
    """Read 「インドの時間は？」 and 「ハワイは今何時？」."""
    if not (place := find_place(text)) or not (zone := zone_of(place[0])):
        return None
    rest = read(text[: place.start()] + _AFTER_PLACE.sub("", text[place.end() :], count=1))
    return ClockIn(*zone) if rest and rest.requests in ((Simple.TIME,), (Simple.DATE,)) else None


def at_another_time(text: str, read: _Read) -> Request | None:
    """Read 「昨日の夜、寝室は何度だった？」."""
    if not (time := other_time(text)):
        return None
    rest = read(text[: time.start] + text[time.end :])
    if not rest or any(clause.mood is Mood.REMARK for clause in rest.clauses):
        return None
    past = time.past
    return Simple.ONLY_NOW if all(_tells_now(each, past) for each in rest.requests) else None


def _tells_now(request: Request, past: bool) -> bool:
    if isinstance(request, Read | ListActive):
        kinds = {device.kind for device in request.devices}
        # 「明日のやること」 is on the list today.
        return Kind.TODO not in kinds and (past or Kind.WEATHER not in kinds)
    return request is Simple.ONLY_NOW or (past and isinstance(request, Forecast))
