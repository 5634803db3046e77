"""Reads questions about events: those of a day, the next, or one by its name."""

import re
from dataclasses import replace

from ...names.events import is_only_rubbish, rubbish_kinds
from ...time import SaidTime
from ..clause import Clause
from ..meanings import Agenda
from ..words import Part
from .asking import BEING, take_asking, words_left
from .changes import MAX_NAME_LENGTH
from .cutting import Cutting
from .dates import UNTIL
from .spans import SaidSpan, span_of
from .subjects import CalendarReading, EventTalk, understood
from .words import COMING, FREE, LAST, NEXT, PLANS, THAT, one_of

_HOUR = one_of("何時 なんじ") + "(?!間)"
_TELLS = {
    "until": UNTIL,
    "end": re.compile(f"(?:{_HOUR}|いつ)(?:まで|(?:に|ごろ)?(?=終わ|おわ))|終了時[間刻]"),
    "place": re.compile(one_of("どこ 場所 会場")),
    "": re.compile(
        f"{_HOUR}|いつ(?!も)|{one_of('何日 なんにち 何曜日 何曜 なんようび 何月何日 日にち 日程')}"
        "|(?:開始|の|始まる)時[間刻]"
    ),
}
_ANYTHING = re.compile(
    f"{one_of('何か なにか なんか 何が なにが 何 なに')}(?=あ[るりっん]|入|はい)"
)
_ENTERED = re.compile("入っ[てと]|はいっ[てと]")
_ANY_EVENT = re.compile(one_of("アポ アポイント アポイントメント 約束 やくそく"))
_WHICH_RUBBISH = re.compile(f"(?:何|なに|なん)の?{one_of('ゴミ')}")
_OVER = re.compile("(?:(?:だった|でした|行った)(?:の|んだ)?|あった)$")
_REMARK = re.compile("(?:よ|ぞ|わ|ね|なあ?|んだ|のに|けど)$")
_NOT_A_REMARK = re.compile("か(?:[なね]あ?|いな)$|っけ.$")
_THE_COMING_WEEK = SaidSpan(SaidTime(days=0), SaidTime(days=6))
_THE_CATS_OWN = ("誕生日", "お誕生日", "たんじょうび")


def read_question(cut: Cutting) -> CalendarReading | None:
    """Read 「1月15日の予定は？」, 「明日の3時空いてる？」 and 「歯医者いつだっけ？」."""
    if not (span := span_of(cut.times, cut.gaps())):
        return None
    asks = take_asking(cut)
    coming = cut.take(COMING) and not span.is_said
    tells = [tell for tell, words in _TELLS.items() if cut.take(words)]
    calendar, plans, free = cut.take_calendar(), bool(cut.take(PLANS)), bool(cut.take(FREE))
    earlier = cut.sentence.scope.dialogue.subject
    that = cut.take(THAT)
    nth = 0 if cut.take(NEXT) else -1 if cut.take(LAST) else None
    if _ANY_EVENT.fullmatch(name := " ".join(words_left(cut))):
        name, plans = "", True
    plain = plans or calendar is not None
    said = cut.whole[: cut.end]
    remark = _REMARK.search(said) and not (cut.is_asked or _NOT_A_REMARK.search(said))
    bare = plain and not cut.runs()  # 「1月15日の予定」
    if remark or not (asks or tells or bare or _is_unmarked_question(cut, free=free)):
        return None
    past = nth == -1 or bool(_OVER.search(said))
    tell = tells[0] if tells else "free" if free else ""
    talk = EventTalk("ask", name, span, calendar or "", tell, nth, past)
    if name:
        return None if free or that else _by_name(cut, talk, dated=bool(tells), plain=plain)
    if coming and plain and nth is None:
        return understood(replace(talk, span=_THE_COMING_WEEK), cut.now)
    if isinstance(earlier, EventTalk) and not (plain and not that) and not free:
        return _follow_up(cut, earlier, talk, dated=bool(tells))
    if that or (not plain and _only_tells_a_time(cut)):
        return None
    if nth is not None:
        return understood(talk, cut.now) if plain or _ENTERED.search(cut.whole) else None
    if tells and not (plain and span.is_said and tell != "until"):
        return None
    if not (plain or _is_about_a_day(cut, talk)):
        return None
    read = cut.sentence.read(cut.text.source)
    if read and all(isinstance(each, Agenda) for each in read.requests):
        return CalendarReading(replace(read, dialogue=replace(read.dialogue, subject=talk)))
    return understood(talk, cut.now)


