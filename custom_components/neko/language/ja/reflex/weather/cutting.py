"""Cuts a question about the weather into its words, times and towns."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from .....types.timing import Sun
from ...names.vocabulary import WordLine, read_entries
from ...text.folding import Spelling
from ...text.places import towns_at
from ...time import DayPart, SaidTime, find_times
from ..covering import Cutter, WordCut, corrected, cover, known, word_list
from .periods import counted_days

_NOUN = re.compile("[一-鿿ァ-ヶー々]{2,12}(?=[のはで、 ]|って)")
_TOWN_ENDING = re.compile("[都道府県市区町村島]$")
# 「運動会の天気」 and 「誕生日の天気」 are for a day.
_NO_PLACE = re.compile("[日時後前中会間頃式行際先報気度量週月年朝夜晩末]$")
_OWN_TIMES = {
    re.compile("今晩(?=は)"): SaidTime(days=0, part=DayPart.NIGHT),  # elsewhere, a greeting
    re.compile("初日の出"): SaidTime(month=1, dates=(1,), sun=Sun.SUNRISE),
}
_WORDS = Path(__file__).with_name("words.txt")


def weather_lines() -> tuple[WordLine, ...]:
    """Return the lines of `words.txt`. This blocks the first time."""
    return read_entries(_WORDS)


def weather_words() -> Cutter:
    """Return what finds the words of `words.txt`. This blocks the first time."""
    return word_list(_WORDS)


def cut_up(text: Spelling, *small: Cutter) -> list[WordCut] | None:
    """Return its cuts, if it has no other word than a noun that stands where a town would."""
    times = [WordCut("time", each.start, each.end, each) for each in find_times(text)]
    for word, said in _OWN_TIMES.items():
        times += [WordCut("time", *found.span(), said) for found in word.finditer(text.letters)]
    inside = {each.start + 1 for each in times if each.value.days is not None}

    def words(text: Spelling, start: int) -> Iterable[WordCut]:
        """「今日傘」 has no 日傘, and こと is no コート."""
        found = () if start in inside else weather_words()(text, start)
        return (each for each in found if text.written(start, each.end) != "こと")

    cutters = (_towns, words, known(times), counted_days, *small)
    if cuts := cover(text, *cutters):
        return corrected(cuts)
    for noun in _other_nouns(text, times):
        if cuts := cover(text, *cutters, known([noun])):
            after = (cut for cut in cuts if cut.start >= noun.end)
            of_weather = any(cut.value in (("all",), ("forecast",)) for cut in after)
            return corrected(cuts) if of_weather or _TOWN_ENDING.search(noun.value) else None
    return None


def _towns(text: Spelling, start: int) -> Iterator[WordCut]:
    return (WordCut("town", start, end, text.written(start, end)) for end in towns_at(text, start))


def _other_nouns(text: Spelling, times: list[WordCut]) -> Iterator[WordCut]:
    for found in _NOUN.finditer(text.source):
        inside = [at for at, (start, _) in enumerate(text.spans) if start in range(*found.span())]
        free = [at for at in inside if not any(each.start <= at < each.end for each in times)]
        if len(free) > 1 and not _NO_PLACE.search(name := text.written(free[0], free[-1] + 1)):
            yield WordCut("town", free[0], free[-1] + 1, name)
