"""Reads 「ハワイは今何時？」, 「パリとの時差は？」 and 「日本の9時はロンドンの何時？」."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import time
from pathlib import Path

from ....types.calls import Call
from ..text.folding import Pause, Spelling
from ..text.places import zones_at
from ..time import SaidTime, find_times, joined, period_of
from .calendar.spans import clock_of
from .covering import Cutter, WordCut, corrected, cover, known, small_words, word_list
from .dialogue import Dialogue, Understanding
from .meanings import ClockIn, Request, Use
from .readers import Sentence

_MAY_BE_A_CLOCK = re.compile("時|なんじ|じかん|じさ|何[日曜]|日付|gmt|utc")
_WITHIN = ("", "の", "州", "州の")  # 「イギリスのロンドン」


@dataclass(frozen=True, slots=True)
class _ClockTalk:
    """For 「パリは？」."""

    difference: bool = False


def clock_words() -> Cutter:
    """Return what finds the words of `clock_words.txt`. This blocks the first time."""
    return word_list(Path(__file__).with_name("clock_words.txt"))


def read_clock_elsewhere(sentence: Sentence) -> Understanding | None:
    """Read a question about the clock in another zone."""
    text, last = sentence.text, sentence.scope.dialogue.subject
    talk = last if isinstance(last, _ClockTalk) else None
    if not (talk or _MAY_BE_A_CLOCK.search(text.letters)):
        return None
    if not any(next(zones_at(text, at), None) for at in range(len(text.letters))):
        return None
    times = known(WordCut("time", each.start, each.end, each) for each in find_times(text))
    found = cover(text, _places, times, clock_words(), small_words(sentence.lexicon))
    kinds = {cut.kind for cut in found or ()}
    if not found or "place" not in kinds:
        return None
    # 東部時間 holds its own word for the clock.
    named = any(cut.kind == "place" and "時" in cut.value[0] for cut in found)
    if named or kinds & {"clock", "difference"}:
        talk = _ClockTalk("difference" in kinds)
    asks = text.pauses[-1] is Pause.QUESTION or found[-1].kind != "filler" or "tells" in kinds
    if not (talk and asks and (request := _request(sentence, corrected(found), talk))):
        return None
    return Understanding((request,), Dialogue(subject=talk))


def _places(text: Spelling, start: int) -> Iterator[WordCut]:
    return (WordCut("place", start, end, place) for end, place in zones_at(text, start))


def _request(sentence: Sentence, cuts: list[WordCut], talk: _ClockTalk) -> Request | None:
    places = [cut for cut in cuts if cut.kind in ("place", "here")]
    places = [
        cut
        for cut, after in zip(places, (*places[1:], None), strict=True)
        if not (after and sentence.text.letters[cut.end : after.start] in _WITHIN)
    ]
    times = [cut for cut in cuts if cut.kind == "time"]
    if len(places) > 2 or not (said := joined(cut.value for cut in times)):
        return None
    if said.has_clock:
        return _converted(sentence, said, places, times[0].start)
    if said not in (SaidTime(), SaidTime(days=0)):
        return None
    abroad = [cut.value for cut in places if cut.kind == "place"]
    if talk.difference:
        # Either may be home: 「日本とパリの時差」 and 「パリと日本の時差」.
        return _use("difference", place=abroad[-1], other=abroad[0] if abroad[1:] else None)
    return ClockIn(*abroad[0]) if len(places) == 1 and abroad else None


def _converted(
    sentence: Sentence, said: SaidTime, places: list[WordCut], at: int
) -> Request | None:
    """The time is that of the place just before it, or else of the home."""
    before = [cut for cut in places if cut.start < at]
    source = before[-1] if before else None
    if len(places) == 1 and source and sentence.text.letters[source.end : at] == "は":
        return None  # 「パリは9時だと何時？」 can be read both ways
    target = next((cut for cut in places if cut is not source), None)
    if said.every or said.seconds or said.sun or (clock := clock_of(said)) is None:
        return None
    hour = said.hour if said.hour is not None and not said.part else clock.seconds // 3600
    more = {"time": time(hour % 24, said.minute or 0).isoformat()}
    if said.has_day:
        today = sentence.scope.situation.today
        if not today or not (period := period_of(said, today)):
            return None
        more["on"] = period.first.isoformat()
    place, other = (cut.value if cut and cut.kind == "place" else None for cut in (target, source))
    return _use("converted", place=place, other=other, **more)


def _use(
    tell: str, place: tuple[str, str] | None, other: tuple[str, str] | None, **more: str
) -> Use:
    zones = [list(each) if each else None for each in (other, place)]
    return Use(Call("clock", {"tell": tell, "zones": zones, **more}), changes=False)
