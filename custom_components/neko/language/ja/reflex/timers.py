"""Timers: which one is meant, and what is to be done with it."""

from collections.abc import Iterator
from dataclasses import replace

from ..text.folding import Pause, Spelling, fold
from .clause import Clause
from .lexicon import Tokens
from .meanings import (
    CancelTimer,
    ChangeTimer,
    ExtendTimer,
    PauseTimer,
    Request,
    ResumeTimer,
    StartTimer,
    TimerStatus,
    WhichTimer,
)
from .words import Mood, Part, Token, Word

MAX_TIMER_SECONDS = 24 * 3600
_STARTS = ("", "set", "make", "please", "on", "start", "apply", "measure", "tell", "wake")
_ENDS = ("off", "stop", "quit", "cancel", "release")
_SIGNS = {"extend": 1, "add": 1, "up": 1, "shorten": -1, "down": -1}
_PICKING = (*_ENDS, *_SIGNS, "pause", "play", "change", "make")
_ASKS = {Part.WH, Part.ASK}
_OF_DEVICES = (Part.NOUN, Part.JOB, Part.MODE, Part.ATTRIBUTE, Part.COLOR, Part.HERE)
# To a device these are all `set`. To a timer, セット makes a new one and 変更 does not.
_CHANGING = tuple(
    map(fold, ("変", "かえ", "替", "切", "きりか", "直", "し直", "へんこう", "調", "チェンジ"))
)
_FOR_A_WHILE = (
    *("一旦", "1旦", "いったん", "一時的に", "1時的に", "ひとまず", "ちょっと", "ちょい"),
    *("一回", "1回", "いっかい", "一度", "いちど", "いっぺん"),
)
_IMPLIED = Word(Part.TOPIC, "timer_implied")


def is_about_timers(clause: Clause) -> bool:
    """Tell whether a clause names a timer, or only a length of time."""
    topic = clause.label(Part.TOPIC)
    return topic.startswith("timer") or bool(clause.seconds and not topic)


def mark_timers(text: Spelling, reading: Tokens, last: Clause | None) -> Tokens:
    """Give words the meanings that they have only beside a timer.

    The parser adds up a clause's lengths, which would make 11分 of 「8分のタイマーを3分にして」.
    So a length that says which timer is meant becomes the clause's origin.
    """
    parts = [token.word.part for token in reading]
    first = next((n for n, token in enumerate(reading) if _is_length(token)), len(reading))
    corrected = Part.CORRECTION in parts[first:]  # 「3分タイマー、いや5分」
    if _leaves_out_timer(reading, last):
        start = reading[0].start
        at = next(n for n, part in enumerate((*parts, None)) if part is not Part.CORRECTION)
        reading = (*reading[:at], Token(_IMPLIED, start, start, Pause.NONE), *reading[at:])
    marked: list[Token] = []
    for phrase in _up_to_verbs(reading):
        if any(map(_is_timer, phrase)):
            phrase = _with_verb(text, phrase if corrected else _with_origin(phrase))
        marked += phrase
    return tuple(marked)


def _is_length(token: Token) -> bool:
    return token.word.label == "duration"


def _is_timer(token: Token) -> bool:
    return token.word.part is Part.TOPIC and token.word.label.startswith("timer")


def _up_to_verbs(reading: Tokens) -> Iterator[list[Token]]:
    start = 0
    for end, token in enumerate(reading, 1):
        if token.word.part is Part.VERB or end == len(reading):
            yield list(reading[start:end])
            start = end


def _leaves_out_timer(reading: Tokens, last: Clause | None) -> bool:
    """Tell whether it can only be about a timer: 「3分延長して」, or 「8分の方」 in answer."""
    words = [token.word for token in reading]
    if any(word.part in (*_OF_DEVICES, Part.TOPIC, Part.WHEN, Part.DAY) for word in words):
        return False
    verbs = {word.label for word in words if word.part in (Part.VERB, Part.ACT)} - {"set", "please"}
    has_length = any(map(_is_length, reading))
    if has_length and verbs & {"extend", "shorten"}:
        return True
    if not (last and is_about_timers(last)):
        return False
    if has_length:
        return verbs <= {*_PICKING}
    if any(word.part is Part.ALL for word in words):
        return _left_open(last) and verbs <= {last.verb}
    return last.verb == "pause" and verbs == {"play"}


