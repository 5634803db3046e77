"""Reads what is said in answer to Neko, when it has asked about an event or changed one."""

import re
from dataclasses import replace

from .....types.calls import Call
from .....types.facts import Fact
from ...time import SaidTime, joined
from ..dialogue import Dialogue, Understanding
from ..meanings import Say, Simple, Use
from ..readers import Sentence
from ..small_words import retracts
from .changes import read_change, take_name
from .cutting import Cutting
from .spans import SaidSpan, span_of
from .subjects import EventTalk, understood
from .words import ALL_DAY, EVERY, OF_OTHER_TOOLS, PLANS, one_of

_NEVER_MIND = re.compile(
    f"{one_of('やっぱり やっぱ もう いや ごめん')}*"
    f"(?:{one_of('いい ええ やめ やめとく やめる やめた やめて なし 結構')}"
    f"|{one_of('取り消して キャンセル いらない なんでもない')})"
    f"{one_of('や よ わ です で')}?"
)
_CLOSING = re.compile(
    f"{one_of('の のほう の方 のやつ ほう 方')}?"
    f"{one_of('です だよ だ や やで で ね にして')}?(?=_*$)"
)
_ORDINALS = {
    0: "最初 はじめ 初め 先 早い 近い 次 つぎ 1つ目 一つ目 ひとつめ 1番目 一番目",
    1: "2つ目 二つ目 ふたつめ 2番目 二番目",
    2: "3つ目 三つ目 みっつめ 3番目 三番目",
}
_NTH = {nth: re.compile(f"^_*{one_of(words)}の?(?=_*$)") for nth, words in _ORDINALS.items()}
_BOTH = re.compile(one_of("両方 りょうほう どっちも どちらも"))
_NO_TITLE = re.compile(
    one_of(
        "うん はい ううん いいえ ありがとう"
        " わからない 分からない わかんない 忘れた 待って なんだっけ"
    )
)


def read_answer(sentence: Sentence) -> Understanding | None:
    """Add what was missing, choose among events, or take back the last change."""
    situation, talk = sentence.scope.situation, sentence.scope.dialogue.subject
    asked, now, letters = situation.asked, situation.now, sentence.text.letters
    if not (isinstance(talk, EventTalk) and now):
        return None
    if talk.op != "ask" and not asked and retracts(sentence.lexicon, sentence.text):
        # If nothing was changed, a light of a moment ago is not to go off instead.
        back = Call("undo", {"tool": "event_add" if talk.op == "cancel" else "event_edit"})
        return Understanding((Use(back),), Dialogue())
    if not asked.startswith("ask.event_"):
        return None
    if _NEVER_MIND.fullmatch(letters):
        return Understanding((Say(Fact("left_alone")),), Dialogue())
    cut = Cutting(sentence, now)
    if cut.is_asked or OF_OTHER_TOOLS.search(letters) or _NO_TITLE.fullmatch(letters):
        return None
    read = sentence.read(sentence.text.source)
    if (read and read.requests != (Simple.LATER,) and not cut.times) or read_change(cut.copy()):
        return None  # a new request
    cut.take(PLANS)
    both = talk.op != "add" and cut.take(_BOTH)  # before its 方 is taken for 「金曜の方」
    cut.take(_CLOSING)
    answered = _moved(cut, talk) if asked == "ask.event_moved" else _completed(cut, talk)
    answered = replace(answered, every=True) if answered and both else answered
    reading = answered and answered != talk and understood(answered, now)
    return reading.understanding if reading else None


def _moved(cut: Cutting, talk: EventTalk) -> EventTalk | None:
    return None if take_name(cut) != "" else replace(talk, to=joined(cut.times))


def _completed(cut: Cutting, talk: EventTalk) -> EventTalk | None:
    if cut.take(ALL_DAY):
        start: SaidTime = replace(talk.span.start, part=None)
        talk = replace(talk, span=SaidSpan(start, talk.span.end))
    if talk.op != "add":
        nth = next((nth for nth, words in _NTH.items() if cut.take(words)), talk.nth)
        talk = replace(talk, nth=nth, every=bool(cut.take(EVERY)))
    span, name = span_of(cut.times, cut.gaps()), take_name(cut)
    if not span or name is None or (name and talk.name and talk.op == "add"):
        return None
    return replace(talk, name=name or talk.name, span=talk.span.with_answer(span))
