"""Reads timers that have a name or a room, or no length yet.

The name is taken out, and the clause grammar reads the rest. So it alone tells an order from
「パスタのタイマーかけたよ」.
"""

import re
from dataclasses import dataclass, replace
from itertools import islice

from ..text.folding import Pause, Spelling, spell
from ..text.patterns import any_of
from ..time import SaidTime, find_times
from .clause import Clause
from .dialogue import Dialogue, Understanding
from .meanings import (
    TIMER_REQUESTS,
    ChangeTimer,
    ExtendTimer,
    Request,
    Simple,
    StartTimer,
    TimerStatus,
    WhichTimer,
)
from .readers import Sentence
from .small_words import retracts
from .timer_labels import TIMER_WORD, TimerLabel, timer_labels
from .timers import for_the_chosen
from .words import Mood, Part

_MAX_LABELS = 3
_MAY_BE_TIMED = re.compile(f"{TIMER_WORD.pattern}|{any_of('分 ふん ぷん 秒 びょう 時間 じかん')}")
_OF_A_DEVICE = re.compile(f"{any_of('おやすみ お休み おはよう スリープ オフ オン 切 入')}たいま")
_PLEASE = any_of("で ね な です かな お願い おねがい します 頼む たのむ よろしく にして ください")
_ONLY_PLEASE = re.compile(f"(?:{_PLEASE}|{TIMER_WORD.pattern}|の|方|ほう|やつ|を|だ|よ)*")
_TIME_LEFT = re.compile(any_of("あと 後 残り のこり まだ"))
_ONLY_LEFT = re.compile(f"は?{any_of('残り のこり')}は?")
_TELLS = re.compile(any_of("は が も って あと 後 残り のこり もう"))  # 「パスタはあと8分」
# What the clause grammar does not know, or takes for a question.
_REWORDINGS = (
    (
        re.compile(
            "(?:は|なら)?(?:もう(?:いい|ええ)|(?:もう)?(?:いら|要ら)(?:ない|ん))[やよわ]?。?$"
        ),
        "止めて",
    ),
    (re.compile("(?:作|つく)って"), "かけて"),
    (re.compile("(?:短|みじか)くして"), "縮めて"),
    (re.compile("(?:長|なが)くして"), "延ばして"),
    (re.compile("(?<![二三四五六七八九百])十分(?=で)"), "10分"),
    (re.compile("(?<=[分秒])な[あー]?$"), ""),
    (re.compile("(?:もう|あと)(?:[1一１][個つ]|ひとつ|いっこ)"), ""),
)
_STARTING = ("set", "please", "on", "start", "apply", "measure")
_SOME_LENGTH = "1分"


@dataclass(frozen=True, slots=True)
class _Unmeasured:
    """A timer whose length Neko has asked for."""

    timer: StartTimer


def read_timer(sentence: Sentence) -> Understanding | None:
    """Return what is asked of a timer, where the clause grammar alone would not know."""
    text, situation = sentence.text, sentence.scope.situation
    asked = situation.asked == "ask.timer_length"
    may_be = asked or situation.timers.names or _MAY_BE_TIMED.search(text.letters)
    if not may_be or _OF_A_DEVICE.search(text.letters):
        return None
    says_timer = bool(TIMER_WORD.search(text.letters))
    if says_timer and (words := _reworded(text.source)) != text.source:
        found = read_timer(replace(sentence, text=spell(words))) or sentence.read(words)
        return replace(found, clauses=()) if found and _is_of_a_timer(found.requests[0]) else None
    times = find_times(text)
    if any(each.has_clock or each.has_day or each.every for each in times):
        return None
    if found := (_length(sentence, times) if asked else _more_time(sentence, times)):
        return found
    labels = list(islice(timer_labels(sentence, times), _MAX_LABELS))
    if not (labels or says_timer):
        return None
    if (plain := sentence.read(text.source)) and any(map(_is_of_a_timer, plain.requests)):
        return None
    if not times and (unmeasured := _unmeasured(sentence, text.source, StartTimer(0))):
        return unmeasured
    for label in labels:
        # 「オーブン止めて」 is for the oven, if there is one.
        meant = says_timer or label.linked or (label.running and _TIME_LEFT.search(label.tail))
        if plain and plain.dialogue.devices and not meant:
            continue
        if found := _chosen(sentence, label) or _labelled(sentence, label, times):
            return found
    return _several(sentence, times) if labels else None


def _is_of_a_timer(request: Request) -> bool:
    return isinstance(request, TIMER_REQUESTS)


def _reworded(words: str) -> str:
    for pattern, instead in _REWORDINGS:
        words = pattern.sub(instead, words)
    return words


def _inserted(text: Spelling, at: int, words: str) -> str:
    cut = text.spans[at][0]
    return f"{text.source[:cut]}{words}{text.source[cut:]}"


def _length(sentence: Sentence, times: list[SaidTime]) -> Understanding | None:
    """Read 「じゃあ5分で」, after 「何分のタイマー？」."""
    text, asked = sentence.text, sentence.scope.dialogue.subject
    if retracts(sentence.lexicon, text, "no"):
        return Understanding((Simple.NO,), Dialogue())
    if not (text.letters and all(each.is_length for each in times)):
        return None
    timer = "" if TIMER_WORD.search(text.letters) else "タイマー"
    words = _inserted(text, times[0].start if times else 0, timer)
    found = sentence.read(_reworded(words).removesuffix("かな"))
    match found and found.requests:
        case (StartTimer(seconds, None) | ChangeTimer(WhichTimer(()), int(seconds)),) if found:
            begun = asked.timer if isinstance(asked, _Unmeasured) else StartTimer(0)
            return replace(found, requests=(replace(begun, seconds=seconds),), clauses=())
    return None