def _with_origin(phrase: list[Token]) -> list[Token]:
    lengths: list[tuple[int, int, float]] = []
    for index, token in enumerate(phrase):
        if not _is_length(token):
            continue
        start, end, seconds = lengths[-1] if lengths else (0, 0, 0)
        unit = 3600 if seconds % 3600 == 0 else 60 if seconds % 60 == 0 else 0
        joined = [each.word.label for each in phrase[end:index]] in ([], ["and"])
        if lengths and joined and token.word.value < unit:  # 「1分と30秒」
            lengths[-1] = (start, index + 1, seconds + token.word.value)
        else:
            lengths.append((index, index + 1, token.word.value))
    for count, (start, end, seconds) in reversed(list(enumerate(lengths, 1))):
        after = [each.word.label for each in phrase[end : end + 2]]
        named = after[:1] == ["timer"] or after == ["link", "timer"]
        if count < len(lengths) and after[:1] in (["and"], ["duration"]):
            label = "another"  # 「3分と5分のタイマー」
        elif count < len(lengths) or (named and len(lengths) == 1):
            label = "timer"
        else:
            continue
        word = Word(Part.ORIGIN, label, seconds)
        phrase[start:end] = [replace(phrase[end - 1], word=word, start=phrase[start].start)]
    return phrase


def _with_verb(text: Spelling, phrase: list[Token]) -> list[Token]:
    said = [text.letters[token.start : token.end] for token in phrase]
    verbs = [n for n, token in enumerate(phrase) if token.word.part in (Part.VERB, Part.ACT)]
    if not verbs:
        return phrase
    index = verbs[0]
    word = phrase[index].word
    if word.label == "stop" and _is_for_a_while(phrase, said):
        label = "pause"
    elif word.label == "set" and said[index].startswith(_CHANGING):
        label = "change"
    elif word.label == "set" and said[index][0] in "しす" and said[index - 1] == "に":
        label = "make"
    else:
        return phrase
    phrase[index] = replace(phrase[index], word=replace(word, label=label))
    return phrase


def _is_for_a_while(phrase: list[Token], said: list[str]) -> bool:
    """Tell 「タイマーちょっと止めて」 from 「ちょっと、タイマー止めて」, which is a call."""
    timer = next(n for n, token in enumerate(phrase) if _is_timer(token))
    return any(
        said[n] in _FOR_A_WHILE or token.word.label in ("soft", "small", "awhile")
        for n, token in enumerate(phrase)
        if token.word.part is not Part.CORRECTION
        and not (n < timer and token.pause >= Pause.COMMA and said[n].startswith("ち"))
    )


def _origin(clause: Clause) -> int:
    return round(clause.slots[Part.ORIGIN].value) if Part.ORIGIN in clause.slots else 0


def _which(clause: Clause, *lengths: int) -> WhichTimer:
    extent = clause.label(Part.ALL)
    return WhichTimer(
        tuple(filter(None, lengths)),
        extent in ("every", "both", "house"),
        extent == "house",
        elsewhere=extent == "elsewhere",
        latest=clause.label(Part.TOPIC) == _IMPLIED.label and not extent,
    )


def _left_open(clause: Clause) -> bool:
    """Tell whether the cat may have had to ask which timer a clause meant."""
    named = _origin(clause) or (clause.seconds and clause.verb in (*_ENDS, "pause", "play"))
    return clause.verb in _PICKING and not (named or clause.is_question or Part.ALL in clause.slots)


