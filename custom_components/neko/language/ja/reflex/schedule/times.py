"""Which of a sentence's times belong together, and what they say of an item that is there."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from .....types.timing import Every
from ...time import Purpose, SaidTime, hours_of, joined, period_of, timing_of
from ...time.moments import SMALL_HOURS_END, clocks_of
from .pieces import Cut, Piece, Sort

_OF_THE_CLOCK: dict[str, Any] = {"hour": None, "minute": None, "exact": False, "sun": None}


def grouped(times: Sequence[SaidTime]) -> list[SaidTime]:
    """Return 「明日は…6時と6時半」 as two whole times."""
    groups: list[SaidTime] = []
    for each in times:
        if groups and (whole := joined((groups[-1], each))):
            groups[-1] = whole
        else:
            groups.append(corrected(groups[-1], each) if groups else each)
    return groups


def corrected(wrong: SaidTime, right: SaidTime) -> SaidTime:
    """Return a time with what it leaves out taken from the one before."""
    if wrong.is_length or right.is_length:
        return right
    clock = {name: getattr(wrong, name) for name in (*_OF_THE_CLOCK, "part")}
    if right.has_day or right.every:
        return right if right.has_clock or right.part else replace(right, **clock)
    if wrong.hour is not None and not right.has_clock and (hours := hours_of(right)):
        same_dial = replace(right, hour=wrong.hour % 12 or 12, minute=wrong.minute)  # 「違う、朝」
        right = same_dial if clocks_of(same_dial)[0] // 60 in range(*hours) else right
    days = replace(wrong, **_OF_THE_CLOCK, seconds=None, after=False)
    return joined((days, right)) or joined((replace(days, part=None), right)) or right


def with_corrections(said: Cut) -> Cut:
    """Take 「7時、いや6時半」 as one time."""
    kept: list[Piece] = []
    for piece in said.pieces:
        last = next((n for n in reversed(range(len(kept))) if kept[n].time), len(kept))
        between = {each.sort for each in kept[last + 1 :]}
        wrong = kept[last].time if Sort.CORRECTION in between else None
        if piece.time and wrong and between <= {Sort.CORRECTION, Sort.PARTICLE, Sort.SMALL}:
            whole = corrected(wrong, piece.time)
            kept[last:] = [replace(piece, start=kept[last].start, time=whole)]
        else:
            kept.append(piece)
    return said.only(kept)


def as_corrected(said: Cut) -> list[SaidTime]:
    """Return the whole times, of which 「6時のアラーム、いや7時の」 has one."""
    times: list[SaidTime] = []
    corrects = False
    for piece in with_corrections(said).pieces:
        corrects |= piece.sort is Sort.CORRECTION and piece.label != "soft"
        if piece.time:
            times.append(corrected(times.pop(), piece.time) if corrects and times else piece.time)
            corrects = False
    return grouped(times)


def is_bounded(said: Cut) -> bool:
    """Tell 「金曜まで毎朝」, 「来週は毎朝」 and 「月曜から毎朝」, which no `Repeat` can say."""
    daily = any(each.every is Every.DAY for each in said.times)
    for piece in said.of(Sort.TIME):
        time, then = piece.time, said.following(piece)
        assert time
        day_alone = time.has_day and not (time.has_clock or time.part)
        if day_alone and re.match("まで(?!に)", then) and not said.letters(piece).endswith("まで"):
            return True
        named_day, named_span = (
            time.weekdays or time.dates,
            (time.weeks, time.months) != (None, None),
        )
        if daily and (named_day if then.startswith("から") else named_span):
            return True
    return False


def describing(said: SaidTime, now: datetime) -> dict[str, Any] | None:
    """Return what picks out 「明日の朝の」 or 「平日6時の」 among the items."""
    if said.seconds or said.sun:
        return {}  # 「30分後の」 was said some time ago
    which: dict[str, Any] = {}
    if said.has_clock:
        which["clocks"] = clocks_of(said)
    elif hours := hours_of(said):
        which["hours"] = list(hours)
    timing = timing_of(said, now, Purpose.DAYTIME)
    if said.every or (timing and timing.repeat):
        weekly = said.weekdays and not said.nth
        return which | ({"weekdays": list(said.weekdays)} if weekly else {"repeats": True})
    if not said.has_day:
        return which
    # In the small hours, 明日 is the morning that is coming.
    last_night = said.days in (1, 2) and now.hour < SMALL_HOURS_END
    period = period_of(said, now.date() - timedelta(last_night))
    return which | {"days": [period.first.isoformat(), period.days]} if period else None


def moving_to(said: SaidTime, now: datetime) -> dict[str, Any] | None:
    """Return what 「6時半に」 or 「土曜に」 changes in an item."""
    if not (timing := timing_of(said, now, Purpose.ALARM)):
        return None
    if said.seconds or said.sun:
        return {"when": timing.as_arguments()}
    to: dict[str, Any] = {"clocks": clocks_of(said)} if said.has_clock or said.part else {}
    if timing.repeat:
        return to | {"repeat": str(timing.repeat)}
    return to | ({"day": timing.at.date().isoformat()} if said.has_day else {})
