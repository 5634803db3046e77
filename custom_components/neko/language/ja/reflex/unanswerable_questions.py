"""Questions that the grammar could read but for a time, which must not be dropped."""

import re
from collections.abc import Callable

from ....types.catalog import Kind
from ..text.folding import Spelling
from ..time.other_times import other_time_in
from .dialogue import Understanding
from .meanings import Forecast, ListActive, Read, Request, Simple
from .words import Mood

type _Read = Callable[[str], Understanding | None]

_OPENING_REMARK = re.compile(
    "(?:今朝|けさ|今日|きょう|今夜|今晩)[^、。\\s]{0,10}[いるだす](?:ねえ?|な[あぁ]?|のう)"
    "(?:[、。\\s]+.|[何今外]|いま)"
)


def opens_with_a_remark(text: str) -> bool:
    """Tell whether its time is only a remark's, as in 「今朝は寒いね、何度？」."""
    return bool(_OPENING_REMARK.search(text))


def at_another_time(text: Spelling, read: _Read) -> Request | None:
    """Read 「明日の寝室は何度？」, and whatever of the past the recorder is not asked for."""
    if not (time := other_time_in(text)) or opens_with_a_remark(text.source):
        return None
    rest = read(text.source[: time.start] + text.source[time.end :])
    if not rest or any(clause.mood is Mood.REMARK for clause in rest.clauses):
        return None
    past = time.past
    return Simple.OTHER_TIME if all(_tells_now(each, past) for each in rest.requests) else None


def _tells_now(request: Request, past: bool) -> bool:
    if isinstance(request, Read | ListActive):
        kinds = {device.kind for device in request.devices}
        # 「明日のやること」 is on the list today.
        return Kind.TODO not in kinds and (past or Kind.WEATHER not in kinds)
    return request is Simple.OTHER_TIME or (past and isinstance(request, Forecast))
