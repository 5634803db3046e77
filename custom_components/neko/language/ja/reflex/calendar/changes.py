"""Reads a request to add an event, to cancel one or to move one."""

import re
from dataclasses import replace

from ...names.events import is_an_event
from ...time import SaidTime
from ..words import ASKS_OUTRIGHT, Mood, Part
from .cutting import GONE, TIME, Cutting
from .spans import span_of
from .subjects import CalendarReading, EventTalk, understood
from .words import ALL_DAY, COMING, CONTENTS, EVERY, NEXT, PLANS, THAT, one_of, verbs

MAX_NAME_LENGTH = 30

_FAVOUR = re.compile(one_of("くれ もら 貰 いただ 頂 くださ 下さ"))
# As one speaks to an application. 「入れとくね」 and 「キャンセルする」 only tell of a plan.
_AS_A_COMMAND = re.compile(f"{one_of('追加 登録 削除 消去 作成 設定 記入 入力')}(?:する|します)")
_OF_EVENTS = re.compile(one_of("入れ いれ 追加 登録 設定 セット 予定 スケジュール"))
_BECAUSE = one_of("から ので んで んだけど けど さかい し")
_AFTER_NAME = re.compile(
    f"(?:(?:[がは]?{one_of('ある あります 入った 入ってる 決まった できた あるねん')}"
    f"|{one_of('だ な です や じゃ になった')}"
    f"|[がはに]?{one_of('なくなった 無くなった 行けなくなった')}"
    f"|[がは]?{one_of('中止になった 中止だ キャンセルになった')}"
    f"|[にはも]*{one_of('行かない 行けない 行かん')}){_BECAUSE}(?:それを?)?"
    f"|{one_of('という っていう って ってゆう と として を は も の が だけ')}"
    f"|{one_of('のを のこと のやつ のほう')}"
    f"|(?:の(?:時間|日にち|日程))[をは]?|[をは]?{one_of('やっぱり やっぱ')})$"
)
_BEFORE_NAME = re.compile("[をにのはで](?![ぁ-ゖ])")
_LEADS_ON = re.compile("(?:[とでの]|との)$")
# Talk about an event, a condition, or a length of time that was not read.
_NO_NAME = re.compile(
    one_of(
        "ないで なくて って言 と言 ってい たら なら れば けど ので から ように かどうか なんて どう"
        " いつ 何 どこ 誰 以外 じゃな いや 日間"
        " 週間 繰り返 くり返 リピート 定期 この その あの これ"
        " それ あれ すべて 全て 全部 今後 空いて 暇な 周期 ください です ます やっぱ"
    )
    + "|(?<=[しっいえけきんせ])[てで](?![ぁ-ゖ])|[0-9一二三四五六七八九十]回[^目]"
)
_CALLED_OFF = re.compile(one_of("キャンセルになった 中止になった"))
_BOOKING = re.compile("予約$")


def read_change(cut: Cutting) -> CalendarReading | None:
    """Read 「金曜の3時に美容院の予定入れて」 and 「明日の歯医者キャンセルして」."""
    if not (verb := _take_verb(cut)):
        return None
    meaning, written, mood = verb
    calendar = cut.take_calendar()
    earlier = cut.sentence.scope.dialogue.subject
    that = isinstance(earlier, EventTalk) and meaning != "add" and cut.take(THAT)
    plain = bool(cut.take(PLANS)) or calendar is not None
    if mood not in ASKS_OUTRIGHT and not _AS_A_COMMAND.fullmatch(written):
        return None
    if meaning == "add":
        return _addition(cut, calendar or "", written, plain=plain)
    talk = EventTalk(
        "cancel" if meaning in ("erase", "cancel") else "move", calendar=calendar or ""
    )
    if talk.op == "move":
        talk = replace(talk, to=_take_destination(cut, meaning))
        if not talk.to and (meaning == "make" or not plain):
            return None
    cut.take(COMING)
    cut.take(CONTENTS)
    every, following = bool(cut.take(EVERY)), cut.take(NEXT)
    span, name = span_of(cut.times, cut.gaps()), take_name(cut)
    if not span or name is None or _names_a_device(cut, name):
        return None
    talk = replace(talk, name=name, span=span, every=every, nth=0 if following else None)
    if (
        isinstance(earlier, EventTalk)
        and not (name or span.is_said or following)
        and (that or talk.to)
    ):
        found = replace(earlier, op=talk.op, to=talk.to, every=every, tell="", unsure=False)
        return understood(found, cut.now)
    if plain or (_BOOKING.search(name) and is_an_event(name)):
        return understood(talk, cut.now)
    if meaning in ("erase", "make") and not (span.is_said or _CALLED_OFF.search(cut.whole)):
        return None  # 「映画消して」 is for the television
    # A bare 「明日の会議キャンセル」 may be news.
    unsure = not span.is_said or written[-1] > "ゖ" or mood not in ASKS_OUTRIGHT
    return understood(replace(talk, unsure=unsure), cut.now, certain=False)