def _more_time(sentence: Sentence, times: list[SaidTime]) -> Understanding | None:
    """Read 「もう3分足して」, which names nothing, while a timer runs."""
    text, running = sentence.text, sentence.scope.situation.timers.names
    if not running or len(times) != 1 or text.letters[: times[0].start] not in ("もう", "あと"):
        return None
    found = sentence.read(f"タイマー{text.source[text.spans[times[0].start][0] :]}")
    match found and found.requests:
        case (ExtendTimer(),) if found and not sentence.read(text.source):
            return replace(found, clauses=())
    return None


def _unmeasured(sentence: Sentence, words: str, timer: StartTimer) -> Understanding | None:
    """Read 「タイマーかけて」: an order that would start one, if it had a length."""
    text = spell(words)
    word = TIMER_WORD.search(text.letters)
    found = word and sentence.read(_inserted(text, word.start(), _SOME_LENGTH))
    if not (found and found.requests == (StartTimer(60),) and (clause := found.dialogue.clause)):
        return None
    if clause.verb not in _STARTING and (clause.verb or timer != StartTimer(0)):
        return None
    return Understanding((timer,), Dialogue(subject=_Unmeasured(timer)))


def _several(sentence: Sentence, times: list[SaidTime]) -> Understanding | None:
    """Read 「パスタ8分、卵12分」 as one named timer and then the others."""
    text = sentence.text
    if len(times) < 2:
        return None
    for at in range(times[0].end, times[1].start):
        if not (at == times[0].end or text.pauses[at] or text.letters[at - 1] in "とて"):
            continue
        cut = text.spans[at][0]
        first = spell(text.source[:cut].rstrip("と、, "))
        requests: list[Request] = []
        for part in (first, spell(text.source[cut:])):
            found = read_timer(replace(sentence, text=part))
            if not found or not all(isinstance(e, StartTimer) and e.name for e in found.requests):
                break
            requests += found.requests
        else:
            return Understanding(tuple(requests), Dialogue())
    return None


def _chosen(sentence: Sentence, label: TimerLabel) -> Understanding | None:
    """Read 「パスタの方」, after 「どれのことか？」."""
    last = sentence.scope.dialogue.clause
    if sentence.scope.situation.asked != "ask.which_timer" or not last:
        return None
    if not (_ONLY_PLEASE.fullmatch(label.tail) and (label.running or label.room or label.known)):
        return None
    lead = sentence.read(f"{label.rest.partition('タイマー')[0]}タイマー止めて")
    if not (lead and len(lead.requests) == 1):
        return None
    which = WhichTimer(name=label.name, target=label.room)
    return Understanding((for_the_chosen(last, which),), Dialogue(clause=last))


def _labelled(sentence: Sentence, label: TimerLabel, times: list[SaidTime]) -> Understanding | None:
    says_timer = bool(TIMER_WORD.search(sentence.text.letters))
    only_left = label.running and _ONLY_LEFT.fullmatch(label.tail)
    found = sentence.read("タイマーあと何分" if only_left else label.rest)
    timers = [each for each in found.requests if _is_of_a_timer(each)] if found else []
    if not (found and len(timers) == 1):
        timer = StartTimer(0, name=label.name, target=label.room)
        return _unmeasured(sentence, label.rest, timer) if says_timer and not times else None
    if not (says_timer or _can_only_be_a_timer(sentence, label, found)):
        return None
    # Overheard, 「ママタイマーかけて」 may call somebody, and 「カップ麺3分」 only tells.
    plain = says_timer and (label.linked or label.known or label.running)
    requests = tuple(_with_label(each, label) for each in found.requests)
    return replace(found, requests=requests, clauses=found.clauses if plain else ())


def _can_only_be_a_timer(sentence: Sentence, label: TimerLabel, found: Understanding) -> bool:
    """Tell whether a sentence with no タイマー in it is about one."""
    request, clause = found.requests[0], found.dialogue.clause
    if len(found.requests) > 1 or not clause:
        return False
    exists = label.running or (label.dish and bool(sentence.scope.situation.timers.names))
    match request:
        case StartTimer():
            return _starts_one(sentence, label, clause)
        case ChangeTimer(or_start=True) if not label.running:
            return _starts_one(sentence, label, clause)
        case TimerStatus():  # 「ゆで卵って何分？」 asks for a recipe
            asks = label.linked or _TIME_LEFT.search(label.tail)
            return bool((exists or label.dish) and asks)
        case ExtendTimer(_, seconds) | ChangeTimer(_, int(seconds)):  # 「卵追加して」 is for a list
            return exists and bool(seconds)
    if label.linked:
        return exists
    # 「卵消して」 is for a list too, and 「お風呂止めて」 for the tap.
    stops = clause.verb in ("stop", "pause", "play") or label.tail.startswith("きゃんせる")
    return label.running and stops and not label.thing


def _starts_one(sentence: Sentence, label: TimerLabel, clause: Clause) -> bool:
    if clause.verb == "measure":
        return True
    if clause.verb in ("tell", "wake"):
        return label.dish and clause.mood is Mood.REQUEST
    asks = Pause.QUESTION in sentence.text.pauses and not clause.verb
    tells = _TELLS.match(label.tail) or "copula" in clause.particles or Part.WHEN in clause.slots
    return label.dish and not (tells or asks)


def _with_label(request: Request, label: TimerLabel) -> Request:
    if isinstance(request, StartTimer):
        return replace(request, name=label.name, target=label.room)
    if isinstance(request, TIMER_REQUESTS):
        which = replace(request.which, name=label.name, target=label.room, latest=False)
        return replace(request, which=which)
    return request
