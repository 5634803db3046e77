"""Reads what is said to the stopwatch, which takes the same verbs as a timer."""

import re
from dataclasses import dataclass

from ....types.calls import Call
from ..text.patterns import any_of
from .dialogue import Dialogue, Understanding
from .meanings import CancelTimer, PauseTimer, ResumeTimer, StartTimer, TimerStatus, Use
from .readers import Sentence

_STOPWATCH = re.compile(f"{any_of('ストップウォッチ ストップオッチ stopwatch')}(?:で|の時間)?")
_HOW_MANY = any_of("何分 なんぷん 何秒 なんびょう 何分何秒 何時間")
_HOW_LONG = any_of("どれくらい どのくらい どれぐらい どのぐらい どんくらい どんだけ")
_PASSED = any_of("経った たった 経ちました たちました 経ってる たってる 経過した 経過 過ぎた")
_ELAPSED = re.compile(f"(?:{_HOW_MANY}|{_HOW_LONG}){_PASSED}|経過時間")
_READING = re.compile(_HOW_MANY)
_FROM_ZERO = re.compile(any_of("リセット クリア ゼロ 0 キャンセル 取り消 削除 消し 消す"))
_ZEROING = re.compile("(?:ぜろ|0)に(?:戻|もど)?して|くりあ(?:して)?")
_READY = re.compile(any_of("よーい 用意"))
_SOME_LENGTH = "1分"


@dataclass(frozen=True, slots=True)
class _TheStopwatch:
    """The last turn was about it."""


def read_stopwatch(sentence: Sentence) -> Understanding | None:
    """Return its call. Just after a turn about it, 「止めて」 is enough."""
    letters, scope = sentence.text.letters, sentence.scope
    follows = isinstance(scope.dialogue.subject, _TheStopwatch)
    if named := _STOPWATCH.search(letters):
        start, end = named.span()
    elif follows or (scope.situation.timers.stopwatch and _ELAPSED.search(letters)):
        start = end = 0
        if re.search("たいま|あと|残|のこり", letters):
            return None
    else:
        return None
    op = _operation(sentence, _reworded(sentence, start, end), named=bool(named))
    if not op:
        return None
    call = Use(Call("stopwatch", {"op": op}), changes=op != "status")
    return Understanding((call,), Dialogue(subject=_TheStopwatch()))


def _reworded(sentence: Sentence, start: int, end: int) -> str:
    """Return it as it would be said of a timer, with a place left for that word."""
    text = sentence.text
    edits = [(*each.span(), "あと何分") for each in _ELAPSED.finditer(text.letters, end)]
    edits = edits or [(*each.span(), "あと何分") for each in _READING.finditer(text.letters, end)]
    edits += [(*each.span(), "リセットして") for each in _ZEROING.finditer(text.letters, end)]
    edits += [(*each.span(), "") for each in _READY.finditer(text.letters, end)]
    words = text.source
    for first, last, instead in sorted([(start, end, "\0"), *edits], reverse=True):
        cut = text.spans[first][0] if text.spans else 0
        words = words[:cut] + instead + words[text.spans[last - 1][1] if last > first else cut :]
    return words


def _operation(sentence: Sentence, words: str, *, named: bool) -> str | None:
    found = sentence.read(words.replace("\0", "タイマー"))
    clause = found and found.dialogue.clause
    match found and found.requests:
        case (TimerStatus(),) if named or "あと何分" in words:
            return "status"
        case (CancelTimer(which),) if not which.lengths:
            if not named and clause and clause.verb == "off":  # 「消して」 is for a light
                return None
            return "cancel" if _FROM_ZERO.search(sentence.text.letters) else "pause"
        case (PauseTimer(which),) if not which.lengths:
            return "pause"
        case (ResumeTimer(which),) if not which.lengths:
            return "resume"
        case None:
            found = sentence.read(words.replace("\0", f"{_SOME_LENGTH}タイマー"))
            if found and found.requests == (StartTimer(60),) and (clause := found.dialogue.clause):
                return "start" if clause.verb in ("start", "measure") or named else None
    return None
