"""Reads 「明日はカーテン開けなくていい」 and 「エアコン何時に切れる？」, which name no 予約."""

import re
from datetime import datetime
from functools import reduce
from operator import add
from typing import Any

from ...text.patterns import any_of
from ...time import SaidTime, joined
from ..dialogue import Understanding
from ..readers import Sentence
from ..targets import sort_noun
from ..words import Mood, Part
from .pieces import Cut, Sort
from .talk import editing
from .times import describing

_STOPS = dict.fromkeys(("off", "stop", "close", "down", "lock", "unlight"), True)
_STOPS |= dict.fromkeys(("on", "start", "apply", "open", "up", "light", "play"), False)
_GIVEN_UP = re.compile(
    f"(?<=[るすく])の[をは]?(?:もう)?{any_of('やめ キャンセル 取り消 中止 なし')}"
)
_ASKS_WHEN = re.compile(
    f"{any_of('何時に なんじに いつ あと何分で あとどれくらいで あとどのくらいで')}"
    f"{any_of('切れる きれる 消える きえる 止まる つく 入る 開く あく 閉まる しまる')}"
    f"{any_of('の ん だ だった や やった でした っけ かな ですか ように なってる こと に')}*$"
)


def read_later_edit(sentence: Sentence, said: Cut, now: datetime) -> Understanding | None:
    """Return the request to tell of a device's later calls, or to drop them."""
    time, letters = joined(said.times), said.text.letters
    if not (time and said.of(Sort.THING)) or said.of(Sort.ITEM) or time.seconds:
        return None
    if _ASKS_WHEN.search(letters):
        op = "list"
    elif _is_ahead(time) and not said.is_asked and _is_called_off(sentence, said):
        op = "cancel"
    else:
        return None
    by_device, by_time = of_devices(sentence, said), describing(time, now)
    if not by_device or by_time is None:
        return None
    return editing(op, {"kind": "call", **by_device, **by_time})


def _is_ahead(time: SaidTime) -> bool:
    return bool(time.every or time.weekdays or (time.days or 0) > 0)


def _is_called_off(sentence: Sentence, said: Cut) -> bool:
    if _GIVEN_UP.search(said.text.letters):
        return said.pieces[-1].asks_for
    size = len(said.text.letters)
    last = sentence.lexicon.skim(said.text, 0, size)[-1]
    return last.end == size and last.word.mood is Mood.PROHIBITION and last.word.label in _STOPS


def of_devices(sentence: Sentence, said: Cut) -> dict[str, Any]:
    """Return what picks out the calls of 「寝室のカーテンを開ける」, if it names a device."""
    words = sentence.lexicon.skim(said.text, said.pieces[0].start, said.pieces[-1].end)
    nouns = [each.noun for each in said.of(Sort.THING, Sort.ROOM) if each.noun]
    if any(each.word.part is Part.MODE for each in words) and not any(e.tags for e in nouns):
        nouns.append(sort_noun("climate"))
    devices = sentence.scope.named(reduce(add, nouns)) if any(e.tags for e in nouns) else []
    if not devices:
        return {}
    ways = [_STOPS[each.word.label] for each in words if each.word.label in _STOPS]
    return {"entity_ids": [each.entity_id for each in devices]} | (
        {"stops": ways[0]} if ways else {}
    )