def timer_request(clause: Clause, last: Clause | None) -> Request | None:
    """Return what a clause about timers asks for."""
    if clause.attributes - {"setting", "state"} or Part.DAY in clause.slots or clause.spared:
        return None
    origin, seconds = _origin(clause), round(clause.seconds)
    if max(origin, seconds) > MAX_TIMER_SECONDS or (clause.seconds and not seconds):
        return None
    named = Part.TOPIC in clause.slots
    if clause.mood in (None, Mood.REQUEST) and not clause.slots.keys() & _ASKS:
        if last and _answers(clause, last):
            return for_the_chosen(last, _which(clause, origin, seconds))
        if named and clause.verb in (*_PICKING, "restart") and Part.WHEN not in clause.slots:
            return _order(clause, origin, seconds)
        if start := _start(clause, origin, seconds):
            return start
    asks = clause.is_question or clause.label(Part.TOPIC) == "timer_left"
    if (
        clause.label(Part.WH) == "which" and "topic" in clause.particles and not clause.state
    ):  # 「タイマーって何？」
        return None
    if asks and not seconds and clause.label(Part.TOPIC) != _IMPLIED.label:
        return TimerStatus(_which(clause, origin))
    return None


def for_the_chosen(asked: Clause, which: WhichTimer) -> Request:
    """Return an order again, now that the speaker has said which timer it is for."""
    return _edit(asked, which, round(asked.seconds))


def _answers(clause: Clause, last: Clause) -> bool:
    """Tell whether 「8分の方」 or 「両方」 says which timer. 「8分タイマー」 starts one."""
    if not (is_about_timers(last) and _left_open(last)) or clause.verb not in ("", "please"):
        return False
    implied = clause.label(Part.TOPIC) == _IMPLIED.label
    return not clause.corrects and (implied or bool(_origin(clause) and "link" in clause.particles))


def _order(clause: Clause, origin: int, seconds: int) -> Request | None:
    if clause.verb in (*_ENDS, "pause", "play"):
        return _edit(clause, _which(clause, origin, seconds), 0)
    if clause.label(Part.ORIGIN) == "another":
        return None
    if origin and not seconds:
        if clause.verb == "add":  # 「3分のタイマーを追加して」
            return StartTimer(origin)
        if clause.verb in ("change", "make") and "to" in clause.particles:  # 「5分タイマーにして」
            origin, seconds = 0, origin
    return _edit(clause, _which(clause, origin), seconds)


def _edit(clause: Clause, which: WhichTimer, seconds: int) -> Request:
    if clause.verb == "stop" and clause.label(Part.DEGREE) == "small":  # 「止めて、ちょっとだけ」
        return PauseTimer(which)
    if clause.verb in _ENDS:
        return CancelTimer(which)
    if clause.verb == "pause":
        return PauseTimer(which)
    if clause.verb == "play":
        return ResumeTimer(which)
    if clause.verb == "restart":
        return ChangeTimer(which, seconds or None)
    if clause.verb in _SIGNS and not clause.absolute:  # 「10分に延ばして」 is a change
        return ExtendTimer(which, seconds * _SIGNS[clause.verb])
    return ChangeTimer(which, seconds, or_start=clause.verb == "make")


def _start(clause: Clause, origin: int, seconds: int) -> Request | None:
    # 「7時30分に教えて」 has minutes too.
    if not (origin or seconds) or clause.label(Part.WHEN) not in ("", "after"):
        return None
    if clause.label(Part.TOPIC) == _IMPLIED.label:
        # 「やっぱり5分」 corrects the last timer, and 「あと5分も」 may not.
        return ChangeTimer(_which(clause), seconds) if clause.corrects and not origin else None
    alerts = clause.verb in ("tell", "wake") and (
        Part.WHEN in clause.slots or "at" in clause.particles
    )
    named = Part.TOPIC in clause.slots
    if not ((named and clause.verb in _STARTS) or clause.verb == "measure" or alerts):
        return None
    if clause.label(Part.ORIGIN) == "another":
        return StartTimer(origin, seconds)
    if origin and seconds:  # 「8分のタイマーを3分にセットして」, but not 「3分後に5分タイマー」
        changes = clause.absolute and Part.WHEN not in clause.slots
        return ChangeTimer(WhichTimer((origin,)), seconds) if changes else None
    return StartTimer(origin or seconds)