def speaks_of_a_change(cut: Cutting) -> bool:
    """Tell whether it asks for a change or forbids one, and so is no question."""
    verb = _take_verb(cut)
    return bool(
        verb and verb[0] != "make" and verb[2] in (*ASKS_OUTRIGHT, Mood.PROHIBITION, Mood.HINT)
    )


def take_name(cut: Cutting) -> str | None:
    """Return the words that are left, or None if they are more than a name."""
    pieces = []
    for start, end in cut.runs():
        first = start + bool(start and _BEFORE_NAME.match(cut.letters, start, end))
        after = _AFTER_NAME.search(cut.letters, first, end)
        leads_on = _LEADS_ON.search(cut.letters, first, end) and cut.letters[end : end + 1] == TIME
        last = after.start() if after and not leads_on else end
        if _NO_NAME.search(cut.letters, first, last) or cut.has_order(first, last):
            return None
        if last - first > 1 or (last > first and cut.letters[first] > "ゖ"):
            pieces.append(cut.text.written(first, last))
    if not all(_LEADS_ON.search(each) for each in pieces[:-1]):  # 「誠さんと明日6時に会議」
        return None
    name = " ".join("".join(pieces).replace("、", " ").split())
    name = quoted[1] if (quoted := re.fullmatch("[「『](.+)[」』]", name)) else name
    return name if len(name) <= MAX_NAME_LENGTH and not re.search("[。?？!！]", name) else None


def _take_verb(cut: Cutting) -> tuple[str, str, Mood | None] | None:
    """Cut out the verb that ends it, or that the rest follows: 「予定入れて、金曜に歯医者」."""
    letters, text = cut.letters, cut.text
    last = len(letters.rstrip(GONE))
    for start in range(last):
        if letters[start] == TIME or cut.whole.startswith("リセット", max(start - 1, 0)):
            continue
        for end, word in sorted(verbs().at(text, start), key=lambda found: -found[0]):
            # The に of 「4時にして」 has gone with its time.
            if GONE in letters[start + (word.label == "make") : end] and end <= last:
                continue
            early = letters[end : end + 1] == TIME or text.pauses[end]
            opens = early and cut.whole[:start].rstrip("をに").endswith(
                ("予定", "カレンダ", "スケジュル")
            )
            if end >= last > start + 1 or opens:
                written = cut.whole[start:end]
                if cut.is_asked and not _FAVOUR.search(written):
                    return None
                cut.blank(start, end)
                return word.label, written, word.mood
    return None


def _addition(cut: Cutting, calendar: str, verb: str, *, plain: bool) -> CalendarReading | None:
    cut.take(ALL_DAY)
    span, name = span_of(cut.times, cut.gaps()), take_name(cut)
    if not span or span.onward or name is None or _names_a_device(cut, name):
        return None
    # 「7時にお風呂入れて」 is no appointment.
    if not plain and not (_OF_EVENTS.match(verb) and span.is_said and is_an_event(name)):
        return None
    if name.endswith("と") and "との予定" in cut.whole:  # 「圭と」 alone would be no name
        name += "の予定"
    return understood(EventTalk("add", name, span, calendar), cut.now)


def _take_destination(cut: Cutting, meaning: str) -> SaidTime | None:
    """Cut out the time before the verb: 「金曜に」, or the 30分 of 「30分遅らせて」."""
    if not cut.times or cut.letters[cut.times[-1].end :].strip(GONE):
        return None
    to = cut.times[-1]
    if to.is_length and meaning in ("later", "earlier"):
        to = SaidTime(seconds=(to.seconds or 0) * (-1 if meaning == "earlier" else 1))
    elif to.is_length or not cut.gaps()[-1].startswith(("に", "へ", "から")):
        return None
    cut.times = cut.times[:-1]
    return to


def _names_a_device(cut: Cutting, name: str) -> bool:
    """Tell 「エアコンをつける予定」, which is for the schedule, from 「エアコンの修理」."""
    names = cut.sentence.scope.names
    return not (is_an_event(name) or "カレンダ" in cut.whole) and any(
        token.word.part is Part.NOUN
        and noun.tags
        and token.end - token.start > 1
        and names.fitting(noun)
        for span in cut.runs()
        for token in cut.sentence.lexicon.skim(cut.text, *span)
        if (noun := token.word.noun)
    )