def is_about_agenda(clause: Clause | None) -> bool:
    """Tell whether the clause grammar has read a question about the calendar."""
    return clause is not None and clause.label(Part.TOPIC) == "agenda"


def _is_unmarked_question(cut: Cutting, *, free: bool) -> bool:
    """A recogniser leaves the mark off 「明日空いてる」. 「予定が入ってる」 only tells."""
    ending = re.search("(?<!が)(?:入って|空いて|あいて|予定あ)い?(?:る|ます|ります)$", cut.whole)
    return bool(ending and (free or "予定" in cut.whole)) or cut.whole.endswith(
        ("はある", "はあります", "ゴミある", "ごみある", "ゴミの日", "ごみの日")
    )


def _only_tells_a_time(cut: Cutting) -> bool:
    """「もう29日ですか」 asks for no events."""
    return bool(cut.times and re.match("(?:とか)?(?:です|でしょう)", cut.gaps()[-1]))


def _is_about_a_day(cut: Cutting, talk: EventTalk) -> bool:
    """Tell 「明日なんかある？」 from 「今日なんかあった？」 and 「今日暇？」, which are chat."""
    start, last = talk.span.start, cut.sentence.scope.dialogue.clause
    if not talk.span.is_said or (talk.past and not talk.tell):
        return False
    today = start.days == 0 and not start.has_clock
    if talk.tell == "free":
        return not today or bool(re.search("[空あ]い", cut.whole))
    if is_about_agenda(last):
        return True  # 「明日の予定は？」, 「15日は？」
    anything = _ANYTHING.search(cut.whole) and not (today and "あっ" in cut.whole)
    return bool(anything or _ENTERED.search(cut.whole)) and start.has_day


def _by_name(cut: Cutting, talk: EventTalk, *, dated: bool, plain: bool) -> CalendarReading | None:
    name, placed = talk.name, talk.span.is_said or talk.nth is not None
    rubbish = is_only_rubbish(name)
    if len(name) > MAX_NAME_LENGTH or not (dated or plain or placed or rubbish):
        return None
    if name in _THE_CATS_OWN and not (plain or placed):
        return None
    if rubbish and _WHICH_RUBBISH.search(cut.whole) and rubbish_kinds(name):
        return None  # 「ペットボトルは何ゴミ？」
    if rubbish and (talk.tell == "place" or not (dated or placed or "の日" in cut.whole)):
        return None
    looked_up = re.search("(?:カレンダ|予定表)[にでの]", cut.whole)
    certain = bool(looked_up and (dated or BEING.search(cut.whole)) and talk.tell != "place")
    return understood(talk, cut.now, certain=certain)


def _follow_up(
    cut: Cutting, earlier: EventTalk, talk: EventTalk, *, dated: bool
) -> CalendarReading | None:
    """Read 「あさっては？」, 「何時まで？」 and 「その次は？」."""
    if earlier.op != "ask":
        return None
    if talk.span.is_said:
        if dated or _only_tells_a_time(cut):
            return None  # 「明日は何日？」
        keeps_day = not talk.span.start.has_day
        span = earlier.span.with_answer(talk.span) if keeps_day else talk.span
        return understood(replace(earlier, span=span, nth=None), cut.now)
    if talk.nth == 0 and (earlier.name or earlier.nth is not None):
        told = earlier.nth or 0
        later = replace(earlier, nth=0 if earlier.span.is_said else told + 1, past=False)
        return understood(replace(later, span=talk.span), cut.now)
    if not (earlier.name or earlier.nth is not None):
        return None  # a day may have several
    hours = re.search("から|まで|どこ|場所|あと何日", cut.whole)
    return understood(replace(earlier, tell=talk.tell), cut.now) if dated and hours else None
